"""A house: rooms numbered from 1 in reading order, and the doors that lead out of each."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt
from numbers import Integral
from typing import Any

from gridlib.common.errors import InputError

DIRECTIONS = "NSEW"
STEPS = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}
OPPOSITE = {"N": "S", "S": "N", "E": "W", "W": "E"}
EXIT_ROOM = 1
MAX_ROOMS = 256


@dataclass(frozen=True, init=False)
class House:
    """Each room's blocked directions. Only the room being left counts, so a door can be one-way.

    A house also reads like CheckiO's list: `house[room - 1]` is that room's string.

    >>> house = House(["E", "W", "", ""])  # two by two, with a wall between rooms 1 and 2
    >>> house.doors(2)
    {'S': 4}
    >>> house.distances_to(1)
    {1: 0, 3: 1, 4: 2, 2: 3}
    """

    blocked: tuple[str, ...]
    width: int

    def __init__(self, blocked: Sequence[str], width: int | None = None) -> None:
        """Without a `width`, a plain list is taken to be square."""
        if isinstance(blocked, House) and width is None:
            width = blocked.width
        if isinstance(blocked, str | bytes) or not isinstance(blocked, Sequence | House):
            raise InputError(
                f"a house is a list of strings, one for each room, not {blocked!r:.60}"
            )
        object.__setattr__(self, "width", _checked_width(len(blocked), width))
        tidy = tuple(_checked_room(room, text) for room, text in enumerate(blocked, 1))
        object.__setattr__(self, "blocked", tidy)

    def __len__(self) -> int:
        return len(self.blocked)

    def __iter__(self) -> Iterator[str]:
        return iter(self.blocked)

    def __getitem__(self, index: Any) -> Any:
        return self.blocked[index]

    @property
    def height(self) -> int:
        return len(self) // self.width

    @property
    def rooms(self) -> range:
        return range(1, len(self) + 1)

    @property
    def start(self) -> int:
        """Where Stephan begins: the last room. The ghost begins in the exit room."""
        return len(self)

    @property
    def has_way_out(self) -> bool:
        """Whether Stephan could leave if there were no ghost and no clock."""
        return "N" not in self[EXIT_ROOM - 1] and self.start in self.distances_to(EXIT_ROOM)

    def place(self, room: int) -> tuple[int, int]:
        """The room's column and row, counted from 0."""
        row, column = divmod(room - 1, self.width)
        return column, row

    def beside(self, room: int, direction: str) -> int | None:
        """The next room in that direction, door or no door; None at the edge of the house."""
        (column, row), (across, down) = self.place(room), STEPS[direction]
        inside = 0 <= column + across < self.width and 0 <= row + down < self.height
        return room + across + down * self.width if inside else None

    def doors(self, room: int) -> dict[str, int]:
        """The open inner doors of a room: each direction, and the room that it leads to."""
        return self._doors[self.checked(room)].copy()

    def checked(self, room: object) -> int:
        """`room`, if this house has one of that number."""
        if type(room) is int or (isinstance(room, Integral) and not isinstance(room, bool)):
            number = int(room)
            if 1 <= number <= len(self.blocked):
                return number
        raise InputError(f"there is no room {room!r:.40}: the rooms are 1 to {len(self)}")

    def with_door(self, room: int, direction: str, is_open: bool) -> "House":
        """A copy in which an inner door is open, or walled up, from both sides."""
        other = self.beside(self.checked(room), direction)
        if other is None:
            raise InputError(f"room {room} has no room to its {direction}")
        blocked = list(self.blocked)
        for side, way in ((room, direction), (other, OPPOSITE[direction])):
            blocked[side - 1] = blocked[side - 1].replace(way, "") + ("" if is_open else way)
        return House(blocked, self.width)

    @cached_property
    def _doors(self) -> dict[int, dict[str, int]]:
        return {
            room: {
                direction: other
                for direction in DIRECTIONS
                if direction not in blocked and (other := self.beside(room, direction))
            }
            for room, blocked in enumerate(self.blocked, 1)
        }

    @cached_property
    def _entrances(self) -> dict[int, list[int]]:
        entrances: dict[int, list[int]] = {room: [] for room in self.rooms}
        for room, doors in self._doors.items():
            for other in doors.values():
                entrances[other].append(room)
        return entrances

    def distances_to(self, goal: int, avoid: Collection[int] = ()) -> dict[int, int]:
        """The fewest steps to `goal` from each room that has a way there past the `avoid` rooms.

        This is breadth-first search, run backward through the doors.
        """
        if goal in avoid:
            return {}
        return dict(_remembered_distances_to(self, self.checked(goal), frozenset(avoid)))

    def distances_from(self, start: int) -> dict[int, int]:
        """The fewest steps from `start` to each room that can be reached."""
        return breadth_first(self.checked(start), lambda room: self._doors[room].values())


@lru_cache(maxsize=4096)  # a policy asks the same question in game after game
def _remembered_distances_to(house: House, goal: int, avoid: frozenset[int]) -> dict[int, int]:
    return breadth_first(goal, house._entrances.__getitem__, avoid)


def breadth_first(
    start: int, neighbours: Callable[[int], Iterable[int]], avoid: Collection[int] = ()
) -> dict[int, int]:
    """The fewest steps from `start` to each room that can be reached."""
    distance, frontier = {start: 0}, deque([start])
    while frontier:
        room = frontier.popleft()
        for other in neighbours(room):
            if other not in distance and other not in avoid:
                distance[other] = distance[room] + 1
                frontier.append(other)
    return distance


HouseLike = House | Sequence[str]


def as_house(house: HouseLike) -> House:
    """A `House` as it is, or a plain list of rooms made into one."""
    return house if isinstance(house, House) else House(house)


def walled(width: int, height: int, walls: Iterable[tuple[int, str]] = ()) -> House:
    """An open house with a two-sided wall at each (room, direction)."""
    whole = isinstance(width, int) and isinstance(height, int)
    if not whole or min(width, height) < 1 or not 2 <= width * height <= MAX_ROOMS:
        raise InputError(
            f"a house has 2 to {MAX_ROOMS} rooms, so it cannot be {width!r} by {height!r}"
        )
    house = House([""] * (width * height), width)
    for room, direction in walls:
        house = house.with_door(room, direction, is_open=False)
    return house


def _checked_width(rooms: int, width: int | None) -> int:
    if not 2 <= rooms <= MAX_ROOMS:
        raise InputError(f"a house has 2 to {MAX_ROOMS} rooms, not {rooms}")
    if width is None:
        if isqrt(rooms) ** 2 != rooms:
            raise InputError(
                f"{rooms} rooms do not make a square house such as CheckiO's 16; "
                "for another shape use House(rooms, width)"
            )
        return isqrt(rooms)
    if not isinstance(width, int) or width < 1 or rooms % width:
        raise InputError(f"{rooms} rooms do not fill rows of width {width!r}")
    return width


def _checked_room(room: int, text: object) -> str:
    if not isinstance(text, str) or not set(text.upper()) <= set(DIRECTIONS + " ,"):
        raise InputError(f"room {room} must be a string of the letters NSEW, not {text!r:.40}")
    return "".join(direction for direction in DIRECTIONS if direction in text.upper())
