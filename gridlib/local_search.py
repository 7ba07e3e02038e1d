"""Local search: look for a state with a high score, when the route to it does not matter.

    start(dice)           draws a state, which may be any value; `dice` is a `random.Random`
    score(state)          a number, and higher is better; for a cost, return its negative
    mutate(state, dice)   returns a slightly changed copy, and leaves `state` as it is

Each method calls `score` at most `max_evaluations` times, and returns the best state that it
scored. None can tell whether that is the best of all. The examples share a low hill at 2 and a
high one at 7:

>>> height = [1, 2, 3, 2, 1, 3, 5, 8, 4, 0].__getitem__
>>> def anywhere(dice):
...     return dice.randrange(10)
>>> def neighbours(x):
...     return [other for other in (x - 1, x + 1) if 0 <= other < 10]
>>> def mutate(x, dice):
...     return dice.choice(neighbours(x))
"""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from itertools import islice
from math import exp, inf
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from gridlib.common.errors import InputError
from gridlib.common.scalars import whole_number

State = Any
Start = Callable[[Random], State]
Score = Callable[[State], float]
Mutate = Callable[[State, Random], State]
Watch = Callable[["Step"], object] | None

MAX_EVALUATIONS = 10_000


class Step(NamedTuple):
    """A state that has just been scored."""

    state: State
    score: float


@dataclass(frozen=True)
class Result:
    """The first state to get the highest score. If scores are noisy, that score flatters it."""

    state: State
    score: float
    evaluations: int


def hill_climbing(
    start: Start,
    neighbours: Callable[[State], Iterable[State]],
    score: Score,
    *,
    restarts: float = inf,
    max_evaluations: int = MAX_EVALUATIONS,
    seed: int = 0,
    watch: Watch = None,
) -> Result:
    """Move to the best neighbour while it is better. Then start again, up to `restarts` times.

    A climb that is not cut short ends at a local maximum: no neighbour is better.

    >>> hill_climbing(lambda dice: 0, neighbours, height, restarts=0)
    Result(state=2, score=3, evaluations=6)
    >>> hill_climbing(anywhere, neighbours, height, restarts=5).state
    7
    """
    if not restarts >= 0:
        raise InputError(f"restarts must be a number from 0 up, not {restarts}")
    run, dice, climbs = _Run(score, max_evaluations, watch), Random(seed), 0
    while run.left and climbs <= restarts:
        state, climbs = start(dice), climbs + 1
        height = run.score(state)
        while run.left:
            around = [(run.score(other), other) for other in islice(neighbours(state), run.left)]
            best_height, best = max(around, key=itemgetter(0), default=(height, state))
            if best_height <= height:
                break
            state, height = best, best_height
    return run.result()


def simulated_annealing(
    start: Start,
    mutate: Mutate,
    score: Score,
    temperature: float = 1,
    *,
    max_evaluations: int = MAX_EVALUATIONS,
    seed: int = 0,
    watch: Watch = None,
) -> Result:
    """Try one random change at a time. Keep a worse state with the chance exp(-drop / T).

    T falls in a straight line from `temperature` to 0. Start it near the size of a usual drop.

    >>> simulated_annealing(lambda dice: 0, mutate, height, 2, max_evaluations=200).state
    7
    """
    if not 0 <= temperature < inf:
        raise InputError(f"temperature must be a number from 0 up, not {temperature}")
    run, dice = _Run(score, max_evaluations, watch), Random(seed)
    state = start(dice)
    height = run.score(state)
    while run.left:
        heat = temperature * run.left / max_evaluations
        other = mutate(state, dice)
        new_height = run.score(other)
        if new_height >= height or (heat and dice.random() < exp(-(height - new_height) / heat)):
            state, height = other, new_height
    return run.result()


def genetic_algorithm(
    start: Start,
    crossover: Callable[[State, State, Random], State],
    mutate: Mutate,
    score: Score,
    population: int = 20,
    *,
    max_evaluations: int = MAX_EVALUATIONS,
    seed: int = 0,
    watch: Watch = None,
) -> Result:
    """Keep the better half of a population, and replace the rest with their mutated children.

    `crossover(mother, father, dice)` returns a new state that mixes the two.

    >>> def halfway(mother, father, dice):
    ...     return (mother + father) // 2
    >>> genetic_algorithm(anywhere, halfway, mutate, height, 6, max_evaluations=30).state
    7
    """
    population = whole_number(population, "population", least=2)
    run, dice = _Run(score, max_evaluations, watch), Random(seed)
    scored: list[tuple[float, State]] = []
    newcomers = [start(dice) for _ in range(min(population, run.left))]
    while newcomers:
        scored += [(run.score(state), state) for state in newcomers]
        scored = sorted(scored, key=itemgetter(0), reverse=True)[: population // 2]
        parents, newcomers = [state for _, state in scored], []
        for _ in range(min(population - len(parents), run.left)):
            child = crossover(dice.choice(parents), dice.choice(parents), dice)
            newcomers.append(mutate(child, dice))
    return run.result()


class _Run:
    """What every method needs, and none is about: checking, counting and keeping the best."""

    def __init__(self, score: Score, max_evaluations: int, watch: Watch) -> None:
        self.evaluate, self.watch = score, watch
        self.left = self.budget = whole_number(max_evaluations, "max_evaluations", least=1)
        self.best = Step(None, -inf)

    def score(self, state: State) -> float:
        score = self.evaluate(state)
        try:
            is_number = bool(score >= -inf)  # which NaN is not
        except (TypeError, ValueError):
            is_number = False
        if not is_number:
            raise InputError(f"the score of {state!r:.80} must be a number, not {score!r:.40}")
        if self.left == self.budget or score > self.best.score:
            self.best = Step(copy(state), score)  # safe from a `mutate` that works in place
        self.left -= 1
        if self.watch:
            self.watch(Step(state, score))
        return score

    def result(self) -> Result:
        return Result(self.best.state, self.best.score, self.budget - self.left)
