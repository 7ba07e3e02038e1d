"""The forms of a board on one line. The first of `FORMS` that is found on a line reads it.

Two numbers just before the board are its size. The rest of the line is its name, or other columns.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from math import isqrt

from gridlib.common.errors import InputError
from gridlib.sliding.board import grid as grids
from gridlib.sliding.board.grid import CELL, HOW, WORD, Grid, Size, if_good
from gridlib.sliding.layout import BLANK, MAX_CELLS

Reader = Callable[[str, Size], Grid]

MOST_EXTRAS = 4  # numbers beside the tiles, as in Korf's table: index, estimate, length and nodes
SIDE_BY_SIDE = (
    "two boards stand side by side. If one is the goal, write `Goal:` and the goal below the "
    "board, or `BOARD -> GOAL` on one line"
)
SIGN = r"[\w.=*?□+-]"  # what words are made of
GAP = r"[\s,;|']++"  # and what parts them
MARKS = r"[\s,;/'\[\](){}]++"  # what parts them in a printed list
SIDE = rf"(?![0-9]{{9}}\b)([0-9]{{1,30}})(?:\.0+)?{GAP}"  # nine digits are a board
SIZE = rf"(?<!{SIGN}){SIDE}{SIDE}"
NAME = re.compile(  # `Puzzle 3:`, or `start =`
    r"([^:\[({]{1,60}):\s*|([a-zA-Z_]{2}(?:\w*|[\w .\[\]]{0,40}(?==\s*[\[({])))\s*=\s*"
)
NUMBER = re.compile(  # `12)`, `12.`, or `12` and a wider gap than those that follow
    r"([0-9]+)(?:\)\s*|\.\s+(?![0-9]+\.\s)|  +(?=\S+(?: \S+){8,}$))"
)


def word(pattern: str) -> str:
    """A pattern for a whole word, and never a part of one."""
    return rf"(?<!{SIGN})(?:{pattern})(?!{SIGN})"


def several(part: str, gap: str, least: int = 2) -> str:
    """A pattern for some parts, with a gap between each and the next."""
    return rf"{part}(?:(?:{gap}){part}){{{least - 1},}}+"


def cell_list(gap: str) -> str:
    """A mistyped word among the cells stays in the list, so that no board is cut short at it."""
    return several(several(word(CELL), gap, 4), f"{gap}{SIGN}+{gap}", 1)


def read_brackets(text: str, size: Size) -> Grid:
    text, cells = re.sub(r"[\])}][\s,;]*[\[({]|;", "/", text), len(WORD.findall(text))
    if text.startswith("[[") and "/" not in text and not size:
        if isqrt(cells) ** 2 == cells:
            raise InputError("that may be one row, or a square: write width,height,cells")
        if text.count("[") != text.count("]"):
            raise InputError(f"a bracket is missing from {text[:50]!r}")
        size = [cells, 1]
    return read_rows(text, size) if "/" in text else read_list(text, size)


def read_rows(text: str, size: Size) -> Grid:
    mark = next(mark for mark in ("/", "[;|]", "[,\t]", " +") if re.search(mark, text))
    rows = [f"[{row}]" for row in re.split(mark, text)]  # closed, so that none can lack a cell
    return grids.of_size(grids.from_text_rows(rows), size)


def read_list(text: str, size: Size) -> Grid:
    words = WORD.findall(text)
    fields = [field.strip(" '[](){}") for field in re.split(r"[,;|\t]", text)]
    if len(fields) == len(words) + 1 and fields.count("") == 1 and BLANK not in words:
        words = fields  # the blank is the cell that is left empty
    sized = None if size or if_good(grids.from_flat, words) else sized_list(words)
    return sized or grids.from_flat(words, size)


SPACED, COMMAS = several(word(CELL), " +"), several(word(CELL), ", *")
IN_BRACKETS = (  # rows, or at least four cells
    rf"(?=\[\[|(?:{MARKS}{word(CELL)}){{4}})"
    rf"[\[({{]++[\s']*{several(word(CELL), MARKS)}[\s,']*[\])}}]+"
)
LISTS = [rf"{cell_list(' +')}|(?<=[0-9][,;\t]){SPACED}", cell_list(GAP)]
FORMS: list[tuple[str, Reader]] = [
    (IN_BRACKETS, read_brackets),  # [[1, 2, 3], [4, 0, 6], [7, 5, 8]] or (1, 2, 3, 0)
    (several(SPACED, " *[/;|,\t] *"), read_rows),  # 1 2 3 / 4 0 6 / 7 5 8
    (several(COMMAS, " *[/;|] *"), read_rows),  # 1,2,3;4,0,6;7,5,8
    (LISTS[0], read_list),  # 1 2 3 4 0 6 7 5 8
    (LISTS[1], read_list),  # 1,2,3,4,0,6,7,5,8
    (several(word(r"[0-9a-z=_.*]{2,6}"), " */ *"), read_rows),  # 123/406/758
    (several(word(r"[0-9x=_.*]{3}"), GAP, 3), read_rows),  # 123 406 758
    (rf"{SIZE}(?!{word('[1-9]')})({SIGN}+)", grids.from_packed),  # 3,3,123406758
    (word(r"(?=(?:[a-z=_.*]*[0-9]){5})[\w=.*+]{7,}|^[0-3x_]{4}"), grids.from_packed),  # 123406758
]


def find_board(line: str) -> tuple[Grid, str]:
    """The board on a line, and its name or number. The tiles may still be the wrong ones."""
    label, line = split_label(line)
    grid, before, after = _find(line)
    named, *beside = (_good_in(text) for text in (label, before, after))
    if any(beside) or (named and named.cells != grid.cells):  # a board may be its own name
        raise InputError(SIDE_BY_SIDE)
    return grid, label or re.split(r"[,;|\t]", before.strip(" \t,;|"))[0].strip()


def board_in(line: str) -> Grid | None:
    """The board on a line, if there is one with all its tiles."""
    return if_good(lambda: find_board(line)[0]) if re.search("[0-9]", line) else None


def expected(line: str) -> str:
    return f"expected width,height,cells or rows, not {line[:50]!r}: {HOW}"


def split_label(line: str) -> tuple[str, str]:
    match = NAME.match(line) or NUMBER.match(line)
    return ((match[1] or match[2]).strip(), line[match.end() :]) if match else ("", line)


def classic(text: str) -> Grid | None:
    """A good `width,height,cells`, with a character to a cell, and nothing else."""
    if match := re.fullmatch(rf"{SIZE}(.+)", text):
        grid = Grid(int(match[1]), int(match[2]), "".join(match[3].split()).upper())
        if len(grid.cells) == grid.width * grid.height <= MAX_CELLS and grid.has_each_tile():
            return grid
    return None


def sized_list(words: list[str]) -> Grid | None:
    """A good board as a width, a height, that many cells, and perhaps other numbers."""
    if len(words) < 3 or not (words[0].isdecimal() and words[1].isdecimal()):
        return None
    size = [int(words[0]), int(words[1])]
    end = 2 + size[0] * size[1]
    most = MOST_EXTRAS if min(size) > 1 else 0  # many a longer list begins like `1 2 0 1`
    return if_good(grids.from_flat, words[2:end], size) if len(words) - end <= most else None


def _good_in(text: str) -> Grid | None:
    return if_good(lambda: _find(text)[0]) if len(text) > 6 else None  # `1230` is only a number


def _find(line: str) -> tuple[Grid, str, str]:
    """A board, and the text before and after it. A good `width,height,cells` always comes first."""
    if grid := classic(line):
        return grid, "", ""
    for match in re.finditer(rf"(?={SIZE}({SIGN}{{4,}}))", line):
        if grid := classic(",".join(match.groups())):
            return grid, line[: match.start()], line[match.end(3) :]
    for pattern, read in FORMS:
        if matches := list(re.finditer(pattern, line, re.IGNORECASE)):
            match = max(matches, key=lambda match: len(match[0]))
            start, end = match.span(match.lastindex or 0)
            before, text, after = line[:start], line[start:end], line[end:]
            _check_whole(before, text, after)
            if size := re.search(f"{SIZE}$", before):
                return read(text, [int(size[1]), int(size[2])]), before[: size.start()], after
            number, text = _split_number(text, read)
            return read(text, ()), before + number, after
    raise InputError(expected(line))


def _check_whole(before: str, text: str, after: str) -> None:
    """Refuse a board that is only part of one: beside it is another row, or its higher tiles."""
    line = (before + text + after)[:50]
    if re.search(r"(/|\],)\s*$", before) or re.match(r"\s*(/|,\s*\[)", after):
        raise InputError(f"a row of {line!r} cannot be read: {HOW}")
    for rest in (before, after):
        beside, own = re.findall(f"{SIGN}+", rest), WORD.findall(text)
        if {*map(len, beside + own)} == {3}:  # packed rows
            beside, own = list("".join(beside)), list("".join(own))
        if len(beside) > 2 and if_good(grids.from_flat, beside + own, [len(beside + own), 1]):
            raise InputError(f"only some of the tiles in {line!r} can be read as a board: {HOW}")


def _split_number(text: str, read: Reader) -> tuple[str, str]:
    """A first word is the board's number, if only what follows it has the shape of a board."""
    number = re.match(rf"[0-9]+{GAP}", text)
    if number and not (if_good(read, text, ()) or grids.is_oblong(text)):
        rest, without_last = text[number.end() :], re.sub(f"{GAP}{SIGN}+$", "", text)
        with suppress(InputError):
            grid = read(rest, ())
            is_clear = grid.has_each_tile() or not if_good(read, without_last, ())
            if is_clear and len(grid.cells) > 4:
                return number[0], rest
    return "", text
