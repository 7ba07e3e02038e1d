"""A learned estimate of the moves left, laid out so that one move changes only a little of it.

The estimate adds up entries of tables, and may be too high. The open squares have tables of their
own (see `square_tables`). Any other floor fills three from weights that all floors share:

- `alone`: an entry for each tile, by its cell;
- `together`: an entry for every two tiles whose homes touch, by their cells;
- `beside`: an entry for every two cells that touch, by their tiles.

`scripts/learn_rankings.py` learns the weights in `data/weights`.
"""

from functools import cache, lru_cache
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlib.common.folders import DATA
from gridlib.sliding.fast.features import pair_features, tile_features
from gridlib.sliding.fast.puzzle import KEYS, NO_MOVE, WALL, Floor, Records
from gridlib.sliding.fast.square_tables import SquareTables, fill_slides, unfolded
from gridlib.sliding.layout import LARGEST, MAX_CELLS

WEIGHTS = DATA / "weights"
SQUARES = (5, 6, 7)  # the sides of the open boards that have a network of their own


class Tables(NamedTuple):
    """The weights for one floor, in the order of `Floor.edges` where there is a row to an edge."""

    alone: NDArray[Any]  # [tile, cell]
    together: NDArray[Any]  # [edge, the first tile's cell, the second's]
    beside: NDArray[Any]  # [edge, the first cell's tile, the second's]


class Network(NamedTuple):
    """The same, as a record for each tile and for each cell, with what else a move looks up."""

    tiles: Records
    cells: Records
    node: np.dtype[Any]  # the record in which a beam keeps a board


def has_own_network(floor: Floor) -> bool:
    side = isqrt(floor.size)
    return side in SQUARES and floor.size == side**2 and floor.loops == (side - 1) ** 2


def network_for(floor: Floor, blank_home: int) -> Network:
    return _own_network(floor) if has_own_network(floor) else _shared_network(floor, blank_home)


@lru_cache(maxsize=len(SQUARES))
def _own_network(floor: Floor) -> Network:
    return lay_out_square(floor, unfolded(SquareTables(**_weights(f"square{isqrt(floor.size)}"))))


@lru_cache(maxsize=8)
def _shared_network(floor: Floor, blank_home: int) -> Network:
    alone = _shared_weights(floor)["alone"].take(tile_features(floor, blank_home)).sum(axis=0)
    return lay_out(floor, blank_home, Tables(alone, *_pair_tables(floor)))


def lay_out_square(floor: Floor, tables: SquareTables) -> Network:
    network = _network(floor, tables.alone, _records(floor.size, is_square=True))
    fill_slides(network.tiles["slides"], floor, tables)
    first, second, move = floor.edges
    network.cells["edges"][first, move] = network.cells["edges"][second, move ^ 1] = range(
        len(move)
    )
    return network


def lay_out(floor: Floor, blank_home: int, tables: Tables) -> Network:
    size = floor.size
    # Each size of record is compiled anew, so these floors have only two.
    records = _records(MAX_CELLS if size <= MAX_CELLS else LARGEST, is_square=False)
    tiles, cells, _ = network = _network(floor, tables.alone, records)
    tiles["partners"] = floor.exits
    first, second, move = floor.edges
    together, beside = tiles["together"][..., :size, :size], cells["beside"][..., :size, :size]
    for both_ways, table in ((together, tables.together), (beside, tables.beside)):
        both_ways[first, move], both_ways[second, move ^ 1] = table.transpose(0, 2, 1), table
    # The blank is nobody's partner, and a tile is never beside itself.
    together[floor.exits == blank_home] = 0
    beside[:, :, blank_home] = beside[:, :, range(size), range(size)] = 0
    return network


def _network(floor: Floor, alone: NDArray[Any], records: list[np.dtype[Any]]) -> Network:
    """Records with all but their tables of pairs filled in."""
    size, (tile, cell, node) = floor.size, records
    tiles, cells = np.zeros(size, tile), np.zeros(size, cell)
    tiles["key"][:, :size] = KEYS[:size, :size]
    tiles["distance"][:, :size] = floor.distances
    tiles["alone"][:, :size] = alone
    cells["exits"] = floor.exits
    is_open = (floor.neighbours != WALL)[:, None] & ~np.eye(NO_MOVE + 1, NO_MOVE, dtype=bool)
    cells["count"], cells["moves"] = is_open.sum(axis=2), np.argsort(~is_open, kind="stable")
    return Network(tiles, cells, node)


@cache
def _records(room: int, is_square: bool) -> list[np.dtype[Any]]:
    """A tile's record, a cell's and a node's. Fields for the other kind of floor are empty."""
    ways, others = (0, room) if is_square else (4, 0)
    edges = 2 * (others - isqrt(others))
    tile = [
        ("key", "i8", (room,)),
        ("alone", "i2", (room,)),
        ("together", "i2", (ways, room, room)),  # [partner, its cell, this tile's cell]
        ("slides", "i1", (edges, others, others)),  # [edge, another cell, the tile there]
        ("distance", "i1", (room,)),
        ("partners", "u1", (ways,)),
    ]
    cell = [
        ("beside", "i2", (ways, room, room)),  # [exit, the tile there, the tile here]
        ("exits", "u1", (4,)),
        ("edges", "u1", (4,)),  # that lead to those exits
        ("moves", "u1", (NO_MOVE + 1, 4)),  # by the move that would undo the last one
        ("count", "u1", (NO_MOVE + 1,)),  # of those moves
    ]
    node = [("tile_at", "u1", (room,)), ("cell_of", "u1", (room - others,))]
    return [np.dtype(fields, align=True) for fields in (tile, cell, node)]


@lru_cache(maxsize=8)
def _pair_tables(floor: Floor) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    weights, features = _shared_weights(floor), pair_features(floor)
    together, beside = (
        weights[name].take(features).sum(axis=0, dtype=np.int16) for name in ("together", "beside")
    )
    return together, beside


def _shared_weights(floor: Floor) -> dict[str, NDArray[np.int16]]:
    return _weights("small" if floor.size <= MAX_CELLS else "large")


@cache
def _weights(name: str) -> dict[str, NDArray[Any]]:
    with np.load(WEIGHTS / f"{name}.npz") as arrays:
        return dict(arrays)
