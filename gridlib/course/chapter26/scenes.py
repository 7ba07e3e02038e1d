"""What chapter 26 gives the reader to touch: a guessing game, and a pair of scales."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import cos, exp, sin, sqrt, tanh
from random import Random

from gridlib.course.chapter26.world import GHOSTS, World, credit
from gridlib.haunted import draw
from gridlib.haunted.draw.scenes import percent
from gridlib.ui.playable import Playable
from gridlib.ui.scene import Box, Disc, Label, Line, Polygon, Scene, Shape, labelled
from gridlib.ui.theme import BLUE, FAINT, INK, MUTED, ORANGE, PAPER, WALL

WIDTH, ROW = 9.0, 5.2  # of the scales, and how far down their footsteps are
Guesses = tuple[tuple[str, ...], bool]  # so far, and whether the last night's answer is showing


def footsteps(trail: str, width: float, y: float) -> list[Shape]:
    """A row of sounds: loud ones large and dark, and soft ones small and pale."""
    pitch, shapes = width / len(trail), list[Shape]()
    for number, sound in enumerate(trail):
        x, size = (number + 0.5) * pitch, min(pitch, 0.9) * (0.46 if sound == "L" else 0.32)
        fill, ink = (INK, PAPER) if sound == "L" else (FAINT, INK)
        shapes += labelled(Disc(x, y, size, fill=fill), sound, 1.3 * size, ink, bold=True)
    return shapes


def night_scene(world: World, rooms: Sequence[int], trail: str, title: str, caption: str) -> Scene:
    """The house, the ghost's walk if `rooms` gives it, and under them what Stephan hears."""
    house, ghost = world.house, rooms[-1] if rooms else None
    scene = draw.house(house, house.start, ghost, ghost_route=rooms, marked=world.near)
    shapes = [*scene.shapes, *footsteps(trail, house.width, house.height + 0.45)]
    return replace(scene, height=scene.height + 0.7, shapes=shapes, title=title, caption=caption)


def guessing_game(world: World, seed: int) -> Playable[Guesses]:
    def night(number: int) -> tuple[str, list[int], str]:
        dice = Random(f"{seed} {number}")
        ghost = dice.choice(list(GHOSTS))
        return ghost, *world.walk(ghost, dice)

    def show(state: Guesses) -> Scene:
        guesses, is_answered = state
        past = [night(number) for number in range(len(guesses))]
        yours = sum(guess == ghost for guess, (ghost, _, _) in zip(guesses, past, strict=True))
        best = sum(credit(world.truth(trail), ghost) for ghost, _, trail in past)
        score = f"You: {yours} of {len(past)}. The best method: {best:g} of {len(past)}."
        ghost, rooms, trail = night(len(guesses) - is_answered)
        if not is_answered:
            return night_scene(world, [], trail, f"Night {len(past) + 1}: which ghost?", score)
        verdict = "✓ Yes" if guesses[-1] == ghost else "✗ No"
        return night_scene(world, rooms, trail, f"{verdict}, it was the {ghost}", score)

    def press(state: Guesses, key: str) -> Guesses:
        guesses, is_answered = state
        if is_answered or key == "n":
            return guesses, False
        return (*guesses, "hunter" if key == "h" else "drifter"), True

    return Playable(
        lambda: ((), False),
        show,
        alt="A house with its ghost unseen, and a row of loud and soft footsteps.",
        on_key=press,
        keys={"h": "Hunter", "d": "Drifter", "n": "Next night"},
        instructions="Use the buttons, or click the picture and press h, d or n.",
    )


def _balance(weights: Sequence[float]) -> list[Shape]:
    """A beam with a block for each weight, of that area. Those above 0 are in the right pan."""
    tilt, middle = 0.2 * tanh(sum(weights) / 5), WIDTH / 2
    ends = [(middle + side * 2.5 * cos(tilt), 2.3 + side * 2.5 * sin(tilt)) for side in (-1, 1)]
    stand = (middle, 2.3), (middle - 0.45, 3.5), (middle + 0.45, 3.5)
    shapes: list[Shape] = [Polygon(stand, fill=WALL), Line(tuple(ends), stroke=WALL, thickness=0.1)]
    names = ["B", *map(str, range(1, len(weights)))]
    unit = min(0.36, 3 / max(sum(map(abs, weights)), 1))  # so that any load fits in the picture
    pans = ("drifter", -1, ORANGE, INK), ("hunter", 1, BLUE, PAPER)
    for (x, y), (ghost, sign, colour, ink) in zip(ends, pans, strict=True):
        load = {n: sign * w for n, w in zip(names, weights, strict=True) if sign * w > 0.005}
        left, floor, tallest = x - 1.6, y - 0.35, 0.0
        shapes.append(Line(((x, y), (x, floor)), stroke=WALL, thickness=0.08))
        shapes.append(Box(left - 0.1, floor, 3.4, 0.08, fill=WALL))
        shapes.append(Label(x, y + 0.4, f"{ghost}: {sum(load.values()):.1f}", 0.3, bold=True))
        for name in sorted(load, key=load.__getitem__, reverse=True):
            side = sqrt(unit * load[name])
            if left + side > x + 1.6:
                left, floor, tallest = x - 1.6, floor - tallest, 0.0
            block = Box(left, floor - side, side, side, fill=colour, stroke=PAPER)
            shapes += labelled(block, name if side > 0.2 else "", min(side, 0.3), ink)
            left, tallest = left + side, max(tallest, side)
    return shapes


def scales(world: World, evidence: Callable[[str], Sequence[float]], name: str) -> Playable[str]:
    """`evidence(trail)` is the bias, and then each footstep's weight, in favour of the hunter."""

    def show(trail: str) -> Scene:
        try:
            weights = evidence(trail)
        except (ZeroDivisionError, ValueError):
            why = "A chance of 0 has no logarithm: use some smoothing."
            return Scene(WIDTH, ROW + 0.8, footsteps(trail, WIDTH, ROW), "No weights", why)
        said, truth = 1 / (1 + exp(min(-sum(weights), 700))), world.truth(trail)
        shapes = [*_balance(weights), *footsteps(trail, WIDTH, ROW)]
        for y, who, chance in (3.85, name, said), (4.3, "the truth", truth):
            shapes.append(Label(2.9, y, who, 0.28, align="right"))
            shapes.append(Box(3.05, y - 0.15, 4.4, 0.3, fill=FAINT))
            shapes.append(Box(3.05, y - 0.15, 4.4 * chance, 0.3, fill=BLUE, stroke=INK))
            shapes.append(Label(7.6, y, percent(chance), 0.28, bold=True, align="left"))
        for number in range(len(trail)):
            x = (number + 0.5) * WIDTH / len(trail)
            shapes.append(Label(x, ROW + 0.6, str(number + 1), 0.26, MUTED))
        title = f"Hunter? It says {percent(said)}. Truth: {percent(truth)}"
        bias = " B is the bias." if weights[0] else ""
        caption = f"Number: which footstep. Size: its weight.{bias}"
        return Scene(WIDTH, ROW + 0.8, shapes, title, caption)

    def flip(trail: str, number: int) -> str:
        sounds = [{"L": "s", "s": "L"}[s] if n == number else s for n, s in enumerate(trail)]
        return "".join(sounds)

    def click(trail: str, x: float, y: float) -> str:
        return flip(trail, int(x * len(trail) // WIDTH)) if y > ROW - 0.6 else trail

    return Playable(
        lambda: ("s" * (world.steps // 2)).ljust(world.steps, "L"),
        show,
        alt=f"Scales on which {name} weighs each footstep, for the hunter or for the drifter.",
        on_key=lambda trail, key: flip(trail, (int(key) - 1) % 10),
        on_click=click,
        keys={str(number % 10): str(number) for number in range(1, world.steps + 1)},
        instructions="Click a footstep, or press its number, to make it loud or soft.",
    )
