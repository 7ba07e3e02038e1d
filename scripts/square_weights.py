"""Which entries of an open square's tables share a weight, and the learning of those weights.

Every entry has a weight of its own, shared only with its mirror images. On top come weights that
many entries share, such as all those whose tiles must cross. They learn far sooner, and cost
nothing in the end, since only the sums are stored.
"""

from functools import partial
from typing import Any

import numpy as np
from fitted_values import Floats, Places, Recipe, World, compiled, in_points, learn
from numpy import uint64
from numpy.typing import NDArray

from gridlib.sliding.fast.puzzle import Bytes, floor_of
from gridlib.sliding.fast.square_tables import (
    LEFT_OUT,
    SquareTables,
    among_equal_pairs,
    among_mirror_images,
)
from gridlib.sliding.fast.value_network import Network, lay_out_square

Labels = NDArray[Any]
ALONE_RATE, BLANK_RATE, PAIR_RATE = 0.008, 0.004, 0.0012
# A shared weight sees a pair's steps only up to limits: the steps from each tile to its home,
# between the tiles and between the homes, and from each tile to the other's home.
PAIR_LIMITS = {(1, 1, 1): 1, (2, 2, 1): 0.6, (1, 7, 0): 0.6, (7, 7, 7): 0.4}  # with their rates
OWN_RATE = 0.2


class Ties:
    """Hands out weights. Entries that have the same label share one."""

    def __init__(self) -> None:
        self.rates: list[Floats] = []

    def tie(self, labels: Labels, rate: float) -> Places:
        distinct, places = np.unique(labels, return_inverse=True)
        start = sum(map(len, self.rates))
        self.rates.append(np.full(len(distinct), rate, np.float32))
        return (start + places.ravel()).astype(np.uint32)


def square(side: int, recipe: Recipe) -> SquareTables:
    """The tables as they are stored."""
    floor = floor_of(tuple(divmod(cell, side) for cell in range(side * side)))
    size, ties = floor.size, Ties()
    first_equal = among_equal_pairs(_numbered(size, 4), np.minimum)
    firsts, which_first = np.unique(first_equal, return_inverse=True)
    alone = [ties.tie(among_mirror_images(_numbered(size, 2), np.minimum), ALONE_RATE)]
    blank = [ties.tie(labels, BLANK_RATE * rate) for labels, rate in _blank_labels(side)]
    pairs = [ties.tie(firsts, PAIR_RATE * OWN_RATE)] + [
        ties.tie(_pair_labels(side, limits).take(firsts), PAIR_RATE * rate)
        for limits, rate in PAIR_LIMITS.items()
    ]
    rates = np.concatenate(ties.rates)
    weights = np.zeros_like(rates)
    weights[alone[0]] = (0.5 * floor.distances + 0.2 * floor.distances**1.4).ravel()

    # Where the tables' entries are in the world's list. Those of tiles at home stay 0, or the
    # hundreds of them would throw the goal's own estimate about.
    at_home, blank_start, pairs_start = np.eye(size, dtype=bool), 1 + size**2, 1 + size**2 + size**3
    index = SquareTables(
        1 + _numbered(size, 2),
        np.where(at_home[..., None, None] & at_home, 0, pairs_start + which_first),
        np.where(at_home, 0, blank_start + _numbered(size, 3)),
    )
    index = SquareTables(*(table.astype(np.uint32) for table in index))

    def tables(points: NDArray[np.int16]) -> SquareTables:
        small = points.clip(LEFT_OUT + 1, 127).astype(np.int8)
        return SquareTables(
            _take(points, index.alone), _take(small, index.pairs), _take(small, index.blank)
        )

    def network(points: NDArray[np.int16]) -> Network:
        return lay_out_square(floor, tables(points))

    # Forwards the blank ends in a corner, and backwards anywhere.
    homes = np.array([*range(size), *[size - 1] * (size // 2)], np.uint8)
    places = [np.stack(each, axis=1) for each in (alone, blank, pairs)]
    world = World(homes, places, partial(_terms, index), network)
    learn([world], weights, rates, recipe)
    learned = tables(in_points(world.entries(weights)))
    is_first = first_equal == _numbered(size, 4)
    return learned._replace(pairs=np.where(is_first, learned.pairs, LEFT_OUT))


def _numbered(size: int, axes: int) -> Labels:
    return np.arange(size**axes, dtype=np.int32).reshape([size] * axes)


def _label(side: int, *steps: tuple[Any, Any, int]) -> Labels:
    """One number for the rows and columns between some pairs of cells, each up to its limit."""
    label: Any = 0
    for start, end, limit in steps:
        for first, last in zip(np.divmod(start, side), np.divmod(end, side), strict=True):
            label = label * 16 + (last - first).clip(-limit, limit)
    return np.asarray(label)


def _pair_labels(side: int, limits: tuple[int, ...]) -> Labels:
    a, x, b, y = np.ix_(*[np.arange(side * side)] * 4)
    home, apart, across = limits
    steps = (x, a, home), (y, b, home), (x, y, apart), (a, b, apart), (x, b, across), (y, a, across)
    return among_equal_pairs(_label(side, *steps), np.minimum)


def _blank_labels(side: int) -> list[tuple[Labels, float]]:
    blank, tile, cell = np.ix_(*[np.arange(side * side)] * 3)
    labels = [
        (_numbered(side * side, 3), 0.3),
        (_label(side, (blank, cell, side), (cell, tile, 1)), 1),
        (_label(side, (blank, cell, side), (cell, tile, side)), 0.5),
    ]
    return [(among_mirror_images(each, np.minimum), rate) for each, rate in labels]


@compiled
def _take(entries: NDArray[Any], index: Places) -> NDArray[Any]:
    table = np.empty(index.size, entries.dtype)
    for place, entry in enumerate(index.ravel()):
        table[uint64(place)] = entries[entry]
    return table.reshape(index.shape)


@compiled
def _terms(index: SquareTables, boards: Bytes, homes: Bytes) -> Places:
    size = boards.shape[1]
    terms = np.empty((len(boards), (size - 1) * (size + 2) // 2), np.uint32)
    cell_of = np.empty(size, np.uint8)
    for sample in range(uint64(len(boards))):
        for cell in range(size):
            cell_of[boards[sample, cell]] = cell
        count, home = uint64(0), homes[sample]
        for tile in range(uint64(size)):
            if tile != home:
                cell = cell_of[tile]
                terms[sample, count] = index.alone[tile, cell]
                terms[sample, count + uint64(1)] = index.blank[cell_of[home], tile, cell]
                count += uint64(2)
                for other in range(tile):
                    if other != home:
                        terms[sample, count] = index.pairs[tile, cell, other, cell_of[other]]
                        count += uint64(1)
    return terms
