"""Scenes of a house, with routes, distances and odds laid over it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from gridlib.haunted.draw import parts
from gridlib.haunted.house import House, HouseLike, as_house
from gridlib.ui.scene import Label, Scene, Shape, cross
from gridlib.ui.theme import BLUE, FLOOR, PAPER, RED, SKY, YELLOW, mix

MARGIN = 0.2
SURE = mix(SKY, BLUE, 0.1)
LIT = mix(YELLOW, PAPER, 0.25)
STRUCK = mix(RED, PAPER, 0.75)


def house(
    house: HouseLike,
    stephan: int | None = None,
    ghost: int | None = None,
    *,
    route: Sequence[int] | None = (),
    ghost_route: Sequence[int] = (),
    labels: Mapping[int, object] | None = None,
    marked: Collection[int] = (),
    crossed: Collection[int] = (),
    tint: Mapping[int, str] | None = None,
    title: str = "",
    caption: str = "",
) -> Scene:
    """A house. `marked` rooms are lit, `crossed` ones struck out, and `labels` written in."""
    house = as_house(house)
    colours = {**(tint or {}), **dict.fromkeys(marked, LIT)}
    colours |= dict.fromkeys(crossed, STRUCK)
    shapes = [*parts.floor(house, colours), *parts.roof(house), *parts.walls(house)]
    shapes += [*parts.exit_sign(), *parts.room_numbers(house, colours)]
    for room in sorted(set(crossed) - {stephan, ghost}):
        shapes += cross(*parts.centre(house, room), 0.17, RED, 0.07)
    shapes += _trails(house, route or (), ghost_route)
    size = 0.34 if all(len(str(text)) < 3 for text in (labels or {}).values()) else 0.26
    for room, text in (labels or {}).items():
        if room not in (stephan, ghost):
            x, y = parts.centre(house, room)
            shapes.append(Label(x, y + 0.05, str(text), size, bold=True))
    apart = 0.17 if stephan == ghost else 0
    for resident, where, shift in (
        (parts.stephan_at, stephan, apart),
        (parts.ghost_at, ghost, -apart),
    ):
        if where is not None:
            x, y = parts.centre(house, where)
            shapes.append(resident(x + shift + 0.04, y + 0.05))
    top = -parts.ROOF_HEIGHT - 0.1
    width, height = house.width + 2 * MARGIN, house.height - top + 0.1
    return Scene(width, height, shapes, title, caption, left=-MARGIN, top=top)


def _trails(house: House, route: Sequence[int], ghost_route: Sequence[int]) -> list[Shape]:
    """An arrow a step. Steps through one doorway get lanes, so that none hides another."""
    his, its = set(pairwise(route)), set(pairwise(ghost_route))
    shapes: list[Shape] = []
    for step in sorted(his):
        lane = 0.1 if step[::-1] in his else 0
        shapes += parts.footstep(house, step, parts.STEPHAN_COLOUR, lane)
    for step in sorted(its):
        lane = 0.27 if his & {step, step[::-1]} else 0.1 if step[::-1] in its else 0
        shapes += parts.footstep(house, step, parts.GHOST_COLOUR, lane, dashed=True)
    return shapes


def way_out_remark(rooms: House) -> str:
    """A caption for a house that nobody could leave, and nothing for any other."""
    return "" if rooms.has_way_out else "There is no way out."


def overlaid(scene: Scene, shapes: Sequence[Shape]) -> Scene:
    return replace(scene, shapes=[*scene.shapes, *shapes])


def rings(
    rooms: HouseLike,
    distance: Mapping[int, int],
    *,
    frontier: Collection[int] = (),
    title: str = "",
    caption: str = "",
) -> Scene:
    """Distances from one room, paler as they grow. The `frontier` rooms are lit."""
    rooms = as_house(rooms)
    farthest = max([*distance.values(), rooms.width + rooms.height])
    tint = {room: mix(SURE, PAPER, 0.9 * steps / farthest) for room, steps in distance.items()}
    origin = min(distance, key=distance.__getitem__, default=None)
    return house(
        rooms, origin, labels=distance, tint=tint, marked=frontier, title=title, caption=caption
    )


def chances(
    rooms: HouseLike,
    by_room: Mapping[int, float],
    ghost: int | None = None,
    *,
    title: str = "",
    caption: str = "",
) -> Scene:
    """A chance for each room, written in and shaded. Rooms with none stay empty."""
    shown = {room: chance for room, chance in by_room.items() if chance > 0}
    return house(
        rooms,
        ghost=ghost,
        labels={room: percent(chance) for room, chance in shown.items()},
        tint={room: mix(FLOOR, SURE, 0.15 + 0.85 * chance) for room, chance in shown.items()},
        title=title,
        caption=caption,
    )


def percent(chance: float) -> str:
    """A whole percentage that never rounds a mere chance to a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
