"""Exercises of chapter 17: a reward for ever, the length of a game, and doors that jam."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

from gridlib.course.case import Case, compare_calls
from gridlib.course.chapter17.drawing import chart_of
from gridlib.course.chapter17.world import Policy, Values, World
from gridlib.course.exercise import Attempt, exercise
from gridlib.haunted import HOUSES
from gridlib.haunted.house import walled
from gridlib.mdp import value_iteration
from gridlib.ui import picture
from gridlib.ui.charts import columns
from gridlib.ui.figures import Picture

CLOSE = 0.001
HOUSES_BY_SIZE = (walled(2, 1), walled(2, 2), walled(3, 2), walled(3, 3, [(5, "E")]), HOUSES[4])


def _draw_rewards(rewards: Sequence[float], discount: float) -> Picture:
    worths = {t + 1: rewards[t % len(rewards)] * discount**t for t in range(12)}
    return columns(worths, "Move", "What each of the first twelve rewards is worth today")


def _judge_forever(attempt: Attempt) -> str:
    calls = product(([1], [0, 1], [3, 0, -2], [1, 2, 0, 5]), (0.5, 0, 0.9, 0.999))
    compare_calls(attempt, forever.answer, calls, _draw_rewards, CLOSE)
    return "An endless list of rewards, and a finite sum. That is why we discount."


@exercise(
    _judge_forever,
    hints=(
        "Add up one lap first. Its first reward counts in full, the next is multiplied by "
        "`discount`, the next by `discount ** 2`.",
        "After a lap the future looks just as it did, so `V = lap + discount ** len(rewards) * V`. "
        "Solve that for `V`.",
    ),
    why="This is a Bellman equation with one unknown, so algebra solves it with no sweeps at all.",
)
def forever(rewards: Sequence[float], discount: float) -> float:
    lap = sum(reward * discount**delay for delay, reward in enumerate(rewards))
    return lap / (1 - discount ** len(rewards))


def _draw_world(world: World, values: Values, policy: Policy, ghost: int, caption: str) -> Picture:
    scene = chart_of(world, values, policy, ghost, repr(world).capitalize(), caption)
    return picture(scene, alt=f"The house in which the check failed. {caption}")


@cache
def _timing_cases() -> list[tuple[World, Policy, float]]:
    cases: list[tuple[World, Policy, float]] = []
    for house, slip in product(HOUSES_BY_SIZE, (0, 0.5)):
        world = World(house, discount=0.9, cost=0.02, slip=slip)
        policy = value_iteration(world.states, world.actions, world.outcomes, 0.9).policy
        cases.append((world, policy, mean_moves.answer(world, policy)))
    return cases


def _judge_mean_moves(attempt: Attempt) -> str:
    for world, policy, expected in _timing_cases():
        name = f"In this house, with slip {world.slip:g} (and every move counted in full):"
        shown = partial(_draw_world, world, {}, policy, 1, "The policy, with the ghost in room 1.")
        case = Case(name, shown)
        case.expect_near(expected, case.run(attempt, world, policy), CLOSE)
    return "Policy evaluation can add up anything that happens along the way, even time."


@exercise(
    _judge_mean_moves,
    hints=(
        "An ending has 0 moves to go. Any other state has 1, plus the average of what its "
        "outcomes have to go.",
        "That is `evaluate` with a reward of 1 for every move, and no discount. Ignore the "
        "world's own rewards, and sweep until nothing changes.",
    ),
    why="The sweeps settle although there is no discount, because every game here ends.",
    seconds=8,
)
def mean_moves(world: World, policy: Policy) -> float:
    to_go = dict.fromkeys(world.states, 0.0)
    while True:
        old = dict(to_go)
        for state, move in policy.items():
            to_go[state] = 1 + sum(p * old[after] for p, after, _ in world.outcomes(state, move))
        if max(abs(to_go[state] - old[state]) for state in old) < 1e-7:
            return to_go[world.start]


@cache
def _jamming_cases() -> list[tuple[World, Values]]:
    rules = [(0.9, 0, 0), (0.5, 0.3, 0.2), (0.99, 0.02, 0.5)]
    worlds = [World(house, *each) for house, each in product(HOUSES_BY_SIZE, rules)][:-2]
    # Where a room has only one door, the second hint does not apply. So those houses come last.
    worlds.sort(key=lambda world: any(len(world.actions(state)) == 1 for state in world.states))
    return [(world, jammed_values.answer(world)) for world in worlds]


def _judge_jammed_values(attempt: Attempt) -> str:
    for world, expected in _jamming_cases():
        shown = partial(_draw_world, world, expected, {}, caption="The right values.")
        case = Case(f"With {world}:", partial(shown, 1))
        actual = case.run(attempt, world)
        case.require(isinstance(actual, Mapping), "a dict", actual, such_as=expected)
        for state, value in expected.items():
            ghost = 1 if isinstance(state, str) else state[1]
            case = Case(f"With {world}, in the state `{state!r}`:", partial(shown, ghost))
            if state not in actual and world.actions(state):
                raise case.wrong("Your dict has no value for it.")
            case.expect_near(value, actual.get(state, 0), CLOSE)
    return "Chance moves first here, so the average goes outside the maximum."


@exercise(
    _judge_jammed_values,
    hints=(
        "The Q-values are worked out as before. Only the step from a state's Q-values to its "
        "value changes. Who moves first, Stephan or chance?",
        "For each door that might jam, take the best Q-value of the *other* doors. The state's "
        "value is the mean of those.",
    ),
    why="Of n doors, the best one jams one time in n, and he takes the second best. Otherwise he "
    "takes the best. A sweep still shrinks the error by the discount, so the values still settle.",
    seconds=8,
)
def jammed_values(world: World) -> dict[Any, float]:
    values = dict.fromkeys(world.states, 0.0)
    while True:
        old = dict(values)
        for state in world.states:
            qs = sorted(
                sum(p * (r + world.discount * old[s]) for p, s, r in world.outcomes(state, move))
                for move in world.actions(state)
            )
            if len(qs) > 1:
                values[state] = (qs[-2] + (len(qs) - 1) * qs[-1]) / len(qs)
            elif qs:
                values[state] = qs[0]
        if max(abs(values[state] - old[state]) for state in old) < 1e-7:
            return values
