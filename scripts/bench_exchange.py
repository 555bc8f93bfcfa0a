#!/usr/bin/env python3
"""Time and weigh `import` and `export` of many items as whole processes, and the refusal of oversized files.

    scripts/bench_exchange.py [ITEMS [FORMAT...]]

Each item has four options and a media file of its own, which is absent. The peer is Python putting the same rows into
one SQLite table, with no history, and writing them out again. Needs a release build; CLIPWRIGHT_BIN names another.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / os.environ.get("CLIPWRIGHT_BIN", "target/release") / "clipwright"
FORMATS = "jsonl csv xlsx shotbench worldsense vlmevalkit lmms-eval inspect huggingface label-studio".split()
PEER_IN = """
import csv, sqlite3
with sqlite3.connect("peer.db") as file:
    file.execute("CREATE TABLE item (a, b, c, d, e, f, g, h, i)")
    file.executemany("INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", csv.reader(open("in.csv")))
"""
PEER_OUT = """
import csv, sqlite3
csv.writer(open("peer.csv", "w")).writerows(sqlite3.connect("peer.db").execute("SELECT * FROM item"))
"""


def measure(*command: object, code: int = 0) -> tuple[float, float]:
    """Seconds, and the most megabytes held."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != code:
        sys.exit(f"unexpected exit code from {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def show(name: str, measured: tuple[float, float], peer: float | None = None) -> None:
    ratio = f"{measured[0] / peer:7.1f} × the peer" if peer else ""
    print(f"{name:24}{measured[0]:7.2f} s{measured[1]:6.0f} MB{ratio}", flush=True)


def write_items(count: int) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghilmnoprstu", k=chance.randint(3, 9))) for _ in range(5000)]
    with open("in.csv", "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "question", *"ABCD", "answer", "category", "media"])
        for number in range(count):
            stem, *options = (" ".join(chance.choices(words, k=length)) for length in (10, 3, 3, 3, 3))
            table.writerow([number, f"{stem}?", *options, chance.choice("ABCD"), words[number % 8], f"clips/{number}.mp4"])


def write_oversized() -> None:
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        with book.open("xl/sharedStrings.xml", "w", force_zip64=True) as part:
            for _ in range(2048):
                part.write(b" " * 2**20)
    Path("deep.json").write_text("[" * 10**7)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_DATA_HOME"] = folder
        write_items(int(sys.argv[1]) if sys.argv[1:] else 100_000)
        peer_in, peer_out = (measure(sys.executable, "-c", script)[0] for script in (PEER_IN, PEER_OUT))
        measure(PROGRAM, "new", "p")
        show("import", measure(PROGRAM, "import", "p", "in.csv"), peer_in)
        for format in sys.argv[2:] or FORMATS:
            # A fresh copy, since a release that is there already costs less to record.
            measure("cp", "p", "q")
            os.sync()
            show(f"export {format}", measure(PROGRAM, "export", "q", format, "--format", format, "--as-is"), peer_out)
            Path("q").unlink()
            measure(PROGRAM, "new", "q")
            show(f"import {format}", measure(PROGRAM, "import", "q", format), peer_in)
        write_oversized()
        for name in ("bomb.xlsx", "deep.json"):
            show(f"refuse {name}", measure(PROGRAM, "import", "p", name, code=2))


if __name__ == "__main__":
    main()
