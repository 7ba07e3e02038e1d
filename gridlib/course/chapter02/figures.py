"""Figures of chapter 02. Each draws what the chapter's own functions say."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from gridlib.haunted import draw
from gridlib.haunted.draw import parts
from gridlib.haunted.draw.interactive import ending_of
from gridlib.haunted.draw.keys import STEPHAN, keyed, step, tile
from gridlib.haunted.draw.scenes import LIT, STRUCK, overlaid, way_out_remark
from gridlib.haunted.house import EXIT_ROOM, House, HouseLike, as_house
from gridlib.haunted.policies import Policy, asker
from gridlib.haunted.rules import TURNS
from gridlib.haunted.simulation import Playthrough
from gridlib.ui import Sentence, plural
from gridlib.ui.figures import Picture, picture
from gridlib.ui.scene import Scene, Shape
from gridlib.ui.theme import BLUE
from gridlib.ui.workbench import a_list

WORDS = {"N": "north", "S": "south", "E": "east", "W": "west"}
ROW_WIDTH = 15  # cells; more than this in a row would be too small to read


def stories(games: Mapping[str, Playthrough]) -> Picture:
    """Whole games side by side, under their names."""
    return _panels([draw.story(game, title) for title, game in games.items()])


def ghost_replies(
    house: HouseLike,
    stephan: int,
    ghost: int,
    ghost_moves: Callable[[House, int, int], Sequence[int]],
    distance: Callable[[House, int, int], object],
) -> Picture | Sentence:
    """After each move of Stephan's: how near each door would bring the ghost, and its pick."""
    house, scenes = as_house(house), []
    for move, room in house.doors(stephan).items():
        labels = {option: distance(house, option, room) for option in house.doors(ghost).values()}
        chosen = ghost_moves(house, room, ghost)
        caption = f"The ghost goes to room {' or '.join(map(str, chosen))}."
        if not labels:
            caption = "The ghost has no open door, and does not move."
        title = f"After going {WORDS[move]}"
        scene = draw.house(house, room, ghost, labels=labels, marked=chosen, title=title)
        scenes.append(keyed(scene, (tile(LIT), "the ghost's choice"), caption=caption))
    if not scenes:
        return Sentence(f"Room {stephan} has no open door, so Stephan has no move to answer.")
    return _panels(scenes)


def ways_round(
    house: HouseLike,
    states: Iterable[tuple[int, int]],
    reach: Callable[[House, int], Collection[int]],
    first_move: Callable[[House, int, Collection[int]], str | None],
) -> Picture | Sentence:
    """For each pair of rooms, the ghost's reach and the route that `first_move` takes round it."""
    house, scenes, states = as_house(house), [], list(states)
    for stephan, ghost in states:
        if stephan not in house.rooms or ghost not in house.rooms:
            continue
        danger, route = reach(house, ghost), [stephan]
        while route[-1] != EXIT_ROOM and len(route) <= len(house):
            onward = house.doors(route[-1]).get(first_move(house, route[-1], danger) or "")
            if onward is None:
                break
            route.append(onward)
        caption = "A way round." if route[-1] == EXIT_ROOM else "No way round."
        title = f"A reach of {plural(len(danger), 'room')}"
        scene = draw.house(house, stephan, ghost, crossed=danger, route=route, title=title)
        caption = way_out_remark(house) or caption
        scenes.append(keyed(scene, (tile(STRUCK), "reach"), STEPHAN, caption=caption))
    return _panels_in(house, scenes, [room for state in states for room in state])


def move_by_move(game: Playthrough, move: int) -> Picture:
    """One moment of a game, beside the whole of it."""
    shown = min(move, len(game.moves))
    return picture(
        draw.moment(game, shown, title=f"Move {shown} of {len(game.moves)}"),
        draw.story(game, title="The whole game"),
        alt=f"A game at move {shown}, beside the whole of it. {ending_of(game)}",
    )


def policy_scene(house: HouseLike, policy: Policy, ghost: int, title: str = "") -> Scene:
    """A policy's move in each room while the ghost is in this one. Random moves are shorter."""
    house, arrows = as_house(house), list[Shape]()
    ask = asker(house, policy)
    for room in house.rooms:
        choice = ask((room, ghost), TURNS) if room != ghost else {}
        for move in choice:
            begin, end = (-0.22, 0.28) if len(choice) == 1 else (0.0, 0.34)
            arrows += parts.pointer(parts.centre(house, room), move, BLUE, begin, end)
    return overlaid(draw.house(house, ghost=ghost, title=title), arrows)


def pages(house: HouseLike, policy: Policy, ghosts: Sequence[int]) -> Picture | Sentence:
    """A policy as arrows, on one page for each of these rooms of the ghost's."""
    a_list("ghosts", ghosts)
    house, scenes = as_house(house), []
    for ghost in (room for room in ghosts if room in house.rooms):
        choices = [policy(house, room, ghost) for room in house.rooms if room != ghost]
        random = sum(isinstance(choice, Mapping) and len(choice) > 1 for choice in choices)
        caption = f"Dice in {plural(random, 'room')}." if random else "No dice."
        scene = policy_scene(house, policy, ghost, title=f"Ghost in room {ghost}")
        scenes.append(keyed(scene, (step(BLUE), "the policy's move"), caption=caption))
    return _panels_in(house, scenes, ghosts)


def _panels_in(house: House, scenes: list[Scene], rooms: Iterable[int]) -> Picture | Sentence:
    """The scenes, and a note on any of the `rooms` that could not be shown."""
    missing = " or ".join(str(room) for room in dict.fromkeys(rooms) if room not in house.rooms)
    remark = f"This house has no room {missing}." if missing else ""
    if not scenes:
        return Sentence(f"{remark} Choose rooms from 1 to {len(house)}.".strip())
    scenes[-1] = replace(scenes[-1], caption=f"{scenes[-1].caption}\n{remark}".strip())
    return _panels(scenes)


def _panels(scenes: Sequence[Scene]) -> Picture:
    return picture(*scenes, columns=max(1, int(ROW_WIDTH // scenes[0].width)))
