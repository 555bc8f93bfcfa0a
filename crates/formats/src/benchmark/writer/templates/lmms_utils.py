"""The functions that this folder's lmms-eval task names. Written by Clipwright."""

import json
import re
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
LETTERS = r"\(?[A-Z]\)?(?:(?:\s*[,;/&]\s*|,?\s+and\s+|\s+)\(?[A-Z]\)?(?![\w']))*(?![\w'])"
END_OF_REASONING = r"</think>|◁/think▷|\[/THINK\]|<\|channel\|>final<\|message\|>|assistantfinal|<\|open\|>response<\|sep\|>"


def doc_to_visual(doc: dict) -> list:
    paths = [str(FOLDER / name) for name in json.loads(doc["evidence_files"])]
    if doc["media_kind"] != "still":
        return paths
    from PIL import Image

    return [Image.open(path).convert("RGB") for path in paths]


def doc_to_text(doc: dict, lmms_eval_specific_kwargs: dict | None = None) -> str:
    return doc["prompt"]


def chosen(reply: str, options: list[str]) -> set[str]:
    """The letters that a reply names as its answer or opens with, else the one option that it spells. Never a guess."""
    offered = {chr(ord("A") + at): text for at, text in enumerate(options)}
    reply = re.sub(r"[*`$]|<\|(?:return|end|close)\|>.*", "", re.split(END_OF_REASONING, reply)[-1]).strip()
    named = re.findall(rf"(?i:answers?)(?:>|\s*(?:is|are)\b\s*:?|\s*:)\s*(?i:options?\s+)?({LETTERS})", reply)
    opening = re.findall(rf"^({LETTERS})[ \t]*(?:[.:)\n]|$)|^(\([A-Z]\))", reply)
    for found in named[-1:] + ["".join(groups) for groups in opening]:
        letters = set(re.findall("[A-Z]", found))
        if letters <= offered.keys():
            return letters
    spelled = {letter for letter, text in offered.items() if text.strip(" .").lower() == reply.strip(" .").lower()}
    return spelled if len(spelled) == 1 else set()


def process_results(doc: dict, results: list[str]) -> dict:
    read = ",".join(sorted(chosen(results[0], doc["options"])))
    row = {"question_id": doc["id"], "pred_answer": read, "answer": doc["answer"], "correct": read == doc["answer"]}
    if "g_index" not in doc:
        return {"accuracy": row}
    return {"accuracy": row, "circular_accuracy": {"group": doc["g_index"], "correct": row["correct"]}}


def accuracy(rows: list[dict]) -> float:
    return sum(row["correct"] for row in rows) / len(rows)


def circular_accuracy(rows: list[dict]) -> float:
    """The share of items that are right in every rotation."""
    groups = {row["group"] for row in rows}
    return 1 - len({row["group"] for row in rows if not row["correct"]}) / len(groups)
