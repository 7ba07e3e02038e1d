"""What every search in `gridlib.games` needs, and none is about: counting, limits and reporting."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from gridlib.common.chances import normalised
from gridlib.common.errors import InputError
from gridlib.common.scalars import plain

State = Any
Moves = Callable[[State], Iterable[tuple[Any, State]]]
Chances = Callable[[State], Iterable[tuple[float, State]]]
Watch = Callable[["Step"], object] | None

LONGEST_LINE = 800  # moves; with no depth, a longer game is taken to go round in circles
LONGEST_GAME = 100_000  # moves, in a rollout or with any depth
CALLS_PER_MOVE = 3


class Decision(NamedTuple):
    """The state's value, the first move that is worth it (or None), and the states looked at."""

    value: float
    move: Any
    nodes: int


class Step(NamedTuple):
    """A state whose value has just been found, with the bounds that the search brought to it.

    `line` is the moves that lead there. For a throw of the dice it holds the outcome's number.
    """

    line: tuple[Any, ...]
    state: State
    value: float
    alpha: float = -inf
    beta: float = inf


@dataclass(slots=True)
class Position:
    """A state, and the move that led to it. The search may look `depth` more moves ahead."""

    state: State
    depth: float
    move: Any = None
    by_chance: bool = False


class Run:
    """One search of one game tree."""

    def __init__(self, moves: Moves, depth: float | None, watch: Watch) -> None:
        self.moves, self.watch = moves, watch
        self.depth = inf if depth is None else plain(depth)
        self.longest = LONGEST_LINE if self.depth == inf else LONGEST_GAME
        self.nodes, self.extra_calls = 0, 0
        self.line: list[Any] = []
        self.first_moves: list[tuple[Any, float]] = []

    def children(self, position: Position) -> Iterator[Position]:
        """The position after each move, or none at the search's depth."""
        if position.depth > 0:
            for move, after in self.moves(position.state):
                yield Position(after, position.depth - 1, move)

    def throws(self, position: Position, chances: Chances) -> list[tuple[float, Position]]:
        """Each throw of the dice that can happen, with its probability."""
        if not (listed := list(chances(position.state))):
            return []
        probabilities = normalised((p for p, _ in listed), f"{position.state!r:.80}")
        return [
            (p, Position(listed[number][1], position.depth, number, by_chance=True))
            for number, p in enumerate(probabilities)
            if p
        ]

    def watched(self, search: Callable[..., float]) -> Callable[..., float]:
        """The same recursive search, which now counts each position and tells `watch` its value."""

        def visit(position: Position, *bounds: float) -> float:
            self.nodes += 1
            self.line.append(position.move)
            if len(self.line) * CALLS_PER_MOVE > self.extra_calls:
                self._make_room()
            if len(self.line) > self.longest + 1:
                advice = "If it can go round in circles, give a smaller depth"
                raise InputError(f"the game went on for more than {self.longest:,} moves. {advice}")
            # A call with * would use the C stack, which a long line would overflow.
            found = search(position, bounds[0], bounds[1]) if bounds else search(position)
            value = checked(found, position.state)
            if self.watch:
                self.watch(Step(tuple(self.line[1:]), position.state, value, *bounds))
            if len(self.line) == 2 and not position.by_chance:
                self.first_moves.append((position.move, value))
            self.line.pop()
            return value

        return visit

    def result(self, search: Callable[..., float], state: State, *bounds: float) -> Decision:
        try:
            value = search(Position(state, self.depth), *bounds)
        finally:
            sys.setrecursionlimit(sys.getrecursionlimit() - self.extra_calls)
        move = next((move for move, worth in self.first_moves if worth == value), None)
        return Decision(value, move, self.nodes)

    def _make_room(self) -> None:
        """Python's usual limit on recursion would end a line at about 300 moves."""
        self.extra_calls += 100
        sys.setrecursionlimit(sys.getrecursionlimit() + 100)


class OutOfNodes(Exception):
    """The budget is spent."""


class Budget:
    """Counts the states that searches look at, and those whose moves they ask for."""

    def __init__(self, max_nodes: float) -> None:
        self.max_nodes, self.nodes, self.expanded = max_nodes, 0, 0

    def spend(self) -> None:
        if not self.nodes + 1 <= self.max_nodes:
            raise OutOfNodes
        self.nodes += 1

    def counted(self, options: Iterable[tuple[Any, State]]) -> Iterator[tuple[Any, State]]:
        self.expanded += 1
        for option in options:
            self.spend()
            yield option


def checked(value: Any, state: State) -> float:
    """A state's value as one of Python's own numbers."""
    try:
        if (number := plain(value)) <= inf:
            return number
    except (TypeError, ValueError):
        pass
    raise InputError(f"the value of {state!r:.80} is {value!r:.40}, which is not a number")
