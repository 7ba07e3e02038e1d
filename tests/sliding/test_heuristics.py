from random import Random

import pytest

from gridlib.common.errors import InputError
from gridlib.sliding import Board
from gridlib.sliding.heuristics import linear_conflict, manhattan, misplaced, wall_distance
from gridlib.sliding.patterns import pattern_databases

GOALS = [
    "3,2,123450",
    "2,4,12345670",
    "3,3,1234=6780",
    "3,3,1=3456780",
    "3,3,=23456780",
    "4,3,12345==89AB0",
    "5,2,12=4567890",
    "3,3,12=456=80",
    "4,3,1=3=5678==B0",
]


@pytest.mark.parametrize("text", GOALS)
def test_no_guess_is_too_high_and_each_is_at_least_the_last(text, true_distances):
    goal = Board.parse(text)
    tables = pattern_databases(goal)
    distances = list(true_distances(goal).items())
    for cells, distance in distances[:500] + Random(0).choices(distances, k=2000):
        board = Board(goal.width, goal.height, cells)
        guesses = [h(board) for h in (misplaced, manhattan, wall_distance, linear_conflict)]
        assert [*guesses, distance] == sorted([*guesses, distance]), board
        assert wall_distance(board) <= tables(board) <= distance, board


def test_worked_examples():
    reversed_row = Board.parse("3,3,321456780")
    assert (misplaced(reversed_row), manhattan(reversed_row)) == (2, 4)
    assert linear_conflict(reversed_row) == 8  # three conflicts, but only two tiles step out
    across_a_wall = Board.parse("3,3,3=1456780")
    assert (manhattan(across_a_wall), wall_distance(across_a_wall)) == (4, 8)
    assert linear_conflict(across_a_wall) == 8


def test_one_table_of_all_the_tiles_is_exact(true_distances):
    goal = Board.parse("3,2,123450")
    tables = pattern_databases(goal, ["12345"])
    assert tables.entries == 360
    assert all(tables(Board(3, 2, cells)) == d for cells, d in true_distances(goal).items())


@pytest.mark.parametrize(
    ("groups", "cause"),
    [(["12", "23"], "counted twice"), (["10"], "not a tile"), (["123456789"], "the cap is")],
)
def test_bad_groups_are_refused(groups, cause):
    with pytest.raises(InputError, match=cause):
        pattern_databases(Board.parse("4,4,123456789ABCDEF0"), groups)


def test_tables_refuse_a_board_with_other_walls():
    with pytest.raises(InputError, match="size and walls"):
        pattern_databases(Board.parse("3,2,123450"))(Board.parse("2,3,123450"))
