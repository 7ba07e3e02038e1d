"""Marking an answer file whose lines may carry their board or a label."""

import re
from collections import defaultdict
from csv import field_size_limit
from dataclasses import dataclass, field
from pathlib import Path

from gridlib.sliding.board.forms import SIZE, board_in
from gridlib.sliding.board.grid import COLUMN_MARK, WORD, Grid
from gridlib.sliding.board.lines import MAX_BOARD_LINE, SHEET_ERROR
from gridlib.sliding.board.listing import TO_GOAL
from gridlib.sliding.board.tables import columns_of
from gridlib.sliding.files import answer_lines, fault_in, without_gaps
from gridlib.sliding.formats import Problems

MOVE_WORDS = re.compile(r"(?i)\b(left|right|up|down)\b")
NO_ANSWER = re.compile(
    r"(?i)\b((this puzzle is )?(unsolv(able|ed)|not solvable)"
    r"|no solution( possible)?|impossible)\W*$"
)
LENGTH = re.compile(r"(?i)\(?\b[0-9]+ ?(steps?|moves?)\b\)?")
MOVES_COLUMN = re.compile(r"(?i)\b(answers?|moves|solutions?|path|results?)\b")
KEY_COLUMN = re.compile(r"(?i)name|label|id|number|index|board|puzzle|width|height|cells")
FIGURE_COLUMN = re.compile(r"(?i)length|steps|cost|nodes|seconds|time")
PIECE = re.compile(r"[^\s,;:|>\[\]()'-]+")


@dataclass(frozen=True)
class Answer:
    line: int
    moves: str
    label: str = ""
    grid: Grid | None = None

    @property
    def has_bad_board(self) -> bool:
        """Whether what comes before the moves looks like a board, but cannot be read as one."""
        looks_so = re.search(rf"{SIZE}\S{{4}}", self.label) or WORD.findall(self.label)[8:]
        return bool(looks_so) and not self.grid


@dataclass
class Marks:
    """`moves` has each board's accepted answer. `faults` are by line of the answer file."""

    moves: list[str]
    faults: dict[int, str] = field(default_factory=dict)
    rejected: set[int] = field(default_factory=set)  # the boards whose answer is wrong
    remarks: list[str] = field(default_factory=list)


def mark_answers(problems: Problems, path: Path | str) -> Marks:
    """Replay each answer on its board: the one that it carries, names, or is level with."""
    answers, remarks = read_labelled(problems, path)
    plain = [answer.moves for answer in answers]
    if without_gaps(problems, plain) != plain:
        answers = [answer for at, answer in enumerate(answers) if at not in problems.gaps]
        remarks.append("its empty lines match those that the problem file skips")
    if 0 < len(answers) < len(problems.boards):
        remarks.append(f"it answers {len(answers):,} of {len(problems.boards):,} boards")
    return _mark(problems, answers, remarks)


def read_labelled(problems: Problems, path: Path | str) -> tuple[list[Answer], list[str]]:
    """The answers below any headings, and a remark on each heading."""
    lines = _moves_last(answer_lines(path))
    answers = [
        _read(number, line)
        for number, line in enumerate(lines, 1)
        if not line.lstrip().startswith(("#", "//", "```")) or SHEET_ERROR.match(line)
    ]
    remarks, first = list[str](), 0
    for answer in answers:
        line, spare = lines[answer.line - 1], len(answers) - first - len(problems.boards)
        if _is_heading(line, answer, spare > len(problems.gaps)):
            remarks.append(f"line {answer.line} is taken for a heading")
        elif not (remarks and spare > 0 and not line.strip(",; \t")):
            break
        first += 1
    return answers[first:], remarks


def _moves_last(lines: list[str]) -> list[str]:
    """In a table with a heading, keep only the columns that name the board, and then the moves."""
    top = next((at for at, line in enumerate(lines[:20]) if MOVES_COLUMN.search(line)), None)
    if top is None or max(map(len, lines)) > field_size_limit():
        return lines
    heading, *rows = map(columns_of, lines[top:])
    rows = [row or [""] * len(heading) for row in rows]
    if not COLUMN_MARK.search(lines[top]) or any(len(row) != len(heading) for row in rows):
        return lines
    named = [at for at, name in enumerate(heading) if MOVES_COLUMN.fullmatch(name)]
    found = [at for at in named if not any(row[at].isdigit() for row in rows)]  # not their count
    if len(found) != 1:
        return lines
    keys = [at for at, name in enumerate(heading) if at < min(named) or KEY_COLUMN.fullmatch(name)]
    keys = [at for at in keys if not FIGURE_COLUMN.fullmatch(heading[at])]
    return lines[:top] + ["\t".join(row[at] for at in keys + found) for row in [heading, *rows]]


def _is_heading(line: str, answer: Answer, is_spare: bool) -> bool:
    """A line that names a column of moves, or any words when the file has a line to spare."""
    if answer.grid or NO_ANSWER.search(line) or (answer.moves and not answer.moves.strip("LRUD")):
        return False
    words = LENGTH.sub("", line)
    is_prose = len(re.findall(r"[a-z]{4,}", words)) > 1
    has_no_moves = not answer.label and re.search(r"[^\W\d_lrudLRUD]{2}", line)
    is_title = is_spare and (is_prose or has_no_moves)
    return bool(MOVES_COLUMN.search(words) or line.startswith("sep=") or is_title)


def _read(number: int, line: str) -> Answer:
    """The moves are the last words that are made of LRUD. A board or a label may come before."""
    bare = "".join(line.split()).strip('"').upper()
    if not bare.strip("LRUD"):
        return Answer(number, bare)
    text = re.split(r"\s(?:#|//)", line.replace('"', ""))[0]
    text = MOVE_WORDS.sub(lambda word: word[0][0], LENGTH.sub(" ", text))
    text, gave_up = NO_ANSWER.subn("", text)
    pieces = list(PIECE.finditer(text))
    end = len(pieces)
    while end and re.fullmatch(r"[0-9.]+s?", pieces[end - 1][0]):  # a length, or a time
        end -= 1
    start = end
    while start and not pieces[start - 1][0].upper().strip("LRUD"):
        start -= 1
        if start and ":" in text[pieces[start - 1].end() : pieces[start].start()]:
            break
    before = text[: pieces[start].start()] if start < end else text
    is_tile_d = end < len(pieces) and _grid(text) and not _grid(before)
    if start < end and not gave_up and not is_tile_d:
        moves = "".join(piece[0] for piece in pieces[start:end]).upper()
        # In `DRx DR` the first word is a slip among the moves, and not a name.
        if not re.fullmatch(r"(?i)[LRUD]{2,}\w?[LRUD]*\s+", before):
            return Answer(number, moves, _trimmed(before), _grid(before))
    elif gave_up or not pieces or re.fullmatch(r"[0-9/\s]+[:.,;\t)]+\s*|.*:\s*", text):
        return Answer(number, "", _trimmed(text), _grid(text))
    elif grid := _grid(text):
        after = pieces[-1][0].upper()
        is_slip = not after.isdigit() and _grid(text[: pieces[-1].start()]) == grid
        return Answer(number, after if is_slip else "", "", grid)
    elif len(pieces) > 1 and re.match(r"\s*[0-9]", text):
        return Answer(number, pieces[-1][0].upper(), _trimmed(text[: pieces[-1].start()]))
    return Answer(number, bare)


def _trimmed(text: str) -> str:
    return text.strip(" \t,;:|.>=→-'").removesuffix("[").strip(" \t,;:|")


def _grid(text: str) -> Grid | None:
    text = TO_GOAL.split(text)[0].strip(" \t,;:|").rstrip("'[( ")
    return board_in(text) if 6 < len(text) <= MAX_BOARD_LINE else None


def _places(problems: Problems, answers: list[Answer]) -> list[int]:
    """Where each answer belongs by its label, if the labels are usable, or else by its line."""
    labels = {
        at: a.label for at, a in enumerate(answers) if a.label and not (a.grid or a.has_bad_board)
    }
    names = {label.lower(): at for at, label in enumerate(problems.labels) if label}
    if len(names) != sum(map(bool, problems.labels)):
        names = {}
    numbers = {at: re.findall(r"[0-9]{1,9}", label) for at, label in labels.items()}
    places: dict[int, int] = {}
    by_name = {at: names.get(label.lower().rstrip(")"), -1) for at, label in labels.items()}
    known = sum(place >= 0 for place in by_name.values())
    if known and (known == len(labels) or not all(numbers.values())):
        places = by_name
    elif labels and all(numbers.values()):
        # `3/5000` is board 3 of 5000, but where the second number grows it is `solved/tried`.
        totals = {found[1] for at, found in numbers.items() if re.match(r"\d+/\d", labels[at])}
        which = int(len(totals) > 1 and all(len(found) > 1 for found in numbers.values()))
        given = {at: int(found[which]) for at, found in numbers.items()}
        is_level = len(answers) >= len(problems.boards) or len(set(given.values())) < len(given)
        are_lengths = is_level and all(n == len(answers[at].moves) for at, n in given.items())
        if not are_lengths:
            first = min(1, *given.values())
            places = {at: number - first for at, number in given.items()}
    return [places.get(at, at) for at in range(len(answers))]


def _mark(problems: Problems, answers: list[Answer], remarks: list[str]) -> Marks:
    boards = problems.boards + (None,) * problems.trailing_blanks
    marks, answered = Marks([""] * len(boards), remarks=remarks), dict[int, int]()
    copies = defaultdict(list)
    for place, board in enumerate(boards):
        if board:
            copies[board.width, board.cells].append(place)
    for answer, place in zip(answers, _places(problems, answers), strict=True):
        same = copies[answer.grid.width, answer.grid.cells] if answer.grid else [place]
        if not answer.moves:
            continue
        if place not in same or place in answered:
            place = next((at for at in same if at not in answered), same[0] if same else -1)
        fault: str | None
        if place < 0 or answer.has_bad_board:
            fault = "its board is not among the problems"
        elif place >= len(boards):
            fault = f"there are only {len(problems.boards)} boards"
        elif place in answered:
            fault = f"line {answered[place]} has already answered that board"
        elif fault := fault_in(boards[place], answer.moves):
            marks.rejected.add(place)
            for near in (place - 1, place + 1):
                other = boards[near] if 0 <= near < len(boards) else None
                if other and other.is_solved_by(answer.moves):
                    fault += f" (they solve board {near + 1}: is a line missing, or extra?)"
                    break
        else:
            marks.moves[place], answered[place] = answer.moves, answer.line
        if fault:
            marks.faults[answer.line] = fault
    marks.rejected -= set(answered)
    return marks
