"""A game is drawn once, as plain shapes, which a figure and the replay player can both show.

Every length is in cells, text and line widths too. The origin is top left and y grows downward.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from math import hypot

from gridlib.ui.theme import INK

Point = tuple[float, float]


@dataclass(frozen=True)
class Paint:
    """How a shape is coloured. An empty colour is not drawn."""

    _: KW_ONLY
    fill: str = ""
    stroke: str = ""
    thickness: float = 0.04
    opacity: float = 1.0


@dataclass(frozen=True)
class Box(Paint):
    """A rectangle from its top left corner, with corners rounded by `radius`."""

    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    radius: float = 0.0


@dataclass(frozen=True)
class Disc(Paint):
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Polygon(Paint):
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Line(Paint):
    """An open path with round ends and corners, in the colour `stroke`."""

    points: tuple[Point, ...]
    dashed: bool = False


@dataclass(frozen=True)
class Label:
    """One line of text, centred on `y`. `align` is left, center or right of `x`."""

    x: float
    y: float
    text: str
    size: float = 0.3
    colour: str = INK
    bold: bool = False
    align: str = "center"


@dataclass(frozen=True)
class Sprite:
    """Shapes drawn around (x, y). In a replay it glides from where its `name` last stood."""

    name: str
    x: float
    y: float
    shapes: tuple["Shape", ...]


Shape = Box | Disc | Polygon | Line | Label | Sprite


@dataclass(frozen=True)
class Scene:
    """Shapes, back to front, in a window whose top left corner is (`left`, `top`)."""

    width: float
    height: float
    shapes: Sequence[Shape]
    title: str = ""
    caption: str = ""
    left: float = 0.0
    top: float = 0.0


def labelled(
    shape: Box | Disc, text: str, size: float = 0.3, colour: str = INK, bold: bool = False
) -> list[Shape]:
    """The shape, with a text in its middle."""
    across, down = (shape.width / 2, shape.height / 2) if isinstance(shape, Box) else (0, 0)
    return [shape, Label(shape.x + across, shape.y + down, text, size, colour, bold)]


def arrow(
    points: Sequence[Point], colour: str, thickness: float = 0.08, dashed: bool = False
) -> list[Shape]:
    """A path through `points` that ends in an arrowhead."""
    if len(points) < 2 or points[-2] == points[-1]:
        return []
    (from_x, from_y), (tip_x, tip_y) = points[-2:]
    scale = 2.6 * thickness / hypot(tip_x - from_x, tip_y - from_y)
    dx, dy = (tip_x - from_x) * scale, (tip_y - from_y) * scale
    x, y = tip_x - dx, tip_y - dy
    head = ((tip_x, tip_y), (x - 0.62 * dy, y + 0.62 * dx), (x + 0.62 * dy, y - 0.62 * dx))
    return [
        Line((*points[:-1], (x, y)), dashed, stroke=colour, thickness=thickness),
        Polygon(head, fill=colour),
    ]


def cross(x: float, y: float, arm: float, colour: str, thickness: float) -> list[Shape]:
    """An X that reaches `arm` to each side of a point."""
    strokes = (((x - arm, y - lean), (x + arm, y + lean)) for lean in (-arm, arm))
    return [Line(ends, stroke=colour, thickness=thickness) for ends in strokes]


def scaled(shape: Shape, by: float) -> Shape:
    """The same shape, `by` times as large."""
    lengths = ("x", "y", "width", "height", "radius", "size", "thickness")
    changes = {name: value * by for name, value in vars(shape).items() if name in lengths}
    if isinstance(shape, Sprite):
        changes["shapes"] = tuple(scaled(part, by) for part in shape.shapes)
    elif points := getattr(shape, "points", ()):
        changes["points"] = tuple((x * by, y * by) for x, y in points)
    return replace(shape, **changes)
