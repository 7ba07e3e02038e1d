"""What the haunted-house checks share: small houses, and the judge of a policy."""

from functools import cache, partial
from itertools import product
from random import Random

from gridlib.course.case import Case
from gridlib.course.exercise import Attempt, Wrong
from gridlib.course.haunted_mistakes import find_mistake, lost_game, verdict
from gridlib.haunted import HOUSES, OFFICIAL, House, draw, evaluate, solve
from gridlib.haunted.ghosts import Ghost
from gridlib.haunted.house import DIRECTIONS, EXIT_ROOM, walled
from gridlib.haunted.rules import TURNS
from gridlib.ui.figures import picture


@cache
def small_houses() -> tuple[House, ...]:
    """Houses with a way out, the smallest and plainest first. Many have one-way doors."""
    dice = Random(0)
    houses = list(HOUSES.values())
    for width, height in [(2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4)]:
        houses.append(walled(width, height))
        houses += [_with_random_walls(walled(width, height), dice) for _ in range(12)]
    passable = [house for house in houses if house.start in house.distances_to(EXIT_ROOM)]
    return tuple(sorted(dict.fromkeys(passable), key=lambda h: (len(h), len("".join(h)))))


@cache
def varied_houses() -> tuple[House, ...]:
    """The small houses, and with them corridors, tall houses and houses with no way out."""
    dice = Random(1)
    houses = [*small_houses(), House(["SE", "W", "N", ""]), House(["", "S", "E", "NW"])]
    for width, height in [(1, 2), (1, 3), (3, 1), (1, 5), (2, 3), (2, 4), (3, 3), (3, 5)]:
        houses.append(walled(width, height))
        houses += [_with_random_walls(walled(width, height), dice) for _ in range(5)]
    return tuple(sorted(dict.fromkeys(houses), key=lambda h: (len(h), len("".join(h)))))


def _with_random_walls(house: House, dice: Random) -> House:
    for room, way in product(house.rooms, "SE"):
        if house.beside(room, way) and dice.random() < 0.2:
            house = house.with_door(room, way, is_open=False)
    one_way = [
        "".join(way for way in DIRECTIONS if way in house.doors(room) and dice.random() < 0.08)
        for room in house.rooms
    ]
    return House([old + new for old, new in zip(house, one_way, strict=True)], house.width)


def in_house(name: str, house: House, stephan: int | None = None, ghost: int | None = None) -> Case:
    """A case that is drawn as a house, with Stephan and the ghost if their rooms are given."""
    alt = "The house in which the check failed."
    return Case(name, lambda: picture(draw.house(house, stephan, ghost), alt=alt))


def at_start(name: str, house: House) -> Case:
    return in_house(name, house, house.start, EXIT_ROOM)


def judge_policy(
    attempt: Attempt, name: str, house: House, turns: int = TURNS, ghost: Ghost = OFFICIAL
) -> float:
    """The policy's exact odds if they are the best possible. If not, its lost game is replayed."""
    case, plan = at_start(f"In {name}:", house), solve(house, turns, ghost)
    odds: float = case.run(evaluate, house, attempt, turns, ghost)
    if mistake := case.run(find_mistake, plan, attempt):
        raise Wrong(
            f"In {name} your policy escapes with odds of {odds:.6g}, and the best are "
            f"{plan.odds():.6g}. Here is a game that it loses. {verdict(mistake)}",
            partial(lost_game, mistake),
        )
    return odds
