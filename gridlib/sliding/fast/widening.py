"""How wide a beam each board gets, at first and when there is time to shorten its answer."""

from math import inf
from typing import NamedTuple

from gridlib.sliding.fast.found import LONGEST, Found
from gridlib.sliding.fast.meeting import search, widest
from gridlib.sliding.fast.puzzle import Puzzle
from gridlib.sliding.fast.ranking import IN_ORDER, PAIRS, TRIPLES, Ranking


class Opening(NamedTuple):
    """A try at a first answer. Beyond the length it looks for, a beam is usually just wandering."""

    width: int
    ranking: Ranking
    stretch: int  # it looks for this many times the tiles' summed distances,
    spare_moves: int  # and this many moves more


OPENINGS = (
    Opening(250, PAIRS, stretch=3, spare_moves=50),
    Opening(1000, IN_ORDER, stretch=4, spare_moves=150),
    Opening(4000, IN_ORDER, stretch=4, spare_moves=400),
)

WIDTH_PER_SQUARED_DETOUR = 2
WIDEST_BY_DEFAULT = 8000
MAX_WIDENING = 12  # a step at a time, since a better answer may show that no more is needed

MAX_EFFORT = 5
WIDENING_PER_EFFORT = 3
RETURNS_FALL_BY = 8  # each effort saves about this many times fewer moves a second than the last

LONG_ANSWER = 100  # moves; beams stray on longer ones, so these are also shortened in parts
WINDOWS = (40, 80, 160)
WINDOW_NARROWING = 16  # so that all the windows cost about as much as one search of the whole


def solve(puzzle: Puzzle, max_nodes: float = inf) -> Found:
    """Find any answer with a narrow beam, then widen it as far as that answer's detour warrants."""
    found, width = Found(None), 0
    for opening, ranking, stretch, spare_moves in OPENINGS:
        if found.moves is None and found.nodes < max_nodes:
            width, longest = opening, min(stretch * puzzle.distance + spare_moves, LONGEST)
            found = found.then(search(puzzle, width, ranking, longest, max_nodes - found.nodes))
    while found.moves is not None and not found.optimal and found.nodes < max_nodes:
        wanted = _width_for(puzzle, found.moves)
        if wanted < 2 * width:
            break
        width = min(wanted, MAX_WIDENING * width)
        found = found.then(search(puzzle, width, PAIRS, found.to_beat, max_nodes - found.nodes))
    return _shorten_in_parts(puzzle, found, width, max_nodes)


def shorten(puzzle: Puzzle, moves: str, effort: int) -> Found:
    """Search again with wider beams, which drop any board that cannot beat the answer in hand."""
    width = min(_width_for(puzzle, moves) * WIDENING_PER_EFFORT**effort, widest(len(moves)))
    found = _shorten_in_parts(puzzle, Found(moves), width)
    if effort == 0 and len(moves) > LONG_ANSWER:
        return found  # beams of this width have already failed on the whole board
    # Rankings take turns, because each has its own blind spots.
    ranking = TRIPLES if effort % 2 else PAIRS
    found = found.then(search(puzzle, width, ranking, found.to_beat))
    if found.to_beat > LONG_ANSWER and not found.optimal:
        found = found.then(search(puzzle, width, IN_ORDER, found.to_beat))
    return found


def promise(puzzle: Puzzle, moves: str, effort: int) -> float:
    """The moves that `shorten` may save for its time, on a scale good only for comparing."""
    return float(_detour(puzzle, moves) ** 2 / RETURNS_FALL_BY**effort)


def _detour(puzzle: Puzzle, moves: str) -> int:
    """The moves beyond the least conceivable: the best sign we have that an answer is too long."""
    return len(moves) - puzzle.distance


def _width_for(puzzle: Puzzle, moves: str) -> int:
    return min(1 + WIDTH_PER_SQUARED_DETOUR * _detour(puzzle, moves) ** 2, WIDEST_BY_DEFAULT)


def _shorten_in_parts(puzzle: Puzzle, found: Found, width: int, max_nodes: float = inf) -> Found:
    """Slide windows along a long answer, and solve each as a puzzle of its own."""
    moves, nodes = found.moves, found.nodes
    if moves is None or found.optimal or len(moves) <= LONG_ANSWER:
        return found
    width = 1 + width // WINDOW_NARROWING
    for window in WINDOWS:
        start, here = 0, puzzle
        while start + window // 2 < len(moves) and nodes < max_nodes:
            old = moves[start : start + window]
            part = here.towards(here.after(old))
            shortcut = search(part, width, PAIRS, len(old) - 2, max_nodes - nodes)
            nodes += shortcut.nodes
            if shortcut.moves is not None:
                moves = moves[:start] + shortcut.moves + moves[start + len(old) :]
            else:
                here = here.after(old[: window // 2])
                start += window // 2
    return Found(moves, nodes)
