"""Small tables: of results as text, and of coloured cells as a scene."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape

from gridlib.ui.figures import Picture, picture
from gridlib.ui.scene import Box, Label, Point, Scene, Shape, labelled
from gridlib.ui.theme import FLOOR, INK, MUTED

WIDE, HIGH = 2.3, 1.25  # a cell of a table in a scene


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under a heading row. As the last line of a cell, it shows itself."""

    rows: tuple[tuple[str, ...], ...]
    worded: int = 1

    def __repr__(self) -> str:
        # Not padded into columns: the padding would change with every timing in the table.
        return "\n".join(" | ".join(row) for row in self.rows)

    def _repr_html_(self) -> str:
        heading, *body = self.rows
        cells = "".join(_row("td", row, self.worded) for row in body)
        return (
            '<table style="font-size:inherit;margin-left:0">'
            f"<thead>{_row('th', heading, self.worded)}</thead><tbody>{cells}</tbody></table>"
        )


def table(heading: Sequence[str], rows: Iterable[Sequence[object]], worded: int = 1) -> Table:
    """Whole numbers get thousands separators and fractions three decimals.

    The first `worded` columns are aligned left, as words are, and the others right.

    >>> table(["Search", "Nodes", "Share"], [("A*", 1200, 2 / 3)])
    Search | Nodes | Share
    A* | 1,200 | 0.667
    """
    return Table(tuple(tuple(map(_text, row)) for row in [heading, *rows]), worded)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}"
    return f"{value:,}" if type(value) is int else str(value)


def _row(tag: str, texts: Sequence[str], worded: int) -> str:
    sides = ["left" if column < worded else "right" for column in range(len(texts))]
    cells = (
        f'<{tag} style="text-align:{side}">{escape(text)}</{tag}>'
        for side, text in zip(sides, texts, strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>"


def table_scene(
    rows: Sequence[object],
    columns: Sequence[object],
    cells: Sequence[Sequence[tuple[str, str]]],
    about: tuple[str, str] = ("", ""),
    framed: Collection[tuple[int, int]] = (),
    size: Point = (WIDE, HIGH),
) -> Scene:
    """`cells[row][column]` is a text and a colour, and the first cell is at the origin.

    `about` says what the rows are, and what the columns are.
    """
    wide, high = size
    shapes: list[Shape] = [
        Label(wide * len(columns) / 2, -1.05, about[1], 0.42, MUTED),
        Label(-0.2, -0.4, about[0], 0.42, MUTED, align="right"),
    ]
    for c, name in enumerate(columns):
        shapes.append(Label((c + 0.5) * wide, -0.4, str(name), 0.44, bold=True))
    for r, name in enumerate(rows):
        shapes.append(Label(-0.2, (r + 0.5) * high, str(name), 0.44, bold=True, align="right"))
        for c, (text, fill) in enumerate(cells[r]):
            shapes += labelled(Box(c * wide, r * high, *size, fill=fill, stroke=MUTED), text, 0.5)
    shapes += [Box(c * wide, r * high, *size, stroke=INK, thickness=0.16) for r, c in framed]
    return Scene(wide * len(columns) + 2.8, high * len(rows) + 1.6, shapes, left=-2.6, top=-1.45)


def listing(rows: Sequence[tuple[object, str]], heading: str) -> Picture:
    """A picture of some lines of text, each after its name."""
    names, cells = [name for name, _ in rows], [[(text, FLOOR)] for _, text in rows]
    alt = " ".join([f"{heading}.", *(f"{name}: {text}." for name, text in rows)])
    return picture(table_scene(names, [heading], cells, size=(11, 1)), alt=alt, cell=30)
