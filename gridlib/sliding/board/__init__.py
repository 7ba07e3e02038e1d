"""The rules of a sliding puzzle with walls. The modules beside this one read boards from text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import TypeAlias

from gridlib.common.errors import InputError
from gridlib.sliding.board.forms import classic
from gridlib.sliding.board.goals import goal_name, named_goal
from gridlib.sliding.board.grid import HOW, Grid, check_size, from_value
from gridlib.sliding.board.listing import Listing
from gridlib.sliding.layout import (
    BLANK,
    MAX_CELLS,
    TILES,
    WALL,
    Layout,
    goal_cells,
    layout_of,
    number_of,
)
from gridlib.sliding.solvability import why_unsolvable

HIDE_TILES = bytes(code if code == ord(WALL) else ord(".") for code in range(256))

BoardLike: TypeAlias = "Board | Grid | str | Iterable[object]"


@dataclass(frozen=True, slots=True)
class Board:
    """A puzzle's cells in reading order: `0` is the blank, `=` a wall, anything else a tile."""

    width: int
    height: int
    cells: str
    target: str = ""  # the goal's cells, unless they are in order with the blank last
    numbered: bool = field(default=False, compare=False)  # show tile `A` as 10

    def __post_init__(self) -> None:
        size = self.width * self.height
        check_size(self.width, self.height)
        if len(self.cells) != size:
            shape = f"{self.width}x{self.height}"
            raise InputError(f"a {shape} board has {size} cells, not {len(self.cells)}")
        if self.target:
            self._check_target()
        elif self.cells[-1] == WALL:
            raise InputError("the last cell is where the blank must end, so it cannot be a wall")
        goal = self.target or goal_cells(self.walls)
        if set(self.cells) != set(goal):  # the walls match, so equal sets leave no tile twice
            raise InputError(self._wrong_tiles(self.cells, goal))

    def _check_target(self) -> None:
        labels = {*TILES, BLANK, WALL}
        fits = _walls_of(self.target) == self.walls and set(self.target) <= labels
        if not fits and set(self.cells) <= labels:
            raise InputError("the goal must have the board's size and tiles, and the same walls")
        tiles = self.target.replace(WALL, "")
        if BLANK not in tiles or len(set(tiles)) != len(tiles):
            raise InputError(f"in the goal, {self._wrong_tiles(self.target, self.cells)}")
        if self.target == goal_cells(self.walls):  # so that equal puzzles compare equal
            object.__setattr__(self, "target", "")

    def _wrong_tiles(self, cells: str, goal: str) -> str:
        faults = []
        for label in dict.fromkeys(cells.replace(WALL, "")):
            if label not in goal:
                faults.append(f"{self.name(label)!r} is not a tile of this board")
            elif cells.count(label) > 1:
                faults.append(f"{self.name(label)!r} appears {cells.count(label)} times")
        missing = ", ".join(self.name(label) for label in goal if label not in cells)
        hint = "" if BLANK in cells else ". Write the blank as 0, _ or x"
        return f"{'; '.join(faults[:3])} (missing: {missing or 'none'}){hint}"

    @classmethod
    def parse(cls, text: BoardLike, goal: "BoardLike | None" = None) -> "Board":
        """Read `width,height,cells`, or rows of numbers as text, lists or an array.

        The `goal` is another board, `"blank-first"` or `"snail"`.

        >>> Board.parse("3,3,641352=80").goal.cells
        '123456=80'
        >>> Board.parse([[2, 8, 3], [1, 6, 4], [7, None, 5]], goal="snail").goal.cells
        '123804765'
        """
        if isinstance(text, Board) and goal is None:
            return text
        grid, own_goal = _read(text)
        goal = own_goal if goal is None else read_goal(goal)
        if isinstance(goal, Grid):
            if (goal.width, goal.height) != (grid.width, grid.height):
                shapes = f"{goal.width}x{goal.height}, but the board is {grid.width}x{grid.height}"
                raise InputError(f"the goal is {shapes}")
            target = goal.cells
        else:
            target = named_goal(goal, grid.width, grid.cells) if goal else ""
        return cls(grid.width, grid.height, grid.cells, target, grid.numbered)

    def __hash__(self) -> int:
        return hash(self.cells)

    def __repr__(self) -> str:
        target = f", target={self.target!r}" if self.target else ""
        return f"Board(width={self.width}, height={self.height}, cells={self.cells!r}{target})"

    def __str__(self) -> str:
        return self._text(as_rows=len(self.cells) > MAX_CELLS or max(self.cells) > "Z")

    @property
    def as_written(self) -> str:
        """Like `str`, but in rows of numbers if it was given in numbers."""
        return self._text(as_rows=True) if self.numbered else str(self)

    def _text(self, as_rows: bool) -> str:
        def write(cells: str) -> str:
            if not as_rows:
                return f"{self.width},{self.height},{cells}"
            words = [c if c == WALL else str(number_of(c)) for c in cells]
            if min(self.width, self.height) == 1:  # rows would not show its shape
                return f"{self.width},{self.height},{' '.join(words)}"
            starts = range(0, len(cells), self.width)
            return " / ".join(" ".join(words[at : at + self.width]) for at in starts)

        return " -> ".join(write(cells) for cells in (self.cells, self.target) if cells)

    def name(self, label: str) -> str:
        """What a tile is called in pictures and messages."""
        in_numbers = self.numbered or len(self.cells) > MAX_CELLS
        return str(number_of(label)) if in_numbers and label in TILES else label

    @property
    def walls(self) -> str:
        """The cells with everything but the walls shown as a dot."""
        return _walls_of(self.cells)

    @property
    def layout(self) -> Layout:
        """The geometry that this board shares with every board that has the same walls and goal."""
        return layout_of(self.width, self.walls, self.target)

    @property
    def open_layout(self) -> Layout:
        """The same goal, as if there were no walls."""
        return layout_of(self.width, "." * len(self.cells), self.target)

    @property
    def blank(self) -> int:
        """The index of the blank's cell."""
        return self.cells.index(BLANK)

    @property
    def goal(self) -> "Board":
        """The solved board with the same walls."""
        return self.rearranged(self.target or goal_cells(self.walls))

    def is_solved(self) -> bool:
        return self.cells == (self.target or goal_cells(self.walls))

    def is_solvable(self) -> bool:
        """Whether any moves lead to the goal. Exact for any walls, and needs no search.

        >>> Board.parse("2,2,1203").is_solvable(), Board.parse("2,2,2130").is_solvable()
        (True, False)
        """
        return self.why_unsolvable() is None

    def why_unsolvable(self) -> str | None:
        """The reason that no moves lead to the goal, or None if some do."""
        return why_unsolvable(self.layout, self.cells, self.name)

    def neighbours(self) -> Iterator[tuple[str, "Board"]]:
        """Each legal move, in the order `LRUD`, with the board that it leads to.

        >>> {move: after.cells for move, after in Board.parse("2,2,1230").neighbours()}
        {'L': '1203', 'U': '1032'}
        """
        cells = self.cells
        for move, target in self.layout.exits[cells.index(BLANK)].items():
            yield move, self.rearranged(swap(cells, BLANK, cells[target]))

    def rearranged(self, cells: str) -> "Board":
        """This puzzle with the same tiles in other places. Nothing is checked again."""
        board = object.__new__(Board)
        _set_width(board, self.width)
        _set_height(board, self.height)
        _set_cells(board, cells)
        _set_target(board, self.target)
        _set_numbered(board, self.numbered)
        return board

    def replay(self, moves: str) -> "Board":
        """The board after the blank's `moves`, in `LRUD`. An illegal move raises InputError.

        >>> Board.parse("3,3,123406758").replay("DR").cells
        '123456780'
        """
        exits, cells, blank = self.layout.exits, list(self.cells), self.blank
        for number, move in enumerate(moves, 1):
            target = exits[blank].get(move)
            if target is None:
                fault = "runs into a wall or the edge" if move in "LRUD" else "is not one of LRUD"
                raise InputError(f"move {number} ({move!r}) {fault}")
            cells[blank], cells[target], blank = cells[target], BLANK, target
        return self.rearranged("".join(cells))

    def is_solved_by(self, moves: str) -> bool:
        """Whether `moves` are all legal and end at the goal."""
        try:
            return self.replay(moves).is_solved()
        except InputError:
            return False

    def history(self, moves: str) -> Iterator["Board"]:
        """This board, then the board after each move."""
        board = self
        yield board
        for move in moves:
            board = board.replay(move)
            yield board


# The quickest way to fill in a frozen board, of which a search makes millions.
_set_width, _set_height, _set_cells, _set_target, _set_numbered = (
    vars(Board)[each.name].__set__ for each in fields(Board)
)


def _walls_of(cells: str) -> str:
    return cells.encode("latin-1", "replace").translate(HIDE_TILES).decode()  # quicker as bytes


def swap(cells: str, first: str, second: str) -> str:
    """The cells with two labels exchanged."""
    return cells.replace(first, "_").replace(second, first).replace("_", second)


def read_goal(goal: BoardLike) -> Grid | str:
    """A goal's cells, or its name."""
    if isinstance(goal, str) and (name := goal_name(goal)):
        return name
    try:
        return _read(goal)[0]
    except InputError as error:
        raise InputError(f"a goal is blank-first, snail or a board. As a board: {error}") from None


def _read(board: BoardLike) -> tuple[Grid, Grid | str | None]:
    """One board's cells, and any goal that comes with it."""
    if isinstance(board, Grid):
        return board, None
    if isinstance(board, Board):
        return Grid(board.width, board.height, board.cells, board.numbered), None
    if not isinstance(board, str):
        return from_value(board), None
    if board.count(",") == 2 and "\n" not in board and (grid := classic(board)):
        return grid, None
    listing = Listing("\n".join(board.splitlines()))
    for line, fault in listing.faults:
        raise InputError(f"line {line}: {fault}" if "\n" in board.strip() else fault)
    found = [(item.grid, item.goal) for item in listing.items if item.grid]
    if not found:
        raise InputError(f"expected width,height,cells or rows, not {board[:50]!r}: {HOW}")
    if len(found) > 1:
        raise InputError(f"that is {len(found)} boards: give one, and any goal as `goal=`")
    return found[0]
