"""How wide a beam each board gets, at first and when there is time to shorten its answer."""

from dataclasses import replace
from math import inf

from gridlib.sliding.deadline import has_time
from gridlib.sliding.fast import beam_search, bidirectional_beam, closing_in
from gridlib.sliding.fast.puzzle import Puzzle
from gridlib.sliding.fast.tuned_ranking import IN_ORDER, PAIRS, TRIPLES
from gridlib.sliding.fast.value_network import has_own_network
from gridlib.sliding.layout import undo
from gridlib.sliding.result import LONGEST, Found

FIRST_WIDTHS = (30, 200, 1000)  # the widths of the tries at a first answer
CORRIDOR_FIRST_WIDTHS = (1000, 4000)  # and of the bidirectional beam's, if those fail
STRETCH, SPARE_MOVES = 3, 60  # far beyond the tiles' summed distances, a beam is just wandering

WIDTH_SHARE = 0.35  # of an answer's length times its detour
SQUARE_WIDTH_SHARE = 0.6  # its beams are tapered, so this is about as many nodes
WIDEST_BY_DEFAULT = 4000

MAX_EFFORT = 6
WIDENING_PER_EFFORT = 3
RETURNS_FALL_BY = 8  # each effort saves about this many times fewer moves a second than the last

LONG_ANSWER = 100  # moves; beams stray on longer ones, so these are also shortened in parts
VERY_LONG_ANSWER = 140  # from here on, two beams that meet often do better
WINDOWS = (40, 80, 160, 320, 640)
WINDOW_NARROWING = 8  # so that all the windows cost about as much as one search of the whole


def solve(puzzle: Puzzle, max_nodes: float = inf) -> Found:
    """Find any answer with a narrow beam, then widen it as far as that answer's detour warrants."""
    found = Found(None)
    for width in FIRST_WIDTHS:
        if found.moves is None:
            found = _from_both_ends(puzzle, found, width, max_nodes)
    for width in CORRIDOR_FIRST_WIDTHS:
        if found.moves is None and found.nodes < max_nodes and puzzle.floor.is_small:
            longest, left = min(4 * puzzle.distance + 400, LONGEST), max_nodes - found.nodes
            found = found.then(bidirectional_beam.search(puzzle, width, IN_ORDER, longest, left))
    if found.moves is None and not puzzle.floor.is_small:
        found = found.then(closing_in.search(puzzle, max_nodes - found.nodes))
        return _shorten_in_parts(puzzle, found, WIDEST_BY_DEFAULT, max_nodes)
    if found.moves is None:
        return found
    width = _width_for(puzzle, found.moves)
    found = _from_both_ends(puzzle, found, width, max_nodes)
    if _is_long(puzzle, found) and found.to_beat > VERY_LONG_ANSWER and puzzle.floor.is_small:
        left = max(max_nodes - found.nodes, 0)
        found = found.then(bidirectional_beam.search(puzzle, 2 * width, PAIRS, found.to_beat, left))
    return _shorten_in_parts(puzzle, found, width, max_nodes)


def shorten(puzzle: Puzzle, moves: str, effort: int) -> Found:
    """Search again with wider beams, which drop any board that cannot beat the answer in hand."""
    width = _width_for(puzzle, moves) * WIDENING_PER_EFFORT**effort
    found = _shorten_in_parts(puzzle, Found(moves), width)
    if effort == 0 and _is_long(puzzle, found):
        return found  # beams of this width have already failed on the whole board
    found = _from_both_ends(puzzle, found, width)
    if _is_long(puzzle, found) and puzzle.floor.is_small:
        ranking = IN_ORDER if effort % 2 else TRIPLES  # each has its own blind spots
        width = min(width, bidirectional_beam.widest(found.to_beat))
        found = found.then(bidirectional_beam.search(puzzle, width, ranking, found.to_beat))
    return found


def likely_saving(puzzle: Puzzle, moves: str, effort: int) -> float:
    """The moves that `shorten` may save for its time, on a scale good only for comparing."""
    # Boards at the widest default go in step: one far ahead of the rest would waste its time.
    return float((_width_for(puzzle, moves) + _detour(puzzle, moves)) / RETURNS_FALL_BY**effort)


def _detour(puzzle: Puzzle, moves: str) -> int:
    """The moves beyond the least conceivable: the best sign we have that an answer is too long."""
    return len(moves) - puzzle.distance


def _width_for(puzzle: Puzzle, moves: str) -> int:
    share = SQUARE_WIDTH_SHARE if has_own_network(puzzle.floor) else WIDTH_SHARE
    return min(1 + int(share * len(moves) * _detour(puzzle, moves)), WIDEST_BY_DEFAULT)


def _is_long(puzzle: Puzzle, found: Found) -> bool:
    """Whether the answer is so long that one beam over all of it is likely to lose its way."""
    has_many_moves = found.moves is not None and len(found.moves) > LONG_ANSWER
    return has_many_moves and not found.optimal and not has_own_network(puzzle.floor)


def _from_both_ends(puzzle: Puzzle, found: Found, width: int, max_nodes: float = inf) -> Found:
    """One beam from the board and one from the goal. They make different mistakes."""
    for side in (puzzle, puzzle.backwards()):
        found = _try_to_beat(side, found, width, max_nodes)
        found = replace(found, moves=found.moves and undo(found.moves))
    return found


def _try_to_beat(puzzle: Puzzle, found: Found, width: int, max_nodes: float) -> Found:
    if found.optimal or found.nodes >= max_nodes:
        return found
    longest = min(found.to_beat, STRETCH * puzzle.distance + SPARE_MOVES)
    left, tapered = max_nodes - found.nodes, bool(found.moves) and has_own_network(puzzle.floor)
    return found.then(beam_search.search(puzzle, width, longest, left, tapered))


def _shorten_in_parts(puzzle: Puzzle, found: Found, width: int, max_nodes: float = inf) -> Found:
    """Slide windows along a long answer, and solve each as a puzzle of its own."""
    moves, nodes = found.moves, found.nodes
    if moves is None or not _is_long(puzzle, found):
        return found
    width = 1 + width // WINDOW_NARROWING
    for window in WINDOWS:
        start, here = 0, puzzle
        while start + window // 2 < len(moves) and nodes < max_nodes and has_time():
            old = moves[start : start + window]
            part = here.towards(here.after(old))
            shortcut = beam_search.search(part, width, len(old) - 2, max_nodes - nodes)
            nodes += shortcut.nodes
            if shortcut.moves is not None:
                moves = moves[:start] + shortcut.moves + moves[start + len(old) :]
            else:
                here = here.after(old[: window // 2])
                start += window // 2
    return Found(moves, nodes)
