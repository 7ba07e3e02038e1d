"""A floor plan that has been cut into rooms. A room is the letters of its doors, such as "NE"."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from gridlib.common.errors import InputError
from gridlib.course.room_names import place, read_rooms, room_at
from gridlib.haunted.house import OPPOSITE, STEPS
from gridlib.ui.workbench import whole_number

Layout = dict[str, str]  # each room's doors
Domains = dict[str, list[str]]
COMPASS = "NESW"
MOST_ROOMS = 30  # of a typed plan, so that all its solutions can be listed


def turns(doors: str) -> list[str]:
    """The different ways that a piece can lie, in clockwise order.

    >>> turns("NE"), turns("EW")
    (['NE', 'ES', 'SW', 'NW'], ['EW', 'NS'])
    """
    turned = (
        "".join(w for i, w in enumerate(COMPASS) if COMPASS[i - by] in doors) for by in range(4)
    )
    return list(dict.fromkeys(turned))


@dataclass(frozen=True)
class Plan:
    width: int
    height: int
    pieces: Layout  # as they lie now, in reading order

    @cached_property
    def beside(self) -> dict[str, dict[str, str]]:
        """For each room: each direction in which there is another room, and that room."""
        found = {}
        for room in self.pieces:
            x, y = place(room)
            around = {way: room_at(x + dx, y + dy) for way, (dx, dy) in STEPS.items()}
            found[room] = {way: other for way, other in around.items() if other in self.pieces}
        return found

    def reachable(self, layout: Layout) -> list[str]:
        """The rooms to which one can walk from A1."""
        reached = ["A1"]
        for room in reached:
            for way, other in self.beside[room].items():
                if way in layout[room] and OPPOSITE[way] in layout[other] and other not in reached:
                    reached.append(other)
        return reached


def read_plan(text: str) -> Plan:
    rows = [line.split() for line in text.upper().splitlines() if line.strip()]
    width, height, pieces = read_rooms(rows, MOST_ROOMS)
    for room, doors in pieces.items():
        if not set(doors) <= set(COMPASS) or len(set(doors)) < len(doors):
            raise InputError(f"room {room} must be some of the letters NESW, not {doors!r:.20}")
    return Plan(width, height, {room: turns(doors)[0] for room, doors in pieces.items()})


def random_plan(width: int, height: int, seed: int) -> Plan:
    """A house in which every room can be reached, with its pieces turned at random."""
    for side in width, height:
        whole_number("a side of the plan", side, 2, 12)
    rooms = [room_at(x, y) for y in range(height) for x in range(width)]
    dice, plan = Random(seed), Plan(width, height, dict.fromkeys(rooms, ""))
    doors, wing = dict(plan.pieces), {room: room for room in rooms}
    walls = [(room, way) for room in rooms for way in "ES" if way in plan.beside[room]]
    for room, way in dice.sample(walls, len(walls)):
        other = plan.beside[room][way]
        if wing[room] != wing[other] or dice.random() < 0.2:  # some doors make a loop
            doors[room], doors[other] = doors[room] + way, doors[other] + OPPOSITE[way]
            wing = {each: wing[room] if w == wing[other] else w for each, w in wing.items()}
    return Plan(width, height, {room: dice.choice(turns(doors[room])) for room in rooms})
