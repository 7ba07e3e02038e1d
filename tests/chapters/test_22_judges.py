"""Chapter 22's checks must pass every right answer, and fail every wrong mutant."""

from itertools import combinations, permutations
from operator import le, lt
from random import Random

from gridlib import csp
from gridlib.course.chapter22 import exercises


def is_safe(columns):
    pairs = combinations(enumerate(columns), 2)
    return all(abs(x - y) not in (0, b - a) for (a, x), (b, y) in pairs)


def by_gridlib(free):
    pairs = combinations(range(len(free)), 2)
    rules = [((a, b), lambda x, y, gap=b - a: abs(x - y) not in (0, gap)) for a, b in pairs]
    found = csp.solve(dict(enumerate(free)), rules, inference="forward checking").assignment
    return found and tuple(found.values())


def in_passes(hours, before, passes=9):
    for _ in range(passes):
        for first, second in before:
            hours[first] = [a for a in hours[first] if a < max(hours[second], default=0)]
            hours[second] = [b for b in hours[second] if b > min(hours[first], default=9)]
    return hours if all(hours.values()) else None


def test_other_right_answers_pass():
    assert exercises.supported.check(lambda v, o, t: {a for a in v for b in o if t(a, b)}).passed
    assert exercises.narrow.check(in_passes).passed
    assert exercises.queens.check(by_gridlib).passed


def test_tempting_wrong_answers_fail():
    assert not exercises.supported.check(
        lambda v, o, t: [a for a in v for b in o if t(a, b)]
    ).passed
    assert "roof" in exercises.narrow.check(lambda *problem: in_passes(*problem, 1)).message

    def no_diagonals(free):
        return list(range(len(free))) if len(free) not in (2, 3) else None

    def no_holes(free):
        return next(filter(is_safe, permutations(range(len(free)))), None)

    assert "attack each other" in exercises.queens.check(no_diagonals).message
    assert not exercises.queens.check(no_holes).passed


def test_wrong_mutants_fail(assert_wrong_mutants_fail):
    dice = Random(0)

    def some(size, count):
        return sorted(dice.sample(range(size), count))

    def verdict(queens, free):
        found = queens(free)
        return (
            found and is_safe(found) and all(x in row for x, row in zip(found, free, strict=True))
        )

    assert_wrong_mutants_fail(
        exercises.supported, [(some(5, 3), some(5, 2), t) for t in [lt, le] * 5]
    )
    tables = [({job: some(7, 4) for job in "abc"}, [("b", "c"), ("a", "b")]) for _ in range(20)]
    assert_wrong_mutants_fail(exercises.narrow, tables)
    floors = [([some(5, 4) for _ in range(5)],) for _ in range(12)]
    assert_wrong_mutants_fail(exercises.queens, floors, verdict)
