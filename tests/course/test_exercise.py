import sys
import time
from dataclasses import replace

import pytest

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


@pytest.mark.parametrize("endless", [spin, spin_and_swallow, doze, babble])
def test_an_endless_loop_is_stopped_with_a_message(endless):
    report = double.check(endless)
    assert report.message.startswith("For 1:") and "endless loop" in report.message
    assert len(report._repr_html_()) < 10_000
    assert double.check(double.answer).passed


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


def test_there_are_two_hints():
    assert double.hint(2).text == "Add it to itself."
    with pytest.raises(InputError, match="no hint 3"):
        double.hint(3)
