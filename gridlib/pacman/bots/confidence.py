"""Technique 2, pellet confidence: the longer a pellet has been out of sight, the less it counts."""

from collections.abc import Iterable

import numpy as np

from gridlib.pacman.bots.board import Board, Flags, Floats
from gridlib.pacman.view import SUPER_VALUE, Observation


class Confidence:
    """For each cell, the value last known to lie there and the trust that it still does."""

    def __init__(self, board: Board, decay: float) -> None:
        self.board, self.decay = board, decay
        self.value: Floats = np.ones(board.size)
        self.confidence: Floats = np.ones(board.size)

    def update(self, seen: Observation, in_view: Flags) -> None:
        shown = self.board.array(seen.pellets)
        certain = in_view | (shown > 0) | (self.value == SUPER_VALUE)  # fog hides no super pellet
        self.value = np.where(certain, shown, self.value)
        self.confidence = np.where(certain, 1.0, self.confidence * self.decay)

    def remove(self, cells: Iterable[int]) -> None:
        """Note that the pellets on these cells are gone."""
        self.value[list(cells)] = 0

    @property
    def worth(self) -> Floats:
        return self.value * self.confidence
