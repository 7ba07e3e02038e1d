import numpy as np
import pytest

from gridlib.sliding.fast import beam_search, value_network
from gridlib.sliding.fast.puzzle import puzzle_of
from gridlib.sliding.fast.square_tables import unfolded
from gridlib.sliding.fast.value_network import WEIGHTS, lay_out_square
from gridlib.sliding.generate import random_goal, scramble


def total_moves(puzzles):
    return sum(len(beam_search.search(p, 300, 400).moves or "." * 400) for p in puzzles)


def assert_shipped_form(name, tables):
    with np.load(WEIGHTS / f"{name}.npz") as shipped:
        forms = {name: (array.shape, array.dtype) for name, array in shipped.items()}
    assert forms == {name: (array.shape, array.dtype) for name, array in tables._asdict().items()}


@pytest.mark.slow
def test_a_little_learning_gives_a_square_shorter_answers(monkeypatch):
    from fitted_values import Recipe
    from square_weights import square

    puzzles = [puzzle_of(scramble(random_goal(5, 5, 0, seed=0), 200, seed)) for seed in range(20)]
    totals = []
    for steps in (0, 200):
        tables = square(5, Recipe(steps, 1024, scramble=800))
        network = lay_out_square(puzzles[0].floor, unfolded(tables))
        monkeypatch.setattr(beam_search, "network_for", lambda *_, network=network: network)
        totals.append(total_moves(puzzles))
    assert totals[1] < 0.9 * totals[0]
    assert_shipped_form("square5", tables)


@pytest.mark.slow
def test_a_little_learning_gives_shared_weights_shorter_answers(monkeypatch):
    from fitted_values import Recipe
    from shared_weights import shared

    puzzles = [puzzle_of(scramble(random_goal(5, 5, 2, seed=0), 200, seed)) for seed in range(20)]
    totals = []
    for name in ("_shared_network", "_pair_tables"):  # so that no other test gets these weights
        monkeypatch.setattr(value_network, name, getattr(value_network, name).__wrapped__)
    for steps in (0, 200):
        tables = shared(lambda _: [puzzles[0].floor], Recipe(steps, 384, scramble=300))
        monkeypatch.setattr(value_network, "_weights", lambda _, tables=tables: tables._asdict())
        totals.append(total_moves(puzzles))
    assert totals[1] < 0.9 * totals[0]
    assert_shipped_form("small", tables)
