"""Each check of chapter 10 against plausible mistakes, and against another right answer."""

import pytest

from gridlib.course.chapter10 import hidden_points, out_of_reach, sight
from gridlib.pacman.bots.inference import most_moves


def not_through_tunnels(maze, cell):
    def clear_to(x):
        return all(maze.is_floor((i, cell[1])) for i in range(min(x, cell[0]), max(x, cell[0])))

    return [(x, y) for x, y in maze.sight(cell) if clear_to(x)]


def further_than(reach):
    def attempt(maze, starts, turns):
        moves = reach(turns)
        return {c for c in maze.floor if min(maze.distances(c)[s] for s in starts) > moves}

    return attempt


def always_speeding(turns):
    return sum(([0, 2, 2, 2, 2, 2, 1, 1, 1, 1] * 2)[:turns])


def with_the_best_timing(turns):
    return max(most_moves(turns, 0, 0, cooldown) for cooldown in range(10))


MISTAKES = [
    (hidden_points, lambda s, total: total - s.my_score - s.their_score - len(s.pellets)),
    (hidden_points, lambda s, total: total - s.my_score - sum(s.pellets.values())),
    (sight, not_through_tunnels),
    (sight, lambda maze, cell: maze.sight(cell)[1:]),
    (out_of_reach, further_than(lambda turns: turns)),
    (out_of_reach, further_than(always_speeding)),
]
OTHER_RIGHT_ANSWERS = [
    (hidden_points, lambda s, total: total - sum([s.my_score, s.their_score, *s.pellets.values()])),
    (sight, lambda maze, cell: maze.sight(cell)),
    (out_of_reach, further_than(with_the_best_timing)),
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
