"""Each check of chapter 13 against plausible mistakes, and against another right answer."""

import pytest

from gridlib.common.intervals import wilson
from gridlib.course.chapter13 import Duellist, turning_point, verdict
from gridlib.course.pacbot import Captain
from gridlib.pacman import Move, Switch
from gridlib.pacman.view import PREDATOR


def judged_by(wins):
    def attempt(points):
        interval = wilson(wins(points), len(points))
        return "cannot tell" if 0.5 in interval else ["worse", "better"][interval.rate > 0.5]

    return attempt


def first_turn(is_lost):
    return lambda scores: next((t for t in range(len(scores)) if is_lost(scores[t:])), None)


class Eager(Captain):
    """Switches early, and attacks only what cannot answer."""

    def ability(self, pac, seen):
        for enemy in seen.enemies:
            if enemy.beats(pac) and pac.cooldown == 0:
                return Switch(pac.id, PREDATOR[enemy.type])
            if pac.beats(enemy) and self.dares(enemy):
                return Move(pac.id, enemy.cell)
        return super().ability(pac, seen)

    def dares(self, enemy):
        return enemy.cooldown > 0


class Reckless(Eager):
    def dares(self, enemy):
        return True


MISTAKES = [
    (verdict, lambda points: "better" if sum(points) > len(points) / 2 else "worse"),
    (verdict, judged_by(lambda points: points.count(1))),
    (turning_point, first_turn(lambda rest: rest[0][0] < rest[0][1])),
    (Duellist, Captain),
    (Duellist, Reckless),
]
OTHER_RIGHT_ANSWERS = [
    (verdict, judged_by(sum)),
    (turning_point, first_turn(lambda rest: all(ours < theirs for ours, theirs in rest))),
    (Duellist, Eager),
]


@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES)
def test_a_plausible_mistake_fails_with_a_picture(exercise, mistake):
    report = exercise.check(mistake)
    assert report.verdict == "wrong" and report.shown
    assert "Expected" in report.message and "Actual" in report.message


@pytest.mark.parametrize(("exercise", "answer"), OTHER_RIGHT_ANSWERS)
def test_another_right_answer_passes(exercise, answer):
    report = exercise.check(answer)
    assert report.passed, report
