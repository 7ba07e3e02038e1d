"""A house with a value and an arrow in each room, for one place of the ghost."""

from collections.abc import Collection

from gridlib.course.chapter17.world import Policy, Values, World
from gridlib.haunted.draw import parts, scenes
from gridlib.haunted.rules import Outcome
from gridlib.ui.scene import Disc, Label, Scene, Shape
from gridlib.ui.theme import FLOOR, INK, RED, YELLOW, mix
from gridlib.ui.words import signed


def chart_of(
    world: World,
    values: Values,
    policy: Policy,
    ghost: int,
    title: str = "",
    caption: str = "",
    ringed: Collection[Outcome] = (),
) -> Scene:
    """Rooms are bluer as they are worth more, and red below 0. A value of 0 is left out."""
    tint, marks = {}, list[Shape]()
    for room in world.house.rooms:
        state, (x, y) = (room, ghost), parts.centre(world.house, room)
        if abs(value := values.get(state, 0)) > 1e-12:
            colour = scenes.SURE if value > 0 else mix(FLOOR, RED, 0.6)
            tint[room] = mix(FLOOR, colour, 0.12 + 0.88 * abs(value))
            below = y + (0.29 if policy else 0.08)
            marks.append(Label(x, below, signed(value, 2), 0.23, bold=True))
        if state in ringed:
            marks.append(Disc(x + 0.14, y - 0.14, 0.27, fill=YELLOW, stroke=INK, thickness=0.03))
        if state in policy:
            marks += parts.pointer((x + 0.14, y - 0.14), policy[state], INK, -0.18, 0.21)
    rooms = scenes.house(world.house, ghost=ghost, tint=tint, title=title, caption=caption)
    return scenes.overlaid(rooms, marks)
