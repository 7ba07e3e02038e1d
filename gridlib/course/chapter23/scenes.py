"""The dark house as a picture and as a game, for chapters 23 and 24."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gridlib.course.chapter23.house import Clues, DarkHouse, frontier, random_house
from gridlib.course.room_names import place, room_at
from gridlib.haunted.draw.parts import stephan_at
from gridlib.haunted.draw.scenes import overlaid
from gridlib.ui import plural
from gridlib.ui.playable import Playable
from gridlib.ui.scene import Box, Label, Line, Scene, Shape
from gridlib.ui.theme import BLUE, FAINT, FLOOR, GREEN, INK, MUTED, PAPER, RED, WALL, mix

Marks = Mapping[str, tuple[str, str]]  # for a dark room: its text, and its colour
SAFE, UNKNOWN = ("✓", mix(GREEN, PAPER, 0.5)), ("?", FAINT)
TRAPDOOR = ("✗", mix(RED, PAPER, 0.3))


def trapdoor(x: float, y: float) -> list[Shape]:
    """A hole and its open lid, in the cell whose corner is given."""
    lid = ((x + 0.26, y + 0.8), (x + 0.13, y + 0.42))
    return [
        Box(x + 0.28, y + 0.36, 0.5, 0.46, fill=INK, stroke=RED, thickness=0.07),
        Line(lid, stroke=RED, thickness=0.08),
    ]


def house_scene(
    house: DarkHouse,
    visited: Sequence[str],
    marks: Marks,
    title: str = "",
    caption: str = "",
    trapdoors: Collection[str] = (),
    stephan: str = "",
) -> Scene:
    shapes: list[Shape] = []
    for room in house.rooms:
        x, y = place(room)
        text, fill = marks.get(room, ("", FAINT if room in trapdoors else WALL))
        if room in visited:
            text, fill = str(house.draughts(room)), FLOOR
        shapes.append(Box(x, y, fill=fill, stroke=MUTED, thickness=0.025))
        name_colour = FAINT if fill == WALL else INK
        shapes.append(Label(x + 0.07, y + 0.18, room, 0.22, name_colour, align="left"))
        if room in trapdoors:
            shapes += trapdoor(x, y)
        elif text:
            size = 0.44 if len(text) == 1 else 0.28
            middle = x + (0.28 if room == stephan else 0.5)
            shapes.append(Label(middle, y + 0.6, text, size, bold=room not in visited))
    if stephan:
        shapes.append(stephan_at(place(stephan)[0] + 0.72, place(stephan)[1] + 0.52))
    return Scene(house.width + 0.1, house.height + 0.1, shapes, title, caption, -0.05, -0.05)


@dataclass(frozen=True)
class Walk:
    house: DarkHouse
    visited: tuple[str, ...]
    fell_in: str = ""
    houses_seen: int = 0
    remark: str = ""
    chosen: str = ""  # with the arrow keys


def game(
    house: DarkHouse, visited: Sequence[str], advise: Callable[[Clues], tuple[Marks, str, str]]
) -> Playable[Walk]:
    """`advise(clues)` gives the marks on the dark rooms, a title and a key."""

    def draw(walk: Walk) -> Scene:
        house, seen = walk.house, walk.visited
        left = set(house.rooms) - house.trapdoors - set(seen)
        if walk.fell_in or not left:
            done = f"All {plural(len(seen), 'safe room')} explored!"
            title = f"Stephan fell through {walk.fell_in}" if walk.fell_in else done
            caption = "The trapdoors are shown. Restart, or try a new house."
            return house_scene(house, seen, {}, title, caption, house.trapdoors, walk.fell_in)
        marks, title, key = advise(house.clues(seen))
        scene = house_scene(house, seen, marks, title, walk.remark or key, stephan=seen[-1])
        ring = [Box(*place(walk.chosen), stroke=BLUE, thickness=0.09)] if walk.chosen else []
        return overlaid(scene, ring)

    def step(walk: Walk, room: str) -> Walk:
        house, seen = walk.house, walk.visited
        if walk.fell_in or set(house.rooms) == house.trapdoors.union(seen):
            return walk
        if room not in frontier(house.clues(seen)):
            return replace(walk, remark="Click a dark room that is next to a visited one.")
        if room in house.trapdoors:
            return replace(walk, fell_in=room)
        return replace(walk, visited=(*seen, room), remark="", chosen="")

    def press(walk: Walk, key: str) -> Walk:
        if key == "n":
            new = random_house(walk.houses_seen)
            return Walk(new, tuple(new.easy_rooms()), houses_seen=walk.houses_seen + 1)
        if key == "s" and walk.chosen:
            return step(walk, walk.chosen)
        rooms = frontier(walk.house.clues(walk.visited))[:: -1 if key == "ArrowLeft" else 1]
        chosen = dict(pairwise(["", *rooms, *rooms[:1]])).get(walk.chosen, "")
        return replace(walk, chosen=chosen, remark=f"{chosen} is chosen. Press S to step in.")

    return Playable(
        lambda: Walk(house, tuple(visited)),
        draw,
        alt="The dark house, with what is known of each room next to those visited.",
        on_click=lambda walk, x, y: step(walk, room_at(x, y)),
        on_key=press,
        keys={"ArrowLeft": "←", "ArrowRight": "→", "s": "Step in", "n": "New house"},
        instructions="Click a marked room to step in, or choose one with ← and →.",
    )
