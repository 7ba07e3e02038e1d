"""Exercises of chapter 19: what a crowd is worth, fairer resampling, and a pac on ice."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil, floor, sqrt
from random import Random
from typing import Any

from gridlib.course.case import ROUNDING, Case, compare_calls, is_near
from gridlib.course.exercise import Attempt, exercise
from gridlib.ui import plural, theme
from gridlib.ui.charts import bars
from gridlib.ui.figures import Picture
from gridlib.ui.plot import Axis, new_plot

Readings = Sequence[float | None]

WEIGHTS: list[list[float]] = [
    [1],
    [1, 1],
    [2, 0],
    [3, 1],
    [0, 0],
    [0.125, 0, 0.375, 0.25],  # exact in binary, so that a due of 2 is never 1.999...
    [9, 16, 5],  # two copies are left over once every due is rounded down
    [1, 9, 4, 4, 2],
]
DRAWS = 1000  # a mean of so many counts, each one of two neighbours, wobbles by under 0.016
SLIDES: list[tuple[Readings, float, float]] = [
    ([2.0], 1, 1),
    ([3.0], 2, 3),
    ([1.0, 3.0], 1, 0.5),
    ([1.0, 3.0, None], 1, 0.5),
    ([-1.0, None, 0.0, None], 0.5, 0.5),
]


def _draw_shares(weights: Sequence[float]) -> Picture:
    total = sum(weights) or 1
    shares = {f"particle {number}": weight / total for number, weight in enumerate(weights)}
    return bars(shares, "Share of the weight", "Each particle's share of the weight.")


def _judge_effective_size(attempt: Attempt) -> str:
    compare_calls(attempt, effective_size.answer, zip(WEIGHTS), _draw_shares, ROUNDING)
    return "Many filters resample only when this falls below half of the crowd."


@exercise(
    _judge_effective_size,
    hints=(
        "The weights need not add up to 1, so normalise them first, unless they are all 0.",
        "Both draws pick a given particle with a chance of its share, squared. Add those up.",
    ),
    why="Among n equal particles two draws match one time in n, so the answer is n. The more the "
    "weight gathers on a few, the more often they match, and the less the crowd is worth.",
)
def effective_size(weights: Sequence[float]) -> float:
    total = sum(weights)
    if total == 0:
        return 0
    return 1 / sum((weight / total) ** 2 for weight in weights)


def _judge_fair_resample(attempt: Attempt) -> str:
    dice = Random(19)
    for weights in filter(any, WEIGHTS):
        particles = [(number, 1) for number in range(len(weights))]
        due = [round(len(weights) * weight / sum(weights), 9) for weight in weights]
        name = f"For particles on the cells `{particles}`, with the weights `{weights}`:"
        case, totals = Case(name, partial(_draw_shares, weights)), Counter[Any]()
        for _ in range(DRAWS):
            crowd = case.run(attempt, particles, weights, dice)
            is_whole = isinstance(crowd, list | tuple) and len(crowd) == len(particles)
            case.require(is_whole, f"a list of {plural(len(particles), 'particle')}", crowd)
            case.require(
                all(each in particles for each in crowd), "copies of those particles", crowd
            )
            for particle, share in zip(particles, due, strict=True):
                if not floor(share) <= (copies := crowd.count(particle)) <= ceil(share):
                    raise case.wrong(
                        f"`{particle}` is due {share:.3g} copies, but it got {copies}."
                    )
            totals.update(crowd)
        for particle, share in zip(particles, due, strict=True):
            if abs((mean := totals[particle] / DRAWS) - share) > 0.07:
                raise case.wrong(
                    f"`{particle}` is due {share:.3g} copies, but averages {mean:.3g}."
                )
    return "No particle that deserves a copy can now be lost by bad luck."


@exercise(
    _judge_fair_resample,
    hints=(
        "Lay the particles end to end, each as long as the copies that it is due. Now drop on them "
        "a comb whose teeth are 1 apart.",
        "The first tooth is at `dice.random()`. Walk along the particles, adding up their lengths, "
        "and take a copy for each tooth that you pass.",
    ),
    why="This is systematic resampling. A stretch of length 2.3 catches two teeth or three, and "
    "three just 30% of the time. It needs one throw of the dice, and one pass over the crowd.",
)
def fair_resample(particles: Sequence[Any], weights: Sequence[float], dice: Random) -> list[Any]:
    tooth, reached, total, crowd = dice.random(), 0.0, sum(weights), []
    for number, particle in enumerate(particles):
        reached += len(particles) * weights[number] / total
        while tooth < reached:
            crowd.append(particle)
            tooth += 1
    return crowd


def exact_on_ice(readings: Readings, skid: float, noise: float) -> list[tuple[float, float]]:
    """The mean and spread of the place after each turn, by a Kalman filter, which is exact here."""
    place = speed = place_variance = covariance = speed_variance = 0.0
    track = []
    for reading in readings:
        speed_variance += skid**2
        place, place_variance = place + speed, place_variance + 2 * covariance + speed_variance
        covariance += speed_variance
        if reading is not None:
            surprise, doubt = reading - place, place_variance + noise**2
            place += surprise * place_variance / doubt
            speed += surprise * covariance / doubt
            speed_variance -= covariance**2 / doubt
            covariance *= noise**2 / doubt
            place_variance *= noise**2 / doubt
        track.append((place, sqrt(place_variance)))
    return track


def slide(turns: int, skid: float, noise: float, seed: int) -> tuple[Readings, float, float]:
    """A case for `on_ice`, in which one reading in five is lost."""
    dice, place, speed, readings = Random(seed), 0.0, 0.0, []
    for _ in range(turns):
        speed += dice.gauss(0, skid)
        place += speed
        readings.append(round(dice.gauss(place, noise), 1) if dice.random() > 0.2 else None)
    return readings, skid, noise


def _draw_slide(readings: Readings, track: Sequence[tuple[float, float]]) -> Picture:
    plot = new_plot(height=260)
    turns, (means, spreads) = range(1, len(track) + 1), zip(*track, strict=True)
    plot.axes.errorbar(turns, means, spreads, marker="o", label="exact mean, and spread")
    seen = {turn: at for turn, at in enumerate(readings, 1) if at is not None}
    plot.marks(seen, "x", theme.RED, 5.5, "reading", zorder=3)
    plot.label(Axis("Turn", "whole", (0, len(track) + 1)), "Place")
    return plot.finish("The readings, and the exact mean place after each turn.", key="above")


def _judge_on_ice(attempt: Attempt) -> str:
    for readings, skid, noise in [*SLIDES, slide(30, 0.5, 1, seed=1)]:
        track = exact_on_ice(readings, skid, noise)
        listed = f"the readings `{readings}`" if len(readings) < 6 else f"{len(readings)} readings"
        name = f"For {listed}, with `skid` = {skid} and `noise` = {noise}:"
        case = Case(name, partial(_draw_slide, readings, track))
        (mean, spread), actual = track[-1], case.run(attempt, readings, skid, noise)
        wanted = f"a number within {spread / 4:.2f} of {mean:.2f}"
        case.require(is_near(actual, mean, spread / 4), wanted, actual)
    return "Your particles found the speed, which no sensor ever reported."


@exercise(
    _judge_on_ice,
    hints=(
        "The place alone is not a state: where the pac goes next depends on its speed too. Let "
        "each particle be a pair, `(place, speed)`.",
        "Move every particle on every turn. If there is a reading, weigh by the place alone, and "
        "resample the pairs. Beware that a reading of 0.0 is still a reading.",
    ),
    why="Particles with the wrong speed drift from the readings and leave no copies. There are "
    "endlessly many states here, which is no problem for particles. The check's exact "
    "answers come from a Kalman filter, which works because every chance here is a bell curve.",
)
def on_ice(readings: Readings, skid: float, noise: float) -> float:
    from math import exp

    dice, crowd = Random(0), [(0.0, 0.0)] * 2000
    for reading in readings:
        crowd = [(place, speed + dice.gauss(0, skid)) for place, speed in crowd]
        crowd = [(place + speed, speed) for place, speed in crowd]
        if reading is not None:
            weights = [exp(-(((reading - place) / noise) ** 2) / 2) for place, _ in crowd]
            crowd = dice.choices(crowd, weights, k=len(crowd))
    return sum(place for place, _ in crowd) / len(crowd)
