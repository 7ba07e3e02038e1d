"""Games to watch and games to play."""

from dataclasses import replace
from math import floor
from random import Random

from gridlib.haunted.draw import keys, parts, scenes
from gridlib.haunted.house import EXIT_ROOM, STEPS, House, HouseLike, as_house
from gridlib.haunted.rules import BLOCKED, CAUGHT, ESCAPED, GAVE_UP, OUT_OF_TIME, outcomes
from gridlib.haunted.simulation import Playthrough, new_game, roll
from gridlib.ui.playable import Playable
from gridlib.ui.replay import Replay
from gridlib.ui.replay import replay as player
from gridlib.ui.scene import Scene
from gridlib.ui.theme import RED
from gridlib.ui.words import plural

KEY_MOVES = {"ArrowUp": "N", "ArrowDown": "S", "ArrowRight": "E", "ArrowLeft": "W"}
DOORSTEP = 0.15  # a click this far inside room 1 is still on the exit door
ENDINGS = {
    ESCAPED: "Escaped on move {}.",
    CAUGHT: "Caught after move {}.",
    BLOCKED: "Move {} had no door to go through.",
    GAVE_UP: "Gave up after move {}.",
    OUT_OF_TIME: "All {} moves used up.",
}
EARLY_ENDINGS = {
    (GAVE_UP, 0): "Gave up at the start.",
    (OUT_OF_TIME, 0): "No time for a single move.",
    (OUT_OF_TIME, 1): "Out of time after one move.",
}


def ending_of(game: Playthrough) -> str:
    """How a finished game ended, in words."""
    moves = len(game.moves)
    told = EARLY_ENDINGS.get((game.ending, moves), ENDINGS[game.ending].format(moves))
    return told if game.escaped else f"{told} {scenes.way_out_remark(game.house)}".strip()


def moment(game: Playthrough, turn: int, title: str = "", trail: int = 1) -> Scene:
    """The house after `turn` moves, with the last `trail` steps of both residents."""
    turn = max(0, min(turn, len(game.moves)))
    states = list(game.states[: turn + 1])
    ending = game.ending if turn == len(game.moves) else ""
    if ending == CAUGHT:
        room = game.house.doors(states[-1][0])[game.moves[-1]]
        states.append((room, room))
    stephan, ghost = states[-1]
    caption = f"Move {turn}: {game.moves[turn - 1]}" if turn else "The start."
    recent = states[-trail - 1 :] if ending != ESCAPED or trail > 1 else []
    scene = scenes.house(
        game.house,
        None if ending == ESCAPED else stephan,
        ghost,
        route=[room for room, _ in recent],
        ghost_route=[room for _, room in recent],
        crossed=[stephan] if ending == CAUGHT else [],
        title=title,
        caption=ending_of(game) if ending else caption,
    )
    if ending == BLOCKED:
        middle = parts.centre(game.house, stephan)
        return scenes.overlaid(scene, parts.pointer(middle, game.moves[-1], RED, 0.25, 0.65))
    return scenes.overlaid(scene, [parts.stephan_at(0.95, -0.36)] if ending == ESCAPED else [])


def story(game: Playthrough, title: str = "") -> Scene:
    """A whole game in one picture: Stephan's steps solid, the ghost's dashed."""
    return _with_key(moment(game, len(game.moves), title, trail=len(game.moves) + 2))


def _with_key(scene: Scene) -> Scene:
    return keys.keyed(scene, keys.STEPHAN, keys.GHOST)


def frames_of(game: Playthrough, title: str = "") -> list[Scene]:
    return [_with_key(moment(game, turn, title)) for turn in range(len(game.moves) + 1)]


def replay(games: Playthrough | dict[str, Playthrough], title: str = "") -> Replay:
    """A player for one game, or for several under their names."""
    named = games if isinstance(games, dict) else {"": games}
    views = {name: frames_of(game, title) for name, game in named.items()}
    alt = " ".join(
        f"{name or 'Stephan'}: {' '.join(game.moves) or 'no move'}. {views[name][-1].caption}"
        for name, game in named.items()
    )
    return player(views, alt=alt, still=[story(game, name) for name, game in named.items()])


def playable(house: HouseLike, *, seed: int = 0) -> Playable[Playthrough]:
    """You against the official ghost. Walking into a wall costs nothing here."""
    dice = Random(seed)

    def go(game: Playthrough, move: str | None) -> Playthrough:
        if game.ending or move is None:
            return game
        outcome = roll(outcomes(game.house, game.states[-1], move), dice)
        return game if outcome == BLOCKED else game.then(move, outcome)

    def draw(game: Playthrough) -> Scene:
        scene = moment(game, len(game.moves))
        caption = f"{plural(game.turns_left, 'move')} left. {scenes.way_out_remark(game.house)}"
        return scene if game.ending else replace(scene, caption=caption.strip())

    return Playable(
        lambda: new_game(house),
        draw,
        alt="A haunted house to play by clicks or arrow keys. The ghost starts next to the exit.",
        on_key=lambda game, key: go(game, KEY_MOVES.get(key)),
        on_click=lambda game, x, y: go(game, move_clicked(game.house, game.states[-1][0], x, y)),
        instructions="Click a room next to Stephan, or the exit from room 1. Arrow keys work too.",
    )


def move_clicked(house: House, stephan: int, x: float, y: float) -> str | None:
    """The direction of a click on a cell next to Stephan. The exit is the cell above room 1."""
    column, row = house.place(stephan)
    if (column, row) == (0, 0) and 0 <= x < 1 and y < DOORSTEP:
        return "N"
    step = (floor(x) - column, floor(y) - row)
    return next((move for move in STEPS if STEPS[move] == step), None)


def wall_editor(house: HouseLike) -> Playable[House]:
    """Click between two rooms to build or remove a wall, and see the distances change."""

    def on_click(rooms: House, x: float, y: float) -> House:
        if not (0 <= x < rooms.width and 0 <= y < rooms.height):
            return rooms
        room = int(y) * rooms.width + int(x) + 1
        gaps = {"W": x % 1, "E": 1 - x % 1, "N": y % 1, "S": 1 - y % 1}
        way = min(gaps, key=gaps.__getitem__)
        if not rooms.beside(room, way):
            return rooms
        return rooms.with_door(room, way, is_open=way not in rooms.doors(room))

    def draw(rooms: House) -> Scene:
        distance = rooms.distances_from(rooms.start)
        caption = (
            scenes.way_out_remark(rooms) or f"Room 1 is {plural(distance[EXIT_ROOM], 'step')} away."
        )
        return scenes.rings(rooms, distance, title="Steps from Stephan", caption=caption)

    return Playable(
        lambda: as_house(house),
        draw,
        alt="A house whose walls can be edited, with each room's distance from Stephan.",
        on_click=on_click,
        instructions="Click the line between two rooms to build or remove a wall.",
    )
