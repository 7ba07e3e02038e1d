"""Tries an answer, or the solutions with a slip in them, on a homework task's own test cells."""

from functools import cache
from math import inf

import pytest

from gridlib.teach.homework.assignment import assignment
from gridlib.teach.homework.course import ASSIGNMENTS


@cache
def drawn(name, seed):
    """The teacher's notebook. Drawing its cases can take seconds, so the tests share it."""
    return assignment(name, ASSIGNMENTS[name], seed)


def code_cells(name, seed):
    cells = drawn(name, seed).cells
    return {c.metadata.nbgrader.grade_id: c.source for c in cells if c.cell_type == "code"}


def mark(name, task, seed, *, answer=None, slip=("", ""), test="hidden", strictly=False):
    """An `answer` may be built on gridlib's solvers, unless it is marked `strictly`."""
    code, defined = code_cells(name, seed), {"inf": inf}
    given = "\n".join(code[label] for label in code if not label.endswith(("_visible", "_hidden")))
    assert slip[0] in given
    exec(given.replace(*slip), defined)
    defined[task] = answer or defined[task]
    allowed = "None" if answer and not strictly else "[]"
    exec(code[f"{task}_{test}"].replace("allowed=[]", f"allowed={allowed}"), defined)


def assert_wrong(name, task, seeds, **attempt):
    for seed in seeds:
        with pytest.raises(AssertionError, match="a wrong answer"):
            mark(name, task, seed, **attempt)
