"""datasets, Inspect, Label Studio's SDK, pympi and openpyxl load our exports, and we load what they write."""

import base64
import json
import os
import runpy
import unittest
import zipfile
from pathlib import Path

from desk import HOME, MEDIA, TEXT, clipwright, export, imported, key_texts

import datasets
import inspect_ai
import openpyxl
import pandas
import pyarrow.parquet
import pympi
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from label_studio_sdk.label_interface import LabelInterface


def asked(rows):
    return [(row["id"], row["question"], row["options"], row["answer"]) for row in rows]


class Datasets(unittest.TestCase):
    def test_a_folder_loads_with_or_without_its_media(self):
        for name in MEDIA:
            with self.subTest(name):
                folder = export(name, "huggingface")
                rows = datasets.load_dataset(str(folder), split="test")
                self.assertEqual(asked(rows.select_columns(["id", "question", "options", "answer"])), asked(TEXT))
                if name == "clips":
                    paths = [row["video"]["path"] for row in rows.cast_column("video", datasets.Video(decode=False))]
                    self.assertEqual([Path(path).read_bytes()[4:8] for path in paths], [b"ftyp"] * 3)
                if name == "stills":
                    self.assertEqual([row["image"] is not None and row["image"].width > 100 for row in rows], [True, True, False])

    def test_our_json_lines_load(self):
        rows = datasets.load_dataset("json", data_files=str(export("absent", "jsonl")), split="train")
        self.assertEqual(list(rows["options"]), [row["options"] for row in TEXT])

    def test_parquet_shards_import_with_their_pictures_and_splits(self):
        rows = datasets.load_dataset(str(export("stills", "huggingface")), split="test").remove_columns("media")
        pictures = [{"bytes": (HOME / "still.png").read_bytes(), "path": "x.png"}] * 2 + [None]
        columns = rows.remove_columns("image").to_dict() | {"image": pictures, "answer": [[1], [0, 2], [0]]}
        folder = HOME / "hub/data"
        shard = datasets.Dataset.from_dict(columns).cast_column("image", datasets.Image())
        shard.to_parquet(folder / "test-00000-of-00001.parquet")
        pyarrow.parquet.write_table(shard.data.table, folder / "train-00000-of-00001.parquet", compression="zstd")
        report, items = imported(folder.parent)
        self.assertEqual([item["id"] for item in items], [f"{split}/{row['id']}" for split in ("test", "train") for row in TEXT])
        keys = [[option["text"] for option in item["options"] if option["key"]] for item in items]
        self.assertEqual((keys, report["missing_media"]), ([key_texts(row) for row in TEXT] * 2, 0))
        unpacked = list(HOME.glob("*/p media/*.png"))
        self.assertEqual([file.read_bytes() for file in unpacked], [pictures[0]["bytes"]])


class Inspect(unittest.TestCase):
    def evaluate(self, task, answer):
        seen = {}

        def reply(messages, *_):
            row = next(row for row in TEXT if row["question"] in messages[-1].text)
            content = messages[-1].content
            seen[row["id"]] = [] if isinstance(content, str) else [part.type for part in content]
            output = ModelOutput.from_content("mockllm", f"ANSWER: {answer(row)}")
            # Or the mock would fetch a tokenizer to count them.
            output.usage = ModelUsage()
            return output

        model = get_model("mockllm/model", custom_outputs=reply, memoize=False)
        [log] = inspect_ai.eval(f"{task}", model=model, log_dir=str(HOME / "logs"), display="none")
        self.assertEqual(log.status, "success", log.error)
        return {sample.id: sample.scores["choice"].value for sample in log.samples}, seen

    def test_a_whole_eval_scores_single_and_multi_select(self):
        task = export("mixed", "inspect") / "task.py"
        scores, seen = self.evaluate(task, lambda row: row["answer"])
        self.assertEqual(scores, {"007": "C", "q2": "C", "q3": "C"})
        self.assertEqual(seen, {"007": ["video", "text"], "q2": [], "q3": ["image", "text"]})
        self.assertEqual(self.evaluate(task, lambda _: "A")[0], {"007": "I", "q2": "I", "q3": "C"})

    def test_a_lone_file_has_its_task_beside_it(self):
        samples = export("absent", "inspect", out="b.jsonl")
        scores, _ = self.evaluate(samples.with_name("b.jsonl.task.py"), lambda row: row["answer"])
        self.assertEqual(list(scores.values()), ["C"] * 3)

    def test_models_that_take_no_video_are_offered_frames(self):
        self.assertIn("--evidence frames", (export("clips", "inspect") / "README.md").read_text())
        _, seen = self.evaluate(export("clips", "inspect", "--evidence", "frames") / "task.py", lambda _: "A")
        self.assertEqual({kind for kinds in seen.values() for kind in kinds}, {"image", "text"})

    def test_a_log_that_holds_more_clips_than_the_limit_of_a_file_is_scored(self):
        clip = "data:video/mp4;base64," + base64.b64encode(os.urandom(15 << 20)).decode()
        path = HOME / "large.eval"
        self.addCleanup(path.unlink)
        with zipfile.ZipFile(path, "w") as log:
            log.writestr("header.json", json.dumps({"status": "success", "eval": {"model": "m"}}))
            for at in range(27):
                choice = {"message": {"content": "ANSWER: A" if at else "First,"}, "stop_reason": "stop" if at else "max_tokens"}
                sample = {"id": at, "input": "Which?", "choices": ["x", "y"], "target": "A", "output": {"choices": [choice]}}
                log.writestr(f"samples/{at}.json", json.dumps(sample)[:-1] + f', "attachments": {{"0": "{clip}"}}}}')
        self.assertGreater(path.stat().st_size, 512 << 20)
        score = clipwright("score", path)
        self.assertEqual((score["correct"], score["cut_off"], score["accuracy"]), (26, 1, 1))


class WithoutTheirHarness(unittest.TestCase):
    """What lmms-eval and VLMEvalKit do with our files, without the 7 GB that each needs."""

    def test_pandas_keeps_the_option_none(self):
        [table] = export("text", "vlmevalkit").glob("*.tsv")
        self.assertEqual(pandas.read_csv(table, sep="\t")["A"][0].strip(), "None")

    def test_the_scorer_for_lmms_eval_passes_over_reasoning(self):
        chosen = runpy.run_path(str(export("text", "lmms-eval") / "utils.py"))["chosen"]
        for end in ["</think>C", "◁/think▷C", "<|end|><|start|>assistant<|channel|>final<|message|>C<|return|>"]:
            self.assertEqual(chosen(f"The answer is A.{end}", ["Drum", "Flute", "Banjo"]), {"C"}, end)


class LabelStudio(unittest.TestCase):
    def test_the_screen_is_valid_and_takes_every_task(self):
        for name in MEDIA:
            with self.subTest(name):
                folder = export(name, "label-studio")
                screen = LabelInterface((folder / "config.xml").read_text())
                screen.validate()
                tasks = json.loads((folder / "tasks.json").read_text())
                self.assertEqual([screen.validate_task(task) for task in tasks], [True] * 3)
                self.assertEqual([option["value"][3:] for option in tasks[0]["data"]["opts"]], TEXT[0]["options"])
                self.assertFalse(screen.validate_task({"data": {}}))


class Elan(unittest.TestCase):
    def test_overlapping_questions_keep_their_spans_and_parts(self):
        document = pympi.Elan.Eaf(str(export("clips", "elan", out="b.eaf")))
        for row, suffix in zip(TEXT, ["", " 2", " 3"]):
            self.assertEqual(document.get_annotation_data_for_tier(f"question{suffix}"), [(1000, 2500, row["question"])])
            self.assertEqual(document.get_annotation_data_for_tier(f"answer{suffix}")[0][:3], (1000, 2500, row["answer"]))
        self.assertEqual(document.media_descriptors[0]["RELATIVE_MEDIA_URL"], "../film.mp4")

    def test_items_without_media_are_not_lost(self):
        documents = [pympi.Elan.Eaf(str(file)) for file in export("absent", "elan").glob("*.eaf")]
        ids = [part[2] for document in documents for part in document.get_annotation_data_for_tier("id")]
        self.assertEqual(sorted(ids), ["007", "q2", "q3"])


class Workbooks(unittest.TestCase):
    def test_every_cell_is_text(self):
        cells = list(openpyxl.load_workbook(export("text", "xlsx", out="b.xlsx")).active.rows)[1][:6]
        self.assertEqual([cell.value for cell in cells], ["007", TEXT[0]["question"], *TEXT[0]["options"]])
        self.assertEqual({cell.data_type for cell in cells}, {"s"})

    def test_text_that_a_script_stored_as_a_formula_is_not_lost(self):
        workbook = openpyxl.Workbook()
        for row in [["question", "A", "B", "C", "answer"], ["Why?", "=1+1", 2, "x", "A"]]:
            workbook.active.append(row)
        workbook.save(HOME / "script.xlsx")
        [item] = imported(HOME / "script.xlsx")[1]
        self.assertEqual([option["text"] for option in item["options"]], ["=1+1", "2", "x"])


if __name__ == "__main__":
    unittest.main()
