"""The pictures and widgets of chapter 17. They draw what the notebook's own functions do."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise
from math import isclose
from typing import Any

from gridlib import haunted, mdp
from gridlib.course.chapter17.drawing import chart_of
from gridlib.course.chapter17.world import (
    Policy,
    Values,
    World,
    best_odds,
    distance,
    escapes,
    exact_values,
)
from gridlib.haunted import draw
from gridlib.haunted.draw.scenes import percent
from gridlib.haunted.house import HouseLike
from gridlib.haunted.rules import Outcome
from gridlib.ui import Sentence, agreement, live, picture, plural, slider, table
from gridlib.ui.figures import Picture, Shown
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.scene import Scene
from gridlib.ui.tables import Table
from gridlib.ui.widgets import Live
from gridlib.ui.words import signed
from gridlib.ui.workbench import Counted, Function, NothingToShow, a_list, or_sentence

MOST_MOVES = 300  # for which a policy is followed, to find its odds
MOST_PANELS = 6
NO_BOUND = Sentence("This needs a discount below 1, or the equation may have many solutions.")
DISCOUNTS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1)
SLIPS = (0, 0.1, 0.2, 0.3, 0.5, 0.7)
COSTS = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)

_exact = lru_cache(maxsize=8)(exact_values)


def _check_room(world: World, ghost: int) -> None:
    if ghost not in world.house.rooms:
        rooms = len(world.house)
        raise NothingToShow(f"Put the ghost in a room from 1 to {rooms}, and not in {ghost!r}.")


def _ghost_slider(world: World, ghost: int) -> Any:
    return slider("Ghost's room", world.house.rooms, ghost if ghost in world.house.rooms else 1)


def dawdler(house: HouseLike) -> Shown:
    """Chapter 04's policy that only keeps its odds, beside the one that hurries."""
    world = World(house)
    plan = haunted.solve(world.house)
    if not plan.odds(world.start):
        return Sentence("Nobody can get out of this house past the ghost, however he hurries.")

    def keep_the_odds(house: HouseLike, stephan: int, ghost: int) -> str:
        return max(world.actions(state := (stephan, ghost)), key=plan.move_odds(state).__getitem__)

    waited, hurried = (haunted.play(house, policy) for policy in (keep_the_odds, plan.policy))
    title = "What we want" if hurried.escaped else "The best play, with bad luck"
    return picture(draw.story(waited, "Never in a hurry"), draw.story(hurried, title))


def result_of(world: World, policy: Policy) -> str:
    """How well the policy does from the opening."""
    chances = escapes(world, lambda state: [policy[state]] if state in policy else [], MOST_MOVES)
    best = percent(round(best_odds(world.house, world.slip, MOST_MOVES, world.kind), 9))
    share = percent(round(sum(chances), 9))
    odds = f"From the opening he escapes {share} of the time (at best {best})"
    if sum(chances) < 1e-9:
        return f"{odds}."
    moves = sum(turn * chance for turn, chance in enumerate(chances, 1)) / sum(chances)
    return f"{odds}, in {moves:.1f} moves on average."


def _solved(world: World, value_iteration: Function, greedy: Function) -> tuple[Values, Policy]:
    values = value_iteration(world)[-1]
    return values, greedy(world, values)


def _title(world: World) -> str:
    return repr(world).capitalize()


@or_sentence
def plans(
    worlds: Sequence[World], value_iteration: Function, greedy: Function, ghost: int
) -> Shown:
    """Each world's values and arrows, and what comes of following them."""
    scenes = []
    for world in worlds[:MOST_PANELS]:
        _check_room(world, ghost)
        values, policy = _solved(world, value_iteration, greedy)
        scenes.append(
            chart_of(world, values, policy, ghost, _title(world), result_of(world, policy))
        )
    return picture(*scenes, columns=2) if scenes else Sentence("There is no world to solve.")


@or_sentence
def seeping(world: World, history: Sequence[Values], sweeps: Sequence[int], ghost: int) -> Shown:
    """The values after some of the sweeps, and the exact ones."""
    a_list("sweeps", sweeps)
    _check_room(world, ghost)
    scenes = []
    for sweep in sorted({min(max(s, 0), len(history) - 1) for s in sweeps})[: MOST_PANELS - 1]:
        reached = sum(value > 0 for value in history[sweep].values())
        caption = f"{reached} of {len(world.states) - 2} states above 0."
        scenes.append(chart_of(world, history[sweep], {}, ghost, f"Sweep {sweep}", caption))
    if world.discount < 1:
        caption = f"The opening is worth {signed(_exact(world)[world.start], 2)}."
        scenes.append(chart_of(world, _exact(world), {}, ghost, "Exact", caption))
    return picture(*scenes, columns=3) if scenes else NO_BOUND


def _worse(world: World, values: Values, state: Outcome, move: str, other: str) -> bool:
    """Whether `move` is worth less than `other`. A small discount makes every value tiny."""
    ours, theirs = (
        sum(p * (r + world.discount * values[s]) for p, s, r in world.outcomes(state, each))
        for each in (move, other)
    )
    return ours < theirs and not isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-9 * world.cost)


def _mistakes(world: World, policy: Policy) -> list[Outcome]:
    """The states in which some other move is truly better."""
    exact = _exact(world)
    return [
        state
        for state, move in policy.items()
        if any(_worse(world, exact, state, move, other) for other in world.actions(state))
    ]


def _marked(world: World, values: Values, policy: Policy, ghost: int, title: str) -> Scene:
    wrong = _mistakes(world, policy)
    caption = f"Wrong (ringed): {len(wrong)} of {len(policy)}.\n"
    caption += f"Largest error: {distance(values, _exact(world)):.3f}."
    return chart_of(world, values, policy, ghost, title, caption, wrong)


def try_sweeps(
    world: World, history: Sequence[Values], greedy: Function, ghost: int
) -> Live | Sentence:
    @lru_cache(maxsize=64)
    def show(sweep: int, ghost: int) -> Picture:
        values = history[sweep]
        now = _marked(world, values, greedy(world, values), ghost, f"Sweep {sweep}")
        return picture(now, chart_of(world, exact, best, ghost, "Exact", "The best arrows."))

    if world.discount == 1:
        return NO_BOUND
    exact, sweeps = _exact(world), slider("Sweep", range(len(history)), min(4, len(history) - 1))
    best = greedy(world, exact)
    return live(show, sweep=sweeps, ghost=_ghost_slider(world, ghost))


def errors(world: World, history: Sequence[Values], bound: Function, greedy: Function) -> Shown:
    """The true error after each sweep, and the most that `bound` says it can be."""
    if world.discount == 1:
        return NO_BOUND
    sweeps = range(1, len(history))
    true = [distance(values, _exact(world)) for values in history[1:]]
    bounds = [bound(world, old, new) for old, new in pairwise(history)]
    held = sum(error <= most + 1e-9 for error, most in zip(true, bounds, strict=True))
    title = f"The bound holds after {held} of {plural(len(sweeps), 'sweep')}"
    plot = new_plot()
    for name, curve in {"true error": true, "bound": bounds}.items():
        points = enumerate((max(each, 1e-9) for each in curve), 1)
        plot.curve(points, name, markevery=1 + len(sweeps) // 40)
    wrong = (s for s in reversed(sweeps) if _mistakes(world, greedy(world, history[s])))
    right, remark = next(wrong, 0) + 1, "some arrows are still wrong"
    if right in sweeps:
        remark = f"every arrow is right from sweep {right}"
        plot.vertical(right, remark, ":", linewidth=1.6)
    plot.label(Axis("Sweep", "whole"), Axis("Distance from the exact values", "log"), title)
    return plot.finish(f"{title}, and {remark}.", key="below")


@or_sentence
def rounds(world: World, found: Sequence[tuple[Policy, Values]], ghost: int) -> Shown:
    """The first policies of policy iteration, and its last."""
    _check_room(world, ghost)
    if world.discount == 1:
        return NO_BOUND
    numbered = list(enumerate(found, 1))
    shown = numbered[:-1][: MOST_PANELS - 1] + numbered[-1:]
    scenes = [_marked(world, v, policy, ghost, f"Round {n}") for n, (policy, v) in shown]
    return picture(*scenes, columns=3)


def work(world: World, value_iteration: Function, policy_iteration: Function) -> Table:
    """Each Q-value asks for one list of outcomes, so those are counted."""
    counted, outcomes = copy(world), Counted(world.outcomes)
    counted.outcomes = outcomes  # type: ignore[method-assign, assignment]
    sweeps, by_values = len(value_iteration(counted)) - 1, outcomes.calls
    rounds, by_policies = len(policy_iteration(counted)), outcomes.calls - by_values
    rows = [
        ["value iteration", plural(sweeps, "sweep"), by_values],
        ["policy iteration", plural(rounds, "round"), by_policies],
    ]
    return table(["Method", "Took", "Q-values worked out"], rows)


@or_sentence
def compare_with_gridlib(
    world: World, history: Sequence[Values], found: Sequence[tuple[Policy, Values]]
) -> Sentence:
    """Every sweep of value iteration, and the last round of policy iteration."""
    process = world.states, world.actions, world.outcomes, world.discount
    best, steps = mdp.policy_iteration(*process), list[mdp.Step]()
    if not any(best.values.values()):
        return Sentence("Every state is worth 0 here, so there is nothing to compare with gridlib.")
    mdp.value_iteration(*process, sweeps=len(history) - 1, watch=steps.append)
    policy, values = found[-1]
    truth = _exact(world) if world.discount < 1 else best.values
    # Where our arrow is as good as gridlib's, either will do.
    arrows = {
        state: move if _worse(world, truth, state, policy[state], move) else policy[state]
        for state, move in best.policy.items()
    }
    ours, theirs = (history[1:], policy, values), ([s.values for s in steps], arrows, best.values)
    about = "every sweep's values, and on policy iteration's last arrows and values"
    return agreement(ours, theirs, about, within=1e-4)


def try_worlds(
    first: World, value_iteration: Function, greedy: Function, discount: float, ghost: int
) -> Live:
    """`first` stays on the left. On the right is the same house, under the sliders' rules."""

    @lru_cache(maxsize=32)
    def solved(discount: float, cost: float, slip: float) -> tuple[World, Values, Policy, str]:
        world = World(first.house, discount, cost, slip, first.kind)
        values, policy = _solved(world, value_iteration, greedy)
        return world, values, policy, result_of(world, policy)

    @lru_cache(maxsize=64)
    def show(discount: float, slip: float, cost: float, ghost: int) -> Picture:
        _, old_values, old_policy, old_caption = solved(first.discount, first.cost, first.slip)
        world, values, policy, caption = solved(discount, cost, slip)
        flipped = [state for state in policy if policy[state] != old_policy[state]]
        caption += f"\nFlipped arrows (ringed): {len(flipped)} of {len(policy)}."
        before = chart_of(first, old_values, old_policy, ghost, _title(first), old_caption)
        after = chart_of(world, values, policy, ghost, _title(world), caption, flipped)
        return picture(before, after)

    return live(
        show,
        discount=slider("Discount", DISCOUNTS, discount),
        slip=slider("Slippery floor", SLIPS, first.slip),
        cost=slider("Cost of a step", COSTS, first.cost),
        ghost=_ghost_slider(first, ghost),
    )
