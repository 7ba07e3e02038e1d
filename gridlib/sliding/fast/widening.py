"""How wide a beam each board gets."""

from math import inf

from gridlib.sliding.fast.found import Found
from gridlib.sliding.fast.meeting import search
from gridlib.sliding.fast.puzzle import Puzzle
from gridlib.sliding.fast.ranking import Ranking

PAIRS = Ranking(tangle=2, apart=0.4)
TRIPLES = Ranking(group_size=3, tangle=0.6, apart=0.1)
MAX_EFFORT = 4


def solve(puzzle: Puzzle, max_nodes: float = inf) -> Found:
    found = Found(None)
    for width, ranking in (600, PAIRS), (1500, TRIPLES), (10000, TRIPLES):
        if found.moves is None and found.nodes < max_nodes:
            longest = 6 * puzzle.distance + 100
            found = found.then(search(puzzle, width, ranking, longest, max_nodes - found.nodes))
    return found


def shorten(puzzle: Puzzle, moves: str, effort: int) -> Found:
    found = Found(moves)
    return found.then(search(puzzle, 700 * 3**effort, TRIPLES, found.to_beat))


def promise(puzzle: Puzzle, moves: str, effort: int) -> float:
    return (len(moves) - puzzle.distance) / 10.0**effort
