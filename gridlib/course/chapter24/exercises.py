"""Exercises of chapter 24: the chance of the evidence, Markov blankets, and the likeliest world."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from math import isclose, prod
from random import Random
from typing import Any

from gridlib.common.networks import Evidence, Network, Row
from gridlib.course.case import ROUNDING, Case
from gridlib.course.chapter24.nets import net_scene, yes
from gridlib.course.exercise import Attempt, exercise
from gridlib.ui import picture
from gridlib.ui.figures import Picture

World = dict[str, Any]
SHAPES = [  # each variable's letter, and then its parents'
    "A",
    "A B",
    "A BA",
    "A B CAB",
    "A BA CB",
    "A BA CA",
    "A B CAB DC",
    "A B CA DAB EB FD",
    "A BA CA DBC",
    "A B CA DB ECD FE",
]


def worlds_of(network: Network, variables: list[str], evidence: Evidence) -> list[World]:
    """The chapter has the same two functions, so the worked solutions may use them."""
    options = [[evidence[v]] if v in evidence else [True, False] for v in variables]
    return [dict(zip(variables, row, strict=True)) for row in product(*options)]


def joint(network: Network, world: World) -> float:
    return prod(table[tuple(world[p] for p in ps)][world[v]] for v, (ps, table) in network.items())


def _network(parents: dict[str, list[str]], dice: Random) -> Network:
    def table(count: int) -> dict[Row, dict[bool, float]]:
        chances = {row: dice.randint(1, 9) for row in product([True, False], repeat=count)}
        return {row: {True: n / 10, False: (10 - n) / 10} for row, n in chances.items()}

    return {variable: (each, table(len(each))) for variable, each in parents.items()}


def _networks(dice: Random) -> Iterator[Network]:
    for shape in SHAPES:
        yield _network({word[0]: list(word[1:]) for word in shape.split()}, dice)


def _draw(network: Network, evidence: Evidence) -> Picture:
    first = dict(list(network.items())[:6])
    known = {name: str(value) for name, value in evidence.items()}
    title = "The network" if len(first) == len(network) else "The network's first 6 variables"
    return picture(net_scene(first, known, {}, "", title, "Dark: known." if known else ""), cell=44)


def _case(network: Network, evidence: Evidence) -> Case:
    as_typed = re.sub(r"\{True: ([\d.]+), False: [\d.]+\}", r"yes(\1)", str(network))
    listed = f"the network `{as_typed}`" if len(network) < 4 else f"{len(network)} variables"
    given = f"the evidence `{evidence}`" if len(evidence) < 7 else f"{len(evidence)} of them known"
    return Case(f"For {listed}, with {given}:", partial(_draw, network, evidence))


def _evidence(network: Network, count: int, dice: Random) -> Evidence:
    return {name: dice.random() < 0.5 for name in sorted(dice.sample(list(network), count))}


def _judge_chance_of(attempt: Attempt) -> str:
    dice = Random(24)
    for network in _networks(dice):
        for count in [*range(1, len(network) + 1), 0]:
            case = _case(network, evidence := _evidence(network, count, dice))
            case.compare(attempt, chance_of.answer, network, evidence, within=ROUNDING)
    return "That is also the share of its samples that rejection sampling keeps."


@exercise(
    _judge_chance_of,
    hints=(
        "`worlds_of(network, list(network), evidence)` lists the worlds that fit the evidence.",
        "Add up `joint` for each of those worlds, and do not rescale.",
    ),
    why="This is the total by which `rescaled` divides. If it is tiny for what you really saw, "
    "then either you saw something rare, or the network is wrong.",
)
def chance_of(network: Network, evidence: Evidence) -> float:
    return sum(joint(network, world) for world in worlds_of(network, list(network), evidence))


def _judge_blanket(attempt: Attempt) -> str:
    for network in _networks(Random(24)):
        arrows = ", ".join(f"{p} → {child}" for child in network for p in network[child][0])
        for variable in network:
            name = f'For `"{variable}"`, in a network with {arrows or "no arrows"}:'
            case = Case(name, partial(_draw, network, {}))
            actual = case.run(attempt, network, variable)
            case.expect_members(blanket.answer(network, variable), actual, "a set of variables")
    return "To redraw a variable, Gibbs sampling need look at nothing outside its blanket."


@exercise(
    _judge_blanket,
    hints=(
        "Knowing the parents blocks every path that leaves upward. Knowing the children blocks the "
        "chains that lead downward. But what does a known child open?",
        "Take its parents, its children, and its children's other parents. Leave out the variable.",
    ),
    why="A known child is a common effect, so it opens a path to its other parents, and they must "
    "be known too. The blanket is everything that shares a table with the variable.",
)
def blanket(network: Network, variable: str) -> set[str]:
    found: set[str] = set()
    for child, (parents, _table) in network.items():
        family = {child, *parents}
        if variable in family:
            found |= family
    return found - {variable}


def _chains() -> Iterator[tuple[Network, Evidence]]:
    dice = Random(24)
    for length in [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, 6, 50]:
        names = [f"hour {number}" for number in range(1, length + 1)]
        network = _network({name: names[max(n - 1, 0) : n] for n, name in enumerate(names)}, dice)
        for count in dict.fromkeys([0, min(1, length), length // 4]):
            yield network, _evidence(network, count, dice)
    yield {"hour 1": ([], {(): yes(1)})}, {}


def _judge_likeliest(attempt: Attempt) -> str:
    for network, evidence in _chains():
        case, best = _case(network, evidence), likeliest.answer(network, evidence)
        world = case.run(attempt, network, evidence)
        is_world = isinstance(world, dict) and world.keys() == network.keys()
        is_world = is_world and all(value in (True, False) for value in world.values())
        case.require(is_world, "a dict with `True` or `False` for every variable", world)
        case.require(evidence.items() <= world.items(), "a world that fits the evidence", world)
        if not isclose(yours := joint(network, world), most := joint(network, best)):
            complaint = f"Your world has a probability of {yours:.4g}, but another has {most:.4g}."
            raise case.wrong(complaint + (f" It is `{best}`." if len(best) < 7 else ""))
    return "This is the Viterbi algorithm, which phones use to mend a noisy signal."


@exercise(
    _judge_likeliest,
    hints=(
        "Taking the likeliest value at each step can lead into a bad future. Go along the chain, "
        "and keep the best story so far that ends in `True`, and the best that ends in `False`.",
        "Keep each story with its probability. To extend them, try each story with each value that "
        "the evidence allows. For each value, keep only the likeliest result.",
    ),
    why="The future depends on a story only through its last value, so the best story for each "
    "last value is all that we need. That is elimination, with `max` in place of `sum`.",
)
def likeliest(network: Network, evidence: Evidence) -> World:
    stories: list[tuple[float, World]] = [(1, {})]
    for variable, (parents, table) in network.items():
        longer = []
        for value in [evidence[variable]] if variable in evidence else [True, False]:
            options = []
            for probability, world in stories:
                row = table[tuple(world[parent] for parent in parents)]
                options.append((probability * row[value], world | {variable: value}))
            longer.append(max(options, key=lambda story: story[0]))
        stories = longer
    return max(stories, key=lambda story: story[0])[1]
