"""What a cell is worth to a route, which depends on how soon the route gets there."""

from functools import lru_cache

import numpy as np

from gridlib.pacman.bots.board import Board, Floats
from gridlib.pacman.bots.champion.beliefs import Beliefs

CLUSTER_RADIUS = 3


@lru_cache(maxsize=4)
def surroundings(board: Board) -> Floats:
    """A row for each cell, with the weights that average over the cells around it."""
    close = board.distance <= CLUSTER_RADIUS
    return np.asarray(close / close.sum(axis=1, keepdims=True))


def gains_by_step(beliefs: Beliefs) -> Floats:
    """A row for each step of a route: what it is worth to reach each cell on that step."""
    tuning = beliefs.tuning
    density = np.einsum("ca,a->c", surroundings(beliefs.board), np.minimum(beliefs.worth, 1))
    in_company = 1 + tuning.cluster * (density - density.mean())
    lost = beliefs.forecast(tuning.depth)
    still_there = 1 - tuning.rivalry * lost
    denied = 1 + tuning.denial * lost[-1]
    soon = tuning.discount ** np.arange(tuning.depth)[:, None]
    return np.asarray(beliefs.worth * in_company * still_there * denied * soon)
