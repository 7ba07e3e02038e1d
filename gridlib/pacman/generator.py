"""The start position that CodinGame makes from a seed.

Walls are tetromino-like shapes laid on a coarse lattice; corridors run along their outlines.
"""

from typing import TypeVar

from gridlib.common.errors import InputError
from gridlib.pacman.maze import Cell, Maze
from gridlib.pacman.start import Placed, Start
from gridlib.pacman.view import SUPER_VALUE, PacType

Item = TypeVar("Item")

LEAGUES = (1, 2, 3, 4)
TYPES_BY_ID = (PacType.ROCK, PacType.PAPER, PacType.SCISSORS)
SHAPES = [
    [(x, y) for y, row in enumerate(shape.split("/")) for x, mark in enumerate(row) if mark == "X"]
    for shape in (
        *("XX/XX", "X./XX", ".X/XX", "XX/X.", "XX/.X", "X./XX/X.", ".X/XX/.X", "XXX/.X."),
        *(".X./XXX", ".X./XXX/.X.", "X../XXX", "..X/XXX", "XXX/X..", "XXX/..X", "X./X./XX"),
        *("XX/.X/.X", ".X/.X/XX", "XX/X./X."),
    )
]


class JavaRandom:
    """The generator of `java.util.Random`, which the referee draws from."""

    MULTIPLIER = 0x5DEECE66D

    def __init__(self, seed: int) -> None:
        self.state = (seed ^ self.MULTIPLIER) % 2**48

    def below(self, bound: int) -> int:
        while True:
            self.state = (self.state * self.MULTIPLIER + 11) % 2**48
            bits = self.state >> 17
            if bound & (bound - 1) == 0:
                return bound * bits >> 31
            if bits - bits % bound + bound <= 2**31:  # else small results would be favoured
                return bits % bound

    def shuffle(self, items: list[Item]) -> None:
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]


def check_league(league: int) -> None:
    if league not in LEAGUES:
        raise InputError(f"the league must be 1, 2, 3 or 4, not {league!r}")


def generate_start(seed: int, league: int = 4) -> Start:
    """The maze, pacs and pellets of CodinGame's game with this seed."""
    check_league(league)
    random = JavaRandom(int(seed))
    maze = _generate_maze(random)
    team = 1 + random.below(1) if league == 1 else 2 + random.below(4)
    centre = maze.width // 2
    spots = [cell for cell in maze.floor if cell[0] != centre]
    random.shuffle(spots)
    spots = [cell for cell in spots if cell[0] < centre]

    pacs = []
    for pac_id, cell in enumerate(spots[:team]):
        kind = TYPES_BY_ID[pac_id % 3] if league >= 3 else PacType.NEUTRAL
        left = random.below(2)
        pacs += [
            Placed(left, pac_id, cell, kind),
            Placed(1 - left, pac_id, maze.mirror(cell), kind),
        ]
    taken = {pac.cell for pac in pacs}
    pellets = {cell: 1 for cell in maze.floor if cell not in taken}
    for cell in spots[team : team + 2]:
        pellets[cell] = pellets[maze.mirror(cell)] = SUPER_VALUE
    return Start(maze, tuple(sorted(pacs)), pellets, fog=league >= 3, lists_dead=league == 4)


def _generate_maze(random: JavaRandom) -> Maze:
    width = (28 + random.below(6)) | 1
    height = 10 + random.below(6)
    half = width // 2 + 1
    columns, rows = half // 2 + 1, height // 2 + 1
    outlines = _outlines(_lay_shapes(random, columns, rows), columns, rows)
    left = {(x, y) for x, y in outlines if x < half and y < height}
    floor = _largest_region(_maze_of(left | {(width - 1 - x, y) for x, y in left}, width, height))
    # A corridor that runs straight into the edge goes on through the frame, as a tunnel.
    for edge, outside in ((0, -1), (width - 1, width)):
        floor |= {
            (outside, y)
            for y in range(height)
            if (edge, y) in floor and floor.isdisjoint({(edge, y - 1), (edge, y + 1)})
        }
    return _maze_of({(x + 1, y + 1) for x, y in floor}, width + 2, height + 2)


def _lay_shapes(random: JavaRandom, columns: int, rows: int) -> dict[Cell, Cell]:
    """For each covered lattice point, the point at which its shape was laid."""
    shapes = list(SHAPES)
    owner: dict[Cell, Cell] = {}
    for j in range(rows):
        for i in range(columns):
            if (i, j) not in owner:
                random.shuffle(shapes)
                moved = ([(i + x, j + y) for x, y in shape] for shape in shapes)
                fitting = [blocks for blocks in moved if owner.keys().isdisjoint(blocks)]
                if len(fitting) >= 2:
                    owner.update(dict.fromkeys(fitting[1], (i, j)))
    return owner


def _outlines(owner: dict[Cell, Cell], columns: int, rows: int) -> set[Cell]:
    floor = set()
    for (i, j), shape in owner.items():
        if 1 <= i < columns and 1 <= j < rows:
            x, y = 2 * i - 1, 2 * j - 1
            for side in (-1, 1):
                if owner.get((i + side, j)) != shape:
                    floor |= {(x + side, y + along) for along in (-1, 0, 1)}
                if owner.get((i, j + side)) != shape:
                    floor |= {(x + along, y + side) for along in (-1, 0, 1)}
    return floor


def _largest_region(maze: Maze) -> set[Cell]:
    regions: list[set[Cell]] = []
    for cell in maze.floor:
        if not any(cell in region for region in regions):
            regions.append(set(maze.distances(cell)))
    return max(regions, key=len)


def _maze_of(floor: set[Cell], width: int, height: int) -> Maze:
    return Maze(
        "".join(" " if (x, y) in floor else "#" for x in range(width)) for y in range(height)
    )
