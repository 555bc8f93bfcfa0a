#!/usr/bin/env python3
"""Holds `clipwright suspects` against the faults that people found in MMLU, and times adding each model's run.

    scripts/bench_suspects.py mmlu-redux/outputs/multi_expert_helm/all.csv

The file is in github.com/aryopg/mmlu-redux. CLIPWRIGHT_BIN names the build's folder; the default is target/release.
"""

import ast
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parent.parent / os.environ.get("CLIPWRIGHT_BIN", "target/release") / "clipwright"
FIRST = 100


def main(table: Path, home: Path) -> None:
    def clipwright(*arguments: str) -> Any:
        env = os.environ | {"XDG_DATA_HOME": str(home)}
        return json.loads(subprocess.run([PROGRAM, "--json", *arguments], cwd=home, env=env, check=True, capture_output=True).stdout)

    def write(name: str, records: Iterable[dict[str, Any]]) -> str:
        (home / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return name

    with table.open(newline="") as file:
        rows = list(csv.DictReader(file))
    columns = list(rows[0])
    models = columns[columns.index("error_type") + 1 : columns.index("majority_llm_pred_top_3")]
    items = (
        {"id": at, "question": row["question"], "options": ast.literal_eval(row["choices"]), "answer": "ABCD"[int(row["groundtruth_answer"])]}
        for at, row in enumerate(rows)
    )
    clipwright("new", "p")
    clipwright("import", "p", write("items.jsonl", items), "--skip-bad-rows")
    seconds = []
    for model in models:
        run = write("run.jsonl", ({"id": at, "prediction": row[model]} for at, row in enumerate(rows)))
        start = time.perf_counter()
        clipwright("runs", "add", "p", run, "--name", model)
        seconds.append(time.perf_counter() - start)

    is_fault = [row["error_type"] != "ok" for row in rows]
    listed = [is_fault[int(suspect["item"])] for suspect in clipwright("suspects", "p")]
    print(f"{len(rows)} questions, {sum(is_fault)} with a fault, and {len(models)} models")
    print(f"listed: {len(listed)} ({len(listed) / len(rows):.1%}), with {sum(listed)} faults; in the first {FIRST}: {sum(listed[:FIRST])}")
    print("seconds to add each run:", *(f"{one:.2f}" for one in seconds), f"\nthe project has {(home / 'p').stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
