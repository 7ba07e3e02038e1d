"""A board as the compiled searches see it: numbered open cells, and tiles named by their homes."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlib.common.errors import InputError
from gridlib.sliding.board import Board
from gridlib.sliding.layout import LARGEST, MAX_CELLS

MOVES = "LRUD"  # in this order, `move ^ 1` undoes `move`
NO_MOVE = 4
WALL = 255
# A board's key is the XOR of one of these for each tile, chosen by its cell (Zobrist hashing).
KEYS = np.random.default_rng(0).integers(-(2**63), 2**63, (LARGEST, LARGEST), np.int64)

Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]
Records = NDArray[Any]  # compiled code reads a record's fields as attributes
Tiles = tuple[int, ...]
"""For each open cell, the cell where its tile belongs. The blank counts as a tile."""


@dataclass(frozen=True, eq=False)
class Floor:
    """The open cells of a board, numbered in reading order, and the ways between them."""

    places: tuple[tuple[int, int], ...]  # the row and column of each cell
    neighbours: Bytes  # [cell, move] is a cell, or WALL
    distances: Integers  # [cell, cell], going round walls

    @property
    def size(self) -> int:
        return len(self.places)

    @cached_property
    def exits(self) -> Bytes:
        """Like `neighbours`, but a move into a wall stays where it is."""
        cells = np.arange(self.size, dtype=np.uint8)[:, None]
        return np.where(self.neighbours == WALL, cells, self.neighbours)

    @cached_property
    def edges(self) -> tuple[Integers, Integers, Integers]:
        """Every two cells that touch: the first ones, the second ones, and the moves between."""
        first, move = np.nonzero(self.exits > np.arange(self.size)[:, None])
        return first, self.exits[first, move].astype(np.int64), move

    @property
    def is_small(self) -> bool:
        """Whether the bidirectional beam and the pattern tables have room for it."""
        rows, columns = zip(*self.places, strict=True)
        return bool((max(rows) + 1) * (max(columns) + 1) <= MAX_CELLS)

    @cached_property
    def loops(self) -> int:
        """How many independent circuits there are: one for a ring, nine for an open 4x4."""
        return int((self.neighbours != WALL).sum()) // 2 - self.size + 1

    def step(self, cell: int, move: str) -> int:
        return int(self.neighbours.item(cell, MOVES.index(move)))


@dataclass(frozen=True)
class Puzzle:
    """Tiles to be brought home. The blank's home may be any cell, so that a stretch from the
    middle of an answer, or a board played backwards, is a puzzle like any other."""

    floor: Floor
    tiles: Tiles
    blank: int

    @property
    def blank_home(self) -> int:
        return self.tiles[self.blank]

    @cached_property
    def distance(self) -> int:
        """The tiles' summed distances from home: no answer is shorter."""
        each = self.floor.distances[np.arange(self.floor.size), self.tiles]
        return int(each.sum() - each[self.blank])

    def after(self, moves: str) -> "Puzzle":
        tiles, blank = list(self.tiles), self.blank
        for move in moves:
            target = self.floor.step(blank, move)
            tiles[blank], tiles[target] = tiles[target], tiles[blank]
            blank = target
        return Puzzle(self.floor, tuple(tiles), blank)

    def towards(self, other: "Puzzle") -> "Puzzle":
        """The puzzle of turning this arrangement into the other."""
        home = {tile: cell for cell, tile in enumerate(other.tiles)}
        return Puzzle(self.floor, tuple(home[tile] for tile in self.tiles), self.blank)

    def backwards(self) -> "Puzzle":
        """The puzzle of turning the goal into this arrangement."""
        return Puzzle(self.floor, tuple(range(self.floor.size)), self.blank_home).towards(self)

    def is_solved_by(self, moves: str) -> bool:
        return self.after(moves).tiles == tuple(range(self.floor.size))


def puzzle_of(board: Board) -> Puzzle:
    """A solvable board, without its walls and any cells that the blank cannot reach."""
    if reason := board.why_unsolvable():
        raise InputError(f"{board} is unsolvable: {reason}")
    spots = sorted(board.layout.distances_from(board.blank))
    floor = floor_of(tuple(divmod(spot, board.width) for spot in spots))
    home = {board.layout.goal[spot]: cell for cell, spot in enumerate(spots)}
    return Puzzle(floor, tuple(home[board.cells[spot]] for spot in spots), spots.index(board.blank))


def _around(place: tuple[int, int]) -> list[tuple[int, int]]:
    row, column = place
    return [(row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)]


@lru_cache(maxsize=1024)
def floor_of(places: tuple[tuple[int, int], ...]) -> Floor:
    number = {place: cell for cell, place in enumerate(places)}
    neighbours = np.array([[number.get(p, WALL) for p in _around(q)] for q in places], np.uint8)
    distances = np.full((len(places), len(places)), LARGEST, np.int64)
    np.fill_diagonal(distances, 0)
    cells, moves = np.nonzero(neighbours != WALL)
    distances[cells, neighbours[cells, moves]] = 1
    for via in range(len(places)):  # Floyd and Warshall's method
        np.minimum(distances, distances[:, via, None] + distances[via], out=distances)
    return Floor(places, neighbours, distances)
