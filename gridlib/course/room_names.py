"""Rooms that are named like a spreadsheet's cells, with A1 at the top left."""

from collections.abc import Sequence
from math import floor
from string import ascii_uppercase

from gridlib.common.errors import InputError

LONGEST_SIDE = 8  # of a typed plan


def place(room: str) -> tuple[int, int]:
    return ascii_uppercase.index(room[0]), int(room[1:]) - 1


def room_at(x: float, y: float) -> str:
    """The name of the room that holds this point. Left of column A or above row 1, it is empty."""
    return f"{chr(ord('A') + floor(x))}{floor(y) + 1}" if min(x, y) >= 0 else ""


def read_rooms(rows: Sequence[Sequence[str]], most: int) -> tuple[int, int, dict[str, str]]:
    """A typed plan's width and height, and what is typed for each room."""
    if len(set(map(len, rows))) != 1:
        raise InputError("a plan has rows with equal numbers of rooms, and spaces between rooms")
    width, height = len(rows[0]), len(rows)
    if width * height > most or max(width, height) > LONGEST_SIDE:
        raise InputError(f"a plan has at most {most} rooms, and {LONGEST_SIDE} to a side")
    rooms = {room_at(x, y): text for y, row in enumerate(rows) for x, text in enumerate(row)}
    return width, height, rooms
