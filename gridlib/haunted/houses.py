"""Houses to play: CheckiO's four, and as many more as you like."""

from random import Random

from gridlib.common.errors import InputError
from gridlib.haunted.exact import evaluate
from gridlib.haunted.house import EXIT_ROOM, House, walled
from gridlib.haunted.optimal import escape_probability
from gridlib.haunted.policies import blind
from gridlib.haunted.rules import TURNS

# The test houses of CheckiO's "Haunted House" mission, by number.
HOUSES = {
    number: House(rooms.split(","))
    for number, rooms in {
        1: ",S,S,, E,NW,NS,, E,WS,NS,, ,N,N,",
        2: ",,,, E,ESW,ESW,W, E,ENW,ENW,W, ,,,",
        3: ",,ES,W, E,W,N,, E,WS,S,, ,N,N,",
        4: ",S,,, E,WNE,W,, ,E,W,, ,E,W,",
    }.items()
}

WALL_SHARE = 0.35
MAX_DRAFTS = 600


def random_house(seed: int, width: int = 4, height: int = 4, turns: int = TURNS) -> House:
    """A house worth playing: the best play escapes for sure, and the shortest route does not.

    Every room can be reached, and every door opens both ways.
    """
    empty, dice = walled(width, height), Random(seed)
    if turns < width + height - 1:
        raise InputError(f"nobody gets out of a {width} by {height} house in {turns} turns")
    if (width + height) % 2:
        raise InputError(
            f"in a {width} by {height} house the two start on different colours of a chessboard, "
            "so the ghost can never catch Stephan; make width plus height even"
        )
    for attempt in range(MAX_DRAFTS):
        # A small house needs fewer walls, to leave room for a dodge.
        house = _draft(empty, WALL_SHARE * (1 - attempt / MAX_DRAFTS), dice)
        if house.distances_to(EXIT_ROOM)[house.start] >= turns:
            continue
        if evaluate(house, blind, turns) <= 0.5 and escape_probability(house, turns) == 1:
            return house
    raise InputError(
        f"none of {MAX_DRAFTS} {width} by {height} houses was worth playing in {turns} turns; "
        "try a larger house or more turns"
    )


def _draft(house: House, wall_share: float, dice: Random) -> House:
    """Wall up doors at random, but never one that would cut a room off."""
    doors = [(room, way) for room in house.rooms for way in "SE" if house.beside(room, way)]
    for room, way in dice.sample(doors, round(len(doors) * wall_share)):
        trial = house.with_door(room, way, is_open=False)
        if len(trial.distances_to(EXIT_ROOM)) == len(house):
            house = trial
    return house
