"""Who can catch whom. Time runs in ticks: each turn has one for each of its two steps."""

from functools import cache

import numpy as np

from gridlib.pacman.bots.board import Board, Floats, Ints
from gridlib.pacman.bots.search import route_table
from gridlib.pacman.view import BOOST

TURNS = 5  # how far ahead a chase is followed
TICKS = 2 * TURNS
TURN_OF_TICK = np.arange(TICKS) // 2
NEVER = -1  # the reach of a pac that cannot kill yet


@cache
def pace(boost: int, pause: int | None = None, speeds: bool = False, first: int = 2) -> Ints:
    """The cells covered by each tick, by a pac that stands still on turn `pause` only.

    If it `speeds`, that pause is a SPEED. On the first turn it makes at most `first` moves.
    """
    moves = []
    for turn in range(TURNS):
        allowed = 0 if turn == pause else first if turn == 0 else 2
        moves += [allowed > 0, allowed > 1 and boost > 0]
        boost = BOOST - 1 if turn == pause and speeds else max(boost - 1, 0)
    return np.cumsum(moves)


@cache
def reach_after_switch(boost: int, cooldown: int) -> Ints:
    """How far a pac can kill by each tick, if it has to SWITCH first."""
    return np.where(cooldown <= TURN_OF_TICK, pace(boost, cooldown), NEVER)


def flights(board: Board, start: int, covered: Ints) -> Ints:
    """A row for each way to run from `start` at this pace: the pac's cell at each tick."""
    routes = route_table(board, TICKS)[start].cells
    steps = np.minimum(covered, routes.shape[1])
    return np.where(steps == 0, start, routes[:, steps - 1])


def catch_chances(persistence: float, safe_from: int) -> Floats:
    """The chance of a kill that is possible at each tick. From turn `safe_from`, SWITCH saves."""
    return np.asarray(persistence**TURN_OF_TICK * (safe_from > TURN_OF_TICK))


def caught(board: Board, hunters: Ints, reach: Ints, runs: Ints, chances: Floats) -> Floats:
    """For each cell that a hunter may start on and each run, the chance that it ends in a kill."""
    within_reach = board.distance[hunters][:, runs] <= reach
    return np.asarray((within_reach * chances).max(axis=2))
