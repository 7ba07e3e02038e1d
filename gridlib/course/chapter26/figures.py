"""The pictures of chapter 26. They draw what the notebook's own functions do."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import tanh
from operator import mul
from random import Random
from statistics import fmean

from gridlib import classify
from gridlib.common.examples import from_0_up
from gridlib.course.chapter26.scenes import guessing_game, night_scene, scales
from gridlib.course.chapter26.world import GHOSTS, Classifier, Night, World, credit
from gridlib.haunted import draw
from gridlib.haunted.draw.scenes import SURE
from gridlib.ui import Sentence, agreement, picture, plural, progress, table
from gridlib.ui.charts import bars
from gridlib.ui.figures import Picture
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.tables import Table
from gridlib.ui.theme import FLOOR, MUTED, mix
from gridlib.ui.workbench import Function, NothingToShow, a_list, or_sentence, whole_number

__all__ = ["guessing_game", "scales"]


def two_walks(world: World, seed: int) -> Picture:
    walks = {ghost: world.walk(ghost, Random(seed)) for ghost in GHOSTS}
    return picture(
        *(
            night_scene(world, rooms, trail, f"The {ghost}", f"It starts in room {rooms[0]}.")
            for ghost, (rooms, trail) in walks.items()
        ),
        alt=" ".join(f"The {g}'s walk sounds like {trail}." for g, (_, trail) in walks.items()),
    )


@or_sentence
def learning_curves(
    world: World,
    learners: Mapping[str, Function],
    sizes: Sequence[int],
    runs: int,
    training: bool = False,
) -> Picture:
    """Exact accuracies, averaged over `runs` sets of nights. `training` adds those on the sets."""
    a_list("the sizes", sizes)
    whole_number("the number of runs", runs, 1, 100)
    if not (sets := {size: [world.nights(size, run) for run in range(runs)] for size in sizes}):
        raise NothingToShow("There is no number of nights to try.")
    curves: dict[str, dict[int, float]] = defaultdict(dict)
    for size in progress(sorted(sets), "Sizes"):
        for name, learn in learners.items():
            models = [(learn(nights), nights) for nights in sets[size]]
            label = f"{name}, on new nights" if training else name
            curves[label][size] = fmean(world.accuracy(model) for model, _ in models)
            if training:
                marks = [credit(model(t), ghost) for model, nights in models for t, ghost in nights]
                curves[f"{name}, on its training set"][size] = fmean(marks)
    plot, best = new_plot(height=380), world.accuracy(world.truth)
    plot.horizontal(best, f"the best possible: {best:.1%}")
    for name, curve in curves.items():
        plot.curve(curve, name, clip_on=True)
    if len(learners) > 1:  # the race is decided near the top
        lowest_peak = min(max(curve.values()) for curve in curves.values())
        plot.axes.set_ylim(min(best - 0.15, lowest_peak), best + 0.01)
    across = Axis("Nights in the training set", "log", ticks=sorted(sets))
    plot.label(across, Axis("Accuracy", "percent"), f"The mean of {plural(runs, 'training set')}")
    words = [f"{name}: {', '.join(f'{a:.1%}' for a in c.values())}." for name, c in curves.items()]
    alt = f"Accuracy after {sorted(sets)} nights, where {best:.1%} is best. {' '.join(words)}"
    return plot.finish(alt, key="below", ncols=3)


@or_sentence
def certainties(nights: Sequence[Night], by_smoothing: Mapping[float, Classifier]) -> Table:
    rows = []
    for smoothing, classifier in by_smoothing.items():
        from_0_up(smoothing, "the smoothing")
        said = [(classifier(trail), ghost) for trail, ghost in nights]
        wrong = sum(chance == (ghost != "hunter") for chance, ghost in said)
        right = fmean(credit(chance, ghost) for chance, ghost in said)
        rows.append((f"{smoothing:g}", f"{right:.0%}", f"{wrong:,} of {len(nights):,}"))
    return table(["Smoothing", "Accuracy on the test set", "Completely sure, and wrong"], rows)


def loudness(world: World, counted: Mapping[str, Sequence[float]]) -> Picture:
    plot, steps = new_plot(), range(1, world.steps + 1)
    for ghost, chances in world.chances.items():
        plot.curve(zip(steps, counted[ghost], strict=True), f"{ghost}, as counted")
        true = {n: sum(p for t, p in chances.items() if t[n - 1] == "L") for n in steps}
        plot.line(true, "true chances", MUTED, linewidth=1)
    plot.label(Axis("Footstep", "whole"), Axis("Chance that it is loud", "percent", (0, 1)))
    words = [f"{g}: {', '.join(f'{p:.0%}' for p in each)}." for g, each in counted.items()]
    return plot.finish(f"The chance that each footstep is loud. {' '.join(words)}", key="above")


def calibration(world: World, classifiers: Mapping[str, Classifier]) -> Picture:
    """How sure each is of its answer, against how often it is right, in five bands of sureness."""
    plot, words = new_plot(height=380), []
    plot.line({0.5: 0.5, 1: 1}, "as sure as it should be", linewidth=1.3)
    for name, classifier in classifiers.items():
        bands = defaultdict(list)
        for trail in world.trails:
            sure = max(said := classifier(trail), 1 - said)
            for ghost in GHOSTS:
                if chance := world.chances[ghost][trail]:
                    band = bisect([0.7, 0.85, 0.95, 0.99], sure)
                    bands[band].append((sure, credit(said, ghost), chance))
        columns = [list(zip(*bands[band], strict=True)) for band in sorted(bands)]
        points = [(fmean(sure, each), fmean(right, each)) for sure, right, each in columns]
        plot.curve(points, name)
        words.append(f"{name}: {', '.join(f'{y:.0%} at {x:.0%}' for x, y in points)}.")
    up = Axis("How often it is right", "percent")
    plot.label(Axis("How sure it is", "percent"), up, "Below the line is too sure")
    return plot.finish(f"How often it is right, by how sure it is. {' '.join(words)}", key="below")


@or_sentence
def compare_with_gridlib(
    world: World,
    nights: Sequence[Night],
    naive_bayes: Function,
    perceptron_weights: Function,
    logistic_weights: Function,
) -> Sentence:
    """Both sides are given the same settings, whatever the notebook's defaults are.

    gridlib has a list of weights for each ghost, so its penalty of 2 is the chapter's 1.
    """
    bayes, weights = naive_bayes(nights, 1), perceptron_weights(nights, 20)
    bias, *slopes = logistic_weights(nights, 3000, 1)
    signs = {trail: [1 if sound == "L" else -1 for sound in trail] for trail in world.trails}
    examples = [(signs[trail], ghost) for trail, ghost in nights]
    counted = classify.naive_bayes(examples, values=dict.fromkeys(range(world.steps), (1, -1)))
    line = classify.perceptron(examples, 20)
    fitted = classify.logistic_regression(examples, penalty=2)

    def logistic(trail: str) -> float:
        return (1 + tanh((bias + sum(map(mul, slopes, signs[trail]))) / 2)) / 2  # the sigmoid

    def compared(ours: Classifier, theirs: Function, about: str, within: float) -> Sentence:
        expected = [theirs(signs[trail])["hunter"] for trail in world.trails]
        return agreement(list(map(ours, world.trails)), expected, about, within)

    theirs = [line.bias["hunter"], *line.weights["hunter"].values()]
    sentences = [
        compared(bayes, counted.probabilities, "naive Bayes's chance for every trail", 1e-9),
        agreement(list(weights), theirs, "the perceptron's weights"),
        compared(logistic, fitted.probabilities, "logistic regression's chances, to 0.01", 0.01),
    ]
    return Sentence(" ".join(sentence.text for sentence in sentences))


def plans(world: World) -> Table:
    rows = [[f"for the {p}", *(f"{o:.0%}" for o in row.values())] for p, row in world.odds.items()]
    return table(["His plan", *(f"Escapes from the {ghost}" for ghost in GHOSTS)], rows)


def escape(world: World, classifier: Classifier, best_plan: Function) -> float:
    return world.mean(classifier, lambda said, g: world.odds[best_plan(said, world.odds)][g])


def escapes(world: World, classifiers: Mapping[str, Classifier], best_plan: Function) -> Picture:
    odds = {"not listening": escape(world, lambda _: 0.5, best_plan)}
    odds |= {name: escape(world, each, best_plan) for name, each in classifiers.items()}
    odds["being told the ghost"] = fmean(world.odds[ghost][ghost] for ghost in GHOSTS)
    return bars(odds, Axis("Chance of escape", "percent", (0, 1.12)), form="{:.1%}")


@or_sentence
def elsewhere(worlds: Mapping[str, World], classifier: Classifier) -> Picture:
    """Each house, shaded where the hunter ends its walks, with the mistakes that are made there."""
    scenes = []
    for name, world in worlds.items():
        dice, house = Random(0), world.house
        ends = Counter(world.walk("hunter", dice)[0][-1] for _ in range(300))
        tint = {room: mix(FLOOR, SURE, count / 75) for room, count in ends.items()}
        lines = [f"{g.title()}s missed: {world.missed(classifier, g):.0%}" for g in GHOSTS]
        caption = "\n".join(lines)
        scenes.append(draw.house(house, house.start, tint=tint, title=name, caption=caption))
    if not scenes:
        raise NothingToShow("There is no house to try.")
    return picture(*scenes, columns=4)


def costs(
    worlds: Mapping[str, World], ours: Classifier, learn_there: Function, best_plan: Function
) -> Table:
    rows = []
    for name, world in progress(list(worlds.items()), "Houses"):
        classifiers = (lambda _: 0.5), ours, learn_there(world)
        rows.append([name, *(f"{escape(world, each, best_plan):.0%}" for each in classifiers)])
    return table(["Chance of escape", "Not listening", "Trained in ours", "Trained there"], rows)
