"""200 questions with clips go out to Inspect, are run, and come back as a scored run."""

import base64
import hashlib
import json
import shutil
import unittest

from desk import HOME, ROOT, SECOND, clipwright

import inspect_ai
from inspect_ai.model import ModelOutput, ModelUsage, get_model

QUESTIONS = 200


class RoundTrip(unittest.TestCase):
    def test_each_clip_reaches_the_model_and_both_score_alike(self):
        shutil.copy(ROOT / "assets/demo/demo.mp4", HOME / "film.mp4")
        rows = (
            {"id": at, "question": f"What happens in span {at}?", "options": ["It pans", "It tilts", "It rolls", "It holds"], "answer": "ABCD"[at % 4]}
            | {"media": "film.mp4", "start_ns": at * SECOND // 10, "end_ns": (at + 4) * SECOND // 10}
            for at in range(QUESTIONS)
        )
        (HOME / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
        for command in [["new", "p"], ["import", "p", "in.jsonl"], ["narrator", "p", "--none"], ["export", "p", "out", "--format", "inspect", "--seed", 1]]:
            clipwright(*command)
        clips = set()

        def reply(messages, *_):
            [video] = [part.video for part in messages[-1].content if part.type == "video"]
            clips.add(hashlib.sha256(base64.b64decode(video.partition(",")[2])).digest())
            number = int(messages[-1].text.split("span ")[1].split("?")[0])
            if number == 0:
                raise RuntimeError("The server is down.")
            said = ("Let me think about", "max_tokens") if number == 1 else (f"ANSWER: {'ABC'[number % 3]}", "stop")
            output = ModelOutput.from_content("mockllm", *said)
            output.usage = ModelUsage()
            return output

        model = get_model("mockllm/model", custom_outputs=reply)
        [log] = inspect_ai.eval(f"{HOME}/out/task.py", model=model, log_dir=str(HOME / "logs"), display="none", fail_on_error=False)
        self.assertEqual(clips, {hashlib.sha256(clip.read_bytes()).digest() for clip in (HOME / "out/evidence").iterdir()})
        self.assertEqual(len(clips), QUESTIONS)

        [run] = clipwright("runs", "add", "p", log.location)["runs"]
        score = clipwright("runs", "show", "p", run["name"], "--per-item")
        right = {str(sample.id) for sample in log.samples if sample.scores and sample.scores["choice"].value == "C"}
        self.assertEqual({row["id"] for row in score["rows"] if row["correct"]}, right)
        self.assertGreater(len(right), QUESTIONS // 8)
        counts = [score[name] for name in ["items", "failed", "cut_off", "unparsed", "missing", "unknown", "outdated"]]
        self.assertEqual(counts, [QUESTIONS, 1, 1, 0, 0, 0, 0])
        self.assertEqual(run["release"], clipwright("release", "list", "p")[-1]["id"])


if __name__ == "__main__":
    unittest.main()
