"""The dark house of chapters 23 and 24: its trapdoors, and the clues that they give."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from gridlib.common.errors import InputError
from gridlib.course.room_names import place, read_rooms, room_at
from gridlib.ui.workbench import whole_number

Clues = dict[str, tuple[list[str], int]]  # for a visited room: its dark neighbours, its draughts
START = "A1"
MOST_ROOMS = 24  # so that every world can still be listed
TRAPDOOR_CHANCE = 0.2  # in a random house


@dataclass(frozen=True)
class DarkHouse:
    width: int
    height: int
    trapdoors: frozenset[str]

    @property
    def rooms(self) -> list[str]:
        return [room_at(x, y) for x in range(self.width) for y in range(self.height)]

    def around(self, room: str) -> list[str]:
        x, y = place(room)
        return [r for r in self.rooms if max(abs(place(r)[0] - x), abs(place(r)[1] - y)) == 1]

    def draughts(self, room: str) -> int:
        return len(self.trapdoors.intersection(self.around(room)))

    def clues(self, visited: Collection[str]) -> Clues:
        dark = {room: [r for r in self.around(room) if r not in visited] for room in visited}
        return {room: (dark[room], self.draughts(room)) for room in sorted(dark) if dark[room]}

    def easy_rooms(self) -> list[str]:
        """Those that can be reached by stepping only out of rooms with no draught."""
        visited = [START]
        for room in visited:
            if self.draughts(room) == 0:
                visited += [other for other in self.around(room) if other not in visited]
        return visited

    def provable_rooms(self) -> list[str]:
        """Those that can be reached without a guess."""
        visited = [START]
        while True:
            clues = self.clues(visited)
            if not (safe := set(frontier(clues)).difference(*possible_worlds(clues))):
                return visited
            visited += sorted(safe)


def read_house(plan: str) -> DarkHouse:
    rows = ["".join(line.split()) for line in plan.strip().splitlines()]
    width, height, rooms = read_rooms(rows, MOST_ROOMS)
    if not set(rooms.values()) <= set(".X"):
        raise InputError("a plan has . for floor and X for a trapdoor, and nothing else")
    trapdoors = frozenset(room for room in rooms if rooms[room] == "X")
    if START in trapdoors:
        raise InputError(f"Stephan starts in {START}, at the top left, so it cannot be an X")
    return DarkHouse(width, height, trapdoors)


def random_house(seed: int) -> DarkHouse:
    """One with no draught at the start, and with safe rooms that are not easy."""
    dice, empty = Random(seed), DarkHouse(6, 4, frozenset())
    far = [room for room in empty.rooms if room not in [START, *empty.around(START)]]
    while True:
        house = DarkHouse(6, 4, frozenset(room for room in far if dice.random() < TRAPDOOR_CHANCE))
        if len(house.easy_rooms()) + len(house.trapdoors) < len(house.rooms):
            return house


def gallery(length: int) -> Clues:
    """The clues from walking along a row of dark rooms, of which every third has a trapdoor."""
    whole_number("a gallery's length", length, 1, 60)
    rooms = [f"G{number:02}" for number in range(length)]
    nearby = [rooms[max(0, number - 1) : number + 2] for number in range(length)]
    return {f"H{n:02}": (near, len(set(near) & set(rooms[1::3]))) for n, near in enumerate(nearby)}


def frontier(clues: Clues) -> list[str]:
    """The dark rooms that the clues speak of."""
    return sorted({room for rooms, _ in clues.values() for room in rooms})


def possible_worlds(clues: Clues) -> list[frozenset[str]]:
    """Every set of trapdoors on the frontier that fits the clues, built up a room at a time."""
    worlds = [frozenset[str]()]
    for room in frontier(clues):
        worlds += [world | {room} for world in worlds]
        for rooms, count in clues.values():
            if room in rooms:
                undecided = sum(other > room for other in rooms)
                worlds = [w for w in worlds if 0 <= count - len(w.intersection(rooms)) <= undecided]
    return sorted(worlds, key=lambda world: (len(world), sorted(world)))
