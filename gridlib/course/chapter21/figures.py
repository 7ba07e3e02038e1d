"""The pictures and widgets of chapter 21. They draw what the notebook's own functions do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from random import Random
from statistics import mean
from typing import NamedTuple

from gridlib import local_search
from gridlib.course.chapter21.landscapes import ALL_HOUSES, Walls, checked, house_of, odds
from gridlib.course.chapter21.scenes import WIDTH, Landscape, Score, small_house
from gridlib.haunted import draw
from gridlib.ui import Sentence, agreement, live, picture, plural, progress, slider
from gridlib.ui.charts import lines
from gridlib.ui.figures import Picture
from gridlib.ui.playable import Playable
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.scene import Label, Scene, Shape
from gridlib.ui.tables import table_scene
from gridlib.ui.theme import BLUE, PAPER, SKY, mix
from gridlib.ui.widgets import Live
from gridlib.ui.words import listed
from gridlib.ui.workbench import (
    Function,
    from_0_to_1,
    or_sentence,
    whole_number,
    whole_numbers,
)

Setting = tuple[int, float]
MOST_EVALUATIONS = 2000


def _house(walls: Walls, title: str) -> Scene:
    best, careful = odds(walls)
    caption = f"Best play escapes: {best:.0%}.\nCautious play: {careful:.0%}."
    return draw.house(house_of(walls), 9, 1, title=title, caption=caption)


@or_sentence
def houses(*several: Walls) -> Picture:
    titles = [plural(sum(checked(walls)), "wall") for walls in several]
    return picture(*map(_house, several, titles), columns=3, cell=60)


@or_sentence
def around(walls: Walls, neighbours: Function, score: Score) -> Picture:
    others = neighbours(walls := checked(walls))
    shapes = small_house(walls, 0, 1.2, f"here: {score(walls):.3f}")
    for number, other in enumerate(others):
        text = f"{score(other):.3f}{' ▲' * (score(other) > score(walls))}"
        shapes += small_house(other, 3 + number % 6 * 2, number // 6 * 2.4, text, walls)
    higher = sum(score(other) > score(walls) for other in others)
    title = f"Higher (▲): {higher} of its {plural(len(others), 'neighbour')}"
    caption = "A thick line is a wall added, and a dotted one is a wall removed."
    height = max(2, (len(others) + 5) // 6) * 2.4
    return picture(Scene(15.1, height, shapes, title, caption, -0.3, -0.2))


class Drops(NamedTuple):
    paths: list[list[Walls]]
    aim: float


@or_sentence
def drop_climbers(climb: Function, score: Score, first: Walls) -> Playable[Drops]:
    land, first = Landscape(score), checked(first)

    def drop(state: Drops, starts: Iterable[Walls]) -> Drops:
        paths = [climb(walls, land.scores.__getitem__) for walls in starts]
        return state._replace(paths=state.paths + paths)

    def aim(state: Drops, x: float) -> Drops:
        return state._replace(aim=min(max(x, 0), WIDTH))

    def press(state: Drops, key: str) -> Drops:
        if key == "r":
            return drop(state, Random(len(state.paths)).sample(ALL_HOUSES, 20))
        if key == "d":
            return drop(state, [land.house_at(state.aim)])
        return aim(state, state.aim + (0.3 if key == "ArrowRight" else -0.3))

    def climbing(before: Drops, after: Drops) -> list[Scene]:
        *earlier, path = after.paths
        steps = range(1, len(path)) if earlier == before.paths else ()
        scenes = [land.scene([*earlier, path[:step]], after.aim) for step in steps]
        return [replace(scene, title="Climbing…") for scene in scenes]

    return Playable(
        lambda: drop(Drops([], land.points[first][0]), [first]),
        lambda state: land.scene(*state),
        alt="All the houses as flat ground and hills, with a climber's path up one hill.",
        on_click=lambda state, x, _y: press(aim(state, x), "d"),
        on_key=press,
        keys={"ArrowLeft": "←", "ArrowRight": "→", "d": "Drop here", "r": "Drop 20 at random"},
        instructions="Click the landscape to drop a climber, or aim ▼ with ← and →, and press D.",
        between=climbing,
    )


@or_sentence
def summits(ends: Sequence[Walls], score: Score) -> Picture:
    """One house for each of the three highest scores at which a climb ends."""
    scores = [score(walls) for walls in ends]
    scenes = []
    for height in sorted(set(scores), reverse=True)[:3]:
        title = f"{height:.3f}: {scores.count(height) / len(ends):.0%} end here"
        scenes.append(_house(ends[scores.index(height)], title))
    return picture(*scenes, cell=60)


@or_sentence
def try_annealing(anneal: Function, score: Score, temperature: float, seed: int) -> Live:
    from_0_to_1("the temperature", temperature)
    top = max(map(score, ALL_HOUSES))

    def chart(temperature: float, seed: int) -> Picture:
        heights = [score(walls) for walls in anneal(score, 300, Random(seed), temperature)]
        plot = new_plot(height=290)
        plot.line(enumerate(heights, 1), "where the climber stands", BLUE)
        plot.horizontal(top, "the highest of all", "--")
        downs = sum(b < a for a, b in pairwise(heights))
        title = f"{plural(downs, 'step')} downhill. Best score found: {max(heights):.3f}"
        plot.label(Axis("Evaluations", "whole"), "Score", title)
        return plot.finish(f"{title}.", "below")

    heats = slider("Temperature", [0, 0.02, 0.05, 0.1, 0.2, 0.5, 1], temperature)
    return live(chart, temperature=heats, seed=slider("Seed", range(10), seed))


@or_sentence
def generations(evolve: Function, score: Score, size: int, seed: int) -> Picture:
    """The population at the start, and after 2, 4 and 8 rounds of children."""
    whole_number("the size", size, 2, 100)
    born = size - size // 2
    tried = evolve(score, size + 8 * born, Random(seed), size)
    shapes: list[Shape] = []
    for row, rounds in enumerate([0, 2, 4, 8]):
        best = sorted(tried[: size + rounds * born], key=score, reverse=True)[: min(6, size // 2)]
        shapes.append(Label(0, row * 2.4 + 0.75, f"Round {rounds}", 0.4, align="left"))
        for column, walls in enumerate(best):
            shapes += small_house(walls, 2.4 + 2 * column, row * 2.4, f"{score(walls):.3f}")
    title = f"The best parents. The top score goes from {max(map(score, tried[:size])):.3f}"
    return picture(Scene(14.4, 9.6, shapes, f"{title} to {score(best[0]):.3f}", top=-0.2), cell=38)


def _best_so_far(scores: Iterable[float]) -> list[float]:
    return list(accumulate(scores, max))


@or_sentence
def race(methods: Mapping[str, Function], score: Score, budget: int, runs: int) -> Picture:
    whole_number("the budget", budget, 1, MOST_EVALUATIONS)
    whole_number("the number of runs", runs, 1, 1000)
    scores = {walls: score(walls) for walls in ALL_HOUSES}
    top, curves = max(scores.values()), {}
    for name, method in progress(methods.items(), "methods"):
        tried = [method(scores.__getitem__, budget, Random(seed)) for seed in range(runs)]
        bests = [_best_so_far(map(scores.__getitem__, each)) for each in tried]
        shares = [column.count(top) / runs for column in zip(*bests, strict=True)]
        curves[name] = dict(enumerate(shares, 1))
    ends = listed({name: curve[budget] for name, curve in curves.items()}, "{:.0%}")
    found = Axis("Runs that have found the top", "percent", (0, 1))
    alt = f"Found the top within {budget:,}: {ends}."
    return lines(curves, "Evaluations", found, alt, markevery=max(1, budget // 10))


@or_sentence
def compare_with_gridlib(
    score: Score, moves: Sequence[Function], methods: Sequence[Function]
) -> Sentence:
    start, neighbours, mutate, crossover = moves
    restart, anneal, evolve = methods
    ours: list[Function] = [restart, partial(anneal, temperature=0.1), partial(evolve, size=12)]
    libraries: list[Function] = [
        partial(local_search.hill_climbing, start, neighbours, score),
        partial(local_search.simulated_annealing, start, mutate, score, 0.1),
        partial(local_search.genetic_algorithm, start, crossover, mutate, score, 12),
    ]
    theirs = []
    for method in libraries:
        steps: list[local_search.Step] = []
        method(max_evaluations=200, seed=0, watch=steps.append)
        theirs.append(_best_so_far(step.score for step in steps))
    found = [_best_so_far(map(score, method(score, 200, Random(0)))) for method in ours]
    return agreement(found, theirs, "each method's best score after each of 200 evaluations")


def _tuned(tune: Function, truth: Mapping[Setting, float], games: int, seed: int) -> Picture:
    steps: list[local_search.Step] = []
    winner = tune(games, seed, steps.append)
    seen = dict(sorted(steps, key=lambda step: step.score))
    depths, discounts = (sorted(set(dial)) for dial in zip(*truth, strict=True))
    framed = [(discounts.index(winner.state[1]), depths.index(winner.state[0]))]

    def grid(scores: Mapping[Setting, float], title: str) -> Scene:
        shown = {each: (f"{score:.0%}", mix(PAPER, SKY, score)) for each, score in scores.items()}
        cells = [[shown.get((d, r), ("untried", PAPER)) for d in depths] for r in discounts]
        scene = table_scene(discounts, depths, cells, ("discount", "depth"), framed, (2, 2))
        said = f"The winner (framed): {scores[winner.state]:.0%}. Best: {max(scores.values()):.0%}."
        return replace(scene, title=title, caption=said)

    return picture(grid(seen, f"Each one's best {games}-game match"), grid(truth, "The truth"))


@or_sentence
def lucky_winner(tune: Function, truth: Mapping[Setting, float], games: int, seed: int) -> Live:
    whole_number("the number of games", games, 1, 1000)
    counts = slider("Games", [3, 10, 30, 100, 300], games)
    return live(partial(_tuned, tune, truth), games=counts, seed=slider("Seed", range(10), seed))


@or_sentence
def winners_curse(tune: Function, truth: Mapping[Setting, float], games: Sequence[int]) -> Picture:
    claimed, real = {}, {}
    for count in whole_numbers("the numbers of games", games, 1, 1000):
        winners = [tune(count, seed) for seed in range(60)]
        claimed[count] = mean(winner.score for winner in winners)
        real[count] = mean(truth[winner.state] for winner in winners)
    curves = {"the winner's score in tuning": claimed, "its true score": real}
    axes = Axis("Games in each evaluation", "log", ticks=[*real]), "Mean of 60 runs"
    pairs = "; ".join(f"{claimed[n]:.0%} and {real[n]:.0%} with {n}" for n in real)
    alt = f"The winner's claimed and true scores, by games: {pairs}."
    return lines(curves, *axes, alt, levels={"the true best": max(truth.values())}, height=310)
