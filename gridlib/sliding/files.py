"""Problem files and answer files, as people really keep them."""

import re
from dataclasses import dataclass
from pathlib import Path

from gridlib.common.errors import InputError
from gridlib.common.files import read_text
from gridlib.sliding.board import Board
from gridlib.sliding.budgets import Budgets

MAX_LINES = 1_000_000
MAX_BOARD_LINE = 1000
FAULTS_SHOWN = 10
COMMENT = re.compile(r"#|//")
NUMBER = re.compile(r"-?[0-9]{1,18}")
COLUMN_NAMES = re.compile(r"w(idth)?\W+h(eight)?\W+(cells|board|b)", re.IGNORECASE)


@dataclass(frozen=True)
class Problems:
    """`boards` has an entry for each line of the answer file: None for a blanked-out board."""

    boards: tuple[Board | None, ...]
    lines: tuple[int, ...]  # where each entry is in the problem file
    budgets: Budgets | None = None
    declared: int | None = None  # the count in the header, which need not be right
    trailing_blanks: int = 0


def read_problems(path: Path | str) -> Problems:
    """Read the move budgets (optional), the count (optional), then one board a line."""
    text = read_text(Path(path))
    try:
        return parse_problems(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_problems(text: str) -> Problems:
    if text.count("\n") > MAX_LINES:
        raise InputError(f"more than the limit of {MAX_LINES:,} lines")
    rows = _rows(text)
    budgets = _take_header(rows, 4)
    count = _take_header(rows, 1)
    if rows and COLUMN_NAMES.fullmatch(rows[0][1]):
        del rows[0]
    with_blanks = len(rows)
    while rows and not rows[-1][1]:
        rows.pop()
    if not rows:
        raise InputError("there are no boards in it")
    return Problems(
        boards=_boards(rows),
        lines=tuple(number for number, _ in rows),
        budgets=dict(zip("LRUD", budgets, strict=True)) if budgets else None,
        declared=count[0] if count else None,
        trailing_blanks=with_blanks - len(rows),
    )


def _rows(text: str) -> list[tuple[int, str]]:
    """Numbered lines, without comments or the quotes and empty columns that spreadsheets add."""
    rows = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        content, *comment = COMMENT.split(line, maxsplit=1)
        content = content.replace('"', "").replace("\ufeff", "").strip().strip(",; \t\x1a")
        if len(content) > MAX_BOARD_LINE:
            raise InputError(f"line {number}: longer than the limit of {MAX_BOARD_LINE} characters")
        if content or not comment:
            rows.append((number, content))
    return rows


def _take_header(rows: list[tuple[int, str]], size: int) -> list[int] | None:
    """Remove the first line that is not blank, if it is `size` numbers, and return them."""
    for place, (number, content) in enumerate(rows):
        if not content:
            continue
        fields = re.split(r"[\s,;]+", content)
        if len(fields) != size or not all(map(NUMBER.fullmatch, fields)):
            return None
        if "-" in content:
            raise InputError(f"line {number}: a move budget or a count cannot be negative")
        del rows[: place + 1]
        return [int(field) for field in fields]
    return None


def _boards(rows: list[tuple[int, str]]) -> tuple[Board | None, ...]:
    boards, faults = [], []
    for number, content in rows:
        try:
            boards.append(Board.parse(content) if content else None)
        except InputError as error:
            hint = " (a line of move budgets is four whole numbers)" if number == 1 else ""
            faults.append(f"line {number}: {error}{'' if ',' in content else hint}")
            if len(faults) == FAULTS_SHOWN:
                faults.append("later lines were not looked at")
                break
    if faults:
        raise InputError("\n  ".join(faults))
    return tuple(boards)


def read_answers(path: Path | str) -> list[str]:
    """One answer a line, in capitals and without spaces. Empty lines at the end are left out."""
    text = read_text(Path(path), max_bytes=256_000_000).rstrip()
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{path}: more than the limit of {MAX_LINES:,} lines")
    return ["".join(line.split()).strip('"').upper() for line in text.split("\n")] if text else []


def wrong_answers(problems: Problems, answers: list[str]) -> dict[int, str]:
    """What is wrong, by line of the answer file. An empty line is unsolved, which is not wrong."""
    boards = problems.boards + (None,) * problems.trailing_blanks
    faults = {}
    for line, moves in enumerate(answers, 1):
        if not moves:
            continue
        if line > len(boards):
            faults[line] = f"there are only {len(problems.boards)} boards"
        elif fault := _fault(boards[line - 1], moves):
            faults[line] = fault
    return faults


def _fault(board: Board | None, moves: str) -> str | None:
    if board is None:  # its board was blanked out, so all we can ask is that it looks like moves
        return "it is not made of the moves LRUD" if moves.strip("LRUD") else None
    try:
        return None if board.replay(moves).is_solved() else "the moves do not end at the goal"
    except InputError as error:
        return str(error)
