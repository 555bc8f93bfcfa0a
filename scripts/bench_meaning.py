#!/usr/bin/env python3
"""Measures `same-meaning` through the command line. Needs `clipwright models get meaning`.

    bench_meaning.py pairs [tuning]   on the model-labelled pairs in scripts/meaning; nothing is tuned on held_out.tsv
    bench_meaning.py nextqa [ITEMS]   speed and flags on a sample of NExT-QA, and on four items with known overlaps
    bench_meaning.py reference        the program's probabilities against NumPy's; needs numpy, safetensors,
                                      tokenizers and huggingface_hub

CLIPWRIGHT_BIN is the folder of the programs (default: target/release).
"""

import collections
import csv
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CLIPWRIGHT_BIN", ROOT / "target/release")) / "clipwright"
KNOWN_OVERLAPS = ["11244289523_9", "2830899473_4", "3194558043_1", "5235909148_1"]


def check(folder, items):
    """Each item is an id, a stem, and options of which the first is the key. Gives each flagged item's message."""
    hub = os.environ.get("HF_HUB_CACHE", Path(os.environ.get("HF_HOME", Path.home() / ".cache/huggingface")) / "hub")
    env = {**os.environ, "XDG_CACHE_HOME": str(folder), "HF_HUB_CACHE": str(hub)}

    def run(*arguments):
        done = subprocess.run([PROGRAM, "--json", *arguments], env=env, capture_output=True, text=True)
        assert done.returncode < 2, done.stderr
        return json.loads(done.stdout)

    project, sheet = folder / "p.clipwright", folder / "items.csv"
    with open(sheet, "w", newline="") as file:
        rows = [[name, stem, "A", *options, *[""] * (5 - len(options))] for name, stem, options in items]
        csv.writer(file).writerows([["id", "question", "answer", *"ABCDE"], *rows])
    run("new", project)
    run("import", project, sheet)
    for turn in ["first", "again"]:
        started, before = time.time(), resource.getrusage(resource.RUSAGE_CHILDREN)
        lines = run("lint", project, "--meaning", "--rule", "same-meaning")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        print(f"{turn}: {time.time() - started:.1f} s, {seconds:.1f} s of processor, {after.ru_maxrss // 1000} MB")
    assert all(line["rule"] == "same-meaning" for line in lines), "some items were not checked"
    print(f"{len(items)} items, {len(judgements(folder))} judgements")
    return {line["item"]: line["message"] for line in lines}


def judgements(folder):
    """What follows and what contradicts, in the order in which the model was asked."""
    [cache] = (folder / "clipwright/meaning").iterdir()
    return [[float(share) for share in line[:-1].split()[1:]] for line in cache.read_text().splitlines() if line]


def labelled(name):
    with open(ROOT / f"scripts/meaning/{name}.tsv") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def pairs(folder, name="held_out"):
    rows = labelled(name)
    items = [
        (f"pair{at}", first, [second, "None of the above"]) if kind == "stem" else (f"pair{at}", "Which?", [first, second])
        for at, (_, kind, first, second) in enumerate(rows)
    ]
    flagged, tally = check(folder, items), collections.defaultdict(list)
    for at, (label, kind, first, second) in enumerate(rows):
        message = flagged.get(f"pair{at}")
        tally[label, kind].append(message is not None)
        if (message is not None) != (label in ["overlap", "restates"]):
            print(f"  wrong on {label}:", message or f"{first} | {second}")
    for (label, kind), flags in tally.items():
        print(f"{label}, {kind}: {sum(flags)} of {len(flags)} flagged")


def nextqa(folder, size="100"):
    with open(ROOT / "../shared/data/benchmarks/nextqa/val.csv") as file:
        rows = {f"{row['video']}_{row['qid']}": row for row in csv.DictReader(file)}
    sample, items = random.Random(2).sample(sorted(rows.keys() - KNOWN_OVERLAPS), int(size)), []
    for name in KNOWN_OVERLAPS + sample:
        places = sorted(range(5), key=lambda place: place != int(rows[name]["answer"]))
        items.append((name, rows[name]["question"], [rows[name][f"a{place}"] for place in places]))
    flagged = check(folder, items)
    for name, message in flagged.items():
        print(f"  {name}: {message}")
    for title, names in [("known overlaps", KNOWN_OVERLAPS), ("sample", sample)]:
        print(f"{title}: {len(flagged.keys() & names)} of {len(names)} flagged")


def reference(folder):
    sys.dont_write_bytecode = True
    from huggingface_hub import hf_hub_download
    from meaning.reference import Reference

    # With one option to read, the model is asked about each item once, with the stem as the premise.
    texts = [(f"{first[0].upper()}{first[1:]}.", f"{second[0].upper()}{second[1:]}.") for *_, first, second in labelled("tuning")[:120]]
    texts.append(("The café’s “neo-noir” ﬁlm costs €3.50 [sic] 映画, and is chiaroscuro-lit.", "It is a cheap film."))
    check(folder, [(f"pair{at}", first, [second, "None of the above"]) for at, (first, second) in enumerate(texts)])
    [cache] = (folder / "clipwright/meaning").iterdir()
    weights = hf_hub_download("cross-encoder/nli-deberta-v3-base", "model.safetensors", revision=cache.name, local_files_only=True)
    exact = Reference(Path(weights).parent).judge(texts)
    both = zip(judgements(folder), exact, texts, strict=True)
    gaps = sorted((abs(ours[0] - theirs[1]), ours[0], theirs[1], pair) for ours, theirs, pair in both)
    print(f"The probability of entailment differs by {gaps[len(gaps) // 2][0]:.4f} at the median. The widest gaps:")
    for _, ours, theirs, pair in gaps[-4:]:
        print(f"  {ours:.3f} against {theirs:.3f}: {pair}")


if __name__ == "__main__":
    measures = {"pairs": pairs, "nextqa": nextqa, "reference": reference}
    if len(sys.argv) < 2 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        measures[sys.argv[1]](Path(folder), *sys.argv[2:])
