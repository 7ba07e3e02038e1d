import queue
import re
import runpy
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from gridlib.common import limits
from gridlib.common.errors import InputError
from gridlib.course.exercise import exercise, mismatch, trying


def judge(attempt):
    for number in (1, 2, 3):
        with trying(f"For {number}:"):
            actual = attempt(number)
        if actual != 2 * number:
            raise mismatch(f"For {number}:", 2 * number, actual)
    return "Well done."


@exercise(
    judge, hints=("Think of `+`.", "Add it to itself."), why="Twice is two times.", seconds=0.1
)
def double(number: int, times: int = 2) -> int:
    result: int = number * times  # a comment that is kept
    return result


def test_any_right_answer_passes():
    assert double.check(lambda number: number + number).passed


def test_the_smallest_failing_case_is_shown_with_expected_and_actual():
    assert double.check(lambda n: n + 1).message == "For 2:\nExpected: `4`\nActual: `3`"


def test_a_missing_return_is_pointed_out():
    assert "`return` missing" in double.check(lambda n: None).message


def test_an_unattempted_exercise_is_not_an_error():
    def stub(number):
        raise NotImplementedError

    report = double.check(stub)
    assert report.verdict == "unattempted"
    assert [each.title for each in report.helps] == ["Hint 1", "Hint 2", "Worked solution"]


def test_a_crash_names_its_case_and_its_line():
    def crash(number):
        return {1: 2}[number]

    message = double.check(crash).message
    assert message == "For 2:\nYour code raised `KeyError: 2` at `return {1: 2}[number]`"


def spin(number):
    while True:
        pass


def spin_on_one_line(number):
    while True: pass  # fmt: skip  # noqa: E701


def spin_and_swallow(number):
    while True:
        try:
            spin(number)
        except Exception:
            continue


def doze(number):
    while True:
        time.sleep(0.01)


def babble(number):
    while True:
        print("<b>more</b>")


def spin_and_swallow_everything(number):
    while True:
        try:
            number += 1
        except BaseException:
            continue


def branch(number, depth=100):
    return branch(number, depth - 1) + branch(number, depth - 1) if depth else 1


def wait_for_a_room(number):
    frontier = queue.Queue()
    while frontier:
        frontier.get()


@pytest.fixture(params=["with threads", "without threads"])
def either_watch(request, monkeypatch):
    monkeypatch.setattr(limits, "has_threads", lambda: request.param == "with threads")


@pytest.mark.parametrize(
    "endless",
    [
        spin,
        spin_on_one_line,
        spin_and_swallow,
        spin_and_swallow_everything,
        branch,
        doze,
        babble,
        wait_for_a_room,
    ],
)
def test_an_endless_loop_is_stopped_with_a_message(endless, either_watch):
    report = double.check(endless)
    assert report.message.startswith("For 1:") and "endless loop" in report.message
    assert len(report._repr_html_()) < 10_000
    assert double.check(double.answer).passed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that ends a wait")
@pytest.mark.parametrize("wait", [lambda n: time.sleep(1e6), lambda n: queue.SimpleQueue().get()])
def test_an_endless_wait_is_stopped(wait):
    assert double.check(wait).message.startswith("For 1:\nYour function ran out of time.")


def test_a_list_that_doubles_for_ever_is_stopped_while_it_is_small(either_watch):
    def hoard(number):
        rooms = [number]
        while True:
            rooms += rooms
            assert len(rooms) * 8 < 1.1e9

    message = replace(double, seconds=60).check(hoard).message
    assert message.startswith("For 1:") and "too much memory" in message


class Room:
    pass


def stuck_in_a_callback(number):
    room = Room()
    watcher = weakref.ref(room, spin)  # Python cannot raise out of this call of `spin`
    del room
    return 2 * number if watcher else None


@pytest.mark.parametrize("then", [int, spin])
def test_a_stop_that_lands_in_a_weakref_callback_is_not_lost(then, either_watch, monkeypatch):
    kept = []
    monkeypatch.setattr(sys, "unraisablehook", kept.append)
    with pytest.raises(limits.TooSlow):
        limits.run_limited(lambda: then(stuck_in_a_callback(1)), 0.05)
    assert not kept and sys.unraisablehook == kept.append


def test_input_gets_a_sentence_even_from_a_loop_that_asks_again():
    def asks(number):
        while True:
            with suppress(Exception):
                return int(input("A number? "))

    before = input
    assert double.check(asks).message.startswith("For 1:\nYour function called `input()`")
    assert input is before


def test_a_crash_on_the_none_of_a_helper_points_to_its_return():
    def helper(number):
        number + number

    assert "Is a `return` missing?" in double.check(lambda n: helper(n) + 0).message


def test_an_array_is_judged_by_its_values():
    assert double.check(lambda n: np.array(2 * n)).passed
    wrong = double.check(lambda n: np.array([n, n]))
    assert wrong.message == "For 1:\nExpected: `2`\nActual: `[1, 1]`"


def test_an_answer_that_trips_the_judge_up_still_gets_its_case():
    class Awkward:
        __ne__ = None

    assert double.check(lambda n: 2 if n == 1 else Awkward()).message.startswith("For 2:\n")


def test_a_flood_of_prints_is_cut_to_a_few_whole_lines_and_a_note():
    def chatty(number):
        print("word " * 100)
        for line in range(99):
            print("line", line)
        return 0

    lines = double.check(chatty).printed.splitlines()
    assert lines[0].endswith("word word …") and lines[1:-1] == [f"line {n}" for n in range(7)]
    assert lines[-1] == "… and 92 more lines, not shown."


def test_exit_and_input_leave_the_kernel_running():
    sources = [
        "from gridlib.course.chapter00 import room_above",
        "room_above.check(lambda room: exit())",
        "room_above.check(lambda room: quit(1))",
        "room_above.check(lambda room: input())",
        "get_ipython().exit_now",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    cells = NotebookClient(notebook, timeout=120).execute().cells
    *reports, asking, leaving = [cell.outputs[0].data["text/plain"] for cell in cells[1:]]
    assert all("For room 5" in report and "use `return`" in report for report in reports)
    assert "called `input()`" in asking and leaving == "False"


def test_the_lack_of_threads_is_noticed():
    code = (
        "import threading\n"
        "def refuse(self): raise RuntimeError('no threads')\n"
        "threading.Thread.start = refuse\n"
        "from gridlib.course.chapter00 import room_above\n"
        "print(room_above.check(lambda room: room - 4).passed)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


def test_a_slow_picture_of_an_endless_case_is_still_drawn():
    def draw():
        time.sleep(0.6)
        return "the picture"

    def draws_its_case(attempt):
        with trying("For 1:", draw):
            attempt(1)

    assert replace(double, judge=draws_its_case).check(spin).shown == "the picture"


@pytest.mark.parametrize("attempt", [sys.exit, 4, None, lambda: 2, lambda n: double.check])
def test_a_check_never_raises(attempt):
    assert double.check(attempt).verdict == "wrong"


def test_the_learners_text_stays_text():
    def sly(number):
        print("<script>")
        return "<img src=x>"

    html = double.check(sly)._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;" in html and "<img" not in html


def test_the_solution_is_shown_as_a_chapter_would_write_it():
    assert double.solution().code == (
        "def double(number, times=2):\n"
        "    result = number * times  # a comment that is kept\n"
        "    return result\n"
    )


def test_annotations_go_wherever_they_stand():
    @exercise(judge, hints="def is a word too.", why="")
    def tally(
        words: dict[
            str, int
        ], mark: str = "é: int", *more: str,
    ) -> "list[int]":  # fmt: skip
        def size(word: str) -> int:
            return {word: int}[word](len(word))

        return [size(word) for word in words]

    assert tally.solution().code == (
        "def tally(\n"
        '    words, mark="é: int", *more,\n'
        "):  # fmt: skip\n"
        "    def size(word):\n"
        "        return {word: int}[word](len(word))\n\n"
        "    return [size(word) for word in words]\n"
    )


def test_there_are_two_hints():
    assert double.hint(2).text == "Add it to itself."
    with pytest.raises(InputError, match="no hint 3"):
        double.hint(3)


@pytest.mark.parametrize("hints", [None, '("A nudge.",)', '("A nudge.")', "()", '["a", "b", "c"]'])
def test_the_documented_example_works_pasted_or_saved_with_any_number_of_hints(tmp_path, hints):
    page = (Path(__file__).parents[2] / "docs/contributing.md").read_text(encoding="utf-8")
    code = re.search(r"(?s)## Adding an exercise.*?```python\n(.*?)```", page)[1]
    code = re.sub(r"hints=\(.*?\)", f"hints={hints}", code) if hints else code
    (tmp_path / "exercises.py").write_text(code, encoding="utf-8")
    saved, pasted = runpy.run_path(str(tmp_path / "exercises.py")), {}
    exec(code, pasted)
    for made in (saved["double"], pasted["double"]):
        assert made.check(lambda number: number + number).passed
        wrong = made.check(lambda number: number * number)
        assert "For 1:" in wrong.message
        assert len(wrong.helps) - 1 == (hints.count('"') // 2 if hints else 2)
    assert saved["double"].solution().code == "def double(number):\n    return 2 * number\n"
