"""How a ghost chooses its move, once Stephan has made his."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache

from gridlib.common.errors import InputError
from gridlib.haunted.house import MAX_ROOMS, House

Chances = dict[int, float]


@dataclass(frozen=True)
class Ghost:
    """`moves(house, stephan, ghost)` gives each room the ghost may move to, with its chance.

    A `spiteful` ghost leaves nothing to chance: of those rooms it takes the worst for Stephan.
    """

    moves: Callable[[House, int, int], Chances]
    spiteful: bool = False


def _evenly(rooms: Collection[int]) -> Chances:
    return dict.fromkeys(rooms, 1 / len(rooms))


def _nearest(distance: dict[int, int]) -> Chances:
    least = min(distance.values())
    return _evenly([room for room in distance if distance[room] == least])


def _options(house: House, ghost: int) -> Collection[int]:
    """A ghost must move, unless it has no open door."""
    return house.doors(ghost).values() or [ghost]


def _any_door(house: House, stephan: int, ghost: int) -> Chances:
    return _evenly(_options(house, ghost))


def _as_the_crow_flies(house: House, stephan: int, ghost: int) -> Chances:
    return dict(_straightest(house.width, stephan, *_options(house, ghost)))


@lru_cache(maxsize=4096)  # the same few choices come up in game after game, and in every house
def _straightest(width: int, stephan: int, *rooms: int) -> Chances:
    y, x = divmod(stephan - 1, width)
    squared_distance = {}
    for room in rooms:
        row, column = divmod(room - 1, width)
        squared_distance[room] = (column - x) ** 2 + (row - y) ** 2
    return _nearest(squared_distance)


_distances_to = lru_cache(MAX_ROOMS)(House.distances_to)


def _by_the_shortest_way(house: House, stephan: int, ghost: int) -> Chances:
    distance = _distances_to(house, stephan)
    ways = {room: distance[room] for room in _options(house, ghost) if room in distance}
    return _nearest(ways) if ways else _as_the_crow_flies(house, stephan, ghost)


OFFICIAL = Ghost(_as_the_crow_flies)
SHORTEST_PATH = Ghost(_by_the_shortest_way)
WORST_CASE = Ghost(_any_door, spiteful=True)
# The official ghost on a day when every tie falls the wrong way.
WORST_LUCK = Ghost(_as_the_crow_flies, spiteful=True)


def noisy(noise: float) -> Ghost:
    """The official ghost, except that with chance `noise` it takes any open door.

    >>> noisy(0.5).moves(House([""] * 9), 3, 1)  # from room 1, with Stephan in room 3
    {4: 0.25, 2: 0.75}
    """
    if not 0 <= noise <= 1:
        raise InputError(f"noise is a chance between 0 and 1, not {noise!r}")

    def moves(house: House, stephan: int, ghost: int) -> Chances:
        usual = _as_the_crow_flies(house, stephan, ghost)
        mixed = {
            room: noise * chance + (1 - noise) * usual.get(room, 0)
            for room, chance in _any_door(house, stephan, ghost).items()
        }
        return {room: chance for room, chance in mixed.items() if chance}

    return Ghost(moves)
