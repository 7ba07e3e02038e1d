"""The lines of a file that say something: without comments, quotes, rules and empty columns."""

import re
from dataclasses import dataclass

from gridlib.common.errors import InputError
from gridlib.sliding.board.forms import board_in
from gridlib.sliding.board.grid import WORD

MAX_LINES = 1_000_000
MAX_BOARD_LINE = 1000
SHEET_ERROR = re.compile(r"#(NAME\?|N/A|(REF|VALUE|ERROR|NUM|NULL|SPILL|DIV/0)!|#{3,}(?=[,;\t]))")
RULE = r"(?=.*[-\u2500-\u257f]{3})[-+|:\s\u2500-\u257f]+|={7,}"
DECORATION = re.compile(rf"(?i){RULE}|[\[\](){{}},;\s]+|```\w*|sep=.?|L\W+R\W+U\W+D")
NUMPY = re.compile(r"(?:np\.|numpy\.)?array(?=\()|,\s*dtype=[\w.]+|np\.\w+\((\w+)\)")
QUOTED_CELLS = re.compile(r'"([\w=.*-]+[,;\t] ?){8,}[\w=.*-]+"')
THOUSANDS = r"[0-9]{1,3}(?:[,.'\u00a0\u202f][0-9]{3})+"
WALL_HINT = "`#` begins a comment: a wall is written `=`"


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    raw: str = ""  # with its quotes and empty columns
    empty_before: tuple[int, ...] = ()  # the empty lines between it and the line before
    rows: tuple[str, ...] = ()  # if it stands for a block of rows


def read_lines(text: str, remarks: list[str]) -> list[Line]:
    """The last line is an empty one, which only tells of the empty lines at the end."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"more than the limit of {MAX_LINES:,} lines")
    text = re.sub(r"\[(?=[^\n\[\]]{0,99}\n)[\w\s,.-]{1,2000}\]", _unwrapped, text)
    lines, empty = [], list[int]()
    for number, whole in enumerate(text.removesuffix("\n").split("\n"), 1):
        raw, *comment = re.split("#|//", whole.replace("\ufeff", ""), maxsplit=1)
        if len(raw.strip(",; \t")) > MAX_BOARD_LINE:
            raise InputError(f"line {number}: longer than the limit of {MAX_BOARD_LINE} characters")
        content = _content(raw := NUMPY.sub(r"\1", raw))
        if comment:
            _check_comment(number, whole[:MAX_BOARD_LINE], content, remarks)
        if not (content or comment):
            empty.append(number)
        elif content and not DECORATION.fullmatch(content):
            for part in _listed_boards(content):
                lines.append(Line(number, part, raw, tuple(empty)))
                empty = []
    return [*lines, Line(0, "", "", tuple(empty))]


def numbers_on(line: Line) -> list[int]:
    """The numbers of a line that has only those: `72,742 82,078`, `3x3` or `Count: 5`."""
    text = _content(re.sub(rf'"({THOUSANDS})"', lambda n: re.sub(r"\D", "", n[1]), line.raw))
    text = re.sub(r"(?i)^(move )?(budgets?|limits?|count|boards|size|n)\b[\s,;:=]*", "", text)
    named = dict(re.findall(r"\b([LRUD])X?\s*[:= ]\s*([0-9](?:[0-9]|,(?=[0-9]))*)", text.upper()))
    if len(named) == 4:
        text = " ".join(named[move] for move in "LRUD")
    fields = re.split(r"\s*[;\t]\s*|(?<=[0-9]) ?[x×] ?(?=[0-9]+$)|,? +", text)
    if len(fields) == 1 and not re.fullmatch("[0-9]+,[0-9]{3}", text):
        fields = text.split(",")
    most_digits = 18 if len(fields) > 1 else 7  # one longer number is a board
    pattern = rf"-?[0-9]{{1,{most_digits}}}|{THOUSANDS}"
    if line.rows or not all(re.fullmatch(pattern, field) for field in fields):
        return []
    return [int(re.sub(r"[^-0-9]", "", field)) for field in fields]


def _content(raw: str) -> str:
    raw = QUOTED_CELLS.sub(lambda cells: " ".join(WORD.findall(cells[0])), raw)
    return raw.replace('"', "").strip().strip(",; \t\x1a")


def _check_comment(number: int, whole: str, content: str, remarks: list[str]) -> None:
    """Refuse a `#` that is clearly no comment, and remark on one that may hide a board."""
    comment, board = whole[whole.find("#") :] if "#" in whole else "", board_in(content)
    if (lost := SHEET_ERROR.match(comment)) and not board:
        cause = "It takes cells that begin with = for a formula, unless they are text"
        raise InputError(f"line {number}: {lost[0]} is left by a spreadsheet. {cause}")
    walled = board_in(_content(whole.replace("#", "=")))
    is_wall = walled and walled.cells.count("=") > (board.cells.count("=") if board else 0)
    is_like_cells = re.fullmatch(r"#([A-Z]*[0-9][0-9A-Z]*+)?(\W++[0-9]{1,2})*\W*", comment)
    if is_wall or (is_like_cells and content and not board):
        raise InputError(f"line {number}: {WALL_HINT}")
    if not content and board_in(whole.strip("#/ \t")):
        remarks.append(f"line {number} is a comment, so its board gets no answer line")
    elif not content and is_like_cells and WORD.findall(comment)[2:]:
        remarks.append(f"line {number} looks like a row, but {WALL_HINT}")


def _unwrapped(match: re.Match[str]) -> str:
    """A list that was printed over several lines, unless those are rows, on its first line."""
    lengths = {len(WORD.findall(line)) for line in match[0].split("\n")} - {0}
    if (len(lengths) == 1 and lengths != {1}) or re.search(r"[0-9]{4}", match[0]):
        return match[0]
    return " ".join(match[0].split()) + "\n//" * match[0].count("\n") + " "


def _listed_boards(text: str) -> list[str]:
    """The boards in a list of them that is all on one line, or else just that line."""
    for between in (r"(?<=[\])}]{2})\s*,\s*(?=[\[({]{2})", r"(?<=[\])}])\s*,\s*(?=[\[({])"):
        parts = re.split(between, text)
        if len(parts) > 1 and all(map(board_in, parts)):
            return parts
    return [text]
