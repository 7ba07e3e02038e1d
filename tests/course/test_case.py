"""The parts that judges share, and what must hold for every exercise of the course."""

import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from math import nan
from pathlib import Path

import pytest

from gridlib import course
from gridlib.course.case import Case, compare_calls, medal
from gridlib.course.exercise import Exercise, Wrong, exercise
from tests.support.mutants import wrong_mutants_that_pass

MODULES = ["gridlib.course.chapter00"] + [
    f"gridlib.course.{path.parent.name}.exercises"
    for path in sorted(Path(course.__file__).parent.glob("chapter*/exercises.py"))
]
EXERCISES = {
    f"{module.split('.')[2]}.{name}": value
    for module in MODULES
    for name, value in vars(import_module(module)).items()
    if isinstance(value, Exercise)
}
CASE = Case("Here:", lambda: "the case")


def complaint(check, *arguments, **options):
    with pytest.raises(Wrong) as raised:
        check(*arguments, **options)
    return str(raised.value), raised.value.shown()


def test_an_attempt_cannot_change_its_arguments():
    def spoil(views):
        views[0]["cells"].clear()

    views = [{"cells": {1}}]
    CASE.run(spoil, views)
    assert views == [{"cells": {1}}]


@pytest.mark.parametrize("wrong", [0.502, nan, "0.5", [0.5], None])
def test_only_a_number_that_is_near_enough_passes(wrong):
    CASE.expect_near(0.5004, Fraction(1, 2), within=0.001)
    assert "Expected: `0.5004`" in complaint(CASE.expect_near, 0.50041, wrong, within=0.001)[0]


def test_a_dict_of_numbers_may_leave_out_zeros_and_nothing_else():
    expected = {"N": 1, "S": 0}
    CASE.expect_numbers(expected, {"N": 1.0, "E": 0})
    assert "has nothing for `'N'`" in complaint(CASE.expect_numbers, expected, {})[0]
    assert "wrong value for `'E'`" in complaint(CASE.expect_numbers, expected, {"N": 1, "E": 1})[0]
    assert "a dict, such as" in complaint(CASE.expect_numbers, expected, [1, 0])[0]


def test_members_come_in_any_order_and_repeats_count_only_in_a_list():
    CASE.expect_members([2, 10], (10, 2), "a list")
    CASE.expect_members({2, 10}, [10, 2, 2], "a set")
    assert "Actual: `[2, 2]`" in complaint(CASE.expect_members, [2], [2, 2], "a list")[0]
    assert "a set, such as" in complaint(CASE.expect_members, {"a"}, "a", "a set")[0]


def test_the_first_call_that_fails_is_named_and_drawn():
    calls = [(2, 2), (2, 3), (3, 3)]
    compare_calls(lambda a, b: a**b + 0.01, pow, calls, max, within=0.1)
    said, drawn = complaint(compare_calls, lambda a, b: a * b, pow, calls, max, within=0.1)
    assert said.startswith("For `pow(2, 3)`:\nExpected: `8`") and drawn == 3


def test_an_answer_that_cannot_be_drawn_leaves_the_picture_of_the_case():
    assert complaint(CASE.expect, 1, 2, lambda: "both")[1] == "both"
    assert complaint(CASE.expect, 1, 2, lambda: 1 / 0)[1] == "the case"


def test_a_medal_is_won_at_its_limit():
    names = [medal(count, 20, 10, "").split("!")[0] for count in (10, 11, 20, 21)]
    assert names == ["Gold", "Silver", "Silver", "Bronze"]


@pytest.mark.parametrize("name", EXERCISES)
def test_a_forgotten_return_is_named(name):
    report = EXERCISES[name].check(lambda *_: None)
    assert report.verdict == "wrong" and "`return` missing" in report.message


@pytest.mark.parametrize(
    "name", ["chapter04.best_policy", "chapter07.make_heuristic", "chapter20.learn_lock"]
)
def test_a_forgotten_return_is_named_in_a_function_that_is_returned(name):
    assert "`return` missing" in EXERCISES[name].check(lambda *_: lambda *_: None).message


def test_the_exercises_load_and_pass_without_matplotlib():
    code = f"""
import importlib, sys
for name in {MODULES}:
    module = importlib.import_module(name)
    first = next(each for each in vars(module).values() if type(each).__name__ == "Exercise")
    assert first.check(first.answer).passed, name
    assert "matplotlib" not in sys.modules, name
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("numbers", "is_caught_out"), [([0, 1], True), (range(9), False)])
def test_the_mutants_find_a_judge_with_too_few_cases(numbers, is_caught_out):
    def judge(attempt):
        for number in numbers:
            Case(f"For {number}:").compare(attempt, digits.answer, number)

    @exercise(judge, hints=(), why="")
    def digits(number):
        count = 0
        while number > 0:
            number, count = number // 2, count + 1
        return count

    inputs = [(number,) for number in range(9)]
    missed = wrong_mutants_that_pass(digits, inputs, lambda function, number: function(number))
    assert bool(missed) == is_caught_out
