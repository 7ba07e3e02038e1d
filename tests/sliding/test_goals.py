"""Any goal, and boards beyond 36 cells."""

from itertools import permutations
from random import Random

import numpy as np
import pytest

from gridlib.common.errors import InputError
from gridlib.sliding import Board, plain, solve
from gridlib.sliding.draw import board_scene, play, show, watch
from gridlib.sliding.generate import fully_mixed, random_goal, scramble
from gridlib.sliding.heuristics import linear_conflict, manhattan
from gridlib.sliding.patterns import pattern_databases
from gridlib.sliding.search import astar, ranked_search
from gridlib.sliding.staged import staged
from gridlib.ui.scene import Label, Sprite

TEXTBOOK = "2 8 3 / 1 6 4 / 7 0 5"


@pytest.mark.parametrize("goal", ["snail", "1 2 3 / 8 0 4 / 7 6 5", (1, 2, 3, 8, 0, 4, 7, 6, 5)])
def test_the_textbooks_puzzle_takes_five_moves(goal):
    result = solve(TEXTBOOK, True, goal)
    assert (result.moves, result.optimal) == ("UULDR", True)


def test_an_unsolvable_board_names_the_goals_that_it_could_reach():
    korf = "1  4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15"
    assert "tiles 1 to 15" in solve(korf).reason and "blank-first" in solve(korf).reason
    assert solve(korf, goal="blank-first").moves == "U"


@pytest.mark.parametrize(
    ("board", "name", "goal"),
    [
        (range(16), "snail", "1 2 3 4 / 12 13 14 5 / 11 0 15 6 / 10 9 8 7"),
        ("1 2 3 4 / 5 6 7 0", "snail", "1 2 3 4 / 0 7 6 5"),
        ("3,3,641352=80", "blank-first", "3,3,012345=68"),
    ],
)
def test_named_goals(board, name, goal):
    assert Board.parse(board, name).goal.cells == Board.parse(goal, goal).cells


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("snial", "blank-first, snail or a board"),
        ("1 2 / 3 0", "the goal is 2x2, but the board is 3x3"),
        ("3,3,1234=6780", "same walls"),
        ("1 2 3 / 4 4 6 / 7 8 0", "in the goal, '4' appears 2 times"),
    ],
)
def test_a_goal_that_does_not_fit_is_refused(goal, cause):
    with pytest.raises(InputError, match=cause):
        solve(TEXTBOOK, goal=goal)


def test_solvability_and_proofs_match_brute_force_for_any_goal(true_distances):
    dice = Random(0)
    for tiles in ["123450"] * 3 + ["1234560=", "123450==", "12340==="] * 3:
        cells = "".join(dice.sample(tiles, len(tiles)))
        goal = Board(len(tiles) // 2, 2, cells, cells)
        truth = true_distances(goal)
        template = "".join("=" if cell == "=" else "{}" for cell in cells)
        for order in permutations(tiles.replace("=", "")):
            board = Board(goal.width, 2, template.format(*order), cells)
            assert board.is_solvable() == (board.cells in truth)
        for start in dice.choices(list(truth), k=3):
            board = Board(goal.width, 2, start, cells)
            assert Board.parse(str(board)) == board
            assert manhattan(board) <= linear_conflict(board) <= truth[start]
            assert board.is_solved_by(staged(board).moves)
            for found in (solve(board, True), plain.optimal(board), astar(board)):
                assert (len(found.moves), found.optimal) == (truth[start], True)


def test_tables_for_one_goal_refuse_another():
    with pytest.raises(InputError, match="are for the goal"):
        pattern_databases(Board.parse(TEXTBOOK), ["12"])(Board.parse(TEXTBOOK, "snail"))


def test_a_ten_by_ten_is_proven_when_it_is_near_its_goal():
    board = scramble(Board.parse(np.arange(100), "snail").goal, 14, seed=1)
    result = solve(str(board), optimal=True)
    assert result.optimal and len(result.moves) == len(astar(board).moves)
    assert ranked_search(board).solved


def test_a_fully_mixed_seven_by_seven_is_solved():
    board = fully_mixed(random_goal(7, 7, 0, 0), 0)
    assert board.is_solved_by(solve(board).moves)


def faces(scene):
    tiles = [shape for shape in scene.shapes if isinstance(shape, Sprite)]
    return [next(s.text for s in tile.shapes if isinstance(s, Label)) for tile in tiles]


def test_tiles_are_shown_as_they_were_given():
    assert faces(board_scene(range(100))) == [str(n) for n in range(1, 100)]
    assert faces(play(range(16)).draw("R"))[-1] == "15"
    assert faces(board_scene("4,4,0123456789ABCDEF"))[-1] == "F"


def test_pictures_respect_the_goal():
    assert play(TEXTBOOK, goal="snail").draw("UULDR").title == "Solved!"
    scene = board_scene(TEXTBOOK, goal="snail")
    assert [s.text for s in scene.shapes if isinstance(s, Label)] == ["Goal", *"12384765"]
    assert "cannot be solved" in watch(TEXTBOOK, "").alt
    assert "-> 1 2 3 / 8 0 4 / 7 6 5" in show(TEXTBOOK, goal="snail").alt


@pytest.mark.parametrize("stray", "?€")
def test_a_stray_character_in_the_goal_is_blamed_on_the_goal(stray):
    with pytest.raises(InputError, match="the goal must have the board's size and tiles"):
        Board(2, 2, "1230", f"12{stray}0")
