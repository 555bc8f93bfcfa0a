#!/usr/bin/env python3
"""main_job.py PROGRAM: does the main job with an installed command line, on any system, and checks what comes out."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DEMO = Path(__file__).resolve().parents[2] / "assets/demo"
# Both are there to be mishandled: a space, and letters outside the code page.
FILMS = "Фильмы и эссе"
FILM = f"{FILMS}/demo.mp4"
PROJECT = "Bench.clipwright"


class Desk:
    """A folder with a program at work in it. Paths are relative, so they mean the same on any system."""

    def __init__(self, program, folder):
        self.program, self.folder = program, Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        own = {name: str(self.folder / ".user") for name in ["XDG_DATA_HOME", "XDG_CACHE_HOME"]}
        self.environment = os.environ | own | {"CLIPWRIGHT_MODELS": "no models", "HF_HUB_CACHE": "no models"}

    def run(self, *arguments, exits=(0,)):
        # Into files, since Wine's daemons keep a pipe open.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            command = [*self.program, *map(str, arguments), "--json"]
            code = subprocess.run(command, cwd=self.folder, env=self.environment, stdout=out, stderr=errors, timeout=600).returncode
            out.seek(0), errors.seek(0)
            printed, said = out.read().decode(), errors.read().decode(errors="replace")
        assert code in exits, f"{arguments} exited with {code}: {said}{printed[:2000]}"
        return json.loads(printed) if printed else said


def start(desk):
    shutil.copytree(DEMO, desk.folder / FILMS, dirs_exist_ok=True)
    desk.run("new", PROJECT)
    desk.run("taxonomy", "import", PROJECT, f"{FILMS}/taxonomy.json")
    imported = desk.run("import", PROJECT, f"{FILMS}/items.jsonl")
    desk.run("transcript", "attach", PROJECT, FILM, f"{FILMS}/demo.vtt")
    desk.run("transcript", "mark", PROJECT, FILM, "narrator", "--all")
    return imported["added"]


def main_job(desk):
    """Gives what has to be the same on every system."""
    added = start(desk)
    assert added == len((DEMO / "items.jsonl").read_text().splitlines())

    refined = desk.run("refine", PROJECT, exits=(0, 1))
    assert refined["changed"] > 0
    items = desk.run("items", PROJECT)

    evidence = desk.run("evidence", PROJECT, "evidence", "--ready-only", "--as", "clip,picture,sound,subtitled,frames")
    assert evidence["written"] > 0 and not evidence["failures"], evidence
    assert desk.run("evidence", PROJECT, "evidence", "--ready-only", "--as", "clip")["written"] == 0

    (desk.folder / "out").mkdir()
    # The second has to replace what the first wrote.
    for again in [[], ["--force"]]:
        exported = desk.run("export", PROJECT, "out/bench.jsonl", "--format", "jsonl", "--ready-only", *again)
    rows = [json.loads(line) for line in (desk.folder / "out/bench.jsonl").read_text(encoding="utf-8").splitlines()]
    assert len(rows) == exported["questions"] > 0
    for row in rows:
        clip, span = desk.run("media", "info", f"out/{row['media']}"), row["cut_from"]["span"]
        assert "\\" not in row["media"] and clip["has_sound"]
        assert clip["frames"] == round((span["end_ns"] - span["start_ns"]) * 24e-9), (clip, span)

    with open(desk.folder / "run.csv", "w", newline="", encoding="utf-8") as run:
        replies = [[row["id"], "no idea" if at == 0 else ", ".join(row["answer"])] for at, row in enumerate(rows)]
        csv.writer(run).writerows([["id", "prediction"], *replies])
    score = desk.run("score", "run.csv", "--project", PROJECT)
    assert abs(score["accuracy"] - (len(rows) - 1) / len(rows)) < 1e-9, score
    desk.run("runs", "add", PROJECT, "run.csv")
    desk.run("report", PROJECT, "report.html")

    (desk.folder / "packet").mkdir()
    desk.run("packet", PROJECT, "packet", "--for", "Expert", "--to", "edit", "--items", "all")
    desk.run("review", "mark", "packet/Bench-Expert.clipwright", "accepted", rows[0]["id"])
    merged = desk.run("merge", PROJECT, "packet/Bench-Expert.clipwright")
    assert (merged["changed"], merged["conflicts"]) == (1, 0), merged
    assert desk.run("ready", PROJECT, exits=(1,))["ready"] == 1
    desk.run("undo", PROJECT)
    desk.run("check", PROJECT)

    left = list(desk.folder.rglob(".clipwright-*.part"))
    assert not left, left
    # An item that refining adds has a random id.
    questions = [(item["stem"], item["options"]) for item in items]
    return {"refine": refined, "items": questions, "evidence": evidence["written"], "export": rows, "score": score, "merge": merged}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        results = main_job(Desk([os.path.abspath(shutil.which(sys.argv[1]))], folder))
    print(f"Imported, refined, cut, exported, scored and merged: {len(results['export'])} questions.")
