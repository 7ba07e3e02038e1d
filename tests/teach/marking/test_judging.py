"""Right code earns its marks, one slip is paid for once, and no accident earns anything."""

import json
import sys
from dataclasses import replace

import pytest

from gridlib.teach.lms.handins import File
from gridlib.teach.marking import judging
from gridlib.teach.marking.choosing import choose
from gridlib.teach.marking.notebook import Cell, read_cells
from gridlib.teach.marking.running import Run
from gridlib.teach.marking.scheme import read_scheme
from gridlib.teach.marking.work import work_of
from tests.support.answer_styles import CARELESS, STYLES, before, body, table
from tests.support.made_up_class import (
    MISHAPS,
    SLIPS,
    TASKS,
    as_text,
    code,
    edited,
    notebook,
    place,
    spliced,
    split,
)

FULL = [4, 4, 5, 7]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_changes_no_mark(scores, right, blank, mishap):
    assert scores(MISHAPS[mishap](blank)) == [0, 0, 0, 0]
    assert scores(MISHAPS[mishap](edited(right, *SLIPS["no ties"]))) == [4, 2.67, 5, 7]


@pytest.mark.parametrize("task", ["earliest_arrivals", "best_odds"])
def test_an_answer_may_be_split_at_any_line(scheme, right, task):
    def words(cells):
        return [each.code.split() for each in work_of(read_cells("a", notebook(cells)), scheme)]

    only = [right[place(right, task)]]
    for line in range(1, only[0]["source"].count("\n") + 1):
        assert words(split(only[0], line)) == words(only), line


@pytest.mark.parametrize("style", STYLES | CARELESS)
def test_what_passes_under_run_all_gets_its_marks(scores, right, style, monkeypatch):
    if "endless" in style:
        monkeypatch.setattr("gridlib.teach.marking.running.QUICK", 0.5)
    assert scores((STYLES | CARELESS)[style](right)) == FULL


def test_a_slow_statement_gets_more_time_only_if_an_answer_needs_it(scores, right, monkeypatch):
    monkeypatch.setattr("gridlib.teach.marking.running.QUICK", 0.2)
    slow = (
        "import time\nFAR, end = {}, time.process_time() + 0.6",
        "while time.process_time() < end: pass\nelse:\n    for a in range(17):\n"
        "        FAR.update({(a, b): squared_distance(a, b) for b in range(17)})",
    )
    assert scores(table("FAR", *slow)(right)) == FULL
    monkeypatch.setattr("gridlib.teach.marking.running.Run.advance", counted(runs := []))
    experiment = before("ghost_odds", "for _ in range(10**12): earliest_arrivals")
    assert scores(experiment(edited(right, *SLIPS["no ties"]))) == [4, 2.67, 5, 7]
    assert not any(run.marking.patient | run.marking.endless for run in runs)


def counted(runs, advance=Run.advance):
    return lambda run, moment: runs.append(run) or advance(run, moment)


def test_a_table_made_with_a_wrong_earlier_answer_is_made_again_with_the_reference(scores, right):
    cells = edited(right, *SLIPS["no ties"])
    cells = before("route_odds", "import functools\nodds_of = functools.cache(ghost_odds)")(cells)
    assert scores(edited(cells, "route_odds", "in ghost_odds(", "in odds_of(")) == [4, 2.67, 5, 7]


def test_only_chances_may_list_more_keys_at_zero(scores, right):
    more = edited(right, "earliest_arrivals", "return earliest", "return {0: 0, 17: 0} | earliest")
    assert scores(edited(more, "ghost_odds", "return odds", "return {0: 0} | odds")) == [0, 4, 5, 7]


@pytest.mark.parametrize(
    ("line", "is_newer"),
    [('f"{"a"}"', True), ("from itertools import batched", True), ('f"{"a"', False)],
)
def test_code_for_a_newer_python_is_told_from_a_slip(mark, right, line, is_newer):
    marks = mark(body(right, "route_odds", line))["route_odds"]
    assert marks.needs_newer_python == (is_newer and sys.version_info < (3, 12))


STUB = "def ghost_odds(*_):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
TABLE = "for a in range(17):\n    for b in range(17):\n        TABLE[a, b] = slow(a, b)"
HARMLESS = {
    "the stub pasted again": before("ghost_odds_visible", STUB),
    "a worse draft above": before("ghost_odds", "def ghost_odds(*_): return {}"),
    "a worse draft below the test": before("route_odds", "def ghost_odds(*_): return {}"),
    "a helper's name used again": before("ghost_odds_hidden", "def squared_distance(): 0"),
    "the function's name given to a result": lambda cells: [*cells, code("best_odds = 0.5")],
    "names of the marker's": before("ghost_odds", "_bench = _marking = TIME_LIMIT = House = 0"),
    "a timing magic": lambda cells: edited(cells, "best_odds", "def best", "%%time\ndef best"),
    "a line magic": lambda cells: edited(cells, "best_odds", "def best", "%pwd\n!ls\ndef best"),
    "pasted from the web": lambda cells: edited(cells, "ghost_odds", "    ", "\xa0" * 4),
    "an indented cell": lambda cells: edited(
        edited(cells, "ghost_odds", "\n", "\n  "), "ghost_odds", "def ", "  def "
    ),
    "an indented helper": lambda cells: before(
        "ghost_odds", "def a():\n    return 1", "    def choices_(*c):\n        return choices(*c)"
    )(edited(cells, "ghost_odds", "choices(", "choices_(")),
    "noise": lambda cells: body(cells, "route_odds", "import os; print(1); os.write(2, b'!')"),
    "an import moved below its use": lambda cells: [
        *edited(cells, "ghost_odds", "def ghost_odds", "@cache\ndef ghost_odds"),
        code("from functools import cache"),
    ],
    "a table filled by a loop": lambda cells: before(
        "ghost_odds",
        "slow, TABLE = squared_distance, {}",
        TABLE,
        "def squared_distance(a, b): return TABLE[a, b]",
    )(cells),
    "saved by Windows": lambda cells: (
        notebook(cells).decode().replace("\\n", "\\r\\n").encode("utf-16")
    ),
    "exported as a script": lambda cells: "\n".join(
        f"# In[ ]:\n{cell['source']}" for cell in cells if cell["cell_type"] == "code"
    ).encode(),
}


@pytest.mark.parametrize("change", HARMLESS)
def test_right_code_earns_its_marks(scores, right, change):
    assert scores(HARMLESS[change](right)) == FULL


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_paid_for_once(scores, right, slip):
    found = scores(edited(right, *SLIPS[slip]))
    assert [task for task, a, b in zip(TASKS, found, FULL, strict=True) if a != b] == [
        SLIPS[slip][0]
    ]


def test_a_task_left_out_costs_only_itself(scores, right):
    assert scores(spliced(right, "ghost_odds", lambda _: [code(STUB)])) == [4, 0, 5, 7]


def test_an_answer_may_rely_on_a_habit_of_the_students_own(scores, right):
    pairs = edited(right, "ghost_odds", "return odds", "return list(odds.items())")
    for task in ("route_odds", "best_odds"):
        pairs = edited(pairs, task, "focus).items()", "focus)")
    assert scores(pairs) == [4, 0, 5, 7]


def test_no_reference_answers_its_own_task_or_replaces_a_later_tasks_helper(scores, blank):
    lazy = before("best_odds_visible", "def route_odds(*case): return best_odds(*case)")(blank)
    assert scores(lazy) == [0, 0, 0, 0]


def test_a_looser_tolerance_and_code_quoted_in_text_earn_nothing(scores, right, blank):
    looser = before(
        "best_odds", "from gridlib.course.homework import comparing as c\nc.TOLERANCE = 1"
    )
    assert scores(looser(body(right, "best_odds", "return 1.5"))) == [4, 4, 5, 0]
    assert scores([*blank, *as_text(right[place(right, "earliest_arrivals")])]) == [0, 0, 0, 0]


def test_a_wrong_helper_written_for_this_task_is_not_replaced(scores, right):
    own = before("ghost_odds", "def choices(house, ghost, _): return [ghost]")
    cells = own(spliced(right, "earliest_arrivals", lambda _: []))
    assert scores(cells) == [0, 0, 5, 7]


@pytest.mark.parametrize(
    ("fatal", "words"),
    [
        ("while True: pass", "still running after 1 s"),
        ("exit()", "SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("bytearray(10**13)", "too much memory"),
        ("import os; os._exit(0)", "ended Python"),
        pytest.param("sum(range(10**13))", "could not be interrupted", marks=pytest.mark.slow),
    ],
)
def test_a_fatal_case_loses_only_itself(mark, scheme, right, fatal, words):
    last = scheme.tasks[0].tests[0].cases[1].arguments
    marks = mark(body(right, TASKS[0], f"if (house, ghost, came_from) == {last}:\n        {fatal}"))
    [failure] = [each for task in marks.values() for each in task.failures()]
    assert words in failure.fault


def test_a_syntax_error_is_shown_and_spoils_no_neighbour_in_its_cell(mark, right):
    marks = mark(MISHAPS["all cells merged"](edited(right, *SLIPS["a missing colon"])))
    assert [name for name in marks if marks[name].failures()] == ["route_odds"]
    assert "if room != stephan" in marks["route_odds"].failures()[0].fault


def test_a_teachers_own_asserts_and_partial_credit_are_marked(tmp_path):
    def cell(source, label, **more):
        return {**code(source), "metadata": {"nbgrader": {"grade_id": label, **more}}}

    cells = [
        cell("def half(n): return n / 2", "half", solution=True),
        cell("def tried(): assert half(3) == 1.5", "given"),
        cell("assert half(int(open('n.txt').read())) == 2", "even", grade=True, points=1),
        cell("tried()", "odd", grade=True, points=2),
        cell("2 * (half(2) == 1) + 2 * (half(1) == 0.5)", "part", grade=True, points=4),
        cell("'Why?'", "essay", grade=True, solution=True, points=3),
    ]
    (tmp_path / "n.txt").write_text("4")
    (tmp_path / "a.ipynb").write_bytes(notebook(cells))
    scheme = read_scheme(tmp_path / "a.ipynb")
    marks = judging.mark(scheme, work_of([Cell("def half(n): return n // 2")], scheme))["half"]
    assert [marks.earned(test) for test in scheme.tasks[0].tests] == [1, 0, 2]
    assert (scheme.by_hand, scheme.points) == (3, 10)


def test_the_newest_file_with_work_in_it_is_chosen(scheme, right, blank):
    done = File("done.ipynb", notebook(right), order=(1, 0))
    files = [
        File("blank.ipynb", notebook(blank), order=(3, 0)),
        replace(done, name="old", order=(0, 0)),
    ]
    choice = choose(scheme, [File("cut.ipynb", done.content[:99], order=(4, 0)), *files, done])
    assert choice.file is done and choice.rivals == 2 and "cut short" in choice.notes[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"<!doctype html>", "web page"),
        (b'{"cells": 3}', "not a notebook"),
        (b'{"cells": [{"source": [1]}]}', "not a notebook"),
        (notebook([code("def predict(): return 1")]), "not this assignment"),
        (json.dumps({"cells": [{"source": "1" * 1_000_001}]}).encode(), "more code than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_marked_has_a_reason(scheme, content, words):
    choice = choose(scheme, [File("a.ipynb", content)])
    assert choice.file is None and words in choice.notes[0]
