"""Figures of chapter 15: trees, the work of searching them, and estimates beside the truth."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise, permutations
from math import inf
from random import Random
from typing import Any

from gridlib import games, haunted
from gridlib.course.chapter15 import trees
from gridlib.course.chapter15.caps import Rules, limited, solver
from gridlib.course.chapter15.heist import Position
from gridlib.course.chapter15.trees import Node, number
from gridlib.games import Chances, Evaluate, Moves
from gridlib.haunted.ghosts import Ghost
from gridlib.ui import Sentence, agreement, charts, picture, plural, progress
from gridlib.ui.figures import Picture
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.replay import Replay, replay
from gridlib.ui.scene import Scene
from gridlib.ui.theme import BLUE, MUTED, RED
from gridlib.ui.words import listed
from gridlib.ui.workbench import Function, NothingToShow, a_list, or_sentence

MOST_POSITIONS, MOST_DEPTH = 500, 16
# With any less noise, chapter 04's ghost follows its habit, where this chapter's would think.
ALL_NOISE = haunted.noisy(1)


def _options(now: Position, game: Rules) -> dict[str, Position]:
    if options := dict(game[0](now)):
        return options
    raise NothingToShow(f"There is no move to make, so the score stays at {number(game[1](now))}.")


def _tree(now: Position, game: Rules) -> Node:
    _options(now, game)
    return trees.grow(now, limited(game[0]), *game[1:])


@or_sentence
def tree(now: Position, game: Rules, minimax: Function | None = None) -> Picture:
    """The tree with its leaves' scores. Given `minimax`, with every value and the best line."""
    root = _tree(now, game)
    values = {leaf: leaf.value for leaf in root.leaves}
    title = f"{plural(len(values), 'way')} for the game to go"
    caption, line = f"The best leaf for Stephan is {number(max(values.values()))}.", [root]
    if minimax:
        values = {node: minimax(node.state, *game) for node in root.walk()}
        while children := line[-1].children:
            line.append(min(children, key=lambda child: abs(values[child] - values[line[-1]])))
        title = f"With best play the score is {number(values[root])}"
        caption = f"The thick line is best play: {', '.join(node.move for node in line[1:])}."
    labels = {node: number(value) for node, value in values.items()}
    scene = trees.scene(root, lambda node: labels.get(node, ""), title, caption, bold=line)
    return picture(scene, alt=f"A game tree. {title}. {caption}")


def _alpha_and_beta(path: Sequence[Node], seen: Sequence[Node], order: Sequence[Node]) -> str:
    """The bounds at the lowest node of the path that still has a move to try."""
    steps = list(pairwise(path))
    while steps and steps[-1][1] is steps[-1][0].children[-1]:
        steps.pop()
    if not steps:
        return "No move is left to try." if seen else "At the start, α = −∞ and β = ∞."
    done = [(node, each) for node, child in steps for each in node.children if each.x < child.x]
    done.append(steps[-1])
    alpha = max((c.bounds(seen)[0] for node, c in done if node.kind == "max"), default=-inf)
    beta = min((c.bounds(seen)[1] for node, c in done if node.kind == "min"), default=inf)
    cut = all(leaf not in order for leaf in steps[-1][0].leaves if leaf.x > seen[-1].x)
    verdict = "Prune!" if cut else "Carry on."
    return f"For the next branch, α = {number(alpha)} and β = {number(beta)}. {verdict}"


def _after(root: Node, order: Sequence[Node], count: int) -> Scene:
    """The search once it has looked at `count` leaves, and pruned all that they let it."""
    seen, next_x = order[:count], order[count].x if count < len(order) else inf
    skipped = {leaf for leaf in root.leaves if leaf not in order and leaf.x < next_x}
    grey = {node for node in root.walk() if skipped.issuperset(node.leaves)}
    path = root.path_to(seen[-1]) if seen else []
    title = f"Leaves seen: {count} of {len(root.leaves)}"
    label = partial(trees.known, seen=seen)
    return trees.scene(
        root, label, title, _alpha_and_beta(path, seen, order), bold=path, pruned=grey
    )


def _finished(root: Node, order: Sequence[Node]) -> Scene:
    grey = {node for node in root.walk() if set(order).isdisjoint(node.leaves)}
    title = f"The value is {trees.known(root, order)}, from {len(order)} of the leaves"
    caption = f"Pruned: {len(grey)} of {plural(len(list(root.walk())), 'node')}."
    return trees.scene(root, partial(trees.known, seen=order), title, caption, pruned=grey)


@or_sentence
def pruned(now: Position, game: Rules, search: Function) -> Picture:
    """The tree, with whatever `search` never looks at greyed."""
    root = _tree(now, game)
    scene = _finished(root, trees.leaves_seen(search, root))
    return picture(scene, alt=f"A game tree with grey branches. {scene.title}. {scene.caption}")


@or_sentence
def pruning(now: Position, game: Rules, search: Function) -> Replay:
    """The same search, a leaf at a time."""
    root = _tree(now, game)
    order = trees.leaves_seen(search, root)
    frames = [_after(root, order, count) for count in range(len(order) + 1)]
    alt = f"The search looks at these leaves in turn: {', '.join(number(n.value) for n in order)}."
    still = [frames[min(3, len(order))]]
    return replay(frames, alt=alt, seconds_per_frame=1.5, still=still)


@or_sentence
def same_value(
    search: Function, gridlibs: Function, now: Position, game: Rules, *more: Any
) -> Sentence:
    _options(now, game)
    theirs = gridlibs(now, limited(game[0]), *game[1:], *more).value
    ours = search(now, *game, *more)
    return agreement(ours, theirs, f"the value, {number(theirs)}", within=1e-9)


def same_odds(house: haunted.House, ghost: Ghost, odds: Callable[..., float]) -> Sentence:
    """Compares `odds(stephan, ghost, turns)` with backward induction, near the exit."""
    plan, states = haunted.solve(house, 3, ghost), list(permutations(house.rooms[:16], 2))
    ours, theirs = [odds(*state, 3) for state in states], [plan.odds(state) for state in states]
    if not any([*ours, *theirs]):
        return Sentence("Nobody can escape in three turns here, so there are no odds to compare.")
    about = f"the odds of escape in three turns, from {len(states)} states"
    return agreement(ours, theirs, about, within=1e-9)


@or_sentence
def work(now: Position, game: Rules, alpha_beta: Function, orders: Mapping[str, Moves]) -> Picture:
    """Nodes against turns: for minimax, for each order of moves, and for the true order."""
    _options(now, game)
    moves, score, maximising = game
    true, counted = solver(*game), limited(moves)

    @cache
    def size(now: Position) -> int:
        return 1 + sum(size(after) for _, after in counted(now))

    def by_truth(now: Position) -> list[tuple[str, Position]]:
        return sorted(moves(now), key=lambda pair: true(pair[1]), reverse=maximising(now))

    def nodes(order: Moves, start: Position) -> int:
        alpha_beta(start, counter := limited(order), score, maximising)
        return counter.calls

    counters: dict[str, Callable[[Position], int]] = {"minimax": size}
    counters |= {name: partial(nodes, o) for name, o in {**orders, "true order": by_truth}.items()}
    curves: dict[str, dict[float, float]] = {name: {} for name in counters}
    for turns in progress(range(1, now.turns_left + 1), "turns"):
        try:
            row = {name: count(now._replace(turns_left=turns)) for name, count in counters.items()}
        except NothingToShow:
            print(f"The count stops short of {plural(turns, 'turn')}, which would take too long.")
            break
        for name in row:
            curves[name][turns] = row[name]
    told = listed(row, "{:,}")
    print(said := f"Nodes for {plural(len(curves['minimax']), 'turn')}: {told}.")
    alt = f"Nodes searched, against the length of the game. {said}"
    return charts.lines(
        curves, "turns in the game", "nodes (each grid line is ×10)", alt, counts=True
    )


@or_sentence
def estimates(now: Position, game: Rules, best_move: Function, evaluate: Evaluate) -> Picture:
    """What a search of each depth believes, and whether its move is truly best."""
    moves, _, maximising = game
    true = solver(*game)
    worth = {move: true(after) for move, after in _options(now, game).items()}
    found = {
        depth: best_move(now, limited(moves), evaluate, maximising, depth)
        for depth in progress(range(1, min(2 * now.turns_left, MOST_DEPTH) + 1), "depths")
    }
    wrong = [depth for depth, (_, move) in found.items() if worth[move] != true(now)]
    plot = new_plot(height=320)
    plot.horizontal(true(now), "the true value", "--")
    values = {depth: value for depth, (value, _) in found.items()}
    plot.line(values, color=MUTED, linewidth=1)
    plot.marks(
        {d: values[d] for d in values if d not in wrong}, "o", BLUE, 10, "chooses a best move"
    )
    plot.marks({d: values[d] for d in wrong}, "X", RED, 10, "chooses a worse move")
    ticks = {depth: f"{depth}\n{move}" for depth, (_, move) in found.items()}
    truths = ", ".join(f"{move} is worth {number(value)}" for move, value in worth.items())
    title = f"Judging by {evaluate.__name__}. In truth {truths}"
    plot.label(Axis("depth in plies, and the move chosen", ticks=ticks), "estimated value", title)
    told = ", ".join(map(str, wrong)) or "none"
    return plot.finish(f"In truth {truths}. Depths that choose a worse move: {told}.", "below")


@or_sentence
def accuracy(
    start: Position,
    game: Rules,
    best_move: Function,
    evaluations: Sequence[Evaluate],
    depths: Sequence[int],
    positions: int,
    seed: int,
) -> Picture:
    """How often each evaluation finds a best move, where random play leads and moves differ."""
    a_list("the depths", depths)
    moves, _, maximising = game
    true, dice, wanted = solver(*game), Random(seed), min(positions, MOST_POSITIONS)
    cases: dict[Position, dict[str, bool]] = {}
    for _ in range(20 * wanted):
        now = start
        for _ in range(dice.randrange(max(1, start.turns_left) + 1)):
            now = dice.choice([after for _, after in moves(now)] or [now])
        is_best = {move: true(after) == true(now) for move, after in moves(now)}
        if not all(is_best.values()) and len(cases) < wanted:
            cases[now] = is_best
    if not (depths := [depth for depth in depths if depth > 0]) or not cases:
        raise NothingToShow(
            "This needs a depth of 1 or more, and a position in which the move matters."
        )

    def share(evaluate: Evaluate, depth: int) -> float:
        counted = limited(moves)
        chosen = {now: best_move(now, counted, evaluate, maximising, depth)[1] for now in cases}
        return sum(cases[now][move] for now, move in chosen.items()) / len(cases)

    curves: dict[str, dict[float, float]] = {
        each.__name__: {depth: share(each, depth) for depth in progress(depths, "depths")}
        for each in evaluations
    }
    luck = sum(sum(best.values()) / len(best) for best in cases.values()) / len(cases)
    curves["a random move"] = dict.fromkeys(depths, luck)
    told = " ".join(
        f"By {name}: {', '.join(f'{share:.0%}' for share in curve.values())}."
        for name, curve in curves.items()
    )
    label = f"best moves, in {plural(len(cases), 'position')}"
    return charts.lines(curves, "depth in plies", label, f"The share of {label}. {told}")


@or_sentence
def gambles(
    now: Position, game: Rules, search: Function, dice: Callable[[float], Chances]
) -> Picture:
    """What each move is worth, from a ghost that never dozes to one that always does."""
    plot = new_plot(height=320)
    told, percents = [], range(0, 101, 20)
    for move, after in _options(now, game).items():
        games.expectiminimax(after, limited(game[0]), *game[1:], dice(0.5))  # is it small enough?
        values = [search(after, *game, dice(doze / 100)) for doze in progress(percents, "ghosts")]
        plot.curve(zip(percents, values, strict=True), f"go {move}")
        told.append(f"Going {move} is worth {values[0]:.1f} at first and {values[-1]:.1f} at last.")
    plot.label("how often the ghost dozes (%)", "Stephan's average score")
    return plot.finish(f"The ghost dozes more and more. {' '.join(told)}", key="above")
