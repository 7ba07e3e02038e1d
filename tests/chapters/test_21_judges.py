"""Chapter 21's checks must pass every right answer, and fail every wrong mutant."""

from itertools import combinations
from random import Random

from gridlib.course.chapter21 import exercises


def reversals(tour):
    pairs = combinations(range(len(tour) + 1), 2)
    return (tour[:i] + tour[i:j][::-1] + tour[j:] for i, j in pairs)


def first_better(tour, length):
    better = next((other for other in reversals(tour) if length(other) < length(tour) - 1e-9), None)
    return first_better(better, length) if better else tour


def equal_shares(bots, play, budget):
    return max(bots, key=lambda bot: sum(play(bot) for _ in range(budget // len(bots))))


def with_a_final(bots, play, budget):
    finalists = sorted(bots, key=lambda bot: sum(play(bot) for _ in range(6)))[-4:]
    return equal_shares(finalists, play, budget - 6 * len(bots))


def test_other_right_answers_pass():
    assert exercises.peaks.check(lambda heights: set(exercises.peaks.answer(heights))).passed
    assert exercises.shorten.check(first_better).passed
    assert exercises.pick_best.check(with_a_final).passed


def test_tempting_wrong_answers_fail():
    def wraps_round(h):
        return [i for i in range(len(h)) if h[i - 1] <= h[i] == max(h[i : i + 2])]

    assert not exercises.peaks.check(wraps_round).passed
    one_step = exercises.shorten.check(lambda tour, length: min(reversals(tour), key=length))
    assert "Reversing" in one_step.message and one_step.shown
    assert "need 78%" in exercises.pick_best.check(equal_shares).message
    greedy = exercises.pick_best.check(lambda bots, play, n: equal_shares(bots, play, 2 * n))
    assert "over the budget" in greedy.message


def test_wrong_mutants_fail(assert_wrong_mutants_fail):
    dice, length = Random(0), exercises._length

    def is_untangled(shorten, tour, length):
        found = shorten(tour, length)
        least = min(map(length, reversals(found)))
        return sorted(found) == sorted(tour) and length(found) < least + 1e-6

    rows = [(dice.choices(range(4), k=1 + size % 7),) for size in range(40)]
    assert_wrong_mutants_fail(exercises.peaks, rows)
    tours = [[(dice.random(), dice.random()) for _ in range(size)] for size in [5, 6, 7] * 3]
    assert_wrong_mutants_fail(exercises.shorten, [(tour, length) for tour in tours], is_untangled)
