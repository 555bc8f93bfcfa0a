"""lmms-eval runs our task on its dummy model, which always gives one reply."""

import json
import runpy
import subprocess
import sys
import unittest

from desk import HOME, TEXT, export


class LmmsEval(unittest.TestCase):
    def evaluate(self, name, reply, *flags):
        folder, task = export(name, "lmms-eval", *flags), f"clipwright_{name}"
        logs = folder.with_name("logs")
        # With read_bytes the dummy opens the media, and fails if it is not there.
        arguments = ["--model", "dummy", "--model_args", f"response={reply},read_bytes={int(name == 'clips')}", "--tasks", task]
        arguments += ["--include_path", folder, "--log_samples", "--output_path", logs]
        done = subprocess.run([sys.executable, "-m", "lmms_eval", *arguments], cwd=HOME, capture_output=True, text=True)
        results = list(logs.rglob("*results.json"))
        self.assertEqual(len(results), 1, done.stdout[-2000:] + done.stderr[-4000:])
        [samples] = logs.rglob("*samples*.jsonl")
        return json.loads(results[0].read_text())["results"][task], [json.loads(line) for line in samples.open()]

    def test_clips_with_a_multi_select_reply(self):
        results, samples = self.evaluate("clips", "A and C")
        self.assertAlmostEqual(results["accuracy,none"], 1 / 3)
        self.assertEqual([(row["accuracy"]["question_id"], row["accuracy"]["correct"]) for row in samples], [("007", False), ("q2", True), ("q3", False)])
        self.assertTrue(all(row["question"] in sample["input"] for row, sample in zip(TEXT, samples)))

    def test_rotations_of_mixed_and_missing_media(self):
        results, samples = self.evaluate("mixed", "A", "--circular")
        self.assertEqual(len(samples), 7)
        self.assertAlmostEqual(results["accuracy,none"], 2 / 7)
        self.assertEqual(results["circular_accuracy,none"], 0)

    def test_the_scorer_reads_replies_and_never_guesses(self):
        chosen = runpy.run_path(str(export("text", "lmms-eval") / "utils.py"))["chosen"]
        for reply, letters in [("C. Banjo.", "C"), ("Answer: C", "C"), ("The answer is **(B)**", "B"), ("A, C", "AC"), ("banjo", "C"), ("A drum, maybe", "")]:
            self.assertEqual(chosen(reply, ["Drum", "Flute", "Banjo"]), set(letters), reply)


if __name__ == "__main__":
    unittest.main()
