#!/usr/bin/env python3
"""Time the merge of two ShotBench projects with 1,000 edits each, beside a bare SQLite union of their logs.

    scripts/bench_merge.py ../shared/data/shotbench

Needs a release build.
"""

import csv
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(os.environ.get("CLIPWRIGHT_BIN", Path(__file__).resolve().parent.parent / "target/release")) / "clipwright"
EDITS, EDITS_A_STEP, RUNS = 1000, 10, 5
PEER = """
import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as file:
    file.execute("ATTACH ? AS other", [sys.argv[2]])
    file.execute("INSERT OR IGNORE INTO change SELECT * FROM other.change")
"""


def run(*command: object) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), env=os.environ | {"XDG_DATA_HOME": os.getcwd()}, capture_output=True, text=True)
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start, done.stdout


def edit(project: str, author: str, rows: list[dict[str, str]]) -> None:
    chosen = random.Random(author).sample(rows, EDITS)
    for first in range(0, EDITS, EDITS_A_STEP):
        with open("edit.tsv", "w", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter="\t")
            writer.writeheader()
            writer.writerows(row | {"question": f"{row['question']} ({author})"} for row in chosen[first : first + EDITS_A_STEP])
        run(PROGRAM, "import", project, "edit.tsv", "--update", "--author", author)


def main() -> None:
    benchmark = Path(sys.argv[1]).resolve() / "original.tsv"
    with benchmark.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for project in ("mine", "own import"):
            run(PROGRAM, "new", project)
            run(PROGRAM, "import", project, benchmark)
        shutil.copy("mine", "copy")
        for project in ("mine", "copy", "own import"):
            edit(project, project, rows)
        for other in ("copy", "own import"):
            ours, theirs = [], []
            for _ in range(RUNS):
                seconds, report = run(PROGRAM, "merge", shutil.copy("mine", "merged"), other, "--json")
                ours.append(seconds)
                theirs.append(run(sys.executable, "-c", PEER, shutil.copy("mine", "merged"), other)[0])
            merge, peer = statistics.median(ours), statistics.median(theirs)
            print(f"{other:11}{merge:6.2f} s; peer {peer:.2f} s; {merge / peer:.1f} ×; {json.loads(report)['conflicts']} conflicts")


if __name__ == "__main__":
    main()
