"""What a policy is, and the ones built on breadth-first search.

A policy is a function `policy(house, stephan, ghost)`. It returns a direction, or a dict that
gives the chance of each direction; an empty dict gives up. A policy that has a parameter named
`turns_left` is also told how many moves remain, the present one included.
"""

import inspect
from collections.abc import Callable, Collection, Mapping
from math import isclose
from numbers import Real

from gridlib.common.errors import InputError
from gridlib.haunted.house import DIRECTIONS, EXIT_ROOM, STEPS, House, HouseLike, as_house
from gridlib.haunted.rules import State, first_state

Choice = dict[str, float]
Policy = Callable[..., str | Mapping[str, float]]


def blind(house: HouseLike, stephan: int, ghost: int, order: str = "") -> Choice:
    """Follow a shortest route as if there were no ghost.

    Ties go to the first direction in `order`, such as "WNES", or without one to chance.

    >>> blind([""] * 9, stephan=9, ghost=1)
    {'N': 0.5, 'W': 0.5}
    >>> blind([""] * 9, stephan=9, ghost=1, order="WNES")
    {'W': 1.0}
    """
    return _evenly(_first_steps(as_house(house), stephan, (), order))


def cautious(house: HouseLike, stephan: int, ghost: int, order: str = "") -> Choice:
    """The entrant's policy: a shortest route clear of the ghost's reach, else any safe step.

    >>> cautious([""] * 9, stephan=9, ghost=3)  # it could step into room 6, to the north
    {'W': 1.0}
    """
    house = as_house(house)
    reach = {ghost, *house.doors(ghost).values()}
    safe_steps = [move for move, room in house.doors(stephan).items() if room not in reach]
    return _evenly(_first_steps(house, stephan, reach, order) or safe_steps)


def west_first(house: HouseLike, stephan: int, ghost: int, order: str = "") -> Choice:
    """The entrant's lure: go west from the opening position, and be cautious from then on."""
    house = as_house(house)
    if (stephan, ghost) == first_state(house) and "W" in house.doors(stephan):
        return {"W": 1.0}
    return cautious(house, stephan, ghost, order)


def _first_steps(house: House, stephan: int, avoid: Collection[int], order: str) -> list[str]:
    """The moves that begin a shortest route out; only the first of them, given an order."""
    order = order.upper()
    if order and sorted(order) != sorted(DIRECTIONS):
        raise InputError(f"an order names N, S, E and W once each, unlike {order!r:.40}")
    if house.checked(stephan) == EXIT_ROOM:
        return ["N"]
    distance = house.distances_to(EXIT_ROOM, avoid)
    if stephan not in distance:
        return []
    doors = house.doors(stephan)
    moves = [move for move in doors if distance.get(doors[move]) == distance[stephan] - 1]
    return [min(moves, key=order.index)] if order else moves


def _evenly(moves: Collection[str]) -> Choice:
    return {move: 1 / len(moves) for move in moves}


def watches_the_clock(policy: Policy) -> bool:
    if not callable(policy):
        raise InputError(f"a policy is a function of (house, stephan, ghost), not {policy!r:.40}")
    return "turns_left" in inspect.signature(policy).parameters


def asker(house: House, policy: Policy) -> Callable[[State, int], Choice]:
    """A function that puts (state, turns left) to any policy and checks what comes back."""
    timed = watches_the_clock(policy)

    def ask(state: State, turns_left: int) -> Choice:
        answer = policy(house, *state, turns_left=turns_left) if timed else policy(house, *state)
        choice = _as_choice(answer)
        if choice is None:
            raise InputError(
                f"with Stephan in room {state[0]} and the ghost in room {state[1]} the policy "
                f"returned {answer!r:.80}, which is neither N, S, E or W nor a dict of their "
                "chances that adds up to 1"
            )
        return choice

    return ask


def _as_choice(answer: object) -> Choice | None:
    chances = {answer: 1.0} if isinstance(answer, str) else answer
    # `dict` and `float` are named only because they are found far sooner.
    if not isinstance(chances, (dict, Mapping)):
        return None
    choice: Choice = {}
    for move, chance in chances.items():
        if str(move).upper() not in STEPS or not isinstance(chance, (float, Real)) or chance < 0:
            return None
        if chance:
            choice[move.upper()] = choice.get(move.upper(), 0) + float(chance)
    return choice if not chances or isclose(sum(choice.values()), 1) else None
