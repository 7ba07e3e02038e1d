"""Each check of chapter 12 against plausible mistakes, and against another right answer."""

import pytest
from scipy.optimize import linear_sum_assignment

from gridlib.course.chapter12 import first_bump, share_out, team_haul


def without_swaps(a, b):
    return next((step for step in range(len(a)) if a[step] == b[step]), None)


def even_on_its_heels(a, b):
    return next((step for step in range(1, len(a)) if a[step] in b[step - 1 : step + 1]), None)


def by_slices(a, b):
    bumps = [s for s in range(1, len(a)) if a[s] == b[s] or a[s - 1 : s + 1] == [b[s], b[s - 1]]]
    return min(bumps, default=None)


def by_id(maze, starts, prizes):
    return [prizes.pop(prizes.index(min(prizes, key=maze.distances(s).get))) for s in starts]


def hungarian(maze, starts, prizes):
    prizes.reverse()
    _, chosen = linear_sum_assignment([[maze.distances(s)[p] for p in prizes] for s in starts])
    return tuple(prizes[index] for index in chosen)


MISTAKES = [
    (team_haul, lambda routes, pellets: len(set().union(*routes) & set(pellets))),
    (first_bump, without_swaps),
    (first_bump, even_on_its_heels),
    (share_out, by_id),
    (
        share_out,
        lambda maze, starts, prizes: [min(prizes, key=maze.distances(s).get) for s in starts],
    ),
]
OTHER_RIGHT_ANSWERS = [
    (team_haul, lambda routes, pellets: sum(pellets.pop(c, 0) for route in routes for c in route)),
    (first_bump, by_slices),
    (share_out, hungarian),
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
