"""Boards that are written a row to a line. A board's rows share no tile; two boards share most."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gridlib.sliding.board.forms import NAME, board_in
from gridlib.sliding.board.grid import CELL, WORD, from_text_rows, if_good
from gridlib.sliding.board.lines import Line
from gridlib.sliding.layout import LARGEST, WALL


def join_rows(lines: list[Line]) -> Iterator[Line]:
    """The same lines, but with each block of rows as one."""
    at = 0
    while at < len(lines):
        rows = _rows_from(lines, at)
        is_block = len(rows) > 1 and (
            _is_size(lines[at - 1].text, rows) or not _is_header(rows, _rows_from(lines, at + 1))
        )
        yield replace(lines[at], rows=tuple(rows)) if is_block else lines[at]
        at += len(rows) if is_block else 1


def _is_header(rows: list[str], below: list[str]) -> bool:
    """Whether the first of some rows is no row, but stands above a board: a size, or budgets."""
    if _is_board(rows):
        return _is_size(rows[0], below)
    widths = [len(_cells(row)) for row in rows[:3]]
    return widths[0] not in widths[1:] or _is_board(below) or bool(board_in(rows[1]))


def _rows_from(lines: list[Line], first: int) -> list[str]:
    """The lines from `first` on that may be the rows of one board."""
    rows: list[str] = []
    seen, width = set[str](), 0
    for line in lines[first : first + LARGEST]:
        row = line.raw if rows else NAME.sub("", line.raw, count=1)
        cells = _cells(row)
        tiles = set(cells) - {WALL}
        if not cells or (rows and _is_packed(row) != _is_packed(rows[0])):
            break
        if 2 * len(seen & tiles) >= min(len(seen), len(tiles)) > 0:
            break
        is_set_apart = line.empty_before and not lines[first + 1].empty_before
        is_ragged = abs(len(cells) - width) > (len(rows) == 1)  # the blank may be left empty
        may_end = is_set_apart or is_ragged or _is_size(lines[first - 1].text, rows)
        if may_end and (len(rows) == 1 or _is_board(rows)):
            break
        rows.append(row.strip(" "))
        seen, width = seen | tiles, max(width, len(cells))
    return rows


def _is_board(rows: list[str]) -> bool:
    return len(rows) > 1 and bool(if_good(from_text_rows, rows))


def _is_size(text: str, rows: list[str]) -> bool:
    """Whether the rows make a board, and the text gives its two sides."""
    sides = sorted(WORD.findall(text))
    grid = if_good(from_text_rows, rows) if len(sides) == 2 and len(rows) > 1 else None
    return grid is not None and sides == sorted([str(grid.width), str(grid.height)])


def _is_packed(row: str) -> bool:
    return len(WORD.findall(row)) == 1 and not re.search("[|│] ", row)


def _cells(row: str) -> list[str]:
    """The cells of a line that could be one row of a board. A slip or two is let through."""
    words = WORD.findall(row)
    if _is_packed(row):
        letters = re.fullmatch(r"(?=.*[0-9=_]|[A-Z]+$)(?![A-Z][a-z]{2})\S{3,6}", words[0])
        return list(words[0].upper()) if letters else []
    strays = [word for word in words if not re.fullmatch(CELL, word, re.IGNORECASE)]
    has_rows = re.search(r"/|[\])}][\s,;]*[\[({]", row)
    is_row = 2 * len(strays) < len(words) and not (has_rows or any(len(w) > 3 for w in strays))
    return [word.lstrip("0") for word in words] if is_row else []
