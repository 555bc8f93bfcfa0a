#!/usr/bin/env python3
"""Time import, refine, export and undo as whole processes, beside a bare SQLite import of the same table.

    scripts/bench_project.py ../shared/data/shotbench [COPIES]

The folder holds ShotBench's original.tsv and category.json. COPIES repeats the rows under new ids. Needs a release build.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/clipwright"
RUNS = 5
PEER = """
import csv, sqlite3, sys
with sqlite3.connect(sys.argv[1]) as file:
    file.execute("CREATE TABLE item (a, b, c, d, e, f, g)")
    file.executemany("INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?)", csv.reader(open(sys.argv[2]), delimiter="\\t"))
"""


def one_run(data: Path, copies: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        header, *rows = (data / "original.tsv").read_text().splitlines()
        lines = [header] + [f"{copy}-{row}" for copy in range(copies) for row in rows]
        Path(folder, "in.tsv").write_text("\n".join(lines))
        commands = {
            "new": [PROGRAM, "new", "p"],
            "import": [PROGRAM, "import", "p", "in.tsv"],
            "taxonomy": [PROGRAM, "taxonomy", "import", "p", data / "category.json"],
            "refine": [PROGRAM, "refine", "p", "--policy", "paper"],
            "export": [PROGRAM, "export", "p", "out.tsv", "--format", "shotbench"],
            "undo": [PROGRAM, "undo", "p"],
            "peer": [sys.executable, "-c", PEER, "peer.db", "in.tsv"],
        }
        seconds = {}
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, env=os.environ | {"XDG_DATA_HOME": folder}, check=True, capture_output=True)
            seconds[name] = time.perf_counter() - start
        return seconds


def main() -> None:
    runs = [one_run(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 1) for _ in range(RUNS)]
    medians = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    for name in ("import", "refine", "export", "undo", "peer"):
        print(f"{name:8}{medians[name]:8.3f} s{medians[name] / medians['peer']:8.1f} × the peer")


if __name__ == "__main__":
    main()
