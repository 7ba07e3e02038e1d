from itertools import combinations, permutations

import numpy as np
import pytest

from gridlib.common.folders import DATA
from gridlib.sliding import Board, fast, solve
from gridlib.sliding.fast import beam_layers, beam_search, bidirectional_beam, features
from gridlib.sliding.fast.puzzle import MOVES, WALL, Puzzle, puzzle_of
from gridlib.sliding.fast.square_tables import LEFT_OUT, SquareTables, unfolded
from gridlib.sliding.fast.tuned_ranking import PAIRS
from gridlib.sliding.fast.value_network import (
    SQUARES,
    WEIGHTS,
    Tables,
    has_own_network,
    lay_out,
    network_for,
)
from gridlib.sliding.formats import read_problems
from gridlib.sliding.generate import fully_mixed, random_goal, scramble
from gridlib.sliding.result import Found
from gridlib.sliding.staged import staged


def mixed_square(side, seed=0):
    return scramble(random_goal(side, side, 0, seed=0), 10 * side * side, seed)


def test_a_beam_that_leaves_nothing_out_proves_the_true_distance(known):
    for board, distance in known.items():
        found = beam_search.search(puzzle_of(board), 30_000, longest=distance + 4)
        assert (len(found.moves), found.optimal) == (distance, True)
        assert board.is_solved_by(found.moves)


def test_a_bound_admits_just_that_length_and_a_narrow_beam_claims_no_false_proof(known):
    for board, distance in known.items():
        puzzle = puzzle_of(board)
        assert len(beam_search.search(puzzle, 30_000, distance).moves) == distance
        assert beam_search.search(puzzle, 30_000, distance - 1).moves is None
        for width in (1, 2, 20):
            found = beam_search.search(puzzle, width, 200)
            assert found.moves is None or board.is_solved_by(found.moves)
            assert not found.optimal or len(found.moves) == distance


@pytest.mark.parametrize("cap", [0, 1, 777])
def test_a_beam_keeps_to_its_node_cap(cap):
    found = beam_search.search(puzzle_of(mixed_square(4)), 500, 200, max_nodes=cap)
    assert found == Found(None, cap, optimal=False)


def test_a_tapered_beam_answers_with_about_two_thirds_of_the_nodes():
    board = mixed_square(6)
    full = beam_search.search(puzzle_of(board), 1000, 400)
    tapered = beam_search.search(puzzle_of(board), 1000, len(full.moves) + 10, tapered=True)
    assert board.is_solved_by(tapered.moves) and 0.55 < tapered.nodes / full.nodes < 0.85


def test_a_beam_is_narrowed_to_fit_its_memory(monkeypatch):
    asked, make = [], beam_search.empty_beam
    monkeypatch.setattr(beam_search, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(beam_search, "empty_beam", lambda *a: asked.append(make(*a)) or asked[-1])
    assert beam_search.search(puzzle_of(mixed_square(7)), 10**9, 400).moves
    assert 900_000 < sum(array.nbytes for array in asked[0]) < 1_010_000


def from_scratch(tables, puzzle):
    """The estimate as `value_network` defines it."""
    tile_at, home = puzzle.tiles, puzzle.blank_home
    cell_of, tiles = np.argsort(tile_at), [tile for tile in tile_at if tile != home]
    total = sum(int(tables.alone[tile, cell_of[tile]]) for tile in tiles)
    for edge, (a, b) in enumerate(zip(*puzzle.floor.edges[:2], strict=True)):
        total += int(tables.together[edge, cell_of[a], cell_of[b]]) * (home not in (a, b))
        total += int(tables.beside[edge, tile_at[a], tile_at[b]]) * (puzzle.blank not in (a, b))
    return total


def square_from_scratch(tables, puzzle):
    """The estimate as `square_tables` defines it."""
    placed = [(tile, cell) for cell, tile in enumerate(puzzle.tiles) if cell != puzzle.blank]
    total = sum(int(tables.alone[each]) + int(tables.blank[puzzle.blank][each]) for each in placed)
    return total + sum(int(tables.pairs[a + b]) for a, b in combinations(placed, 2))


def shipped_tables(side):
    with np.load(WEIGHTS / f"square{side}.npz") as arrays:
        return unfolded(SquareTables(**arrays))


def scored_boards(puzzle, network):
    """The boards that a narrow beam has after twelve moves, with their scores."""
    beam = beam_search.empty_beam(network, 5, 20)
    beam_layers.begin(network.tiles, beam, np.array(puzzle.tiles, np.uint8), puzzle.blank)
    depth, waiting, *_ = beam_layers.advance(network.tiles, network.cells, beam, 5, 0, 1, 12, 999)
    assert depth == 12 and waiting >= 5
    for child, score in zip(beam.children[0][:waiting], beam.scores, strict=False):
        moves = beam_search._moves_to(beam, 11, int(child["parent"]))
        yield puzzle.after(moves + MOVES[child["back"] ^ 1]), score


def test_a_score_kept_up_move_by_move_is_the_one_worked_out_from_scratch():
    puzzle = puzzle_of(fully_mixed(random_goal(5, 5, 4, seed=3), seed=0)).backwards()
    size, edges, random = puzzle.floor.size, len(puzzle.floor.edges[0]), np.random.default_rng(0)
    shapes = [(size, size), (edges, size, size), (edges, size, size)]
    tables = Tables(*(random.integers(-100, 100, shape, np.int16) for shape in shapes))
    for reached, score in scored_boards(puzzle, lay_out(puzzle.floor, puzzle.blank_home, tables)):
        assert score == from_scratch(tables, reached) - from_scratch(tables, puzzle)


@pytest.mark.parametrize("side", SQUARES)
def test_a_squares_score_kept_up_move_by_move_is_the_one_worked_out_from_scratch(side):
    tables, forwards = shipped_tables(side), puzzle_of(mixed_square(side))
    for puzzle in (forwards, forwards.backwards()):
        start = square_from_scratch(tables, puzzle)
        for reached, score in scored_boards(puzzle, network_for(puzzle.floor, puzzle.blank_home)):
            assert score == square_from_scratch(tables, reached) - start


@pytest.mark.parametrize("side", SQUARES)
def test_a_squares_tables_are_whole_and_no_slide_overflows_its_byte(side):
    tables, floor = shipped_tables(side), puzzle_of(mixed_square(side)).floor
    assert tables.pairs.min() > LEFT_OUT
    blank = tables.blank.astype(np.int16)
    for at, to in zip(*floor.edges[:2], strict=True):
        gains = tables.pairs[:, to].astype(np.int16) - tables.pairs[:, at] + blank[at] - blank[to]
        assert abs(gains).max() <= 127 and abs(blank[at, :, to] - blank[to, :, at]).max() <= 127


def test_the_moves_of_pairs_are_those_of_a_breadth_first_search():
    floor = puzzle_of(Board.parse("4,3,12345=789AB0")).floor
    fewest = features._moves_of_pairs(floor)
    for edge, homes in enumerate(zip(*floor.edges[:2], strict=True)):
        steps, queue = {homes: 0}, [homes]
        for x, y in queue:
            after = [(c, y) for c in floor.neighbours[x]] + [(x, c) for c in floor.neighbours[y]]
            for pair in after:
                if WALL not in pair and pair[0] != pair[1] and pair not in steps:
                    steps[pair] = steps[x, y] + 1
                    queue.append(pair)
        assert steps == {pair: fewest[edge][pair] for pair in permutations(range(floor.size), 2)}


def test_only_open_squares_have_a_network_of_their_own():
    shapes = [
        (5, 5, 0),
        (6, 6, 0),
        (7, 7, 0),
        (4, 4, 0),
        (8, 8, 0),
        (4, 9, 0),
        (5, 6, 5),
        (6, 6, 1),
    ]
    own = [has_own_network(puzzle_of(random_goal(*shape, seed=0)).floor) for shape in shapes]
    assert own == [True] * 3 + [False] * 5


def test_each_set_of_weights_beats_the_ranking_set_by_hand_at_equal_width():
    practice = read_problems(DATA / "boards" / "practice.txt").boards
    squares = [[mixed_square(side, seed) for seed in range(5)] for side in (5, 6)]
    for boards in [practice, *squares]:
        puzzles = list(map(puzzle_of, boards))
        learned = sum(len(beam_search.search(p, 1000, 400).moves) for p in puzzles)
        by_hand = sum(len(bidirectional_beam.search(p, 500, PAIRS, 400).moves) for p in puzzles)
        assert learned < by_hand


@pytest.mark.parametrize("side", SQUARES)
def test_a_square_has_the_same_estimate_in_any_mirror(side):
    tables, puzzle = shipped_tables(side), puzzle_of(mixed_square(side)).backwards()
    grid, estimates = np.arange(side**2).reshape(side, side), set()
    for image in (np.rot90(each, turns).ravel() for each in (grid, grid.T) for turns in range(4)):
        tiles = np.empty_like(image)
        tiles[image] = image[list(puzzle.tiles)]
        estimates.add(square_from_scratch(tables, Puzzle(puzzle.floor, tiles, image[puzzle.blank])))
    assert len(estimates) == 1


@pytest.mark.parametrize("side", SQUARES)
def test_a_goal_with_the_blank_in_any_corner_is_solved(side):
    board = mixed_square(side)
    numbers = [board.goal.cells.index(cell) + 1 for cell in board.cells]
    start = np.reshape(numbers, (side, side)) % side**2
    goal = np.arange(1, side**2 + 1).reshape(side, side) % side**2
    for view in (np.s_[:, :], np.s_[::-1], np.s_[:, ::-1], np.s_[::-1, ::-1]):
        seen = Board.parse(start[view], goal[view])
        assert seen.is_solved_by(beam_search.search(puzzle_of(seen), 50, 600).moves)


@pytest.mark.parametrize(
    "goal",
    [
        Board.parse(random_goal(7, 7, 0, seed=0), "snail").goal,
        random_goal(7, 7, 3, seed=1),
        random_goal(8, 8, 0, seed=0),
    ],
)
def test_large_boards_get_far_shorter_answers_than_by_stages(goal):
    board = scramble(goal, 1500, seed=0)
    assert len(solve(board).moves) < 0.6 * len(staged(board).moves)


def test_an_easy_large_board_is_proven_and_a_hard_one_is_given_up(monkeypatch):
    easy = solve(scramble(random_goal(10, 10, 0, seed=0), 24, seed=0), optimal=True)
    assert easy.optimal and len(easy.moves) <= 24
    monkeypatch.setattr(fast.optimal_search, "LARGE_FLOOR_WIDTH", 100)
    hard = solve(mixed_square(7), optimal=True)
    assert hard.solved and not hard.optimal and "gave up" in hard.reason


def test_a_higher_effort_shortens_a_square_from_both_ends():
    board = mixed_square(6)
    first = beam_search.search(puzzle_of(board), 20, 600).moves
    shorter = fast.shorten(board, first, effort=1).moves
    assert board.is_solved_by(shorter) and len(shorter) < len(first)


@pytest.mark.parametrize(("tiles", "most"), [(24, 1.03), (35, 1.03), (48, 1.05)])
def test_the_default_comes_near_deepcubea(reference, tiles, most):
    lines = (reference / "sliding" / f"deepcubea{tiles}.csv").read_text("utf-8").splitlines()
    rows = [line.split(",") for line in lines[1:9]]
    ours = sum(len(solve(row[0]).moves) for row in rows)
    assert ours < most * sum(int(row[2]) for row in rows)
