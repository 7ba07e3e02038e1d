"""From rows of words, such as `4`, `_` and `=`, to a board's cells."""

import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, zip_longest
from math import isqrt

from gridlib.common.errors import InputError
from gridlib.sliding.layout import BLANK, LARGEST, MAX_CELLS, TILES

WORD = re.compile(r"[^\s,;|/\[\](){}'\"&\\\u2500-\u257f]+")
COLUMN_MARK = re.compile(r"[,;|\t│]")
BLANKS = r"[_.*?□-]{1,3}|-1|none|null|nil|nan|blank|empty"
CELL = rf"[0-9]{{1,3}}(?:\.0*)?|[a-z=]|{BLANKS}"
HOW = "write rows like 1 2 3 / 4 0 6 / 7 5 8, or width,height,cells like 3,3,123406758"

Size = Sequence[int]  # a width and a height, or nothing


@dataclass(frozen=True)
class Grid:
    """Cells in the labels of `Board`. Whether they are the right tiles is not yet known."""

    width: int
    height: int
    cells: str
    numbered: bool = False  # the tiles were written as numbers

    def has_each_tile(self) -> bool:
        """Whether it has a blank, no tile twice, and none too high for its size."""
        cells, allowed = self.cells.replace("=", ""), BLANK + TILES[: len(self.cells) - 1]
        return BLANK in cells and len(set(cells)) == len(cells) and set(cells) <= set(allowed)


def if_good(read: Callable[..., Grid], *arguments: object) -> Grid | None:
    """What a reader makes of its arguments, if that is a board with all its tiles."""
    with suppress(InputError):
        if (grid := read(*arguments)).has_each_tile():
            return grid
    return None


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1 or width * height > LARGEST:
        raise InputError(f"{width}x{height} is outside the limit of 1 to {LARGEST} cells")


def of_size(grid: Grid, size: Size) -> Grid:
    """Rows show their own shape, so a size beside them may give either side first."""
    if size and sorted(size) != sorted([grid.width, grid.height]):
        raise InputError(other_size(grid, size))
    return grid


def other_size(grid: Grid, size: Size) -> str:
    return f"the size says {size[0]}x{size[1]}, but this board is {grid.width}x{grid.height}"


def is_oblong(text: str) -> bool:
    """Ten cells from 0 to 9 are a 5x2 board as much as they are a number and a 3x3."""
    count = len(words := WORD.findall(text))
    has_factor = any(count % factor == 0 for factor in range(2, count))
    return has_factor and str(count - 1) in words and bool(if_good(from_flat, words, [count, 1]))


def from_rows(rows: Sequence[Sequence[str]]) -> Grid:
    """`x` and `b` stand for the blank where nothing else does. Other letters are tiles."""
    width, words = len(rows[0]), [word for row in rows for word in row]
    check_size(width, len(rows))
    cells = "".join(map(_label, words))
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            hint = "" if BLANK in cells else ". Write the blank as 0 or _"
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {width}{hint}")
    letters = [word.upper() for word in words if len(word) == 1 and word.isalpha()]
    if BLANK not in cells and letters in (["X"], ["B"]):
        return from_rows([["" if w.upper() in letters else w for w in row] for row in rows])
    if letters and (len(words) < 11 or any(w.isdecimal() and int(w) > 9 for w in words)):
        raise InputError(f"{letters[0]!r} is not a tile: the others are numbers")
    if BLANK not in cells and len(cells) <= TILES.index("X") + 1:
        cells = cells.replace("X", BLANK)
    return Grid(width, len(rows), cells, numbered=not letters)


@lru_cache(maxsize=1000)
def _label(word: str) -> str:
    if not word or re.fullmatch(BLANKS, word, re.IGNORECASE):
        return BLANK
    if re.fullmatch(r"0?[0-9]{1,2}(\.0*)?", word):
        return (BLANK + TILES)[int(float(word))]
    if re.fullmatch("[A-Za-z=]", word):
        return word.upper()
    raise InputError(f"{word[:40]!r} is not a tile (1 to 99), the blank (0, _ or x) or a wall (=)")


def from_flat(words: Sequence[str], size: Size = ()) -> Grid:
    """All the cells in reading order. With no width and height, they must make a square."""
    width, height = size or [isqrt(len(words))] * 2
    if not size and (not words or width * height != len(words)):
        raise InputError(
            f"{len(words)} cells do not make a square, so the shape is unclear or a cell is "
            f"missing or extra: {HOW}"
        )
    check_size(width, height)
    if width * height != len(words):
        raise InputError(f"a {width}x{height} board has {width * height} cells, not {len(words)}")
    return from_rows([words[at : at + width] for at in range(0, len(words), width)])


def from_packed(text: str, size: Size) -> Grid:
    """A character to a cell."""
    cells = size[0] * size[1] if size else 9
    if re.fullmatch(r"(?i)[0-9][.][0-9]+E\+[0-9]+", text):
        raise InputError(f"a spreadsheet has rounded the cells to {text}: format them as text")
    if text.isdigit() and BLANK not in text and len(text) == cells - 1:
        cause = f"the board has {cells} cells, not {len(text)}"
        raise InputError(f"{cause}. Has a spreadsheet dropped a 0 from the front?")
    if len(text) == cells > MAX_CELLS:
        raise InputError(f"letters run out at {MAX_CELLS} cells: write numbers, with spaces")
    if size and len(text) == cells and BLANK in text and re.fullmatch("[0-9A-Za-z=]+", text):
        return Grid(size[0], size[1], text.upper())  # its goal may have any letters for tiles
    grid = from_flat(list(text.removeprefix("0x") if len(text) == 18 and not size else text), size)
    return replace(grid, numbered=False) if size else grid


def from_text_rows(lines: Sequence[str]) -> Grid:
    """Rows like `4 0 6` or `406`. In a table, the blank may be a cell that is left empty.

    A short row's last cell counts as empty, unless the other rows' marks show that one is lacking.
    """
    rows = [WORD.findall(line) for line in lines]
    if all(len(row) == 1 for row in rows):
        rows = [list(row[0]) for row in rows]
    if len({*map(len, rows)}) > 1 and not any(BLANK in row for row in rows):
        marked = (re.sub(r"[\])}].*", ",", line) for line in lines)  # a bracket ends a row too
        fields = [["".join(WORD.findall(f)) for f in COLUMN_MARK.split(line)] for line in marked]
        columns = [column for column in zip_longest(*fields, fillvalue="") if any(column)]
        short, *others = sorted(fields, key=len)
        lacks_a_cell = all(len(row) > len(short) and not row[-1] for row in others)
        has_one_gap = len(columns) * len(rows) == sum(map(len, rows)) + 1
        if has_one_gap and (all(columns[-1]) or not lacks_a_cell):
            rows = [list(row) for row in zip(*columns, strict=True)]
    return from_rows(rows)


def from_value(value: object) -> Grid:
    """A sequence or an array: of rows, or of all the cells of a square board."""
    items = _items(value)
    if all(isinstance(item, str) for item in items) and any(map(_is_row, items)):
        return from_text_rows([str(item) for item in items])
    if any(map(_is_row, items)):
        return from_rows([[str(cell).strip() for cell in _items(row)] for row in items])
    return from_flat([str(item).strip() for item in items])


def _is_row(item: object) -> bool:
    if isinstance(item, str):
        return len(item.strip()) > 2 and not re.fullmatch(BLANKS, item.strip(), re.IGNORECASE)
    return isinstance(item, Iterable)


def _items(value: object) -> list[object]:
    if hasattr(value, "to_numpy"):  # iterating over a table would give its column names
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, Iterable) or isinstance(value, Mapping | Set | bytes):
        raise InputError(f"{reprlib.repr(value)} is not a board or a row of one: {HOW}")
    items = list(islice(value, LARGEST + 1))
    if len(items) > LARGEST:
        raise InputError(f"a board has 1 to {LARGEST} cells, and this has more")
    return items
