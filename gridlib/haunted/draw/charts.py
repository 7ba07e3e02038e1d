"""Charts of luck and odds."""

from collections.abc import Mapping, Sequence

from matplotlib.ticker import NullLocator, PercentFormatter

from gridlib.ui.charts import draw_bars
from gridlib.ui.figures import Picture, new_chart, snapshot
from gridlib.ui.painter import paint
from gridlib.ui.scene import Scene
from gridlib.ui.theme import BLUE, INK, RED, SKY

Range = tuple[float, float]


def coverage(recipes: Mapping[str, Sequence[Range]], truth: float, alt: str) -> Picture:
    """Each recipe's intervals for the same batches. Those that miss the truth get a cross."""
    figure, panels = new_chart(*[1] * len(recipes), height=380)
    lowest = min(low for ranges in recipes.values() for low, _ in ranges)
    for axes, (name, ranges) in zip(panels, recipes.items(), strict=True):
        misses = 0
        for batch, (low, high) in enumerate(ranges, 1):
            hit = low <= truth <= high
            misses += not hit
            axes.plot([low, high], [batch, batch], color=BLUE if hit else RED)
            if not hit:
                axes.plot((low + high) / 2, batch, "X", color=RED, markersize=8)
        axes.axvline(truth, color=INK, linestyle="--", linewidth=1.4)
        axes.set(title=f"{name}: {misses} of {len(ranges)} miss", xlim=(lowest - 0.02, 1.08))
        axes.set_xlabel(f"escape rate (dashed: the truth, {truth:.0%})")
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(False, axis="y")
    panels[0].set_ylabel("batch")
    return snapshot(figure, alt)


def funnel(results: Mapping[int, tuple[float, float, float]], truth: float) -> Picture:
    """The (rate, low, high) measured after each number of games, against the exact odds."""
    figure, (axes,) = new_chart()
    rates, lows, highs = zip(*results.values(), strict=True)
    axes.vlines(list(results), lows, highs, color=SKY, linewidth=7, label="95% interval")
    axes.plot(list(results), rates, "o", color=BLUE, label="measured rate")
    axes.axhline(truth, color=INK, linestyle="--", linewidth=1.4, label=f"exact odds, {truth:.1%}")
    axes.set(
        xscale="log",
        xlim=(4, 2600),
        ylim=(-0.03, 1.03),
        xlabel="games played",
        ylabel="escape rate",
    )
    ticks = [5, 10, 20, 50, 100, 200, 500, 1000, 2000]
    axes.set_xticks(ticks, list(map(str, ticks)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    latest = f"After {max(results)} games: {lows[-1]:.1%} to {highs[-1]:.1%}"
    axes.set_title(f"{latest}, a width of {100 * (highs[-1] - lows[-1]):.1f} points")
    figure.legend(loc="outside lower center", ncols=3)
    return snapshot(figure, f"Intervals narrow around the exact odds of {truth:.1%}. {latest}.")


def fates(shares: Mapping[str, float], beside: Scene, alt: str) -> Picture:
    """A scene, and a bar for the share of games that has met each fate."""
    figure, (left, right) = new_chart(1, 1.15, height=380)
    paint(left, beside)
    draw_bars(right, shares)
    right.set_xlabel("share of all games")
    return snapshot(figure, alt)
