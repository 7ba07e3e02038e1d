"""Games to watch and games to play."""

from dataclasses import replace
from random import Random

from gridlib.haunted.draw import parts, scenes
from gridlib.haunted.games import Game, new_game, roll
from gridlib.haunted.house import EXIT_ROOM, House, HouseLike, as_house
from gridlib.haunted.review import Mistake
from gridlib.haunted.rules import BLOCKED, CAUGHT, ESCAPED, GAVE_UP, OUT_OF_TIME, outcomes
from gridlib.ui.playable import Playable
from gridlib.ui.replay import Replay
from gridlib.ui.replay import replay as player
from gridlib.ui.scene import Scene
from gridlib.ui.theme import BLUE, RED

KEY_MOVES = {"ArrowUp": "N", "ArrowDown": "S", "ArrowRight": "E", "ArrowLeft": "W"}
ENDINGS = {
    ESCAPED: "Escaped on move {}.",
    CAUGHT: "Caught after move {}.",
    BLOCKED: "Move {} had no door to go through.",
    GAVE_UP: "Gave up after move {}.",
    OUT_OF_TIME: "All {} moves used up.",
}


def moment(game: Game, turn: int, title: str = "", trail: int = 1) -> Scene:
    """The house after `turn` moves, with the last `trail` steps of both residents."""
    turn = min(turn, len(game.moves))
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
        caption=ENDINGS[ending].format(turn) if ending else caption,
    )
    if ending == BLOCKED:
        middle = parts.centre(game.house, stephan)
        return scenes.overlaid(scene, parts.pointer(middle, game.moves[-1], RED, 0.25, 0.65))
    return scenes.overlaid(scene, [parts.stephan_at(0.95, -0.36)] if ending == ESCAPED else [])


def story(game: Game, title: str = "") -> Scene:
    """A whole game in one picture: Stephan's steps solid, the ghost's dashed."""
    return moment(game, len(game.moves), title, trail=len(game.moves) + 1)


def _frames(game: Game, title: str = "") -> list[Scene]:
    return [moment(game, turn, title) for turn in range(len(game.moves) + 1)]


def replay(games: Game | dict[str, Game], title: str = "") -> Replay:
    """A player for one game, or for several under their names."""
    named = games if isinstance(games, dict) else {"": games}
    views = {name: _frames(game, title) for name, game in named.items()}
    alt = " ".join(
        f"{name or 'Stephan'}: {' '.join(game.moves)}. {views[name][-1].caption}"
        for name, game in named.items()
    )
    return player(views, alt=alt, still=[story(game, name) for name, game in named.items()])


def verdict(mistake: Mistake) -> str:
    """One sentence on a bad decision."""
    odds, (stephan, ghost) = mistake.move_odds, mistake.game.states[mistake.turn]
    did = (
        f"going {mistake.move} leaves odds of {odds[mistake.move]:.4g}"
        if mistake.move
        else "it gives up"
    )
    return (
        f"On move {mistake.turn + 1}, in room {stephan} with the ghost in {ghost}, {did}; "
        f"going {mistake.better} would keep {odds[mistake.better]:.4g}."
    )


def lost_game(mistake: Mistake) -> Replay:
    """The lost game, paused at its first bad decision."""
    game, turn = mistake.game, mistake.turn
    frames = _frames(game, "Your policy")
    middle = parts.centre(game.house, game.states[turn][0])
    arrows = parts.pointer(middle, mistake.better, BLUE, 0.3, 0.95)
    if mistake.move:
        arrows += parts.pointer(middle, mistake.move, RED, 0.3, 0.95)
    marked = scenes.overlaid(moment(game, turn, trail=0), arrows)
    frames[turn] = replace(marked, title="The first bad decision", caption=verdict(mistake))
    return player(frames, alt=f"A lost game. {verdict(mistake)}", start=turn)


def playable(house: HouseLike, title: str = "", seed: int = 0) -> Playable[Game]:
    """You against the official ghost. Walking into a wall costs nothing here."""
    dice = Random(seed)

    def on_key(game: Game, key: str) -> Game:
        if game.ending:
            return game
        outcome = roll(outcomes(game.house, game.states[-1], KEY_MOVES[key]), dice)
        return game if outcome == BLOCKED else game.then(KEY_MOVES[key], outcome)

    def draw(game: Game) -> Scene:
        scene = moment(game, len(game.moves), title)
        return scene if game.ending else replace(scene, caption=f"{game.turns_left} moves left.")

    alt = "A haunted house to play with the arrow keys. The ghost waits in front of the exit."
    return Playable(lambda: new_game(house), draw, alt=alt, on_key=on_key)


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
        # The editor's doors open both ways, so the distances to the start are also those from it.
        distance = rooms.distances_to(rooms.start)
        steps = distance.get(EXIT_ROOM)
        caption = "There is no way out." if steps is None else f"Room 1 is {steps} steps away."
        return scenes.rings(rooms, distance, caption=caption)

    return Playable(
        lambda: as_house(house),
        draw,
        alt="A house whose walls can be edited, with each room's distance from Stephan.",
        on_click=on_click,
        instructions="Click the line between two rooms to build or remove a wall.",
    )
