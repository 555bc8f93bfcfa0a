#!/usr/bin/env python3
"""Measures finding and removing the narrator, on essays whose every part is known.

    pip install faster-whisper safetensors piper-tts
    scripts/models.sh
    scripts/bench_narrator.py target/release/clipwright FOLDER [--half tune] [--find-only]

The essays are made in FOLDER, once. Thresholds were chosen on the "tune" half, and figures come from "report". Each
essay is cut into items of 15 s. The listener is faster-whisper with whisper-small, and no voice detector.
"""

import argparse
import difflib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True

import numpy as np
from bench_speech import convert
from huggingface_hub import snapshot_download
from narrator.essays import NARRATORS, RATE, Essay, decode, essays

CLIP_SECONDS = 15


def shared(spans: list, others: list) -> float:
    return sum(max(0, min(end, to) - max(start, since)) for start, end in spans for since, to in others)


def length(spans: list) -> float:
    return sum(end - start for start, end in spans)


class Listener:
    def __init__(self, folder: Path) -> None:
        from faster_whisper import WhisperModel

        converted = folder / "whisper-small"
        if not converted.exists():
            converted.mkdir()
            convert(Path(snapshot_download("openai/whisper-small", allow_patterns=["*.json", "model.safetensors"])), converted)
        self.model = WhisperModel(str(converted), compute_type="int8", cpu_threads=os.cpu_count())

    def words(self, sound: np.ndarray) -> list[str]:
        """Of up to 30 s, turned up to a good level."""
        mono = sound.mean(axis=1)
        low = np.fft.irfft(np.fft.rfft(mono)[: len(mono) // 6 + 1]).astype(np.float32)
        low *= 0.05 / max(float(np.sqrt(np.mean(low**2))), 1e-4)
        options = {"beam_size": 1, "temperature": 0, "no_speech_threshold": None, "without_timestamps": True}
        segments, _ = self.model.transcribe(low, language="en", max_new_tokens=70, **options)
        return re.findall(r"[a-z']+", " ".join(segment.text for segment in segments).lower())


def still_heard(said: list[str], heard: list[str]) -> tuple[int, int]:
    """The words in common and in order: those in a run or of five letters, and all. Whisper makes up "the" for music."""
    blocks = difflib.SequenceMatcher(None, said, heard, autojunk=False).get_matching_blocks()[:-1]
    telling = [block for block in blocks if block.size > 1 or len(said[block.a]) >= 5]
    return sum(block.size for block in telling), sum(block.size for block in blocks)


def run(program: Path, desk: Path, *arguments: object) -> tuple[dict, float]:
    start = time.perf_counter()
    # A cache of its own, so that nothing is remembered from another run.
    env = {"HF_HOME": str(Path.home() / ".cache/huggingface"), **os.environ, "XDG_CACHE_HOME": str(desk / "cache")}
    env["GST_REGISTRY"] = str(desk.parent / "gstreamer-registry.bin")
    output = subprocess.check_output([program, *map(str, arguments), "--json"], cwd=desk, env=env)
    return json.loads(output), time.perf_counter() - start


def find(essay: Essay, program: Path, desk: Path) -> dict:
    run(program, desk, "new", "p.clipwright")
    (desk / "essay.mp4").write_bytes(essay.video.read_bytes())
    run(program, desk, "media", "add", "p.clipwright", "essay.mp4")
    found, seconds = run(program, desk, "narrator", "p.clipwright", "essay.mp4", "--like", sum(essay.narration[0]) / 2)
    spans = {voice: [] for voice in ("narrator", "work", "unsure")}
    for span in found["spans"]:
        spans[span["voice"]].append([span["start_ms"] / 1000, span["end_ms"] / 1000])
    # An unsure place blocks its item until a person has listened. They are right, and it is not counted as found.
    for span in spans["unsure"]:
        voice = "narrator" if shared([span], essay.narration) > 0 else "work"
        run(program, desk, "transcript", "mark", "p.clipwright", "essay.mp4", voice, "--from", span[0], "--to", span[1])
    return {
        "length": len(essay.film) / RATE,
        "narration": length(essay.narration),
        "found": shared(essay.narration, spans["narrator"]),
        "taken for work": shared(essay.narration, spans["work"]),
        "dialogue": length(essay.dialogue),
        "taken for narrator": shared(essay.dialogue, spans["narrator"]),
        "unsure": len(spans["unsure"]),
        "finding": seconds,
    }


def remove(essay: Essay, program: Path, desk: Path, listener: Listener) -> dict:
    starts = range(0, len(essay.film) // RATE - CLIP_SECONDS + 1, CLIP_SECONDS)
    rows = [f"{start},Which music plays at {start}?,Jazz,Strings,A,essay.mp4,{start},{start + CLIP_SECONDS}" for start in starts]
    (desk / "items.csv").write_text("\n".join(["id,question,A,B,answer,media,start_s,end_s", *rows]))
    run(program, desk, "import", "p.clipwright", "items.csv")
    _, seconds = run(program, desk, "evidence", "p.clipwright", "out")
    figures = {"removing": seconds, "clips": len(starts) * CLIP_SECONDS, "said": 0, "heard": 0, "in common": 0, "by chance": 0, "sdr": [], "methods": {}}
    for line in (desk / "out/evidence-index.jsonl").read_text().splitlines():
        entry = json.loads(line)
        for stretch in entry.get("narration", {}).get("stretches", []):
            methods = figures["methods"]
            methods[stretch["method"]] = methods.get(stretch["method"], 0) + (stretch["end_ms"] - stretch["start_ms"]) / 1000
        part = slice(int(entry["id"]) * RATE, (int(entry["id"]) + CLIP_SECONDS) * RATE)
        clip, film = decode(desk / "out" / entry["file"], 2)[: CLIP_SECONDS * RATE], essay.film[part]
        times = np.arange(part.start, part.stop) / RATE
        under = np.any([(start <= times) & (times < end) for start, end in essay.narration], axis=0)
        if under.sum() > RATE:
            figures["sdr"].append(float(10 * np.log10((film[under] ** 2).sum() / ((film - clip)[under] ** 2).sum())))
            known = essay.video.with_suffix(f".{entry['id']}.json")
            if not known.exists():
                known.write_text(json.dumps([listener.words(sound[under]) for sound in (essay.voice[part], film)]))
            said, made_up = json.loads(known.read_text())
            figures["by chance"] += still_heard(said, made_up)[1]
            figures["said"] += len(said)
            telling, any_word = still_heard(said, listener.words(clip[under]))
            figures["heard"] += telling
            figures["in common"] += any_word
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=NARRATORS, default="report")
    parser.add_argument("--find-only", action="store_true")
    arguments = parser.parse_args()
    program, folder, results = arguments.program.resolve(), arguments.folder.resolve(), []
    made = essays(arguments.half, folder)
    listener = None if arguments.find_only else Listener(folder)
    for essay in made:
        with tempfile.TemporaryDirectory(dir=folder) as desk:
            figures = find(essay, program, Path(desk))
            results.append(figures | (remove(essay, program, Path(desk), listener) if listener else {}))
        print(essay.video.stem, f"{essay.level_db} dB", re.sub(r"(\.\d\d)\d+", r"\1", json.dumps(results[-1])), flush=True)

    def ratio(part: str, whole: str) -> float:
        return sum(result[part] for result in results) / sum(result[whole] for result in results)

    print(f"narration found: {ratio('found', 'narration'):.1%}; taken for the work: {ratio('taken for work', 'narration'):.1%}")
    print(f"actors taken for the narrator: {ratio('taken for narrator', 'dialogue'):.1%}")
    print(f"unsure places: {sum(result['unsure'] for result in results)}")
    print(f"finding: {ratio('finding', 'length'):.3f}× the source's length")
    if listener:
        print(f"words still heard: {ratio('heard', 'said'):.1%} of {sum(result['said'] for result in results)}")
        print(f"with lone short words: {ratio('in common', 'said'):.1%}; in the film alone: {ratio('by chance', 'said'):.1%}")
        print(f"median SDR under the voice: {statistics.median(sdr for result in results for sdr in result['sdr']):.1f} dB")
        print(f"removing: {ratio('removing', 'clips'):.2f}× the clips' length")


if __name__ == "__main__":
    main()
