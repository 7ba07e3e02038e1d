"""The race for super pellets: who runs for which, and how hard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gridlib.pacman.bots.board import FAR, Board, Floats, Ints
from gridlib.pacman.view import Pac


@dataclass(frozen=True)
class Errand:
    """A super pellet that one of my pacs is to fetch."""

    pac_id: int
    cell: int
    lead: float  # in steps, over the nearest enemy


def rival_distance(board: Board, cell: int, whereabouts: Iterable[Floats]) -> float:
    """How far the nearest enemy is expected to be."""
    expected = (float(np.sum(board.distance[cell] * at)) for at in whereabouts if at.any())
    return min(expected, default=FAR)


def assign_errands(
    board: Board, pacs: Sequence[Pac], rivals: dict[int, float], hope: float
) -> list[Errand]:
    """Hand out the super pellets, soonest first, leaving those that the enemy is sure to win.

    `rivals` has the enemy's distance to each. A pac with one errand starts its next from there.
    """
    free_at = {pac.id: (0, board.number[pac.cell]) for pac in pacs}
    waiting, errands = dict(rivals), []
    while waiting and free_at:
        steps, pac_id, cell = min(
            (busy + int(board.distance[start, cell]), pac_id, cell)
            for pac_id, (busy, start) in free_at.items()
            for cell in waiting
        )
        lead = waiting.pop(cell) - steps
        if lead >= -hope and steps < FAR:
            errands.append(Errand(pac_id, cell, lead))
            free_at[pac_id] = steps, cell
    return errands


def errand_bonus(board: Board, errand: Errand, turns: Ints, haste: float) -> Floats:
    """For each way to spend the turn, a cost for the distance left, higher in a close race."""
    to_go = board.distance[errand.cell, turns]
    left = np.where(to_go[:, 0] == 0, 0, to_go[:, 1])
    return np.asarray(-haste / max(errand.lead / 2, 1) * left)
