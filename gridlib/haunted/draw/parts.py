"""The building and its two residents, as plain shapes. A room is one cell."""

from math import cos, pi, sin

from gridlib.haunted.house import EXIT_ROOM, OPPOSITE, STEPS, House
from gridlib.ui.scene import Box, Disc, Label, Line, Point, Polygon, Shape, Sprite, arrow
from gridlib.ui.theme import FLOOR, GREEN, INK, MUTED, ORANGE, PAPER, PURPLE, WALL, YELLOW, mix

WALL_THICKNESS = 0.1
ROOF_HEIGHT = 0.62
GHOST_COLOUR = mix(PURPLE, INK, 0.35)
STEPHAN_COLOUR = mix(ORANGE, INK, 0.12)


def centre(house: House, room: int) -> Point:
    column, row = house.place(house.checked(room))
    return column + 0.5, row + 0.5


def floor(house: House, tint: dict[int, str]) -> list[Shape]:
    seam = mix(FLOOR, WALL, 0.16)
    return [
        Box(*house.place(room), fill=tint.get(room, FLOOR), stroke=seam, thickness=0.02)
        for room in house.rooms
    ]


def room_numbers(house: House, tint: dict[int, str]) -> list[Shape]:
    return [
        Label(x + 0.09, y + 0.19, str(room), 0.19, INK if room in tint else MUTED, align="left")
        for room in house.rooms
        for x, y in [house.place(room)]
    ]


def walls(house: House) -> list[Shape]:
    width, height = house.width, house.height
    outside = ((0.18, 0), (0, 0), (0, height), (width, height), (width, 0), (0.82, 0))
    shapes: list[Shape] = [Line(outside, stroke=WALL, thickness=WALL_THICKNESS * 1.3)]
    if "N" in house[EXIT_ROOM - 1]:
        shapes.append(Line(((0, 0), (1, 0)), stroke=WALL, thickness=WALL_THICKNESS * 1.3))
    for room in house.rooms:
        for way in "SE":
            if other := house.beside(room, way):
                out, back = way in house.doors(room), OPPOSITE[way] in house.doors(other)
                shapes += _partition(centre(house, room), way, out, back)
    return shapes


def _partition(middle: Point, way: str, out: bool, back: bool) -> list[Shape]:
    """What stands between two rooms: nothing, a wall, or a wall with a one-way arrowhead."""
    if out and back:
        return []
    dx, dy = STEPS[way]
    x, y = middle[0] + dx / 2, middle[1] + dy / 2
    ends = ((x - dy / 2, y - dx / 2), (x + dy / 2, y + dx / 2))
    shapes: list[Shape] = [Line(ends, stroke=WALL, thickness=WALL_THICKNESS)]
    if out or back:
        reach = 0.17 if out else -0.17
        base_x, base_y = x - dx * reach * 0.6, y - dy * reach * 0.6
        corners = [(base_x + dy * side, base_y + dx * side) for side in (-0.2, 0.2)]
        shapes.append(
            Polygon((*corners, (x + dx * reach, y + dy * reach)), fill=YELLOW, stroke=WALL)
        )
    return shapes


def roof(house: House) -> list[Shape]:
    if house.width < 3:
        return []
    left, right, top = 0.95, house.width + 0.16, -ROOF_HEIGHT + 0.14
    slates = ((left, 0), (left + 0.4, top), (right - 0.4, top), (right, 0))
    middle = (left + right) / 2
    return [
        Box(right - 0.85, -ROOF_HEIGHT, 0.22, 0.3, fill=WALL),
        Polygon(slates, fill=WALL),
        Disc(middle, top / 2, 0.13, fill=YELLOW),
        Line(((middle, top + 0.1), (middle, -0.1)), stroke=WALL, thickness=0.03),
        Line(((middle - 0.15, top / 2), (middle + 0.15, top / 2)), stroke=WALL, thickness=0.03),
    ]


def exit_sign() -> list[Shape]:
    colour = mix(GREEN, INK, 0.2)
    return [
        Label(0.5, -0.5, "EXIT", 0.22, colour, bold=True),
        *arrow([(0.5, 0.02), (0.5, -0.35)], colour),
    ]


def stephan_at(x: float, y: float) -> Sprite:
    legs = ((-0.09, 0.33), (-0.05, 0.12), (0.05, 0.12), (0.09, 0.33))
    arms = ((-0.19, 0.13), (-0.1, -0.02), (0.1, -0.02), (0.21, -0.12))
    shapes = (
        Line(legs, stroke=INK, thickness=0.075),
        Line(arms, stroke=INK, thickness=0.06),
        Box(-0.12, -0.07, 0.24, 0.26, 0.07, fill=ORANGE, stroke=INK, thickness=0.025),
        Disc(0, -0.19, 0.135, fill=mix(ORANGE, PAPER, 0.7), stroke=INK, thickness=0.025),
        Disc(-0.055, -0.2, 0.022, fill=INK),
        Disc(0.035, -0.2, 0.022, fill=INK),
    )
    return Sprite("Stephan", x, y, shapes)


def ghost_at(x: float, y: float) -> Sprite:
    dome = [(-0.23 * cos(pi * i / 14), -0.06 - 0.24 * sin(pi * i / 14)) for i in range(15)]
    hem = [(0.23 - 0.46 * i / 24, 0.25 + 0.05 * cos(pi * i / 4)) for i in range(25)]
    shapes = (
        Polygon((*dome, *hem), fill=PAPER, stroke=GHOST_COLOUR, thickness=0.045),
        Disc(-0.08, -0.08, 0.048, fill=INK),
        Disc(0.09, -0.08, 0.048, fill=INK),
        Box(-0.035, 0.02, 0.08, 0.12, 0.04, fill=INK),
    )
    return Sprite("ghost", x, y, shapes)


def footstep(
    house: House, step: tuple[int, int], colour: str, lane: float = 0, dashed: bool = False
) -> list[Shape]:
    """An arrow from one room to the next, `lane` cells to the right of the straight way."""
    (x, y), (to_x, to_y) = centre(house, step[0]), centre(house, step[1])
    dx, dy = to_x - x, to_y - y
    x, y = x - dy * lane, y + dx * lane
    ends = [(x + dx * 0.2, y + dy * 0.2), (x + dx * 0.8, y + dy * 0.8)]
    return arrow(ends, colour, 0.05 if dashed else 0.075, dashed)


def pointer(middle: Point, move: str, colour: str, begin: float, end: float) -> list[Shape]:
    """An arrow in the direction of `move`, from `begin` to `end` cells away from `middle`."""
    (x, y), (dx, dy) = middle, STEPS[move]
    return arrow([(x + dx * begin, y + dy * begin), (x + dx * end, y + dy * end)], colour, 0.07)
