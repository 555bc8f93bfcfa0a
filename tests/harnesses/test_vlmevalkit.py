"""VLMEvalKit builds a data set from our table, makes every prompt, and scores replies."""

import os
import shutil
import unittest

from desk import HOME, TEXT, export

(HOME / "LMUData").mkdir()
os.environ.update(LMUData=str(HOME / "LMUData"), PRED_FORMAT="tsv")

from PIL import Image
from vlmeval.dataset import build_dataset
from vlmeval.smp import dump


class VlmEvalKit(unittest.TestCase):
    def build(self, name, *flags):
        [table] = export(name, "vlmevalkit", *flags).glob("*.tsv")
        shutil.copy(table, HOME / "LMUData")
        dataset = build_dataset(table.stem)
        return dataset, [dataset.build_prompt(row) for row in range(len(dataset))]

    def accuracy(self, dataset, replies, run):
        # In its usual workbook a question that starts with = becomes a formula, as the export warns.
        file = str(HOME / f"{run}_{dataset.dataset_name}.tsv")
        dump(dataset.data.drop(columns="image", errors="ignore").assign(prediction=replies), file)
        return dataset.evaluate(file, model="exact_matching", nproc=1)["Overall"].iloc[0]

    def test_frames_and_stills_reach_the_prompt(self):
        dataset, prompts = self.build("mixed")
        pictures = [[Image.open(part["value"]).width for part in prompt if part["type"] == "image"] for prompt in prompts]
        self.assertEqual([len(widths) for widths in pictures], [8, 1])
        self.assertGreater(min(min(pictures)), 100)
        self.assertIn(TEXT[0]["question"], prompts[0][-1]["value"])
        self.assertEqual(self.accuracy(dataset, ["B", "B"], "half"), 0.5)

    def test_pandas_keeps_the_option_none(self):
        _, prompts = self.build("text")
        self.assertIn("Options:\nA. None \nB. 007\nC. =A1\n", prompts[0][-1]["value"])

    def test_a_row_without_its_picture_is_still_asked(self):
        self.assertEqual(len(self.build("stills")[1]), 2)

    def test_circular_eval_needs_every_rotation_right(self):
        dataset, prompts = self.build("absent", "--circular")
        self.assertEqual(len(prompts), 6)
        right = list(dataset.data["answer"])
        self.assertEqual(self.accuracy(dataset, right, "right"), 1)
        self.assertEqual(self.accuracy(dataset, right[:-1] + ["A" if right[-1] != "A" else "B"], "slip"), 0.5)


if __name__ == "__main__":
    unittest.main(warnings="ignore")
