#!/usr/bin/env python3
"""Times `clipwright transcript make` beside faster-whisper, with the same weights and the same files.

    pip install faster-whisper safetensors
    scripts/bench_speech.py target/release/clipwright openai/whisper-tiny talk.wav ...

Each run is a new process, so loading the model counts. Where talk.txt lies beside talk.wav, the word error
rate is given too. faster-whisper is set up for speed: 8-bit weights, greedy search, its own voice detector.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PEER = """
import json, os, sys
from faster_whisper import WhisperModel
model = WhisperModel(sys.argv[1], device="cpu", compute_type="int8", cpu_threads=os.cpu_count())
segments, _ = model.transcribe(sys.argv[2], beam_size=1, vad_filter=True, condition_on_previous_text=False)
print(json.dumps({"cues": [{"text": segment.text} for segment in segments]}))
"""


def convert(source: Path, target: Path) -> None:
    """Writes the weights in CTranslate2's format. Its own converter would need PyTorch."""
    import numpy
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file

    config, generation = (json.loads((source / f"{name}.json").read_text()) for name in ["config", "generation_config"])
    tensors = {name.removeprefix("model."): value for name, value in load_file(source / "model.safetensors").items()}
    spec = WhisperSpec(*(config[f"{side}_{size}"] for side in ["encoder", "decoder"] for size in ["layers", "attention_heads"]))

    def linear(part, *names):
        weights = [tensors[f"{name}.weight"] for name in names]
        biases = [tensors.get(f"{name}.bias", numpy.zeros(len(w), w.dtype)) for name, w in zip(names, weights)]
        part.weight, part.bias = numpy.concatenate(weights), numpy.concatenate(biases)

    def norm(part, name):
        part.gamma, part.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]

    def attention(part, name, groups):
        norm(part.layer_norm, f"{name}_layer_norm")
        for projection, group in zip(part.linear, [*groups, ["out"]]):
            linear(projection, *(f"{name}.{letter}_proj" for letter in group))

    for side, stack in [("encoder", spec.encoder), ("decoder", spec.decoder)]:
        stack.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", ["qkv"])
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ["q", "kv"])
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensors["decoder.embed_tokens.weight"]

    text = (source / "tokenizer.json").read_text()
    tokenizer = json.loads(text)
    tokens = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    spec.register_vocabulary(sorted(tokens, key=tokens.get))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    (target / "tokenizer.json").write_text(text)


def measure(command: list) -> tuple[float, float, float, str]:
    """Wall seconds, processor seconds, peak megabytes, and the text."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {command}")
    text = " ".join(cue["text"] for cue in json.loads(output)["cues"])
    return wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, text


def word_error_rate(reference: str, heard: str) -> float:
    expected, got = (re.findall(r"\w+", text.lower().replace("'", "")) for text in [reference, heard])
    costs = list(range(len(got) + 1))
    for word in expected:
        before, costs = costs, [costs[0] + 1]
        for at, other in enumerate(got):
            costs.append(min(before[at] + (word != other), before[at + 1] + 1, costs[at] + 1))
    return costs[-1] / len(expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clipwright")
    parser.add_argument("model")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    from huggingface_hub import snapshot_download

    weights = Path(snapshot_download(arguments.model, allow_patterns=["*.json", "model.safetensors"]))
    with tempfile.TemporaryDirectory() as converted:
        # In a process of its own: a child's peak memory starts from its parent's.
        if (child := os.fork()) == 0:
            convert(weights, Path(converted))
            os._exit(0)
        if os.waitpid(child, 0)[1] != 0:
            sys.exit("the weights could not be converted")
        print("| file | program | wall s | CPU s | peak MB | word errors |\n" + "| --- " * 6 + "|")
        for file in arguments.files:
            commands = {
                "Clipwright": [arguments.clipwright, "transcript", "make", file, "--model", weights, "--json"],
                "faster-whisper": [sys.executable, "-c", PEER, converted, file],
            }
            # Turn about, so that whatever else the computer does falls on both.
            rounds = [[measure(command) for command in commands.values()] for _ in range(arguments.runs)]
            for program, runs in zip(commands, zip(*rounds)):
                wall, processor, memory = (statistics.median(run[at] for run in runs) for at in range(3))
                reference = file.with_suffix(".txt")
                errors = f"{word_error_rate(reference.read_text(), runs[0][3]):.1%}" if reference.exists() else ""
                print(f"| {file.name} | {program} | {wall:.1f} | {processor:.1f} | {memory:.0f} | {errors} |", flush=True)


if __name__ == "__main__":
    main()
