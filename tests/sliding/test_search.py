from random import Random

import pytest

from gridlib.common.errors import InputError
from gridlib.sliding import Board, Stop, meter
from gridlib.sliding.heuristics import linear_conflict, manhattan, wall_distance
from gridlib.sliding.patterns import pattern_databases
from gridlib.sliding.search import (
    astar,
    beam,
    bfs,
    bidirectional_bfs,
    greedy,
    ida_star,
    positional_hash,
    ranked_search,
)
from gridlib.sliding.staged import staged

OPTIMAL = [bfs, bidirectional_bfs, astar, ida_star]
HASTY = [ranked_search, greedy, beam, staged]
HARD = Board.parse("6,5,134A6B2EF95C8DL0IG7=OTMNJPQRHS")


@pytest.fixture(scope="module")
def cases(true_distances):
    found = []
    for text in ["3,2,123450", "3,3,1234=6780", "3,3,=23456780", "3,3,12=456=80", "4,1,1230"]:
        goal = Board.parse(text)
        near = [item for item in true_distances(goal).items() if 0 < item[1] <= 24]
        found += [(Board(goal.width, goal.height, c), d) for c, d in Random(0).choices(near, k=8)]
    return found


@pytest.mark.parametrize("search", OPTIMAL)
def test_optimal_searches_agree_with_brute_force(search, cases):
    for board, distance in cases:
        result = search(board)
        assert (len(result.moves), result.optimal) == (distance, True)
        assert board.is_solved_by(result.moves)


@pytest.mark.parametrize("search", HASTY)
def test_hasty_searches_solve_but_claim_no_proof(search, cases):
    for board, _ in cases:
        result = search(board)
        assert board.is_solved_by(result.moves)
        assert not result.optimal


def test_astar_is_optimal_with_any_admissible_guess(cases):
    def erratic(board):  # admissible but inconsistent: boards must be reopened
        return wall_distance(board) * (positional_hash(board) % 11 > 4)

    for board, distance in cases:
        for heuristic in (linear_conflict, pattern_databases(board), erratic):
            result = astar(board, heuristic)
            assert (len(result.moves), result.optimal) == (distance, heuristic is not erratic)


def test_weighted_astar_keeps_its_promise(cases):
    for board, distance in cases:
        result = astar(board, weight=2)
        assert distance <= len(result.moves) <= 2 * distance
        assert not result.optimal


@pytest.mark.parametrize("search", OPTIMAL + HASTY)
def test_every_search_says_why_it_stopped(search):
    capped = search(HARD, max_nodes=20)
    assert (capped.stopped, capped.nodes, capped.moves) == (Stop.NODE_CAP, 20, "")
    assert search(HARD, max_seconds=0).stopped is Stop.TIME_CAP
    hopeless = search(Board.parse("4,4,123456789ABCDFE0"))
    assert (hopeless.stopped, hopeless.nodes) == (Stop.UNSOLVABLE, 0)
    assert "parity" in hopeless.reason
    assert search(HARD.goal).solved


def test_the_ranked_search_gives_up_after_its_rounds():
    result = ranked_search(HARD, top=2, rounds=10)
    assert (result.stopped, result.nodes) == (Stop.GAVE_UP, 19)


def test_waiting_boards_rescue_a_search_that_would_run_dry():
    board = Board.parse("3,3,867254301")
    settings = {"heuristic": manhattan, "top": 1, "rounds": 10_000}
    assert ranked_search(board, **settings).solved
    assert ranked_search(board, keep_waiting=False, **settings).stopped is Stop.GAVE_UP


def test_the_positional_hash_tells_all_boards_apart(true_distances):
    boards = true_distances(Board.parse("3,3,=23456780"))
    assert len({positional_hash(Board(3, 3, cells)) for cells in boards}) == len(boards)


@pytest.mark.parametrize(
    ("search", "setting"), [(beam, "width"), (ranked_search, "top"), (astar, "weight")]
)
def test_a_senseless_setting_is_refused(search, setting):
    with pytest.raises(InputError, match=setting):
        search(HARD, **{setting: -1})


def test_a_wrong_answer_is_never_returned():
    with pytest.raises(RuntimeError, match="does not solve"):
        meter.run(lambda tick: "L", HARD, False, 10, None)
