#!/usr/bin/env python3
"""Judges the audit and `export --balanced` with guessers that share no code with them.

    scripts/bench_audit.py nextqa|shotbench

It needs scikit-learn. CLIPWRIGHT_BIN names the folder of the programs. If the embedding model is installed, the audit
and the export use it.
"""

import csv
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
PROGRAM = Path(os.environ.get("CLIPWRIGHT_BIN", ROOT / "target" / "release")).resolve() / "clipwright"
FOLDS = 5
SEEDS = range(3)
STRENGTHS = [0.01, 0.1, 1, 10]


def clipwright(*arguments):
    done = subprocess.run([PROGRAM, "--json", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def exported(project, *options):
    out = project.with_name("out.jsonl")
    clipwright("export", project, out, "--format", "jsonl", "--evidence", "original", "--as-is", "--force", *options)
    items = [json.loads(line) for line in out.read_text().splitlines()]
    return [{**item, "key": ord(item["answer"][0]) - ord("A")} for item in items]


def folds_of(groups, seed):
    distinct = sorted(set(groups))
    random.Random(seed).shuffle(distinct)
    fold = {group: at % FOLDS for at, group in enumerate(distinct)}
    return np.array([fold[group] for group in groups])


def words(text):
    return re.findall(r"\w+", text.lower())


def option_words(stem, option, position):
    return [f"at {position}", *option, *(f"{a} {b}" for a, b in zip(option, option[1:]))]


def with_overlap(stem, option, position):
    shared = ["in the stem"] * len(set(stem) & set(option))
    return [*option_words(stem, option, position), *shared, f"{len(option)} words"]


def with_stem_pairs(stem, option, position):
    return [*option_words(stem, option, position), *(f"{a}*{b}" for a in set(stem) for b in set(option))]


def with_both(stem, option, position):
    return [*with_stem_pairs(stem, option, position), *["in the stem"] * len(set(stem) & set(option))]


def linear_scores(items, videos, features):
    """Per cent right for each strength of regularisation and each seed. Every item has five options."""
    rows = (
        features(words(item["question"]), words(option), at) for item in items for at, option in enumerate(item["options"])
    )
    table = FeatureHasher(2**22, input_type="string", alternate_sign=False).transform(rows)
    table = table[:, np.unique(table.indices)]
    keys = np.array([item["key"] for item in items])
    is_key = (np.arange(5) == keys[:, None]).ravel()

    def score(strength, seed):
        folds, right = folds_of([videos[item["id"]] for item in items], seed), 0
        for fold in range(FOLDS):
            held = np.repeat(folds == fold, 5)
            model = LogisticRegression(C=strength, solver="liblinear", dual=True, tol=0.1, max_iter=200, random_state=0)
            appeals = model.fit(table[~held], is_key[~held]).decision_function(table[held])
            right += (appeals.reshape(-1, 5).argmax(axis=1) == keys[folds == fold]).sum()
        return 100 * right / len(items)

    return [[score(strength, seed) for seed in SEEDS] for strength in STRENGTHS]


def nextqa(folder):
    file, project = DATA / "benchmarks" / "nextqa" / "val.csv", folder / "nextqa.clipwright"
    videos = {f"{row['video']}_{row['qid']}": row["video"] for row in csv.DictReader(file.open())}
    clipwright("new", project)
    clipwright("import", project, file)
    audit = clipwright("audit", project)["overall"]
    print("audit:", ", ".join(f"{one['guesser']} {100 * one['accuracy']:.1f}" for one in audit["guessers"]))
    whole, balanced = exported(project), exported(project, "--balanced")
    print(f"--balanced keeps {len(balanced)} of {len(whole)} ({100 * len(balanced) / len(whole):.1f}%); chance is 20")
    print(f"lowest to highest of {len(SEEDS)} seeds, for C = {STRENGTHS}")
    for features in [option_words, with_overlap, with_stem_pairs, with_both]:
        for name, items in [("whole", whole), ("balanced", balanced)]:
            ranges = (f"{min(scores):.1f}-{max(scores):.1f}" for scores in linear_scores(items, videos, features))
            print(f"{features.__name__:16} {name:9}", *ranges, sep="  ", flush=True)


def remembered_gain(items, seed):
    """How many more than chance are got by recalling the key of the same set, or else the likeliest text."""
    folds, gain = folds_of(range(len(items)), seed), 0
    for fold in range(FOLDS):
        by_set, keys, offers = Counter(), Counter(), Counter()
        for item in (item for item, own in zip(items, folds) if own != fold):
            key = item["options"][item["key"]]
            by_set[frozenset(item["options"]), key] += 1
            keys[key] += 1
            offers.update(item["options"])
        for item in (item for item, own in zip(items, folds) if own == fold):
            options = item["options"]
            appeals = [(by_set[frozenset(options), text], (keys[text] + 0.25) / (offers[text] + 1)) for text in options]
            gain += (appeals[item["key"]] == max(appeals)) / appeals.count(max(appeals)) - 1 / len(options)
    return gain


def print_gains(title, items):
    categories = defaultdict(list)
    for item in items:
        categories[item["category"]].append(item)
    gains = {name: np.mean([remembered_gain(own, seed) for seed in range(10)]) for name, own in categories.items()}
    each = (f"{name} {100 * gains[name] / len(own):+.1f} of {len(own)}" for name, own in sorted(categories.items()))
    print(f"{title}: {100 * sum(gains.values()) / len(items):+.1f} points of {len(items)} items;", ", ".join(each))


def shotbench(folder):
    for name in ["original.tsv", "refined.tsv"]:
        project = folder / f"{name}.clipwright"
        clipwright("new", project)
        clipwright("import", project, DATA / "shotbench" / name)
        print_gains(name, exported(project))
        print_gains(f"{name}, balanced", exported(project, "--balanced"))


if __name__ == "__main__":
    benchmarks = {"nextqa": nextqa, "shotbench": shotbench}
    if len(sys.argv) != 2 or sys.argv[1] not in benchmarks:
        sys.exit(__doc__)
    warnings.simplefilter("ignore", ConvergenceWarning)
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks[sys.argv[1]](Path(scratch))
