#!/usr/bin/env python3
"""Kill the command line at random moments, and see that the project is whole afterwards.

    scripts/bench_faults.py ../shared/data/shotbench [KILLS]

After each kill the file must pass `check` and hold either what it held before the command or what the command gives
when left alone; the second, if the command had answered. An export must be whole or absent. Needs a release build.
"""

import collections
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CLIPWRIGHT_BIN", ROOT / "target/release")).resolve() / "clipwright"
ROWS = 400


def start(*arguments: object) -> subprocess.Popen[bytes]:
    home = os.environ | {"XDG_DATA_HOME": os.getcwd()}
    return subprocess.Popen([PROGRAM, "--json", *map(str, arguments)], env=home, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def run(*arguments: object) -> bytes:
    process = start(*arguments)
    output, errors = process.communicate()
    if process.returncode != 0:
        raise SystemExit(f"{arguments}: {output.decode()} {errors.decode()}")
    return output


def reset(original: Path) -> None:
    shutil.rmtree("run", ignore_errors=True)
    os.mkdir("run")
    shutil.copyfile(original, "run/p")


def exported() -> bytes | None:
    return Path("run/out.jsonl").read_bytes() if Path("run/out.jsonl").exists() else None


def make_projects(data: Path) -> None:
    for name, source, first in (("rows", "original", 1), ("changed", "refined", 1), ("more", "original", 1 + ROWS)):
        lines = (data / f"{source}.tsv").read_text().splitlines()
        Path(name).write_text("\n".join(lines[:1] + lines[first::len(lines) // ROWS][:ROWS]))
    for project, rows in (("base", "rows"), ("other", "more")):
        run("new", project)
        run("import", project, rows, "--collection", project)


def main() -> None:
    data, kills = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 200
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        make_projects(data)
        jobs = {
            "edit": (Path("base"), ["import", "run/p", "changed", "--update", "--collection", "base"]),
            "undo": (Path("base"), ["undo", "run/p"]),
            "import": (Path("base"), ["import", "run/p", "more"]),
            "merge": (Path("base"), ["merge", "run/p", "other"]),
            "export": (Path("base"), ["export", "run/p", "run/out.jsonl", "--format", "jsonl", "--as-is"]),
            "migration": (ROOT / "tests/projects/format-1.clipwright", ["log", "run/p"]),
        }
        expected = {}
        for name, (original, command) in jobs.items():
            reset(original)
            before = run("items", "run/p")
            reset(original)
            began = time.perf_counter()
            run(*command)
            expected[name] = (time.perf_counter() - began, before, run("items", "run/p"), exported())

        rng, counts = random.Random(1), collections.Counter[str]()
        while counts["killed"] < kills:
            name = list(jobs)[counts["killed"] % len(jobs)]
            seconds, before, after, file = expected[name]
            reset(jobs[name][0])
            process = start(*jobs[name][1])
            time.sleep(rng.uniform(0, seconds))
            process.kill()
            answered = bool(process.communicate()[0])
            counts["killed"] += process.returncode < 0
            counts["inside a write"] += Path("run/p-journal").exists()
            run("check", "run/p")
            if run("items", "run/p") not in ([after] if answered else [before, after]) or exported() not in ([file] if answered else [None, file]):
                raise SystemExit(f"{name}: the project or its export is neither as before nor as after")
        print(f"{counts['killed']} kills, {counts['inside a write']} of them inside a write: every file was whole")


if __name__ == "__main__":
    main()
