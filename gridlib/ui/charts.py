"""Whole charts that any game can use. `plot` has the parts for other ones."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridlib.ui.figures import Picture, picture
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.scene import Box, Label, Scene, Shape
from gridlib.ui.theme import BLUE, INK, MUTED, PAPER, RED, SKY, mix
from gridlib.ui.words import Form, listed

MOST_ROWS, MOST_GAMES = 16, 40  # on a scorecard
MARKS = {1: ("✓", mix(SKY, PAPER, 0.6), INK), 0.5: ("=", PAPER, INK), 0: ("✗", RED, PAPER)}


def scorecard(rows: Mapping[str, Sequence[float]], alt: str) -> Picture:
    """A mark for each win (1 or True), draw (0.5) and loss, a row to a batch of games.

    Only what fits legibly is drawn, but the count beside a row is of all its games.
    """
    shown = dict(list(rows.items())[:MOST_ROWS])
    longest = max(map(len, shown.values()), default=0)
    games = min(longest, MOST_GAMES)
    scores = {name: f"{sum(results):g} of {len(results)}" for name, results in shown.items()}
    zoom = max(1, games / 20)  # a long row has small boxes, but its words must not shrink
    size, letter = 0.46 * zoom, 0.3 * zoom
    indent = letter * max(map(len, shown), default=0) + 0.4
    shapes: list[Shape] = []
    for y, (name, results) in enumerate(shown.items()):
        shapes.append(Label(-0.3, y + 0.5, name, size, align="right"))
        for x, result in enumerate(results[:games]):
            mark, fill, ink = MARKS[result]
            shapes.append(Box(x + 0.06, y + 0.06, 0.88, 0.88, 0.15, fill=fill))
            shapes.append(Label(x + 0.5, y + 0.5, mark, max(0.6, size), ink))
        shapes.append(Label(games + 0.3, y + 0.5, scores[name], size, align="left"))
    any_draw = any(0.5 in results for results in shown.values())
    caption = "✓ won   = drawn (half a win)   ✗ lost" if any_draw else "✓ won   ✗ lost"
    if longest > games:
        caption += f"   (only the first {games} games of a row are drawn)"
    if len(rows) > len(shown):
        caption += f"   (only the first {len(shown)} of {len(rows):,} rows are drawn)"
    width = indent + games + 0.4 + letter * max([8, *map(len, scores.values())])
    scene = Scene(width, len(shown) or 1, shapes, caption=caption, left=-indent)
    return picture(scene, alt=alt, cell=36)


def lines(
    curves: Mapping[str, Mapping[Any, float]],
    x: Axis | str,
    y: Axis | str,
    alt: str,
    *,
    title: str = "",
    levels: Mapping[str, float] | None = None,
    key: str = "above",
    height: int = 340,
    counts: bool = False,
    **style: Any,
) -> Picture:
    """Named curves, and a dotted line across them for each of the `levels`.

    An axis that is only a label has whole numbers along `x`, and chances up `y`, or else `counts`
    on a scale where each mark multiplies.
    """
    plot = new_plot(height)
    for name, curve in curves.items():
        plot.curve(curve, name, **{"markevery": max(1, len(curve) // 20)} | style)
    for name, level in (levels or {}).items():
        plot.horizontal(level, name, ":")
    across = Axis(x, "whole") if isinstance(x, str) else x
    plot.label(across, Axis(y, "log" if counts else "percent") if isinstance(y, str) else y, title)
    if isinstance(y, str) and not counts:
        low, high = plot.axes.get_ylim()
        plot.axes.set_ylim(max(low, -0.03), min(high, 1.03))
    return plot.finish(alt, key)


def bars(
    lengths: Mapping[str, float],
    x: Axis | str,
    alt: str = "",
    marks: Mapping[str, float] | None = None,
    *,
    form: Form = "{:.3f}",
    colours: str | Sequence[str] = BLUE,
    title: str = "",
) -> Picture:
    """A bar for each length, and a dotted line for each of the `marks`.

    An axis that is only a label is for chances. Without `alt`, the alt text lists the bars.

    >>> bars({"blind": 0.25, "cautious": 1}, "Chance of escape").alt
    'Chance of escape: blind, 0.250; cautious, 1.000.'
    """
    plot, axis = new_plot(height=110 + 36 * len(lengths)), chances(x) if isinstance(x, str) else x
    plot.bars(lengths, form, colours)
    plot.label(axis, title=title)
    for name, length in (marks or {}).items():
        plot.landmark(length, name, color=MUTED, linewidth=1.6)
    return plot.finish(alt or f"{axis.label}: {listed(lengths, form)}.")


def chances(label: str) -> Axis:
    """It has room for the text beside a full bar, even on a narrow panel."""
    return Axis(label, limits=(0, 1.25), ticks=[0, 0.2, 0.4, 0.6, 0.8, 1])


def columns(heights: Mapping[int, float], x: str, title: str) -> Picture:
    """A small chart with an upright bar at each whole number."""
    plot = new_plot(height=220)
    drawn = plot.axes.bar(list(heights), list(heights.values()))
    plot.axes.bar_label(drawn, fmt="{:.3g}", padding=3)
    plot.axes.margins(y=0.2)
    plot.label(Axis(x, ticks=list(heights)), title=title)
    return plot.finish(f"{title}: {', '.join(f'{height:.3g}' for height in heights.values())}.")
