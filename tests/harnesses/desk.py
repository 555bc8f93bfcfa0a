"""Small projects with awkward questions, and their exports. Import this before any harness."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / os.environ.get("CLIPWRIGHT_BIN", "target/debug") / "clipwright"
HOME = Path(tempfile.mkdtemp(prefix="clipwright-harnesses-"))
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
os.environ.update(
    XDG_DATA_HOME=str(HOME / "data"),
    XDG_CACHE_HOME=str(HOME / "cache"),
    GST_REGISTRY=str(PROGRAM.with_name("gstreamer-registry.bin")),
    HF_HOME=str(HOME / "huggingface"),
    HF_HUB_OFFLINE="1",
    HF_DATASETS_DISABLE_PROGRESS_BARS="1",
    WANDB_MODE="disabled",
)

SECOND = 10**9
TEXT = [
    {"id": "007", "question": '=1+1, or "what"?\n{x} <b>&', "options": ["None", "007", "=A1", "a\tb"], "answer": "B", "category": "light", "year": 1941},
    {"id": "q2", "question": "Quelles lumières ? 光", "options": ["dure", "douce", "à contre-jour"], "answer": "A,C", "category": "light", "year": "unknown"},
    {"id": "q3", "question": "Which lens?", "options": ["Wide", "Long"], "answer": "A", "category": ""},
]
CLIP = {"media": "film.mp4", "start_ns": SECOND, "end_ns": 2 * SECOND + SECOND // 2}
MEDIA = {
    "text": [{}, {}, {}],
    "absent": [{"media": "gone/a.mp4"}, {"media": "gone/b.jpg"}, {"media": "gone/a.mp4"}],
    "clips": [CLIP, CLIP, CLIP],
    "stills": [{"media": "still.png"}, {"media": "still.png"}, {"media": "gone/b.jpg"}],
    "mixed": [CLIP, {"media": "gone/a.mp4"}, {"media": "still.png"}],
}


def clipwright(*arguments):
    done = subprocess.run([PROGRAM, "--json", *map(str, arguments)], cwd=HOME, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@cache
def project(name):
    if not (HOME / "film.mp4").exists():
        shutil.copy(ROOT / "assets/demo/demo.mp4", HOME / "film.mp4")
        clipwright("media", "frame", "film.mp4", 0, "still.png")
    (HOME / "in.jsonl").write_text("\n".join(json.dumps(row | media) for row, media in zip(TEXT, MEDIA[name])))
    clipwright("new", name)
    clipwright("import", name, "in.jsonl")
    return name


def export(name, format, *flags, out="out"):
    """Gives a copy of the export in another place, since that is where a harness meets it.

    As it is, so that the harnesses also meet what would be blocked: missing media, and an option called 007.
    """
    made = Path(tempfile.mkdtemp(dir=HOME))
    clipwright("export", project(name), made / out, "--format", format, "--as-is", *flags)
    return made.rename(made.with_name(made.name + "-moved")) / out


def imported(path, *flags):
    """The items that a file gives in a new project."""
    target = Path(tempfile.mkdtemp(dir=HOME)) / "p"
    clipwright("new", target)
    report = clipwright("import", target, path, *flags)
    return report, clipwright("items", target)


def key_texts(row):
    return [row["options"][ord(letter) - ord("A")] for letter in row["answer"].split(",")]
