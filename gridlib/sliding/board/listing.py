"""Text that lists boards. Above each may stand captions: numbers, titles, or `Goal:`."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce

from gridlib.common.errors import InputError
from gridlib.sliding.board import forms, tables
from gridlib.sliding.board.blocks import join_rows
from gridlib.sliding.board.goals import goal_name
from gridlib.sliding.board.grid import HOW, WORD, Grid, from_text_rows, of_size, other_size
from gridlib.sliding.board.lines import Line, numbers_on, read_lines

FAULTS_SHOWN = 10
GOAL = re.compile(r"(?i)(goal|target|final|end)([ _](state|board|configuration))?:?|->|→")
TO_GOAL = re.compile(r"\s*(?:->|→)\s*")
LIKE_A_BOARD = re.compile(rf"([0-9][A-Z=_]*){{6}}|\[\[|\w{{3}}/\w{{3}}/|(^|[,;\t] *){forms.SIZE}\S")


@dataclass(frozen=True)
class Item:
    """A board, or with no grid, an empty line."""

    line: int
    grid: Grid | None = None
    label: str = ""
    goal: Grid | str | None = None
    is_block: bool = False


class Listing:
    """A text's header, its boards and the empty lines among them, and its faults by line."""

    def __init__(self, text: str) -> None:
        self.items: list[Item] = []
        self.budgets: list[int] | None = None
        self.count: int | None = None
        self.remarks: list[str] = []
        self.faults: list[tuple[int, str]] = []
        self._boards = 0  # how many there have been, good or bad
        self._goal: Grid | str | None = None  # one that stands before all the boards
        self._columns: list[int] = []
        if "positions for each tile" in text:  # a published format that looks like a flat board
            raise InputError(f"this lists each tile's place: {HOW}")
        *lines, end = join_rows(read_lines(text, self.remarks))
        self._skip = tables.numbers_before_tiles([x.text for x in lines[:200] if not x.rows])
        above: list[Line] = []
        for line in self._read_header(lines):
            if _is_caption(line):
                above.append(line)
            elif len(self.faults) < FAULTS_SHOWN:
                self._read_board(line, above)
                above = []
        self.faults += [(line.number, forms.expected(line.text)) for line in above]
        self.items += map(Item, end.empty_before)
        self._settle_count()
        bad = [x.line for x in self.items if x.grid and not (x.goal or x.grid.has_each_tile())]
        if first := min(bad + [line for line, _ in self.faults], default=0):
            _refuse_two_boards(text.split("\n")[first - 1 :], first)

    def _read_header(self, lines: list[Line]) -> list[Line]:
        """Take the titles, the budgets and the count from the top. Returns the lines left."""
        # Above a contest's boards, `1 2 3 0` and `1230` are the header, and no 2x2 board.
        is_contest = len(lines) > 1 and forms.classic(lines[-1].text)
        for at, line in enumerate(lines):
            numbers, board = numbers_on(line), forms.board_in(line.text)
            if board and not (is_contest and len(numbers) in (1, 4) and len(board.cells) == 4):
                return lines[at:]
            if min(numbers, default=0) < 0:
                self.faults.append((line.number, "a move budget or a count cannot be negative"))
            elif len(numbers) == 3 and is_contest:
                self.faults.append((line.number, "a line of move budgets is four whole numbers"))
            elif len(numbers) == 4 and not self.budgets:
                self.budgets = numbers
            elif len(numbers) == 1 and self.count is None:
                self.count = numbers[0]
            elif columns := tables.named_columns(line.raw):
                self._columns = columns
            elif not _is_title(line):
                return lines[at:]
            elif at + 1 < len(lines):
                self.remarks.append(f"line {line.number} is taken for a title: {line.text[:50]!r}")
                if lines[at + 1].rows:
                    return lines[at:]  # it is that board's name too
                lines[at + 1] = replace(lines[at + 1], empty_before=())
        return []

    def _read_board(self, line: Line, above: list[Line]) -> None:
        self.items += [Item(number) for each in (*above, line) for number in each.empty_before]
        label, rest = forms.split_label(line.text)
        words = [label] if label else [each.text for each in above if not numbers_on(each)]
        try:
            if words and GOAL.fullmatch(words[-1]):
                self._set_goal(from_text_rows(line.rows) if line.rows else _goal_in(rest))
            else:
                self._boards += 1
                self.items.append(reduce(self._under, reversed(above), self._item(line)))
        except InputError as error:
            self.faults.append((line.number, str(error)))

    def _item(self, line: Line) -> Item:
        text, skip = line.text, self._skip
        if line.rows:
            label = forms.split_label(text)[0]
            return Item(line.number, from_text_rows(line.rows), label, self._goal, is_block=True)
        if self._columns and len(fields := tables.columns_of(line.raw)) > max(self._columns):
            text, skip = tables.in_usual_order(fields, self._columns), None
        text, *goal = TO_GOAL.split(text, maxsplit=1)
        grid, label = tables.board_in_table(text, skip)
        if shape := re.fullmatch(r"([0-9]{1,2})[x×]([0-9]{1,2})", label):
            of_size(grid, [int(shape[1]), int(shape[2])])
        return Item(line.number, grid, label, _goal_in(goal[0]) if goal else self._goal)

    def _under(self, item: Item, caption: Line) -> Item:
        """A title names the board below it. A number is its size, unless it counts the boards."""
        numbers, is_title = numbers_on(caption), _is_title(caption)
        if is_title and (item.is_block or caption.text.endswith(":")):
            return replace(item, label=item.label or caption.text.rstrip(":"))
        if numbers and item.grid and (item.is_block or item.grid.numbered):
            if numbers not in ([self._boards - 1], [self._boards]):
                of_size(item.grid, [numbers[0], numbers[-1]])
            elif self.count in (0, 1):  # that was the first board's number
                self.count = None
        elif not (self._columns and tables.named_columns(caption.raw) == self._columns):
            self.faults.append((caption.number, forms.expected(caption.text)))  # a mistyped board?
        return item

    def _set_goal(self, goal: Grid | str) -> None:
        """A goal is for the boards before it that have none. If it comes first, it is for all."""
        if self._goal or not self._boards:
            self._goal = goal
        for place in reversed(range(len(self.items))):
            if self._goal or self.items[place].goal:
                break
            self.items[place] = replace(self.items[place], goal=goal)

    def _settle_count(self) -> None:
        """The number at the top may be the first board's side. Above one block alone, it is."""
        first = next((item for item in self.items if item.grid), Item(0))
        if self.count and first.grid and (first.is_block or first.grid.numbered):
            if self.count == first.grid.width == first.grid.height:
                self.count = None
            elif first.is_block and self._boards == 1 < self.count:
                self.faults.append((first.line, other_size(first.grid, [self.count] * 2)))


def _goal_in(text: str) -> Grid | str:
    return goal_name(text) or forms.find_board(text)[0]


def _refuse_two_boards(lines: list[str], number: int) -> None:
    """A few lines with every tile twice. The second board may be the goal or the next problem."""
    tiles = Counter[str]()
    for line in lines[:10]:
        tiles.update(re.findall(r"\b[0-9]{2}\b|[1-9]", line))
        if len(tiles) > 2 and set(tiles.values()) == {2}:
            raise InputError(f"line {number}: {forms.SIDE_BY_SIDE}")


def _is_caption(line: Line) -> bool:
    is_size = len(numbers_on(line)) in (1, 2) and not forms.board_in(line.text)
    return is_size or bool(GOAL.fullmatch(line.text)) or _is_title(line)


def _is_title(line: Line) -> bool:
    """Whether a line has words, and nothing like a goal or a board, even a mistyped one."""
    label, rest = forms.split_label(line.text)
    if line.rows or GOAL.fullmatch(label or rest) or goal_name(rest):
        return False
    words = WORD.findall(line.text)
    has_word = any(re.match(r"[^\W\d_]{2}|[a-z][0-9]{1,2}$", word) for word in words)
    has_cells = sum(map(str.isdigit, words)) > 7 or LIKE_A_BOARD.search(rest)
    return has_word and not (has_cells or forms.board_in(TO_GOAL.split(rest)[0]))
