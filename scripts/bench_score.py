#!/usr/bin/env python3
"""Time `clipwright score` on workbooks, beside pandas reading them, as whole processes.

    scripts/bench_score.py ../shared/data/shotbench/predictions/*.xlsx

Needs a release build, and pandas and openpyxl in the Python that runs this.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/clipwright"
RUNS = 5
PEER = "import pandas, sys; pandas.read_excel(sys.argv[1])"


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    for workbook in sys.argv[1:]:
        commands = [[str(PROGRAM), "score", workbook, "--json"], [sys.executable, "-c", PEER, workbook]]
        runs = [[seconds(command) for command in commands] for _ in range(RUNS)]
        ours, peer = (statistics.median(times) for times in zip(*runs))
        print(f"{Path(workbook).name:36}{ours:7.3f} s, pandas {peer:.3f} s{peer / ours:6.1f} × faster")


if __name__ == "__main__":
    main()
