"""A floor plan as a picture: a room that has one choice is drawn whole, and any other in small."""

from collections.abc import Collection
from math import prod

from gridlib.course.chapter22.plans import COMPASS, Domains, Layout, Plan, turns
from gridlib.course.room_names import place
from gridlib.haunted.draw.scenes import overlaid
from gridlib.haunted.house import OPPOSITE, STEPS
from gridlib.ui import plural
from gridlib.ui.scene import Box, Disc, Label, Line, Scene, Shape, cross
from gridlib.ui.theme import BLUE, FAINT, FLOOR, INK, MUTED, PAPER, RED, SKY, WALL, YELLOW, mix

CORNERS = [(0.09, 0.09), (0.54, 0.09), (0.54, 0.54), (0.09, 0.54)]  # of the small rooms
CHOSEN = mix(YELLOW, PAPER, 0.4)


def _room(doors: str, x: float, y: float, size: float, fill: str) -> list[Shape]:
    """Walls with gaps, and a carpet from the middle to each door."""
    shapes: list[Shape] = [Box(x, y, size, size, fill=fill)]
    half, (carpet, thickness) = size / 2, (SKY, 0.06) if size == 1 else (BLUE, 0.018)
    x, y = x + half, y + half
    for way in COMPASS:
        dx, dy = (half * step for step in STEPS[way])
        for start, end in [(-1, -0.4), (0.4, 1)] if way in doors else [(-1, 1)]:
            ends = tuple((x + dx + along * dy, y + dy + along * dx) for along in (start, end))
            shapes.append(Line(ends, stroke=WALL, thickness=thickness))
        if way in doors:
            path = ((x, y), (x + 0.93 * dx, y + 0.93 * dy))
            shapes.append(Line(path, stroke=carpet, thickness=0.17 * size))
    return [*shapes, Disc(x, y, 0.14 * size, fill=carpet)]


def choices_scene(
    plan: Plan,
    domains: Domains,
    title: str = "",
    caption: str = "",
    chosen: Collection[str] = (),
    greyed: Collection[str] = (),
) -> Scene:
    shapes: list[Shape] = []
    for room in sorted(plan.pieces, key=lambda room: len(domains[room]) == 1):
        (x, y), values = place(room), domains[room]
        if len(values) == 1:
            fill = CHOSEN if room in chosen else MUTED if room in greyed else FLOOR
            shapes += _room(values[0], x, y, 1, fill)
            continue
        fill = FAINT if values else mix(RED, PAPER, 0.75)
        shapes.append(Box(x, y, fill=fill, stroke=PAPER, thickness=0.03))
        shapes += [] if values else cross(x + 0.5, y + 0.5, 0.25, RED, 0.1125)
        for doors, (across, down) in zip(turns(plan.pieces[room]), CORNERS, strict=False):
            shapes += _room(doors, x + across, y + down, 0.37, FLOOR) if doors in values else []
    for room in plan.pieces:
        (x, y), size = place(room), 0.05 * max(5, plan.width) ** 0.9
        shapes += [Label(x + 0.5, -0.27, room[0], size, INK)] if y == 0 else []
        shapes += [Label(-0.27, y + 0.5, room[1:], size, INK)] if x == 0 else []
    return Scene(plan.width + 0.65, plan.height + 0.65, shapes, title, caption, -0.5, -0.5)


def what_is_left(domains: Domains) -> str:
    if empty := [room for room in domains if not domains[room]]:
        return f"Dead end: {empty[0]} has no choice left"
    return f"{plural(prod(map(len, domains.values())), 'layout')} left to try"


def bad_doors(plan: Plan, layout: Layout) -> list[tuple[str, str]]:
    """Each (room, direction) whose door meets a wall, or leads outside."""
    return [
        (room, way)
        for room, doors in layout.items()
        for way in doors
        if OPPOSITE[way] not in layout.get(plan.beside[room].get(way, ""), "")
    ]


def layout_scene(
    plan: Plan, layout: Layout, title: str, caption: str = "", greyed: Collection[str] = ()
) -> Scene:
    domains = {room: [doors] for room, doors in layout.items()}
    crosses = []
    for room, way in bad_doors(plan, layout):
        (x, y), (dx, dy) = place(room), STEPS[way]
        crosses += cross(x + 0.5 + dx / 2, y + 0.5 + dy / 2, 0.1, RED, 0.045)
    return overlaid(choices_scene(plan, domains, title, caption, greyed=greyed), crosses)
