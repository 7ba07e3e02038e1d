"""Still pictures of scenes and charts, in the course's theme, each with its alt text.

matplotlib takes seconds to load in a browser, so it is imported only when something is drawn.
"""

import warnings
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from html import escape
from io import BytesIO
from math import ceil
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any, TypeVar
from unicodedata import east_asian_width

from gridlib.common.errors import InputError
from gridlib.common.files import write_atomically
from gridlib.ui import theme
from gridlib.ui.scene import Scene
from gridlib.ui.words import Sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from PIL import Image

Drawn = TypeVar("Drawn")

PAGE_WIDTH = 760  # screen pixels, as are the other lengths here
TALLEST_SCENE = 380
LARGEST_CELL = 72
GAP = 16
TEXT_LINE = 21
LETTER_WIDTH = 8.2
PIXELS_PER_INCH = 100
SHARPNESS = 1.5  # image pixels to a screen pixel: crisp, yet a chapter stays a small file
SAVED_SHARPNESS = 3  # a figure as wide as the page then fills a projector
LACKING_LETTER = "Glyph .* missing|Matplotlib currently does not support"

CHART_STYLE: dict[Any, Any] = {
    "font.size": 10.5,
    "text.color": theme.INK,
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.labelcolor": theme.INK,
    "axes.edgecolor": theme.MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": theme.FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": theme.MUTED,
    "ytick.color": theme.MUTED,
    "xtick.labelcolor": theme.INK,
    "ytick.labelcolor": theme.INK,
    "lines.linewidth": 2.2,
    "lines.markersize": 5.5,
    "legend.frameon": False,
}


@dataclass(frozen=True)
class Picture:
    """A finished image. As the last line of a cell, it shows itself."""

    png: bytes = field(repr=False)
    alt: str
    width: int
    figure: Callable[[], "Figure"] | None = field(default=None, repr=False, compare=False)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "figure": None}  # not every chart can be pickled

    def save(self, path: Path | str) -> None:
        """Write the picture as a large PNG or as an SVG, whichever the name ends in."""
        import matplotlib

        kind = Path(path).suffix.lower()[1:]
        if kind not in ("png", "svg"):
            raise InputError(f"a picture is saved as .png or .svg, and {path} is neither")
        if self.figure is None:
            raise InputError("this is a copy of a picture, and only the original can be saved")
        options: dict[str, Any]
        options = {"metadata": {"Title": self.alt, "Date": None}} if kind == "svg" else {}
        figure = self.figure()

        def saved() -> bytes:
            file = BytesIO()
            figure.savefig(file, format=kind, dpi=PIXELS_PER_INCH * SAVED_SHARPNESS, **options)
            return file.getvalue()

        with matplotlib.rc_context({"svg.hashsalt": "gridlib", "svg.fonttype": "path"}):
            write_atomically(Path(path), _in_any_alphabet(figure, saved))

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        # Some viewers, VS Code among them, drop the width or the alt text of a bare image.
        png = b64encode(self.png).decode()
        data = {"text/html": self.html(), "image/png": png, "text/plain": self.alt}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}

    def html(self) -> str:
        """The wrapper repeats the width and the words, for viewers that strip them from <img>."""
        alt, source = escape(self.alt), f"data:image/png;base64,{b64encode(self.png).decode()}"
        return (
            f'<div role="img" aria-label="{alt}" '
            f'style="display:inline-grid;width:100%;max-width:{self.width}px;'
            'grid-template-columns:100%;justify-items:stretch">'
            f'<img alt="{alt}" width="{self.width}" style="max-width:100%" src="{source}"></div>'
        )


class ScenePicture(Picture):
    """A picture that is drawn only if its `png` is asked for. A browser can paint it itself."""

    scenes: Sequence[Scene]
    columns: int
    panel: "Panel"

    def __init__(self, scenes: Sequence[Scene], alt: str, columns: int, panel: "Panel") -> None:
        width, draw = round(columns * (panel.width + GAP)), partial(panel.figure, scenes, columns)
        vars(self).update(alt=alt, width=width, figure=draw)  # as the class is frozen
        vars(self).update(scenes=scenes, columns=columns, panel=panel)

    @cached_property
    def png(self) -> bytes:
        return snapshot(self.panel.figure(self.scenes, self.columns), self.alt).png


Shown = Picture | Sentence  # a figure, or the reason why there is none


def new_chart(
    *shares: float, width: int = PAGE_WIDTH, height: int = 340, rows: int = 1
) -> tuple["Figure", list["Axes"]]:
    """A themed figure and its axes: one, or one a row for each share of the width.

    >>> figure, (axes,) = new_chart()
    >>> _ = axes.plot([1, 4, 9])
    >>> snapshot(figure, "The first three squares.").width
    760
    """
    figure = _blank_figure(width, height)
    figure.set_layout_engine("constrained")
    grid = figure.subplots(rows, len(shares) or 1, width_ratios=shares or None, squeeze=False)
    return figure, list(grid.flat)


def snapshot(figure: "Figure", alt: str) -> Picture:
    """Finish a figure. `alt` says what it shows to a reader who cannot see it."""
    png = BytesIO()
    # Our flat colours lose nothing that shows in a palette, and the file is a third of the size.
    image_of(figure, SHARPNESS).quantize().save(png, "png")
    width = round(figure.get_figwidth() * PIXELS_PER_INCH)
    return Picture(png.getvalue(), alt, width, lambda: figure)


def picture(
    *scenes: Scene,
    alt: str = "",
    columns: int = 0,
    cell: float = LARGEST_CELL,
    most_height: float = TALLEST_SCENE,
) -> Picture:
    """Scenes side by side, or in rows of `columns`, at one scale: at most `cell` pixels a cell.

    Without `alt`, their titles and captions are the alt text.

    >>> from gridlib.ui.scene import Disc
    >>> sun = Scene(2, 2, [Disc(1, 1, 0.8, fill=theme.YELLOW)], title="Noon")
    >>> picture(sun, alt="The sun.").alt, picture(sun).alt
    ('The sun.', 'Noon.')
    """
    alt, columns = alt or in_words(*scenes), min(columns, len(scenes)) or len(scenes)
    kept = [replace(scene, shapes=tuple(scene.shapes)) for scene in scenes]
    return ScenePicture(kept, alt, columns, Panel.fitting(kept, columns, cell, most_height))


def in_words(*scenes: Scene) -> str:
    """Each scene's title and the lines of its caption, as sentences."""
    lines = (line.strip() for scene in scenes for line in (scene.title, *scene.caption.split("\n")))
    return " ".join(line if line[-1] in ".?!" else f"{line}." for line in lines if line)


@dataclass(frozen=True)
class Panel:
    """The room for one scene with its title and caption, in screen pixels."""

    width: float
    height: float
    above: float
    cell: float

    @classmethod
    def fitting(
        cls,
        scenes: Sequence[Scene],
        columns: int = 1,
        cell: float = LARGEST_CELL,
        most_height: float = TALLEST_SCENE,
    ) -> "Panel":
        """The panel in which any of the scenes fits."""
        widest, tallest = max(s.width for s in scenes), max(s.height for s in scenes)
        room = PAGE_WIDTH / columns - GAP
        cell = min(cell, room / widest, most_height / tallest)
        # A narrow scene gets a wider panel if its words need one.
        longest = max(
            max(1.2 * len(_padded(s.title)), min(len(_padded(s.caption)), 48)) for s in scenes
        )
        width = min(room, max(widest * cell, longest * LETTER_WIDTH))
        wrapped = [_wrap(scene, width) for scene in scenes]
        above = GAP / 2 + TEXT_LINE * max(len(s.title.splitlines()) for s in wrapped)
        below = GAP / 2 + TEXT_LINE * max(len(s.caption.splitlines()) for s in wrapped)
        return cls(width, above + tallest * cell + below, above, cell)

    def figure(self, scenes: Sequence[Scene], columns: int = 1) -> "Figure":
        from gridlib.ui.painter import paint

        across = self.width + GAP
        width, height = columns * across, ceil(len(scenes) / columns) * self.height
        figure = _blank_figure(width, height)
        for index, scene in enumerate(scenes):
            row, column = divmod(index, columns)
            w, h = scene.width * self.cell, scene.height * self.cell
            x, y = column * across + (across - w) / 2, row * self.height + self.above
            axes = figure.add_axes((x / width, 1 - (y + h) / height, w / width, h / height))
            paint(axes, _wrap(scene, self.width))
        return figure


def image_of(figure: "Figure", sharpness: float) -> "Image.Image":
    """Not by `savefig`, which draws a chart twice, and packs pixels that we would only unpack."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    own_canvas, own_dpi = figure.canvas, figure.dpi
    figure.set_dpi(PIXELS_PER_INCH * sharpness)
    canvas = FigureCanvasAgg(figure)
    _in_any_alphabet(figure, canvas.draw)
    pixels = canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    image = Image.frombuffer("RGBA", canvas.get_width_height(), pixels).convert("RGB")
    figure.set_canvas(own_canvas)
    figure.set_dpi(own_dpi)
    return image


def _in_any_alphabet(figure: "Figure", draw: Callable[[], Drawn]) -> Drawn:
    """Draw the figure, and again with other fonts if ours lacks a letter."""
    from matplotlib.text import Text

    from gridlib.ui.fonts import families_for

    with warnings.catch_warnings():
        warnings.filterwarnings("error", LACKING_LETTER)
        with suppress(UserWarning):  # so the usual figure pays nothing for other alphabets
            return draw()
        for text in figure.findobj(Text):
            text.set_fontfamily(families_for(text.get_text()))
        warnings.filterwarnings("ignore", LACKING_LETTER)  # if no font has it, a box will do
        return draw()


def _wrap(scene: Scene, width: float) -> Scene:
    def filled(line: str, letters: int) -> str:
        return fill(_padded(line), letters).replace("\0", "")

    letters = max(8, ceil(width / LETTER_WIDTH))
    caption = "\n".join(filled(line, letters) for line in scene.caption.splitlines())
    return replace(scene, title=filled(scene.title, ceil(letters / 1.2)), caption=caption)


def _padded(text: str) -> str:
    """The text with a filler after each letter that is twice as wide, as Chinese ones are."""
    if text.isascii():
        return text
    return "".join(each + "\0" * (east_asian_width(each) in "WF") for each in text)


def _blank_figure(width: float, height: float) -> "Figure":
    import matplotlib
    from cycler import cycler
    from matplotlib.figure import Figure

    from gridlib.ui.fonts import FONT

    colours = cycler(color=theme.SERIES_COLOURS)
    matplotlib.rcParams.update(CHART_STYLE | {"font.family": FONT, "axes.prop_cycle": colours})
    return Figure((width / PIXELS_PER_INCH, height / PIXELS_PER_INCH), facecolor=theme.PAPER)
