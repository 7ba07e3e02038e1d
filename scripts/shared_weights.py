"""The floors on which the shared weights are learned, and the learning of those weights."""

from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from random import Random

import numpy as np
from fitted_values import Places, Recipe, World, in_points, learn
from make_boards import MIX, roomy_goal
from numpy.typing import NDArray

from gridlib.sliding.fast.features import PAIR_SHAPES, TILE_SHAPES, pair_features, tile_features
from gridlib.sliding.fast.puzzle import Bytes, Floor, puzzle_of
from gridlib.sliding.fast.value_network import Network, Tables, lay_out

TILE_WEIGHTS, PAIR_WEIGHTS = sum(map(prod, TILE_SHAPES)), sum(map(prod, PAIR_SHAPES))
RATE = 0.006


def small_floors(random: Random) -> Iterable[Floor]:
    """The contest's mix, with more of the larger sizes, and some that are nearly all corridors."""
    for _ in range(1000):
        sides = random.choices(list(MIX), [MIX[each][0] * prod(each) for each in MIX])[0]
        most_walls = MIX[sides][1] + (random.random() < 0.15)
        yield puzzle_of(roomy_goal(*sides, random.randint(0, most_walls), random)).floor


def large_floors(random: Random) -> Iterable[Floor]:
    for _ in range(200):
        width, height = random.randint(6, 10), random.randint(7, 10)
        yield puzzle_of(roomy_goal(width, height, max(0, random.randint(-3, 9)), random)).floor


def shared(floors: Callable[[Random], Iterable[Floor]], recipe: Recipe) -> Tables:
    """One weight for each value of each feature, for all floors and any home of the blank."""
    random = Random(0)
    worlds = [
        _world(floor, random.choice([floor.size - 1, random.randrange(floor.size)]))
        for floor in floors(random)
        if floor.loops > 1
    ]
    weights = np.zeros(TILE_WEIGHTS + 2 * PAIR_WEIGHTS, np.float32)
    weights[: TILE_SHAPES[0][0]] = range(TILE_SHAPES[0][0])  # begin as the tiles' summed distances
    rates = np.full_like(weights, RATE)
    rates[:TILE_WEIGHTS] *= 2
    learn(worlds, weights, rates, recipe)
    return Tables(*np.split(in_points(weights), [TILE_WEIGHTS, TILE_WEIGHTS + PAIR_WEIGHTS]))


def _world(floor: Floor, blank_home: int) -> World:
    pairs = pair_features(floor) + TILE_WEIGHTS
    features = (tile_features(floor, blank_home), pairs, pairs + PAIR_WEIGHTS)
    places = [each.reshape(len(each), -1).T.astype(np.uint16, order="C") for each in features]

    def network(points: NDArray[np.int16]) -> Network:
        return lay_out(floor, blank_home, _tables(floor, points))

    return World(np.array([blank_home], np.uint8), places, partial(_terms, floor), network)


def _tables(floor: Floor, entries: NDArray[np.integer]) -> Tables:
    size = floor.size
    together, beside = entries[1 + size**2 :].reshape(2, -1, size, size)
    return Tables(entries[1 : 1 + size**2].reshape(size, size), together, beside)


def _terms(floor: Floor, boards: Bytes, homes: Bytes) -> Places:
    (a, b, _), home, cell_of = floor.edges, homes[0], boards.argsort(axis=1, kind="stable")
    index = _tables(floor, np.arange(1 + (1 + 2 * len(a)) * floor.size**2, dtype=np.uint32))
    edge, first, second = np.arange(len(a)), boards[:, a], boards[:, b]
    terms = (  # the blank has no entries
        index.alone[boards, np.arange(floor.size)] * (boards != home),
        index.together[edge, cell_of[:, a], cell_of[:, b]] * ((a != home) & (b != home)),
        index.beside[edge, first, second] * ((first != home) & (second != home)),
    )
    return np.ascontiguousarray(np.hstack(terms))
