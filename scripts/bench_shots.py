#!/usr/bin/env python3
"""Measures `media shots` on videos made from real footage: transitions, hard cuts, camera moves and time.

    scripts/bench_shots.py tune|report FOLDER [--program P] [--before OLDER_P] [--timed VIDEO]... [--faults]

The videos are kept in FOLDER. Thresholds are chosen on "tune" only. --before names an older program, none of whose
hard cuts may be lost. --timed also times another video against ffmpeg's scdet, and --faults lists each mistake.
"""

import argparse
import json
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from shots.videos import Truth, edited, footage, idle_shares, moving

VIDEOS = [(edited, 12), (moving, 12)]


def made(half: str, folder: Path) -> Iterator[tuple[Path, Truth]]:
    folder.mkdir(parents=True, exist_ok=True)
    shots = footage(half, folder)
    for make, count in VIDEOS:
        for number in range(count):
            path = folder / f"{half}-{make.__name__}-{number}.mp4"
            truth = path.with_suffix(".json")
            if not truth.exists():
                truth.write_text(json.dumps(asdict(make(shots, number, path.stem, path))))
            yield path, Truth(**json.loads(truth.read_text()))


def run(*command: str | Path) -> tuple[bytes, Counter]:
    """Its output, and the seconds that it took on the clock and on the processors."""
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, before = time.perf_counter(), used()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return output, Counter(clock=time.perf_counter() - began, processor=used() - before)


def shots_of(program: str | Path, path: Path) -> tuple[dict, Counter]:
    output, took = run(program, "media", "shots", path, "--json")
    return json.loads(output), took


def scdet(path: Path) -> Counter:
    return run("ffmpeg", "-v", "error", "-i", path, "-an", "-vf", "scdet", "-f", "null", "-")[1]


def judge(found: dict, truth: Truth) -> Iterator[tuple[str, bool, object]]:
    """Yields what was measured, whether it is right, and the details."""
    cuts = found["cuts"]
    spans = [(shot["first_frame"], shot["first_frame"] + shot["frames"]) for shot in found["shots"]]
    for family, name, first, end in truth.transitions:
        inside = [cut for cut in cuts if first <= cut <= end]
        detail = f"{name} {first}-{end}: {inside}"
        is_clear = False
        if len(inside) == 1:
            ended = max(until for start, until in spans if start < inside[0])
            began = min((start for start, _ in spans if start >= inside[0]), default=0)
            idle = idle_shares(name) if "wipe" in family else (0, 0)
            slack, loss = max(2, (end - first) / 5), truth.rate / 4
            errors = zip((ended - first, end - began), idle)
            is_clear = all(-loss <= error <= share * (end - first) + slack for error, share in errors)
            detail += f" as {ended}-{began}"
        yield "transitions with one cut inside", len(inside) == 1, None
        yield "transitions also kept out of their shots", is_clear, detail
        yield f"  {family}", is_clear, None
    for cut in truth.cuts:
        yield "hard cuts found at their frame", cut in cuts, cut
    for cut in cuts:
        is_real = cut in truth.cuts or any(first <= cut <= end for *_, first, end in truth.transitions)
        yield "cuts that are real", is_real, cut
    for flash in truth.flashes:
        yield "flashes and changes of light ignored", all(abs(cut - flash) > 6 for cut in cuts), flash
    for move, kind, first, end in truth.moves:
        shared = [min(end, until) - max(first, start) for start, until in spans]
        moves = found["shots"][shared.index(max(shared))].get("moves")
        yield "shots with exactly their move", moves == [move], f"{move} {first}-{end}, {kind}: {moves}"
        yield f"  {kind}", moves == [move], None


def ratio(ours: Counter, theirs: Counter) -> str:
    return ", ".join(f"{ours[kind] / theirs[kind]:.2f}x of {theirs[kind]:.1f} s by the {kind}" for kind in ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("half", choices=["tune", "report"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default=Path(__file__).resolve().parents[1] / "target/release/clipwright")
    parser.add_argument("--before")
    parser.add_argument("--timed", type=Path, action="append", default=[])
    parser.add_argument("--faults", action="store_true")
    options = parser.parse_args()

    right, total, ours, theirs = Counter(), Counter(), Counter(), Counter()
    for path, truth in made(options.half, options.folder):
        found, took = shots_of(options.program, path)
        ours += took
        theirs += scdet(path)
        verdicts = list(judge(found, truth))
        if options.before:
            known = set(shots_of(options.before, path)[0]["cuts"]) & set(truth.cuts)
            verdicts += [("the older program's hard cuts kept", cut in found["cuts"], cut) for cut in known]
        for measure, is_right, detail in verdicts:
            right[measure] += is_right
            total[measure] += 1
            if options.faults and not is_right and detail is not None:
                print(f"{path.name}: {measure}: {detail}")
    for measure, count in total.items():
        print(f"{measure}: {right[measure]} of {count} ({right[measure] / count:.0%})")
    print(f"time against scdet: {ratio(ours, theirs)}")
    for path in options.timed:
        runs = [(shots_of(options.program, path)[1], scdet(path)) for _ in range(3)]
        print(f"{path.name}: {ratio(*(sum(side, Counter()) for side in zip(*runs)))}")


if __name__ == "__main__":
    main()
