"""Technique 3, the trace: a fading mark on every cell my pacs step on, which routes avoid."""

from collections.abc import Iterable

import numpy as np

from gridlib.pacman.bots.board import Board, Floats


class Trace:
    """1 on a cell just stepped on, and `decay` times as much with each turn after."""

    def __init__(self, board: Board, decay: float) -> None:
        self.decay = decay
        self.strength: Floats = np.zeros(board.size)

    def update(self, stepped_on: Iterable[int]) -> None:
        self.strength *= self.decay
        self.strength[list(stepped_on)] = 1
