"""Searches for the best move in any game for two, in which one side's gain is the other's loss.

A game is a state and three functions:

    moves(state)        yields (move, next_state) for each move; nothing once the game is over
    evaluate(state)     what the state is worth to the maximiser
    maximising(state)   whether it is the maximiser's turn

`evaluate` is asked where the game ends, and where a search stops short after `depth` moves. The
examples share one game: take one or two sticks in turn, and whoever takes the last one wins.

>>> def moves(state):
...     sticks, my_turn = state
...     return [(take, (sticks - take, not my_turn)) for take in (1, 2) if take <= sticks]
>>> def evaluate(state):
...     return 0 if state[1] else 1  # if it is my turn with no sticks left, I have lost
>>> def maximising(state):
...     return state[1]
>>> minimax((8, True), moves, evaluate, maximising)
Decision(value=1, move=2, nodes=88)

For games in which both move at once, there are `best_reply`, `exploitability` and
`regret_matching`, whose code is in `gridlib.matrix_games`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from math import inf, log, sqrt
from random import Random
from typing import Any, NamedTuple

from gridlib.common.errors import InputError
from gridlib.common.game_trees import (
    LONGEST_GAME,
    Budget,
    OutOfNodes,
    Position,
    Run,
    checked,
)
from gridlib.common.game_trees import Decision as Decision
from gridlib.common.game_trees import Step as Step
from gridlib.matrix_games import best_reply as best_reply
from gridlib.matrix_games import exploitability as exploitability
from gridlib.matrix_games import regret_matching as regret_matching

State = Any
Moves = Callable[[State], Iterable[tuple[Any, State]]]
Chances = Callable[[State], Iterable[tuple[float, State]]]
Evaluate = Callable[[State], float]
Maximising = Callable[[State], bool]
Watch = Callable[[Step], object] | None


def minimax(
    state: State,
    moves: Moves,
    evaluate: Evaluate,
    maximising: Maximising,
    depth: int | None = None,
    *,
    watch: Watch = None,
) -> Decision:
    """Try every move and every reply. Without a `depth`, the value is that of perfect play.

    >>> minimax((9, True), moves, evaluate, maximising).value  # nine sticks cannot be won
    0
    """
    run = Run(moves, depth, watch)

    @run.watched
    def value(position: Position) -> float:
        values = [value(child) for child in run.children(position)]
        if not values:
            return evaluate(position.state)
        return max(values) if maximising(position.state) else min(values)

    return run.result(value, state)


def alpha_beta(
    state: State,
    moves: Moves,
    evaluate: Evaluate,
    maximising: Maximising,
    depth: int | None = None,
    *,
    watch: Watch = None,
) -> Decision:
    """Minimax's value and move, without the branches that cannot change them.

    The maximiser is already sure of `alpha` by some other way, and the minimiser of `beta`. Once
    they cross, one of the two will never come here. It saves most when good moves are tried first.

    >>> alpha_beta((8, True), moves, evaluate, maximising)
    Decision(value=1, move=2, nodes=65)
    """
    run = Run(moves, depth, watch)

    @run.watched
    def value(position: Position, alpha: float, beta: float) -> float:
        values = []
        for child in run.children(position):
            values.append(value(child, alpha, beta))
            if maximising(position.state):
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if alpha >= beta:
                break  # prune the other moves
        if not values:
            return evaluate(position.state)
        return max(values) if maximising(position.state) else min(values)

    return run.result(value, state, -inf, inf)


class Deepest(NamedTuple):
    """A `Decision`, and the `depth` that it is from: None if the search saw the game to its end."""

    value: float
    move: Any
    nodes: int
    depth: int | None


def iterative_deepening(
    state: State,
    moves: Moves,
    evaluate: Evaluate,
    maximising: Maximising,
    *,
    max_nodes: float,
    watch: Watch = None,
) -> Deepest:
    """Alpha-beta to a depth of 1, then 2, and so on, until it has looked at `max_nodes` states.

    The answer is that of the deepest search that finished. Each search tries the last one's best
    move first. That prunes more, and of two wins it keeps the quicker, which was found first.

    >>> iterative_deepening((8, True), moves, evaluate, maximising, max_nodes=1000)
    Deepest(value=1, move=2, nodes=262, depth=None)
    """
    budget, options = Budget(max_nodes), list(moves(state))

    def ordered_moves(here: State) -> Iterable[tuple[Any, State]]:
        return budget.counted(options if here is state else moves(here))

    value, move = checked(evaluate(state), state), (options[0][0] if options else None)
    for depth in count(1):
        expanded = budget.expanded
        try:
            budget.spend()  # on the state itself
            value, move, nodes = alpha_beta(
                state, ordered_moves, evaluate, maximising, depth, watch=watch
            )
        except OutOfNodes:
            return Deepest(value, move, budget.nodes, depth - 1)
        if budget.expanded - expanded == nodes:  # the depth stopped no line short
            break
        options.sort(key=lambda option: option[0] is not move)
    return Deepest(value, move, budget.nodes, None)


def expectiminimax(
    state: State,
    moves: Moves,
    evaluate: Evaluate,
    maximising: Maximising,
    chances: Chances,
    depth: int | None = None,
    *,
    watch: Watch = None,
) -> Decision:
    """Minimax for a game with dice. Without a `depth`, the value is perfect play's average.

    Where it is the dice's turn, `chances(state)` yields (probability, next_state); elsewhere it
    yields nothing. A throw does not count towards `depth`.

    >>> bets = {"start": [("keep", 4), ("toss", "coin")]}
    >>> coins = {"coin": [(0.5, 0), (0.5, 10)]}
    >>> expectiminimax("start", lambda s: bets.get(s, []), float, bool, lambda s: coins.get(s, []))
    Decision(value=5.0, move='toss', nodes=5)
    """
    run = Run(moves, depth, watch)

    @run.watched
    def value(position: Position) -> float:
        if throws := run.throws(position, chances):
            return sum([probability * value(child) for probability, child in throws])
        values = [value(child) for child in run.children(position)]
        if not values:
            return evaluate(position.state)
        return max(values) if maximising(position.state) else min(values)

    return run.result(value, state)


@dataclass(eq=False)
class Node:
    """A state in the tree of a Monte Carlo search, and the rollouts that have passed through it."""

    state: State
    move: Any
    untried: list[tuple[Any, State]] = field(repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    visits: int = 0
    total: float = 0

    @property
    def mean(self) -> float:
        return self.total / self.visits


class Rollout(NamedTuple):
    """One step of a Monte Carlo search: its path from the root, and how its random game ended."""

    path: list[Node]
    value: float


def ucb(mean: float, visits: int, all_visits: int, exploration: float) -> float:
    """An upper confidence bound: how good a choice looks, plus a bonus for being little tried.

    >>> ucb(0.5, visits=2, all_visits=100, exploration=1) > ucb(0.9, 98, 100, exploration=1)
    True
    """
    return mean + exploration * sqrt(log(all_visits) / visits)


def monte_carlo_tree_search(
    state: State,
    moves: Moves,
    evaluate: Evaluate,
    maximising: Maximising,
    rollouts: int = 1000,
    *,
    exploration: float = sqrt(2),
    depth: int | None = None,
    seed: int = 0,
    watch: Callable[[Rollout], object] | None = None,
) -> Decision:
    """Grow a tree towards the moves whose random games end well, and choose the most visited.

    The value is that move's average, and `nodes` is the size of the tree. With more rollouts both
    tend to minimax's, if `exploration` suits the values: the default is for values from 0 to 1.
    A rollout stops after `depth` moves.

    >>> monte_carlo_tree_search((8, True), moves, evaluate, maximising, rollouts=500).move
    2
    """
    if rollouts < 1:
        raise InputError(f"it takes at least 1 rollout, not {rollouts}")
    dice, root, nodes = Random(seed), Node(state, None, list(moves(state))), 1

    def most_promising(parent: Node) -> Node:
        sign = 1 if maximising(parent.state) else -1
        return max(
            parent.children, key=lambda c: ucb(sign * c.mean, c.visits, parent.visits, exploration)
        )

    for _ in range(rollouts):
        path = [root]
        while path[-1].children and not path[-1].untried:  # 1. select
            path.append(most_promising(path[-1]))
        if untried := path[-1].untried:  # 2. expand
            move, after = untried.pop(dice.randrange(len(untried)))
            child = Node(after, move, list(moves(after)))
            path[-1].children.append(child)
            path.append(child)
            nodes += 1
        end = _play_at_random(path[-1].state, moves, depth, dice)  # 3. simulate
        value = checked(evaluate(end), end)
        for node in path:  # 4. back up
            node.visits += 1
            node.total += value
        if watch:
            watch(Rollout(path, value))
    sign = 1 if root.children and maximising(state) else -1
    best = max(root.children or [root], key=lambda child: (child.visits, sign * child.mean))
    return Decision(best.mean, best.move, nodes)


def _play_at_random(state: State, moves: Moves, depth: int | None, dice: Random) -> State:
    """Where the game stands after random moves by both sides."""
    for _ in range(LONGEST_GAME if depth is None else depth):
        if not (options := list(moves(state))):
            return state
        _, state = dice.choice(options)
    if depth is None:
        raise InputError(f"a random game went on for {LONGEST_GAME:,} moves: give a depth")
    return state
