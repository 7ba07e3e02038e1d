"""What a whole table shows, and one of its lines cannot: which columns hold the board."""

import csv
import re
from math import isqrt

from gridlib.common.errors import InputError
from gridlib.sliding.board import forms
from gridlib.sliding.board.grid import CELL, COLUMN_MARK, WORD, Grid, from_flat, if_good, is_oblong

COLUMN_NAMES = ("w width cols columns", "h height rows", "b board cells tiles puzzle state")


def columns_of(raw: str) -> list[str]:
    """A line's columns, with a quoted one kept whole."""
    mark = COLUMN_MARK.search(re.sub(r'"[^"]*"', "", raw))
    fields = next(csv.reader([raw], delimiter=mark[0])) if mark else raw.split()
    return [field.strip() for field in fields]


def named_columns(heading: str) -> list[int]:
    """Where a heading puts the width, the height and the cells, or else just the tiles."""
    names = [name.lower() for name in columns_of(heading)]
    places = [[at for at, name in enumerate(names) if name in n.split()] for n in COLUMN_NAMES]
    tiles = [names.index("tiles")] if "tiles" in names and COLUMN_MARK.search(heading) else []
    return [found[-1] for found in places] if all(places) else tiles


def in_usual_order(fields: list[str], columns: list[int]) -> str:
    """A line under such a heading, as `name: width,height,cells`."""
    if len(columns) == 1:  # two numbers before the tiles are then their size only if it fits
        return ",".join(fields if forms.board_in(",".join(fields)) else fields[columns[0] :])
    width, height = fields[columns[0]], fields[columns[1]]
    if width and height and not re.fullmatch(forms.SIZE, f"{width},{height},"):
        raise InputError(f"a size is two whole numbers, not {width} and {height}")
    cells = [field for at, field in enumerate(fields) if at >= columns[2] and at not in columns[:2]]
    name = f"{fields[0]}: " if fields[0] and 0 not in columns else ""
    return name + ",".join([width, height, *cells])


def numbers_before_tiles(lines: list[str]) -> int | None:
    """How many numbers come first, if the lines are like `17 <tiles> 41 57`."""
    lines = [x for x in lines if not (_sized(x) or is_oblong(x))]
    fitting = {skip: [line for line in lines if _square(line, skip)] for skip in (1, 0, 2)}
    skip = max(fitting, key=lambda skip: len(fitting[skip]))
    # A line alone may have a slip, and a first column that repeats may be a wrong width.
    different = {WORD.findall(line)[0] if skip == 2 else line for line in fitting[skip]}
    return skip if len(different) > (skip != 1) else None


def board_in_table(line: str, skip: int | None) -> tuple[Grid, str]:
    """The board on a line and its label, where the other lines have `skip` numbers first."""
    if skip is None or not (grid := _square(line, skip)):
        return forms.find_board(line)
    words = WORD.findall(line)
    if (sized := _sized(line)) and sized.width > 1 and sized != grid:
        raise InputError(
            f"{words[0]} and {words[1]} may be this board's width and height, or columns like the "
            "other lines'. Give every board a size, or put the columns after the tiles"
        )
    return grid, words[0].rstrip(":.") if skip else ""


def _square(line: str, skip: int) -> Grid | None:
    """A good square board after `skip` words, with at most a few numbers beside it."""
    rest = re.split(forms.GAP, line, maxsplit=skip)[-1] if skip else line
    found = re.search(forms.LISTS[0], rest, re.I) or re.search(forms.LISTS[1], rest, re.I)
    words = WORD.findall(found[0]) if found and not found.start() and "/" not in line else []
    cells = isqrt(len(words)) ** 2
    is_near = cells >= 9 and 0 < skip + len(words) - cells <= forms.MOST_EXTRAS
    is_cut_short = isqrt(len(WORD.findall(rest)) + 1) ** 2 > cells  # at a mistyped tile
    return if_good(from_flat, words[:cells]) if is_near and not is_cut_short else None


def _sized(line: str) -> Grid | None:
    words = re.findall(forms.word(CELL), line, re.IGNORECASE)
    return forms.sized_list(words) or forms.sized_list(words[1:])
