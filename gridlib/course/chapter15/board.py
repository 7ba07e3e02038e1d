"""The house with its gold: to look at, and to play in."""

from collections.abc import Callable
from typing import Any

from gridlib.course.chapter15.caps import Rules, limited
from gridlib.course.chapter15.heist import BONUS, Gold, Position
from gridlib.course.chapter15.trees import number
from gridlib.games import Moves
from gridlib.haunted import House, draw
from gridlib.haunted.draw import keys, parts
from gridlib.haunted.draw.interactive import KEY_MOVES, move_clicked
from gridlib.haunted.draw.scenes import overlaid, way_out_remark
from gridlib.ui import picture, plural
from gridlib.ui.figures import Picture
from gridlib.ui.playable import Playable
from gridlib.ui.scene import Disc, Label, Scene, Shape
from gridlib.ui.theme import INK, YELLOW
from gridlib.ui.workbench import NothingToShow, chosen_by, or_sentence


def _pile(x: float, y: float, radius: float) -> Disc:
    return Disc(x, y, radius, fill=YELLOW, stroke=INK, thickness=0.025)


def _sample(x: float, y: float, width: float) -> list[Shape]:
    return [_pile(x + width / 2, y, width / 4)]


def scene(house: House, gold: Gold, now: Position, caption: str = "", title: str = "") -> Scene:
    stephan = None if now.turn == "escaped" else house.checked(now.stephan)
    crossed = [now.stephan] if now.turn == "caught" else []
    rooms = draw.house(
        house, stephan, house.checked(now.ghost), crossed=crossed, title=title, caption=caption
    )
    piles: list[Shape] = []
    for room in house.rooms:
        if room in gold and room not in now.taken:
            x, y = parts.centre(house, room)
            aside, size = (0.28, 0.18) if room in (stephan, now.ghost) else (0.04, 0.26)
            x, y = x + aside, y + aside
            piles += [_pile(x, y, size), Label(x, y, str(gold[room]), 1.2 * size, bold=True)]
    return keys.keyed(overlaid(rooms, piles), (_sample, "a pile of so many coins"))


@or_sentence
def show(house: House, gold: Gold, now: Position) -> Picture:
    caption = f"Turns left: {now.turns_left}. {way_out_remark(house)}".strip()
    piles = ", ".join(f"{gold[room]} in room {room}" for room in house.rooms if room in gold)
    alt = f"Stephan is in room {now.stephan}, and the ghost in room {now.ghost}."
    alt = f"{alt} Coins: {piles or 'none'}. {caption}"
    return picture(scene(house, gold, now, caption), alt=alt)


@or_sentence
def play(
    house: House, gold: Gold, start: Position, game: Rules, ghost: Callable[[Any, Moves], str]
) -> Playable[tuple[Position, str]]:
    """You are Stephan, and `ghost(now, moves)` chooses each reply."""
    moves, score, _ = game

    def go(now: Position, move: str | None) -> tuple[Position, str]:
        options = dict(moves(now))
        if move not in options:
            return now, ""
        if not (replies := dict(moves(options[move]))):
            return options[move], ""
        try:
            reply = ghost(options[move], limited(moves))
        except NothingToShow:
            return now, "The ghost cannot think so far. Give it less depth or fewer turns."
        return chosen_by("the ghost's function", reply, replies), f"The ghost's move: {reply}."

    def drawn(state: tuple[Position, str]) -> Scene:
        now, remark = state
        title = f"Your score: {number(score(now))}"
        if now.turn in BONUS:
            remark = f"{now.turn.capitalize()}!"
        elif now.turns_left <= 0:
            remark = "Dawn: the game is over."
        elif not list(moves(now)):
            remark = "Stephan has no door to take."
        else:
            remark = f"{remark} {plural(now.turns_left, 'turn')} left.".strip()
        return scene(house, gold, now, remark, title)

    return Playable(
        lambda: (start, ""),
        drawn,
        alt="The house with its gold, to play against the thinking ghost by clicks or arrow keys.",
        on_key=lambda state, key: go(state[0], KEY_MOVES.get(key)),
        on_click=lambda state, x, y: go(state[0], move_clicked(house, state[0].stephan, x, y)),
        instructions="Click a room next to Stephan, or the exit from room 1. Arrow keys work too.",
    )
