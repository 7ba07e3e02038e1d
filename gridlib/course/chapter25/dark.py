"""The haunted house with the lights out, as a partially observable Markov decision process."""

from functools import cache
from typing import Any

from gridlib import haunted
from gridlib.common.errors import InputError
from gridlib.haunted.house import EXIT_ROOM, HouseLike, as_house
from gridlib.haunted.rules import ESCAPED, first_state
from gridlib.ui.workbench import from_0_to_1, whole_number

State = Any  # (Stephan's room, the ghost's room, moves left), or a word that ends the game
Belief = dict[State, float]

PRIZE = 100
LISTEN = " and listen"
TOO_LATE = "too late"
MOST_ROOMS, MOST_MOVES = 36, 13


class DarkHouse:
    """Escaping pays 100 points. After a move Stephan may listen, for `cost` points and no time.

    He hears which half of the house the ghost is in, and is right with chance `accuracy`.
    The ghost is chapter 04's noisy one: with chance `noise` it takes any open door.
    """

    def __init__(
        self,
        house: HouseLike,
        deadline: int = 9,
        noise: float = 1,
        accuracy: float = 0.9,
        cost: float = 2,
    ) -> None:
        self.house = as_house(house)
        whole_number("the number of rooms", len(self.house), 2, MOST_ROOMS)
        whole_number("the deadline", deadline, 1, MOST_MOVES)
        from_0_to_1("the noise", noise)
        from_0_to_1("the accuracy", accuracy)
        if not (isinstance(cost, int | float) and 0 <= cost <= PRIZE):
            raise InputError(f"the cost is a number from 0 to {PRIZE}, not {cost!r:.40}")
        self.deadline, self.noise, self.accuracy, self.cost = deadline, noise, accuracy, cost
        self.moves = list("NWSE")
        self.actions = self.moves + [move + LISTEN for move in self.moves]
        self.start: Belief = {(*first_state(self.house), deadline): 1.0}
        self._kind = haunted.noisy(noise)
        self._steps_out = self.house.distances_to(EXIT_ROOM)
        self._lit = haunted.solve(self.house, deadline, self._kind)
        self.with_lights_on = self.light_value(*self.start)
        self.outcomes, self.reward = cache(self._outcomes), cache(self._reward)
        self.in_light = cache(self._in_light)

    def __repr__(self) -> str:
        return f"noise {self.noise:g}, accuracy {self.accuracy:g}, cost {self.cost:g}"

    def but(self, **changes: Any) -> "DarkHouse":
        """A copy with some of the settings changed."""
        names = "house", "deadline", "noise", "accuracy", "cost"
        return DarkHouse(**{name: getattr(self, name) for name in names} | changes)

    def sound(self, state: State) -> list[tuple[float, str]]:
        """Each (chance, reading) if he listens."""
        is_west = self.house.place(state[1])[0] < self.house.width / 2
        west = self.accuracy if is_west else 1 - self.accuracy
        return [(chance, side) for chance, side in [(west, "west"), (1 - west, "east")] if chance]

    def observe(self, action: str, state: State) -> list[tuple[float, str]]:
        """Each (chance, reading) after an action that led to `state`. An ending has none."""
        if isinstance(state, str):
            return []
        return self.sound(state) if action.endswith(LISTEN) else [(1.0, "nothing")]

    def light_value(self, state: State) -> float:
        """Chapter 04's odds from a state, in points."""
        return 0.0 if isinstance(state, str) else PRIZE * self._lit.odds(state[:2], state[2])

    def _outcomes(self, state: State, action: str) -> list[tuple[float, State, float]]:
        """Each (chance, next state, reward). The game ends as soon as the exit is too far away."""
        if action not in self.actions:
            raise InputError(f"an action is like 'W' or 'W{LISTEN}', and not {action!r:.40}")
        if isinstance(state, str):
            return []
        left, fee = state[2] - 1, self.cost * action.endswith(LISTEN)
        found: list[tuple[float, State, float]] = []
        for chance, after in haunted.outcomes(self.house, state[:2], action[0], self._kind):
            if isinstance(after, str):
                found.append((chance, after, PRIZE * (after == ESCAPED)))
            elif self._steps_out.get(after[0], left) >= left:
                found.append((chance, TOO_LATE, 0))
            else:
                found.append((chance, (*after, left), -fee))
        return found

    def _reward(self, state: State, action: str) -> float:
        """The average reward of one action."""
        return sum(chance * reward for chance, _, reward in self.outcomes(state, action))

    def _in_light(self, state: State, action: str) -> float:
        """An action's Q-value, if the lights come on straight after it."""
        branches = self.outcomes(state, action)
        return sum(p * (reward + self.light_value(after)) for p, after, reward in branches)
