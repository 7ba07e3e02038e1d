"""Each check of chapter 09 against plausible mistakes, and against another right answer."""

from functools import cache

import pytest

from gridlib.course.chapter09 import cells_covered, fewest_moves, mine_first


def as_the_crow_flies(maze, mine, theirs, pellets):
    return [c for c in pellets if maze.flat_distance(mine, c) < maze.flat_distance(theirs, c)]


def with_the_ties(maze, mine, theirs, pellets):
    return [c for c in pellets if maze.distances(c)[mine] <= maze.distances(c)[theirs]]


def all_but_theirs(maze, mine, theirs, pellets):
    return set(pellets) - set(with_the_ties(maze, theirs, mine, pellets))


def nearest_first(maze, start, pellets):
    if not pellets:
        return 0
    nearest = min(pellets, key=maze.distances(start).get)
    return maze.distances(start)[nearest] + nearest_first(maze, nearest, set(pellets) - {nearest})


def pellet_by_pellet(maze, start, pellets):
    @cache
    def moves(cell, left):
        return min((maze.distances(cell)[c] + moves(c, left - {c}) for c in left), default=0)

    return moves(start, frozenset(pellets))


MISTAKES = [
    (cells_covered, lambda turns: turns + min(turns, 5)),
    (cells_covered, lambda turns: sum(([0] + [2] * 5 + [1] * 20)[:turns])),
    (mine_first, as_the_crow_flies),
    (mine_first, with_the_ties),
    (mine_first, lambda *case: len(all_but_theirs(*case))),
    (fewest_moves, nearest_first),
]
OTHER_RIGHT_ANSWERS = [
    (cells_covered, lambda t: 14 * (t // 10) + [0, 0, 2, 4, 6, 8, 10, 11, 12, 13][t % 10]),
    (mine_first, all_but_theirs),
    (fewest_moves, pellet_by_pellet),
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
