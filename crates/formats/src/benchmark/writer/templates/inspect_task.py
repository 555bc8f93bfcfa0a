"""An Inspect task for the samples beside this file. Written by Clipwright."""

from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import choice
from inspect_ai.solver import Generate, Solver, TaskState, multiple_choice, solver

HERE = Path(__file__).resolve()
# Beside NAME.jsonl this file is NAME.jsonl.task.py; in a folder of its own it is task.py.
SAMPLES = HERE.with_name("samples.jsonl" if HERE.name == "task.py" else HERE.name.removesuffix(".task.py"))


@solver
def single_or_multi_select() -> Solver:
    single, several = multiple_choice(), multiple_choice(multiple_correct=True)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        return await (several if state.metadata["multi_select"] else single)(state, generate)

    return solve


@task
def benchmark() -> Task:
    return Task(dataset=json_dataset(str(SAMPLES)), solver=single_or_multi_select(), scorer=choice())
