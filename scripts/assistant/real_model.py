#!/usr/bin/env python3
"""Takes a transcript to proposals, and a release to scored and judged runs, on real models served by llama.cpp.

    scripts/assistant/real_model.py [MEDIA TRANSCRIPT]

Needs micromamba, and a built `clipwright` (CLIPWRIGHT_BIN names its folder). It installs conda-forge's llama.cpp
and converts two small models into target/real-model, about 1.5 GB, once. Your own endpoint is left as it is. The
models are far too small to write good items: this shows that the loop runs, and is no part of CI.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TEXT_MODEL = "SmolLM2-135M-Instruct"
VISION_MODEL = "SmolVLM-256M-Instruct"
PROJECT = "real.clipwright"
# A CPU takes seconds over each frame, and these models write until they are stopped.
LIMITS = ["--frames", "2", "--reply-tokens", "256", "--redrafts", "1"]


def install_program(prefix: Path, package: str) -> None:
    if not (prefix / "bin").exists():
        create = ["micromamba", "create", "-y", "-q", "-p", prefix]
        subprocess.run([*create, "--override-channels", "-c", "conda-forge", f"{package}=*=cpu*"], check=True)


def convert(folder: Path, models: list[str]) -> None:
    missing = [name for name in models if not (folder / f"{name}.gguf").exists()]
    if missing:
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        subprocess.run([folder / "venv/bin/pip", "install", "-q", "gguf", "huggingface_hub"], check=True)
    for name in missing:
        converter = Path(__file__).with_name("to_gguf.py")
        subprocess.run([folder / "venv/bin/python", converter, f"HuggingFaceTB/{name}", folder], check=True)


class Desk:
    """The command line, with a profile of its own."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.program = ROOT / os.environ.get("CLIPWRIGHT_BIN", "target/debug") / "clipwright"

    def run(self, *arguments: str | Path, may_fail: bool = False) -> Any:
        env = os.environ | {"XDG_DATA_HOME": str(self.home), "XDG_CACHE_HOME": str(self.home), "CLIPWRIGHT_API_KEY": ""}
        done = subprocess.run([self.program, "--json", *arguments], cwd=self.home, env=env, capture_output=True, text=True)
        if done.returncode == 2 and not may_fail:
            sys.exit(f"clipwright {' '.join(map(str, arguments))}\n{done.stderr}")
        return json.loads(done.stdout) if done.stdout else {"summary": done.stderr.strip()}

    def job(self, command: str, *arguments: str, may_fail: bool = False) -> Any:
        started = time.monotonic()
        outcome = self.run("assist", command, PROJECT, *arguments, may_fail=may_fail)
        print(f"{time.monotonic() - started:5.0f} s  {' '.join([command, *arguments])}: {outcome.get('summary', 'done')}")
        for line in outcome.get("failures", []) + outcome.get("warnings", []):
            print(f"         {line}")
        return outcome


@contextmanager
def serving(desk: Desk, folder: Path, model: str, threads: int) -> Iterator[None]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    command = [folder / "llama/bin/llama-server", "-m", folder / f"{model}.gguf", "--host", "127.0.0.1", "--port", port]
    command += ["--ctx-size", "4096", "--parallel", "1", "--threads", str(threads)]
    if (projector := folder / f"{model}.mmproj.gguf").exists():
        command += ["--mmproj", projector]
    log_path = folder / f"{model}.log"
    with log_path.open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            while "listening on" not in log_path.read_text(errors="replace"):
                if server.poll() is not None:
                    sys.exit(f"llama-server ended; see {log_path}")
                time.sleep(0.2)
            desk.run("assist", "endpoint", f"127.0.0.1:{port}", *LIMITS)
            found = desk.run("assist", "test")
            print(f"\n{found['model']} takes", ", ".join(what for what in ["json", "pictures", "sound"] if found[what]["works"]))
            yield
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("media", nargs="?", type=Path, default=ROOT / "assets/demo/demo.mp4")
    parser.add_argument("transcript", nargs="?", type=Path, default=ROOT / "assets/demo/demo.vtt")
    parser.add_argument("--folder", type=Path, default=ROOT / "target/real-model", help="for llama.cpp and the models")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="copy the project here at the end")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    install_program(folder / "llama", "llama.cpp")
    convert(folder, [TEXT_MODEL, VISION_MODEL])

    with tempfile.TemporaryDirectory() as home:
        desk = Desk(Path(home))
        desk.run("new", PROJECT)
        desk.run("transcript", "attach", PROJECT, options.media.resolve(), options.transcript.resolve())
        with serving(desk, folder, VISION_MODEL, options.threads):
            desk.job("caption")
            print("         The first:", desk.run("assist", "captions", PROJECT, options.media.name)[0]["context"])
        with serving(desk, folder, TEXT_MODEL, options.threads):
            desk.job("keywords", "Cinematic Arts")
            desk.job("screen", "--category", "Cinematic Arts")
            # Named, so that it is drafted for whatever screening said.
            desk.job("draft", options.media.name)
            proposals = desk.run("assist", "proposals", PROJECT)
            for proposal in proposals:
                print(f"         {proposal['stem'][:90]} ({len(proposal['options'])} options)")
            desk.run("assist", "accept", PROJECT, "--all")
            desk.run("release", "freeze", PROJECT, "--as-is")
            desk.job("run", "--given", "text")
            desk.job("run", "--given", "text", "--prompt", "step-by-step", "--name", "Steps")
            desk.job("judge", "Steps")
            print("This model should be refused pictures:")
            desk.job("run", "--given", "frames", may_fail=True)
        with serving(desk, folder, VISION_MODEL, options.threads):
            desk.job("run", "--given", "frames")

        print()
        for run in desk.run("runs", "list", PROJECT):
            scores = desk.run("runs", "show", PROJECT, run["name"])
            print(f"{run['name']}:", {name: scores[name] for name in ["items", "correct", "unparsed", "frs", "ias"]})
        if options.keep:
            desk.run("copy", PROJECT, options.keep.resolve())


if __name__ == "__main__":
    main()
