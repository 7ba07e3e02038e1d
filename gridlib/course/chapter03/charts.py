"""Charts of luck and odds."""

from collections.abc import Mapping, Sequence

from gridlib.ui.charts import chances
from gridlib.ui.figures import Picture
from gridlib.ui.plot import Axis, beside, new_plot, new_plots
from gridlib.ui.scene import Scene
from gridlib.ui.theme import BLUE, RED, SKY
from gridlib.ui.words import plural

Range = tuple[float, float]

ROUNDING = 1e-12  # exact odds of 1 may add up to very slightly more


def misses(ranges: Sequence[Range], truth: float) -> dict[int, Range]:
    """The intervals that do not hold the truth, by their number from 1."""
    return {
        batch: (low, high)
        for batch, (low, high) in enumerate(ranges, 1)
        if not low - ROUNDING <= truth <= high + ROUNDING
    }


def coverage(recipes: Mapping[str, Sequence[Range]], truth: float, alt: str) -> Picture:
    """Each method's intervals for the same batches. Those that miss the truth get a cross."""
    plots = new_plots(*[1] * len(recipes), height=400)
    ends = [truth, *(end for ranges in recipes.values() for pair in ranges for end in pair)]
    rates = Axis("escape rate", "percent", (min(ends) - 0.03, max(ends) + 0.03))
    for plot, (name, ranges) in zip(plots, recipes.items(), strict=True):
        missed = misses(ranges, truth)
        batches = range(1, len(ranges) + 1)
        colours = [RED if batch in missed else BLUE for batch in batches]
        plot.axes.hlines(batches, [low for low, _ in ranges], [high for _, high in ranges], colours)
        plot.line([], "holds the truth", BLUE)
        plot.marks([(sum(pair) / 2, n) for n, pair in missed.items()], "X", RED, 8, "misses it")
        plot.vertical(truth, f"the truth, {truth:.1%}", "--")
        rows = Axis("batch" if plot is plots[0] else "", "whole")
        plot.label(rates, rows, f"{name}: {len(missed)} of {len(ranges)} miss")
        plot.axes.grid(False, axis="y")
    return plots[0].finish(alt, key="below")


def funnel(
    results: Mapping[int, tuple[float, float, float]], truth: float, confidence: float = 0.95
) -> Picture:
    """The (rate, low, high) measured after each number of games, against the exact odds."""
    plot, sizes = new_plot(), sorted(results)
    rates, lows, highs = zip(*(results[games] for games in sizes), strict=True)
    plot.axes.vlines(sizes, lows, highs, SKY, lw=7, label=f"{100 * confidence:g}% interval")
    plot.marks(zip(sizes, rates, strict=True), "o", BLUE, 5.5, "measured rate")
    plot.horizontal(truth, f"exact odds, {truth:.1%}", "--")
    # The axis does not move while a slider adds games, unless they would fall off it.
    limits = 0.8 * min(5, sizes[0]), 1.3 * max(1000, sizes[-1])
    ticks = [n * 10**power for power in range(5) for n in (1, 2, 5)]
    latest = f"After {plural(sizes[-1], 'game')}: {lows[-1]:.1%} to {highs[-1]:.1%}"
    title = f"{latest}, a width of {100 * (highs[-1] - lows[-1]):.1f} points"
    games = Axis("games played", "log", limits, ticks)
    plot.label(games, Axis("escape rate", "percent", (-0.03, 1.03)), title)
    return plot.finish(f"Intervals narrow around the exact odds of {truth:.1%}. {latest}.", "below")


def fates(shares: Mapping[str, float], scene: Scene, alt: str) -> Picture:
    """A scene, and a bar for the share of games that has each ending."""
    plot = beside(scene, 1.15, height=380)
    plot.bars(shares, "{:.3f}")
    plot.label(chances("share of all games"))
    return plot.finish(alt)
