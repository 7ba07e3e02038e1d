"""An answer for a large floor with many walls, where one beam seldom gets all the way.

Beams from both ends bring most tiles home, but leave a few that are stuck in corridors. So we make
the same moves at both ends, as cube solvers do with a set-up. That changes where the wrong tiles
are but not how many, and it can carry them to an open space, where a beam soon puts them right.
"""

from dataclasses import dataclass

import numpy as np

from gridlib.sliding.fast.beam_layers import POINTS
from gridlib.sliding.fast.beam_search import nearest
from gridlib.sliding.fast.puzzle import MOVES, Puzzle
from gridlib.sliding.fast.value_network import Network, Tables, lay_out, network_for
from gridlib.sliding.layout import undo, without_backtracks
from gridlib.sliding.result import Found

WIDTH = 3000
CARRIED = (0, 12, 6, 3)  # tiles in each try: fewer take more trips, but are surer to come right
ROOM_RADIUS = 3
STEP_WORTH = 1.5  # an open space one step further away must have this many more cells


@dataclass(frozen=True)
class Gap:
    """An answer's first and last moves, and the puzzle that is left between them."""

    head: str
    puzzle: Puzzle
    tail: str

    @property
    def wrong_cells(self) -> list[int]:
        return [cell for cell, tile in enumerate(self.puzzle.tiles) if tile != cell]

    def after(self, moves: str) -> "Gap":
        return Gap(self.head + moves, self.puzzle.after(moves), self.tail)

    def backwards(self) -> "Gap":
        return Gap(undo(self.tail), self.puzzle.backwards(), undo(self.head))


class _Search:
    def __init__(self, max_nodes: float) -> None:
        self.max_nodes, self.nodes = max_nodes, 0

    def moves(self, puzzle: Puzzle, network: Network) -> str:
        moves, nodes = nearest(puzzle, network, WIDTH, self.max_nodes - self.nodes)
        self.nodes += nodes
        return moves

    def narrow(self, gap: Gap) -> Gap:
        """Go as far as a beam gets from each end."""
        for _ in range(2):
            network = network_for(gap.puzzle.floor, gap.puzzle.blank_home)
            gap = gap.after(self.moves(gap.puzzle, network)).backwards()
        return gap

    def set_up(self, gap: Gap, count: int) -> Gap:
        """Carry some wrong tiles to an open space, by the same moves at both ends."""
        gap = gap.after(_blank_home(gap.puzzle))
        moves = self.moves(gap.puzzle, _carrying(gap, count))
        return gap.after(moves).backwards().after(moves).backwards()


def search(puzzle: Puzzle, max_nodes: float) -> Found:
    """Narrow the gap for as long as some try leaves fewer tiles wrong."""
    beams, gap = _Search(max_nodes), Gap("", puzzle, "")
    while gap.wrong_cells:
        for count in CARRIED:
            tried = beams.narrow(beams.set_up(gap, count) if count else gap)
            if len(tried.wrong_cells) < len(gap.wrong_cells):
                gap = tried
                break
        else:
            return Found(None, beams.nodes)
    return Found(without_backtracks(gap.head + gap.tail), beams.nodes)


def _blank_home(puzzle: Puzzle) -> str:
    moves, blank, steps = "", puzzle.blank, puzzle.floor.distances[puzzle.blank_home]
    while steps[blank]:
        moves += MOVES[steps[puzzle.floor.exits[blank]].argmin()]
        blank = puzzle.floor.step(blank, moves[-1])
    return moves


def _carrying(gap: Gap, count: int) -> Network:
    """A ranking that cares only how near some wrong tiles are to an open space."""
    puzzle, floor, steps = gap.puzzle, gap.puzzle.floor, gap.puzzle.floor.distances
    cells: list[int] = []
    for cell in gap.wrong_cells:
        while cell not in cells:  # a tile is of use only with the one that stands on its home
            cells.append(cell)
            cell = puzzle.tiles[cell]
    cells = cells[:count]
    centre = np.argmax((steps <= ROOM_RADIUS).sum(axis=0) - STEP_WORTH * steps[cells].mean(axis=0))
    is_carried = np.isin(range(floor.size), [puzzle.tiles[cell] for cell in cells])
    no_pairs = np.zeros((len(floor.edges[0]), floor.size, floor.size))
    alone = POINTS * np.outer(is_carried, steps[centre])
    network = lay_out(floor, puzzle.blank_home, Tables(alone, no_pairs, no_pairs))
    # The other tiles all look alike, so that boards which differ only in them count as one.
    network.tiles["key"][~is_carried] = network.tiles["key"][puzzle.blank_home]
    return network
