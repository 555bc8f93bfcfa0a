#!/usr/bin/env python3
"""Runs the assistant against a real Ollama, whose context holds fewer frames than a clip has.

    scripts/assistant/real_ollama.py [FOLDER]

Needs micromamba, and a built `clipwright` (CLIPWRIGHT_BIN names its folder). It installs conda-forge's Ollama and
converts a small vision model into FOLDER, by default target/real-model, once. It is no part of CI.
"""

import base64
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from real_model import PROJECT, ROOT, VISION_MODEL, Desk, convert, install_program

MODEL = "smolvlm"
# Ollama reckons 768 tokens for each picture, so this holds two.
CONTEXT = 2048
FRAMES = 4
CHAT = "{{ range .Messages }}<|im_start|>User: {{ .Content }}<end_of_utterance>\n{{ end }}Assistant:"


@contextmanager
def serving(folder: Path, home: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    settings = {"HOME": home, "OLLAMA_HOST": address, "OLLAMA_CONTEXT_LENGTH": CONTEXT, "OLLAMA_NO_CLOUD": 1}
    env = os.environ | {name: str(value) for name, value in settings.items()}
    program, log_path = folder / "ollama/bin/ollama", folder / "ollama.log"
    files = "".join(f"FROM {folder / VISION_MODEL}{ending}\n" for ending in [".gguf", ".mmproj.gguf"])
    (home / "Modelfile").write_text(f'{files}TEMPLATE """{CHAT}"""\nPARAMETER stop <end_of_utterance>\nPARAMETER num_thread 1\n')
    with log_path.open("w") as log, subprocess.Popen([program, "serve"], env=env, stdout=log, stderr=log) as server:
        try:
            while "Listening on" not in log_path.read_text(errors="replace"):
                if server.poll() is not None:
                    sys.exit(f"Ollama ended; see {log_path}")
                time.sleep(0.2)
            subprocess.run([program, "create", MODEL], cwd=home, env=env, check=True, stdout=log, stderr=log)
            yield address
        finally:
            server.terminate()


def tokens_read(address: str, picture: Path, copies: int) -> int:
    part = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + base64.b64encode(picture.read_bytes()).decode()}}
    body = {"model": MODEL, "max_tokens": 1, "messages": [{"role": "user", "content": [part] * copies + [{"type": "text", "text": "?"}]}]}
    request = urllib.request.Request(f"http://{address}/v1/chat/completions", json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)["usage"]["prompt_tokens"]


def main(folder: Path, home: Path) -> None:
    install_program(folder / "ollama", "ollama")
    convert(folder, [VISION_MODEL])
    desk, film = Desk(home), ROOT / "assets/demo/demo.mp4"
    item = {"id": 1, "question": "What is shown?", "options": ["A drawing", "A photograph"], "answer": "A"}
    (home / "item.jsonl").write_text(json.dumps(item | {"media": film.name, "start_ns": 0, "end_ns": FRAMES * 10**9}))
    (home / film.name).write_bytes(film.read_bytes())
    for command in [["new", PROJECT], ["import", PROJECT, "item.jsonl"], ["narrator", PROJECT, "--none"], ["release", "freeze", PROJECT]]:
        desk.run(*command)
    desk.run("media", "frame", film, "0", "frame.png")

    with serving(folder, home) as address:
        print(f"Tokens that Ollama reads for 2 and {FRAMES} pictures:", *(tokens_read(address, home / "frame.png", copies) for copies in [2, FRAMES]))
        desk.run("assist", "endpoint", address, "--frames", str(FRAMES), "--reply-tokens", "64")
        found = desk.run("assist", "test")
        print(f"{found['model']} takes", ", ".join(what for what in ["json", "pictures", "sound"] if found[what]["works"]))
        outcomes = [desk.job("run", "--given", given) for given in ["text", "frames"]]
    for outcome in outcomes:
        print(f"{outcome['run']}:", desk.run("runs", "show", PROJECT, outcome["run"], "--per-item")["rows"])
    if "fewer frames" not in str(outcomes[-1]["warnings"]):
        sys.exit("The dropped frames went unnoticed.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else ROOT / "target/real-model").resolve(), Path(scratch))
