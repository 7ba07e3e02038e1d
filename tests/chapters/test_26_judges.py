"""Chapter 26's checks must pass every right answer, and fail every wrong mutant."""

from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from random import Random

from gridlib.course.chapter26 import exercises
from gridlib.course.chapter26.world import GHOSTS


def by_products(diary, heard, one=Fraction(1)):
    known, weights = {sound for sounds, _ in diary for sound in sounds}, {}
    for ghost in {ghost for _, ghost in diary}:
        nights = [sounds for sounds, who in diary if who == ghost]
        made = [sound for sounds in nights for sound in sounds]
        chances = {s: (made.count(s) + one) / (len(made) + len(known)) for s in known}
        weights[ghost] = len(nights) * prod(chances[s] ** heard.count(s) for s in known)
    return {ghost: weight / sum(weights.values()) for ghost, weight in weights.items()}


def by_popping(learn, nights):
    marks = []
    for _ in nights[:]:
        night = nights.pop(0)
        marks.append(exercises.accuracy(learn(nights), [night]))
        nights.append(night)
    return sum(marks) / len(marks)


def test_other_right_answers_pass():
    def by_counting(results):
        false = results.count(("hunter", "drifter"))
        return false / max(1, false + results.count(("hunter", "hunter")))

    assert exercises.false_alarms.check(by_counting).passed
    assert exercises.leave_one_out.check(by_popping).passed
    assert exercises.which_ghost.check(by_products).passed


def test_tempting_wrong_answers_fail():
    def share_of_all_nights(results):
        return results.count(("hunter", "drifter")) / len(results)

    def drops_twins(learn, nights):
        others = {night: [each for each in nights if each != night] for night in nights}
        return sum(exercises.accuracy(learn(others[n]), [n]) for n in nights) / len(nights)

    assert not exercises.false_alarms.check(share_of_all_nights).passed
    assert not exercises.leave_one_out.check(drops_twins).passed
    assert not exercises.leave_one_out.check(lambda f, n: exercises.accuracy(f(n), n)).passed
    assert (
        "too small for a float" in exercises.which_ghost.check(partial(by_products, one=1)).message
    )


def test_wrong_mutants_fail(assert_wrong_mutants_fail):
    dice, pairs = Random(1), list(product(GHOSTS, GHOSTS))
    nights = list(product(["LL", "Ls", "ss"], GHOSTS))
    days = list(product([["a"], ["a", "b"], ["c", "c", "b"]], "xyz"))

    def rounded(function, *arguments):
        return round(function(*arguments), 6)

    assert_wrong_mutants_fail(
        exercises.false_alarms, [(dice.choices(pairs, k=n),) for n in range(9)], rounded
    )
    learn = partial(exercises._vote, letters=2)
    sets = [(learn, dice.choices(nights, k=n)) for n in range(2, 9)]
    assert_wrong_mutants_fail(exercises.leave_one_out, sets, rounded)
    assert_wrong_mutants_fail(
        exercises.which_ghost,
        [(dice.choices(days, k=n), dice.choices("abcd", k=n)) for n in range(1, 9)],
        lambda function, *case: {ghost: round(p, 6) for ghost, p in function(*case).items()},
    )
