#!/usr/bin/env python3
"""How far above chance blind guessers get on ShotBench, as imported and after the default `refine`.

    scripts/bench_refine.py [PROGRAM]

The guessers share no code with the audit, and read only the exported file. Each is trained on four fifths of a
category and scored on the rest, in five folds drawn five times. Exits with 1 if one is more than 3 points above chance
in a refined category, or if the whole is further above chance than the import was.
"""

import csv
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared/data/shotbench"
PROGRAM = sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/clipwright"
FOLDS, DRAWS, LIMIT = 5, 5, 3.0


def run(*arguments):
    return json.loads(subprocess.run([PROGRAM, *arguments, "--json"], check=True, capture_output=True).stdout)


def exported(project, *flags):
    out = project.with_suffix(".tsv")
    run("export", project, out, "--format", "shotbench", "--as-is", "--force", *flags)
    with open(out, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        options = json.loads(row["options"])
        row["key"] = list(options).index(row["answer"])
        row["options"] = [text.lower() for text in options.values()]
    return rows


def counting(feature):
    """Picks the option whose feature was most often the key's, of the times that it was offered."""

    def train(rows):
        offered, right = Counter(), Counter()
        for row in rows:
            offered.update(feature(row, at) for at in range(len(row["options"])))
            right[feature(row, row["key"])] += 1
        return lambda row, at: (right[feature(row, at)] + 1 / len(row["options"])) / (offered[feature(row, at)] + 1)

    return train


def features(row, at):
    text = row["options"][at]
    beside = [(text, other) for other in row["options"]]
    return [*re.findall(r"\w+", text), *beside, (row["question"], text), (at, len(row["options"]))]


def linear(rows):
    """Softmax regression on an option's words, the options beside it, the stem and its letter."""
    weights = defaultdict(float)
    examples = [([features(row, at) for at in range(len(row["options"]))], row["key"]) for row in rows]
    for _ in range(3):
        for options, key in examples:
            odds = [math.exp(sum(weights[name] for name in names)) for names in options]
            for at, names in enumerate(options):
                step = 0.03 * ((at == key) - odds[at] / sum(odds))
                for name in names:
                    weights[name] += step
    return lambda row, at: sum(weights[name] for name in features(row, at))


GUESSERS = {
    "text": counting(lambda row, at: row["options"][at]),
    "set": counting(lambda row, at: (frozenset(row["options"]), row["options"][at])),
    "stem and set": counting(lambda row, at: (row["question"], frozenset(row["options"]), row["options"][at])),
    "letter": counting(lambda row, at: (len(row["options"]), at)),
    "longest": lambda rows: lambda row, at: len(row["options"][at]),
    "linear": linear,
}


def hits(train, rows):
    """A tie counts as its expected value."""
    total = 0.0
    for draw in range(DRAWS):
        order = random.Random(draw).sample(rows, len(rows))
        for fold in range(FOLDS):
            appeal = train([row for at, row in enumerate(order) if at % FOLDS != fold])
            for row in order[fold::FOLDS]:
                scores = [round(appeal(row, at), 9) for at in range(len(row["options"]))]
                total += (scores[row["key"]] == max(scores)) / scores.count(max(scores))
    return total / DRAWS


def judge(title, rows):
    """Prints each category's figures, and gives its best guesser's points above chance."""
    categories = defaultdict(list)
    for row in rows:
        categories[row["category"]].append(row)
    scores = {name: {guesser: hits(train, own) for guesser, train in GUESSERS.items()} for name, own in categories.items()}
    scores["all"] = {guesser: sum(own[guesser] for own in scores.values()) for guesser in GUESSERS}
    categories["all"] = rows
    print(f"\n{title}\n{'':16} {'asked':>6} {'4 opt.':>6} {'chance':>6} {'best':>6} {'above':>6}")
    leads = {}
    for name, own in categories.items():
        chance = 100 * sum(1 / len(row["options"]) for row in own) / len(own)
        guesser = max(GUESSERS, key=scores[name].get)
        best = 100 * scores[name][guesser] / len(own)
        leads[name] = best - chance
        four = sum(len(row["options"]) == 4 for row in own)
        print(f"{name:16} {len(own):6} {four:6} {chance:6.1f} {best:6.1f} {leads[name]:6.1f}  {guesser}")
    return leads


def distractors_kept(rows, originals):
    """Of the distractors of the items that still have their id and key, the share that they had before."""
    kept = offered = 0
    for row in rows:
        before = originals.get(row["index"])
        if before and before["question"] != row["question"]:
            offered += len(row["options"]) - 1
            kept += sum(text in before["options"] for at, text in enumerate(row["options"]) if at != row["key"])
    return 100 * kept / offered


def main():
    is_fair, originals, imported = True, None, None
    taxonomies = {"RefineShot's taxonomy": ("import", DATA / "category.json"), "the preset": ("preset", "cinematography")}
    for name, (verb, source) in taxonomies.items():
        with tempfile.TemporaryDirectory() as folder:
            project = Path(folder) / "shots.clipwright"
            run("new", project)
            run("import", project, DATA / "original.tsv")
            if not originals:
                originals = {row["index"]: row for row in exported(project)}
                imported = judge("As imported", list(originals.values()))
            run("taxonomy", verb, project, source)
            report = run("refine", project)
            rows = exported(project)
            leads = judge(f"Refined with {name}", rows)
            print(
                f"{sum(row['index'] in originals for row in rows)} of {len(originals)} items are still asked; "
                f"{report['held_back']} questions are held back, and {report['needs_expert']} items need an expert. "
                f"{distractors_kept(rows, originals):.0f}% of the distractors are the item's original ones."
            )
            is_fair &= leads["all"] <= imported["all"] and all(leads[category] <= LIMIT for category in report["by_category"])
    sys.exit(not is_fair)


main()
