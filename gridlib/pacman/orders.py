"""Reading a player's line of orders exactly as the referee does."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from gridlib.pacman.maze import Maze
from gridlib.pacman.steps import TruePac
from gridlib.pacman.view import PREY, Move, Order, PacType, Speed, Switch, Wait

FLAGS = re.ASCII | re.IGNORECASE | re.DOTALL
OPENING = re.compile(r"(MOVE|SPEED|SWITCH|WAIT|MSG)[ \t]+(\d+)", FLAGS)
MESSAGE = r"(?:[ \t]+(?P<message>.*))?"
ENDINGS = {
    "MOVE": re.compile(r"[ \t]+(-?\d+)[ \t]+(-?\d+)" + MESSAGE, FLAGS),
    "SPEED": re.compile(MESSAGE, FLAGS),
    "SWITCH": re.compile(r"[ \t]+(ROCK|PAPER|SCISSORS)" + MESSAGE, FLAGS),
    "WAIT": re.compile(MESSAGE, FLAGS),
}
PADDING = "".join(map(chr, range(33)))  # blanks and control characters


@dataclass(frozen=True)
class Garbled:
    """A piece of a line that is no order. It is forgiven if it names a dead pac."""

    pac_id: int | None
    text: str


Piece = Order | Garbled


def parse_orders(line: str) -> Iterator[Piece]:
    for piece in line.split("|"):
        if piece := piece.strip(PADDING):
            yield _parse_piece(piece)


def _parse_piece(piece: str) -> Piece:
    opening = OPENING.match(piece)
    if not opening:
        return Garbled(None, piece)
    word, pac_id = opening[1].upper(), _number(opening[2])
    ending = ENDINGS[word].fullmatch(piece, opening.end()) if word in ENDINGS else None
    if not ending:
        return Garbled(pac_id, piece)
    message = ending["message"] or ""
    if word == "MOVE":
        return Move(pac_id, (_number(ending[1]), _number(ending[2])), message)
    if word == "SWITCH":
        return Switch(pac_id, PacType(ending[1].upper()), message)
    return Speed(pac_id, message) if word == "SPEED" else Wait(pac_id, message)


def _number(text: str) -> int:
    """Python refuses thousands of digits; the first twenty are off the board just as well."""
    if len(text) <= 20:
        return int(text)
    size = int(text.lstrip("-0")[:20] or 0)
    return -size if text.startswith("-") else size


def accept_orders(
    orders: Iterable[Piece], team: Mapping[int, TruePac], maze: Maze
) -> tuple[dict[TruePac, Order], str | None]:
    """The orders in force, and the fault that cut the rest off, if there was one."""
    accepted: dict[TruePac, Order] = {}
    for order in orders:
        if not isinstance(order, Piece):
            return accepted, f"{order!r:.60} is not an order"
        pac = None if order.pac_id is None else team.get(order.pac_id)
        if pac and not pac.alive:
            continue
        if isinstance(order, Garbled):
            return accepted, f"{order.text[:60]!r} is not an order"
        if pac is None:
            return accepted, f"there is no pac {order.pac_id}"
        if pac in accepted and not isinstance(accepted[pac], Wait):
            return accepted, f"pac {pac.id} got a second order"
        if isinstance(order, Switch) and order.type not in PREY:
            return accepted, f"pac {pac.id} cannot switch to {order.type}"
        if isinstance(order, Move):
            x, y = order.target
            if x not in range(maze.width) or y not in range(maze.height):
                return accepted, f"the target ({x}, {y}) of pac {pac.id} is off the board"
            if (type(order.target), type(x), type(y)) != (tuple, int, int):  # numpy's, say
                order = Move(pac.id, (int(x), int(y)), order.message)
        accepted[pac] = order
    return accepted, None
