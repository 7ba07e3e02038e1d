"""The last step of the staged method: putting the tiles of one ring in order.

Turning the ring cannot change their order, but an ear beside it makes two more loops. Out of trips
round these loops we build a *trick* that cycles three tiles and leaves all others as they were.
"Set up, do the trick, undo the set-up" then cycles any three tiles, as on a Rubik's cube, and
cycles of three are enough to undo any even permutation.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations

from gridlib.sliding.board import Board
from gridlib.sliding.layout import Layout, undo, without_backtracks
from gridlib.sliding.meter import Tick

Shuffle = dict[int, int]  # cell -> where its tile goes; cells that keep their tile are left out


def sort_ring(board: Board, target: str, ring: list[int], ear: list[int], tick: Tick) -> str:
    """Moves that make the ring match `target`. The blank starts and ends on `ring[0]`."""
    layout, start = board.layout, ring[0]

    def still_to_do(moves: str) -> Shuffle:
        cells = board.replay(moves).cells
        return {at: target.index(cells[at]) for at in ring if cells[at] != target[at]}

    lap = layout.moves_along([*ring, start])
    turns = [way * laps for laps in range(len(ring) // 2) for way in (lap, undo(lap))]
    moves = min(turns, key=lambda turn: _tricks_needed(still_to_do(turn)))
    to_do = still_to_do(moves)
    if not to_do:
        return moves
    loops = _loops(layout, ring, ear)
    tricks = list(_set_ups(layout, start, _first_trick(layout, start, loops, tick), loops, tick))
    while to_do:
        needed = _tricks_needed(to_do)
        for shuffle, trick in tricks:
            left = _then({there: here for here, there in shuffle.items()}, to_do)
            if _tricks_needed(left) < needed:
                moves, to_do = moves + trick, left
                break
        else:
            raise RuntimeError(f"a bug in gridlib: no trick helps on {board}")
    return moves


def _tricks_needed(shuffle: Shuffle) -> int:
    """The fewest cycles of three that make an even permutation."""
    left, needed = dict(shuffle), 0
    while left:
        (first, cell), length = left.popitem(), 1
        while cell != first:
            cell, length = left.pop(cell), length + 1
        needed += length // 2
    return needed


def _loops(layout: Layout, ring: list[int], ear: list[int]) -> list[str]:
    """Trips from `ring[0]`: round the ring, and through the ear and back by either side of it."""
    enter, leave = ring.index(ear[0]), ring.index(ear[-1])

    def both_ways_to(place: int) -> tuple[str, str]:
        return layout.moves_along(ring[: place + 1]), layout.moves_along(
            [ring[0], *ring[place:][::-1]]
        )

    trips = [layout.moves_along([*ring, ring[0]])] + [
        without_backtracks(there + layout.moves_along(ear) + undo(back))
        for there in both_ways_to(enter)
        for back in both_ways_to(leave)
    ]
    return trips + [undo(trip) for trip in trips]


def _first_trick(layout: Layout, start: int, loops: list[str], tick: Tick) -> str:
    """Moves that cycle three tiles.

    Two loops, each done and then undone, disturb tiles only where the loops join and part: they
    cycle three or swap two pairs. In the second case, two such double swaps that have a pair in
    common, and one more tile, make a cycle of three.
    """
    commutators = [without_backtracks(a + b + undo(a) + undo(b)) for a, b in combinations(loops, 2)]
    small = [moves for moves in commutators if len(_effect(layout, start, moves)) in (3, 4)]
    first = min(small, key=lambda moves: (len(_effect(layout, start, moves)), len(moves)))
    effect = _effect(layout, start, first)
    if len(effect) == 3:
        return first
    return next(
        without_backtracks(first + second)
        for shuffle, second in _set_ups(layout, start, first, loops, tick)
        if len(_then(effect, shuffle)) == 3
    )


def _set_ups(
    layout: Layout, start: int, trick: str, loops: list[str], tick: Tick
) -> Iterator[tuple[Shuffle, str]]:
    """All that a trick or its reverse can do after a set-up, with the moves, short ones first."""
    effects = {loop: _effect(layout, start, loop) for loop in loops}
    frontier = sorted((len(t), t, _effect(layout, start, t)) for t in (trick, undo(trick)))
    seen = set()
    while frontier:
        _, moves, shuffle = heappop(frontier)
        if (name := frozenset(shuffle.items())) in seen:
            continue
        seen.add(name)
        moves = without_backtracks(moves)
        tick()
        yield shuffle, moves
        for loop, to in effects.items():
            moved = {to.get(a, a): to.get(b, b) for a, b in shuffle.items()}
            if frozenset(moved.items()) not in seen:
                longer = undo(loop) + moves + loop
                heappush(frontier, (len(longer), longer, moved))


def _effect(layout: Layout, start: int, moves: str) -> Shuffle:
    """What a round trip of the blank does to the tiles."""
    came_from, blank = list(range(len(layout.goal))), start
    for move in moves:
        cell = layout.exits[blank][move]
        came_from[blank], came_from[cell], blank = came_from[cell], came_from[blank], cell
    return {origin: cell for cell, origin in enumerate(came_from) if origin != cell}


def _then(first: Shuffle, second: Shuffle) -> Shuffle:
    """One shuffle followed by another."""
    both = second | {cell: second.get(to, to) for cell, to in first.items()}
    return {cell: to for cell, to in both.items() if cell != to}
