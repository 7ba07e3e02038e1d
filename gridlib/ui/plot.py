"""What every chart is made of: curves, marks and bars, two axes, a key, and alt text.

>>> plot = new_plot()
>>> plot.curve({1: 0.2, 2: 0.7, 3: 0.9}, "a learner")
>>> plot.horizontal(1, "the best possible")
>>> plot.label(Axis("games played", "whole"), Axis("chance of a win", "percent"))
>>> plot.finish("The learner's chance rises to 90%.", key="above").width
760
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import TYPE_CHECKING, Any, Literal

from gridlib.ui import theme
from gridlib.ui.figures import PAGE_WIDTH, Picture, new_chart, snapshot
from gridlib.ui.scene import Point, Scene
from gridlib.ui.words import Form

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Points = Mapping[Any, Any] | Iterable[Point]  # {x: y}, or pairs
KEY_PLACES: dict[str, Any] = {
    "above": "outside upper center",
    "below": "outside lower center",
    "right": "outside right center",
}
BACKING = {"facecolor": theme.PAPER, "edgecolor": "none", "pad": 1}  # for text on a line


@dataclass(frozen=True)
class Axis:
    """`whole` marks only whole numbers, and `percent` writes 0.5 as 50%.

    `ticks` are the only values to mark, perhaps each with its text.
    """

    label: str = ""
    scale: Literal["plain", "whole", "percent", "log"] = "plain"
    limits: tuple[float, float] | None = None
    ticks: Iterable[float] | Mapping[Any, str] | None = None


class Plot:
    """One panel of a chart. What is given a `name` appears in the key.

    A `style` is matplotlib's keywords, and `axes` is there for whatever else it can draw.
    """

    def __init__(self, figure: "Figure", axes: "Axes") -> None:
        self.figure, self.axes, self._curves = figure, axes, count()

    def curve(self, points: Points, name: str = "", **style: Any) -> None:
        """A line whose colour, marker and dashes differ from those of the curves before it."""
        usual: dict[str, Any] = {**theme.series(next(self._curves)), "clip_on": False}
        self.line(points, name, **usual | style)

    def line(self, points: Points, name: str = "", color: str = theme.INK, **style: Any) -> None:
        pairs = list(points.items() if isinstance(points, Mapping) else points)
        across, up = [x for x, _ in pairs], [y for _, y in pairs]
        if not pairs:
            style["clip_on"] = True  # or the layout leaves room for it in the corner
        self.axes.plot(across, up, label=name, color=color, **style)

    def marks(
        self, points: Points, marker: str, color: str, size: float, name: str = "", **style: Any
    ) -> None:
        self.line(points, name, color, marker=marker, markersize=size, linestyle="", **style)

    def horizontal(self, y: float, name: str = "", dashes: str = "-", **style: Any) -> None:
        """A thin line across the panel, such as the true value."""
        self.axes.axhline(y, **_thin(name, dashes) | style)

    def vertical(self, x: float, name: str = "", dashes: str = "-", **style: Any) -> None:
        self.axes.axvline(x, **_thin(name, dashes) | style)

    def landmark(self, x: float, text: str, dashes: str = ":", **style: Any) -> None:
        """A vertical line with its text above the panel, and not in the key."""
        self.vertical(x, dashes=dashes, **style)
        self.axes.text(x, 1.02, text, transform=self.axes.get_xaxis_transform(), ha="center")

    def note(self, point: Point, text: str, shift: Point = (5, 5), **style: Any) -> None:
        """Text beside a point. `shift` is in typographic points, rightward and upward."""
        self.axes.annotate(text, point, shift, textcoords="offset points", **style)

    def bars(
        self, lengths: Mapping[str, float], form: Form, colours: str | Sequence[str] = theme.BLUE
    ) -> None:
        """Horizontal bars from the top down, each with its length written as `form` says."""
        drawn = self.axes.barh(list(lengths), list(lengths.values()), 0.62, color=colours)
        self.axes.bar_label(drawn, fmt=form, padding=5, bbox=BACKING)
        self.axes.invert_yaxis()
        self.axes.grid(False)

    def scene(self, scene: Scene) -> None:
        """Fill the panel with a scene."""
        from gridlib.ui.painter import paint

        paint(self.axes, scene)

    def label(self, x: Axis | str = "", y: Axis | str = "", title: str = "") -> None:
        """Call it after drawing. A plain string is an axis with only a label."""
        self._set_axis("x", Axis(x) if isinstance(x, str) else x)
        self._set_axis("y", Axis(y) if isinstance(y, str) else y)
        self.axes.set_title(title, parse_math=False)

    def _set_axis(self, letter: str, wanted: Axis) -> None:
        from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

        axis = self.axes.xaxis if letter == "x" else self.axes.yaxis
        axis.set_label_text(wanted.label)
        if wanted.scale == "log":
            self.axes.set(**{f"{letter}scale": "log"})
            axis.set_major_locator(LogLocator(numticks=15))  # or it skips powers of ten
            axis.set_minor_locator(NullLocator())
            axis.set_major_formatter(lambda value, _: f"{value:,.9f}".rstrip("0").rstrip("."))
        elif wanted.scale == "whole":
            axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
            axis.set_major_formatter("{x:,.0f}")
        elif wanted.scale == "percent":
            axis.set_major_formatter(lambda share, _: f"{round(100 * share, 4):g}%")
        if wanted.ticks is not None:
            texts = wanted.ticks.values() if isinstance(wanted.ticks, Mapping) else None
            axis.set_ticks(list(wanted.ticks), texts)
        if wanted.limits:
            self.axes.set(**{f"{letter}lim": wanted.limits})

    def finish(self, alt: str, key: str = "", **style: Any) -> Picture:
        """The whole chart, with one key for all its panels: "above", "below" or "right"."""
        named: dict[str, Any] = {}
        for axes in self.figure.axes:
            samples, names = axes.get_legend_handles_labels()
            named |= zip(names, samples, strict=True)
        if key and named:
            style = {"ncols": ceil(len(named) / 10) if key == "right" else 4} | style
            self.figure.legend(named.values(), named, loc=KEY_PLACES[key], handlelength=3, **style)
        return snapshot(self.figure, alt)


def _thin(name: str, dashes: str) -> dict[str, Any]:
    return {"label": name, "linestyle": dashes, "color": theme.INK, "linewidth": 1.3}


def new_plots(
    *shares: float, height: int = 340, width: int = PAGE_WIDTH, rows: int = 1
) -> list[Plot]:
    """The panels of one chart: in each row, one for each share of the width."""
    figure, panels = new_chart(*shares, width=width, height=height, rows=rows)
    return [Plot(figure, axes) for axes in panels]


def new_plot(height: int = 340, width: int = PAGE_WIDTH) -> Plot:
    return new_plots(1, height=height, width=width)[0]


def beside(scene: Scene, share: float, height: int) -> Plot:
    """A panel to the right of a scene, and `share` times as wide."""
    left, right = new_plots(1, share, height=height)
    left.scene(scene)
    return right


def same_heights(plots: Sequence[Plot]) -> None:
    """Give panels that stand side by side one vertical axis, which the first one names."""
    lows, highs = zip(*(plot.axes.get_ylim() for plot in plots), strict=True)
    for plot in plots:
        plot.axes.set_ylim(min(lows), max(highs))
    for plot in plots[1:]:
        plot.axes.set_ylabel("")
