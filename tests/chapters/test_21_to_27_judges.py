"""What holds for every exercise of chapters 21 to 27."""

from importlib import import_module

import pytest

from gridlib.course.exercise import Exercise

EXERCISES = {
    f"{number}.{name}": value
    for number in range(21, 28)
    for name, value in vars(import_module(f"gridlib.course.chapter{number}.exercises")).items()
    if isinstance(value, Exercise)
}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_nonsense_does_not(name):
    exercise = EXERCISES[name]
    assert exercise.check(exercise.answer).passed
    for nonsense in (None, "x", []):
        report = exercise.check(lambda *_, answer=nonsense: answer)
        assert not report.passed and report.shown and "Expected" in report.message
