"""The learned estimate for an open square: an entry for every two tiles, wherever they are.

Two tiles may be in each other's way, or share a trip of the blank, however far apart they stand.
Tiles are named by their homes, so the same tables serve any goal, and a search from either end.
"""

from collections.abc import Callable
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlib.sliding.fast.puzzle import Floor

LEFT_OUT = -128  # stands in a file for an entry that equals one of its mirror images


class SquareTables(NamedTuple):
    alone: NDArray[Any]  # [tile, cell]
    pairs: NDArray[Any]  # [tile, cell, another tile, its cell]; each pair counts once
    blank: NDArray[Any]  # [the blank's cell, tile, cell]


def fill_slides(slides: NDArray[np.int8], floor: Floor, tables: SquareTables) -> None:
    """What `pairs` and `blank` gain when a tile slides along an edge, by every other tile."""
    tile, blank = np.arange(floor.size), tables.blank
    for edge, (at, to) in enumerate(zip(*floor.edges[:2], strict=True)):
        # As the tile goes one way, the blank goes the other.
        gains = tables.pairs[:, to] - tables.pairs[:, at] + (blank[at] - blank[to])
        slides[:, edge] = gains.transpose(0, 2, 1)
        for end in (at, to):  # one holds the blank, and the other the tile itself
            slides[:, edge, end] = 0
            slides[tile, edge, end, tile] = blank[at, tile, to] - blank[to, tile, at]


def unfolded(stored: SquareTables) -> SquareTables:
    """The tables with what their file leaves out."""
    return stored._replace(pairs=among_equal_pairs(stored.pairs, np.maximum))


def among_equal_pairs(pairs: NDArray[Any], pick: Callable[..., Any]) -> NDArray[Any]:
    """Give each entry of `pairs` the pick of the 32 that must equal it."""
    pairs = among_mirror_images(pairs, pick)
    pairs = pick(pairs, pairs.transpose(2, 3, 0, 1))  # either tile may be named first
    return np.asarray(pick(pairs, pairs.transpose(1, 0, 3, 2)))  # the way back is as long


def among_mirror_images(table: NDArray[Any], pick: Callable[..., Any]) -> NDArray[Any]:
    """Give each entry the pick of its eight turned and mirrored images. Each axis is of cells."""
    grid = np.arange(len(table)).reshape(isqrt(len(table)), -1)
    for image in (grid[::-1], grid[:, ::-1], grid.T):
        mirrored = table
        for axis in range(table.ndim):
            mirrored = mirrored.take(image.ravel(), axis)
        table = pick(table, mirrored)
    return table
