"""The game of chapter 22: turn a room, and the notebook's own inference strikes out choices."""

from collections.abc import Mapping
from typing import NamedTuple

from gridlib.course.chapter22.plans import Domains, Layout, Plan
from gridlib.course.chapter22.scenes import bad_doors, choices_scene, what_is_left
from gridlib.course.room_names import place, room_at
from gridlib.haunted.draw.scenes import overlaid
from gridlib.ui.playable import ARROW_KEYS, Playable
from gridlib.ui.scene import Box, Scene
from gridlib.ui.theme import RED
from gridlib.ui.workbench import Function

WAYS = dict(zip(ARROW_KEYS, "WNSE", strict=True))


class Turned(NamedTuple):
    chosen: Layout  # the latest is last
    method: int
    framed: str = "A1"
    remark: str = ""

    @property
    def others(self) -> Layout:
        return {room: doors for room, doors in self.chosen.items() if room != self.framed}


def melt(plan: Plan, domains: Domains, inferences: Mapping[str, Function]) -> Playable[Turned]:
    names = list(inferences)

    def after(chosen: Layout, method: int) -> Domains:
        infer, decided = inferences[names[method]], tuple[str, ...]()
        left: Domains = infer(plan, domains, decided)
        for room, doors in chosen.items():
            if all(left.values()):
                decided += (room,)
                left = infer(plan, left | {room: [d for d in left[room] if d == doors]}, decided)
        return left

    def draw(state: Turned, left: Domains) -> Scene:
        title, help_text = what_is_left(left), "A room that you turn is yellow."
        if all(len(values) == 1 for values in left.values()):
            layout = {room: values[0] for room, values in left.items()}
            reach = f"Rooms in reach of A1: {len(plan.reachable(layout))} of {len(layout)}"
            title = "Some doors do not meet" if bad_doors(plan, layout) else f"Solved! {reach}"
            help_text = help_text if state.chosen else "This plan needs no guess at all."
        caption = state.remark or f"Using {names[state.method]}. {help_text}"
        scene = choices_scene(plan, left, title, caption, state.chosen)
        return overlaid(scene, [Box(*place(state.framed), stroke=RED)])

    def ripple(before: Turned, state: Turned) -> list[Scene]:
        """The losses, as they spread from the turned room to one ring of rooms after another."""
        if state.chosen.get(state.framed) in (None, before.chosen.get(state.framed)):
            return []
        shown, last = after(state.others, state.method), after(state.chosen, state.method)
        ring, scenes = {state.framed}, []
        while ring:
            shown = shown | {room: last[room] for room in ring}
            scenes.append(draw(state, shown))
            ring = {r for room in ring for r in plan.beside[room].values() if shown[r] != last[r]}
        return scenes[:-1]

    def turn(state: Turned) -> Turned:
        room, left = state.framed, after(state.others, state.method)
        options = left[room]
        if room not in state.chosen and (len(options) == 1 or not all(left.values())):
            return state._replace(remark=f"{room} cannot turn. Click a yellow room, or restart.")
        if state.chosen.get(room) in options:
            options = options[options.index(state.chosen[room]) + 1 :]
        chosen = state.others | {room: options[0]} if options else state.others
        return Turned(chosen, state.method, room)

    def click(state: Turned, x: float, y: float) -> Turned:
        room = room_at(x, y)
        return turn(state._replace(framed=room)) if room in plan.pieces else state

    def press(state: Turned, key: str) -> Turned:
        chosen, method, room, _ = state
        if key in WAYS:
            return Turned(chosen, method, plan.beside[room].get(WAYS[key], room))
        return turn(state) if key == "t" else Turned(chosen, (method + 1) % len(names), room)

    return Playable(
        lambda: Turned({}, len(names) - 1),
        lambda state: draw(state, after(state.chosen, state.method)),
        alt="The floor plan, with the choices that each room has left.",
        on_click=click,
        on_key=press,
        keys={**ARROW_KEYS, "t": "Turn", "m": "Other method"},
        instructions="Click a room to turn it, or move the frame with the arrows and press T. "
        "After its last choice, a room is free again.",
        between=ripple,
    )
