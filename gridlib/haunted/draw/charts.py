"""Charts of luck and odds."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter

from gridlib.ui.figures import Picture, new_chart, picture, snapshot
from gridlib.ui.painter import paint
from gridlib.ui.scene import Box, Label, Scene, Shape
from gridlib.ui.theme import BLUE, INK, MUTED, PAPER, RED, SKY, mix, series

Range = tuple[float, float]


def scorecard(rows: Mapping[str, Sequence[bool]], alt: str) -> Picture:
    """A tick for each escape and a cross for each loss, a row to a batch of games."""
    games = max(map(len, rows.values()))
    indent = 0.3 * max(map(len, rows)) + 0.4
    shapes: list[Shape] = []
    for y, (name, results) in enumerate(rows.items()):
        shapes.append(Label(-0.3, y + 0.5, name, 0.46, align="right"))
        for x, won in enumerate(results):
            shapes.append(
                Box(x + 0.06, y + 0.06, 0.88, 0.88, 0.15, fill=mix(SKY, PAPER, 0.6) if won else RED)
            )
            shapes.append(Label(x + 0.5, y + 0.5, "✓" if won else "✗", 0.6, INK if won else PAPER))
        shapes.append(
            Label(games + 0.3, y + 0.5, f"{sum(results)} of {len(results)}", 0.46, align="left")
        )
    return picture(Scene(indent + games + 2.8, len(rows), shapes, left=-indent), alt=alt)


def lines(
    curves: Mapping[str, Mapping[float, float]],
    x_label: str,
    y_label: str,
    alt: str,
    *,
    steps: bool = False,
    counts: bool = False,
) -> Picture:
    """Named curves of chances, or of `counts` on a scale where each mark multiplies."""
    figure, (axes,) = new_chart()
    for index, (name, curve) in enumerate(curves.items()):
        axes.plot(
            list(curve),
            list(curve.values()),
            label=name,
            drawstyle="steps-post" if steps else "default",
            markevery=max(1, len(curve) // 20),
            clip_on=False,
            **series(index),  # type: ignore[arg-type]
        )
    axes.set(xlabel=x_label, ylabel=y_label)
    if counts:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    else:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
    figure.legend(loc="outside upper center", ncols=len(curves), handlelength=3)
    return snapshot(figure, alt)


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


def bars(
    odds: Mapping[str, float], x_label: str, alt: str, marks: Mapping[str, float] | None = None
) -> Picture:
    """A bar for each chance, and a dotted line for each of the `marks`."""
    figure, (axes,) = new_chart(height=110 + 36 * len(odds))
    _bars(axes, odds)
    axes.set_xlabel(x_label)
    for name, chance in (marks or {}).items():
        _landmark(axes, name, chance)
    return snapshot(figure, alt)


def _landmark(axes: Axes, name: str, chance: float) -> None:
    axes.axvline(chance, color=MUTED, linestyle=":", linewidth=1.6)
    axes.text(
        chance, 1.02, name, transform=axes.get_xaxis_transform(), horizontalalignment="center"
    )


def fates(shares: Mapping[str, float], beside: Scene, alt: str) -> Picture:
    """A scene, and a bar for the share of games that has met each fate."""
    figure, (left, right) = new_chart(1, 1.15, height=380)
    paint(left, beside)
    _bars(right, shares)
    right.set_xlabel("share of all games")
    return snapshot(figure, alt)


def _bars(axes: Axes, odds: Mapping[str, float]) -> None:
    drawn = axes.barh(list(odds), list(odds.values()), 0.62, color=BLUE)
    backing = {"facecolor": PAPER, "edgecolor": "none", "pad": 1}
    axes.bar_label(drawn, fmt="{:.3f}", padding=5, bbox=backing)
    axes.set_xlim(0, 1.15)
    axes.invert_yaxis()
    axes.grid(False)
