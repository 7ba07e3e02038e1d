"""The dark house as a picture and as a game, a decision network, and a belief tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor
from random import Random
from statistics import fmean
from typing import NamedTuple

from gridlib import pomdp
from gridlib.course.chapter25.dark import LISTEN, TOO_LATE, Belief, DarkHouse, State
from gridlib.haunted.draw import keys, parts, scenes
from gridlib.haunted.draw.interactive import KEY_MOVES
from gridlib.haunted.house import STEPS
from gridlib.haunted.rules import BLOCKED, CAUGHT, ESCAPED
from gridlib.ui import picture, plural
from gridlib.ui.figures import Picture
from gridlib.ui.playable import ARROW_KEYS, Playable
from gridlib.ui.scene import Box, Disc, Label, Line, Polygon, Scene, Shape, arrow, labelled
from gridlib.ui.theme import FLOOR, INK, MUTED, PAPER, PURPLE, SKY, WALL, YELLOW, mix
from gridlib.ui.words import signed

DARK = mix(FLOOR, WALL, 0.3)
ENDINGS = {ESCAPED: "Escaped!", CAUGHT: "Caught!", TOO_LATE: "Too late to reach the exit."}


def in_the_dark(
    world: DarkHouse,
    route: Sequence[int],
    belief: Belief,
    title: str,
    caption: str,
    stephan: int = 0,
) -> Scene:
    """The ghost's chance in each room. Stephan is at the route's end, unless he is given a room."""
    house, chances = world.house, {state[1]: p for state, p in belief.items()}
    tint = dict.fromkeys(house.rooms, FLOOR if belief else DARK)
    tint |= {room: mix(FLOOR, PURPLE, 0.2 + 1.3 * p) for room, p in chances.items()}
    labels = {room: scenes.percent(p) for room, p in chances.items()}
    scene = scenes.house(house, stephan or route[-1], route=route, labels=labels, tint=tint)
    scene = replace(scene, title=title, caption=caption)
    middle = (house.width + 1) // 2
    halves = Line(((middle, 0), (middle, house.height)), dashed=True, stroke=MUTED, thickness=0.03)
    key = (keys.tile(mix(FLOOR, PURPLE, 0.7)), "the ghost's chance") if belief else keys.STEPHAN
    return keys.keyed(scenes.overlaid(scene, [halves]), key)


@dataclass(frozen=True)
class Walk:
    """`before` is the belief and the move that led here, for as long as he may still listen."""

    states: tuple[State, ...]
    belief: Belief
    before: tuple[Belief, str] | None = None
    points: float = 0
    ending: str = ""
    news: str = "The ghost starts in room 1."


def play(world: DarkHouse, show_belief: bool = False, seed: int = 0) -> Playable[Walk]:
    """Walking into a wall costs nothing here. The lights come on when the game is over."""
    dice, results = Random(seed), list[float]()
    rules = world.outcomes, world.observe

    def go(game: Walk, move: str) -> Walk:
        branches = world.outcomes(game.states[-1], move)
        [(_, after, reward)] = dice.choices(branches, [chance for chance, *_ in branches])
        if after == BLOCKED:
            return game
        if after in ENDINGS:
            results.append(game.points + reward)
            room = world.house.doors(game.states[-1][0]).get(move)
            states = (*game.states, (room, room, 0)) if after == CAUGHT else game.states
            return replace(game, states=states, points=results[-1], ending=after)
        belief = pomdp.update(game.belief, move, "nothing", *rules)
        news = f"Listening costs {plural(world.cost, 'point')}."
        return Walk((*game.states, after), belief, (game.belief, move), game.points, news=news)

    def listen(game: Walk) -> Walk:
        if not game.before:
            return replace(game, news=f"{game.news.partition(' Move')[0]} Move before you listen.")
        chances, sides = zip(*world.sound(game.states[-1]), strict=True)
        [side], (earlier, move) = dice.choices(sides, chances), game.before
        belief = pomdp.update(earlier, move + LISTEN, side, *rules)
        return Walk(game.states, belief, None, game.points - world.cost, news=f"A moan: {side}!")

    def on_key(game: Walk, key: str) -> Walk:
        if game.ending:
            return game
        return go(game, KEY_MOVES[key]) if key in KEY_MOVES else listen(game)

    def on_click(game: Walk, x: float, y: float) -> Walk:
        column, row = world.house.place(game.states[-1][0])
        presses = {STEPS[move]: key for key, move in KEY_MOVES.items()} | {(0, 0): "l"}
        key = presses.get((floor(x) - column, floor(y) - row))
        return on_key(game, key) if key else game

    def draw(game: Walk) -> Scene:
        route, haunts, clock = zip(*game.states, strict=True)
        points = f"Points: {game.points:g}.".replace("-", "−")
        if not game.ending:
            belief, title = game.belief if show_belief else {}, plural(clock[-1], "move")
            return in_the_dark(world, route, belief, f"{title} left. {points}", game.news)
        stephan = None if game.ending == ESCAPED else route[-1]
        scene = scenes.house(world.house, stephan, haunts[-1], route=route, ghost_route=haunts)
        average = f"Average of {plural(len(results), 'game')}: {signed(fmean(results), 0)}."
        scene = replace(scene, title=f"{ENDINGS[game.ending]} {points}", caption=average)
        outside = [parts.stephan_at(0.95, -0.36)] if game.ending == ESCAPED else []
        return keys.keyed(scenes.overlaid(scene, outside), keys.STEPHAN, keys.GHOST)

    return Playable(
        lambda: Walk(tuple(world.start), world.start),
        draw,
        alt="A dark house to play by clicks or keys. "
        + ("Each room shows the chance of the ghost." if show_belief else "The ghost is unseen."),
        on_key=on_key,
        on_click=on_click,
        keys=ARROW_KEYS | {"l": "Listen"},
        instructions="Click a room next to Stephan to move, or Stephan to listen. "
        "The arrow keys and L work too. The dashed line divides west from east.",
    )


def network() -> Picture:
    """The decision at the two doors. The dashed arrow is the one that listening adds."""
    diamond, pale = ((4.6, 3), (5.8, 2.3), (7, 3), (5.8, 3.7)), mix(PURPLE, PAPER, 0.6)
    choice = Box(4.9, 0.35, 1.8, 0.9, fill=mix(SKY, PAPER, 0.6), stroke=INK)
    shapes: list[Shape] = [
        *labelled(Disc(1.4, 3, 0.7, fill=pale, stroke=INK), "Ghost", 0.28, bold=True),
        *labelled(Disc(1.4, 0.8, 0.7, fill=pale, stroke=INK), "Moan", 0.28, bold=True),
        *labelled(choice, "Way out", 0.28, bold=True),
        Polygon(diamond, fill=mix(YELLOW, PAPER, 0.4), stroke=INK),
        Label(5.8, 3, "Utility", 0.28, bold=True),
        *arrow([(1.4, 2.3), (1.4, 1.52)], INK, 0.05),
        *arrow([(2.1, 3), (4.55, 3)], INK, 0.05),
        *arrow([(5.8, 1.25), (5.8, 2.27)], INK, 0.05),
        *arrow([(2.1, 0.8), (4.87, 0.8)], INK, 0.05, dashed=True),
        Label(3.45, 0.5, "only if he listens", 0.24),
    ]
    caption = "Circle: chance. Box: his choice. Diamond: what it is worth."
    alt = (
        "The ghost causes the moan, which may guide the way out. Ghost and way decide the utility."
    )
    return picture(Scene(7.6, 3.8, shapes, caption=caption), alt=alt)


class Choice(NamedTuple):
    """An action in the belief tree. Each reading has its chance and the next belief's value."""

    action: str
    hope: float
    value: float
    readings: dict[str, tuple[float, float]]


def _node(x: float, y: float, width: float, fill: str, *lines: str) -> list[Shape]:
    height = 0.3 * len(lines) + 0.14
    return [Box(x - width / 2, y, width, height, 0.08, fill=fill, stroke=INK, thickness=0.02)] + [
        Label(x, y + 0.22 + 0.3 * n, line.replace("-", "−"), 0.21, bold=not n)
        for n, line in enumerate(lines)
    ]


def belief_tree(room: int, choices: Sequence[Choice]) -> Picture:
    """A belief, some actions, and the beliefs that their readings lead to."""
    best, pale = max(choices, key=lambda choice: choice.value), mix(PURPLE, PAPER, 0.7)
    shapes = _node(5.2, 0.05, 3.2, pale, f"his belief in room {room}", f"value {best.value:.1f}")
    said = []
    for n, choice in enumerate(choices):
        x, texts = 1.3 + 2.6 * n, (f"hope {choice.hope:.1f}", f"value {choice.value:.1f}")
        thickness = 0.1 if choice is best else 0.025
        shapes.append(Line(((5.2, 0.82), (x, 1.38)), stroke=INK, thickness=thickness))
        shapes += _node(x, 1.4, 1.9, mix(SKY, PAPER, 0.6), choice.action, *texts)
        for k, (reading, (chance, later)) in enumerate(choice.readings.items()):
            leaf = x + 1.4 * (k - (len(choice.readings) - 1) / 2)
            shapes.append(Line(((x, 2.44), (leaf, 3)), stroke=INK, thickness=0.025))
            shapes += _node(leaf, 3, 1.3, pale, reading, f"{chance:.0%}", f"value {later:.1f}")
        said.append(f"{choice.action}: {', '.join(texts)}.")
    caption = (
        "Middle: the most hopeful actions. Bottom: each reading, its chance, and the next belief.\n"
        "The thick line is the best of these actions."
    )
    scene = Scene(10.7, 4.1, shapes, caption=caption, left=-0.1)
    return picture(scene, alt=f"A belief tree in room {room}. {' '.join(said)}")
