"""The best anyone can do: backward induction, from the last turn to the first."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gridlib.common.errors import InputError
from gridlib.haunted.ghosts import OFFICIAL, Ghost
from gridlib.haunted.house import DIRECTIONS, House, HouseLike, as_house
from gridlib.haunted.policies import blind
from gridlib.haunted.rules import ESCAPED, TURNS, Outcome, State, check_turns, first_state, outcomes

MAX_TABLE = 20_000_000  # rooms × rooms × turns, at eight bytes each
MOST_BRANCHES = 4  # a room has four doors
DIGITS = 12  # odds that agree this far differ only by rounding
LOST, WON = 0, 1  # the table's first two columns; the states follow


@dataclass(frozen=True, eq=False)
class Plan:
    """The best odds from every state of one house, for every deadline up to `turns`."""

    house: House
    ghost: Ghost
    turns: int
    _table: NDArray[np.float64]

    def __repr__(self) -> str:
        return f"<plan for {len(self.house)} rooms and {self.turns} turns: odds {self.odds():.3f}>"

    def odds(self, state: State | None = None, turns_left: int | None = None) -> float:
        """The best chance of escape; by default, from the opening and with all the turns."""
        column = _column(self.house, first_state(self.house, state))
        return round(float(self._table[self._deadline(turns_left), column]), DIGITS)

    def move_odds(
        self, state: State | None = None, turns_left: int | None = None
    ) -> dict[str, float]:
        """The chance of escape after each move, if every later move is the best one."""
        state, deadline = first_state(self.house, state), self._deadline(turns_left)
        return {move: self._odds_by_deadline(state, move, deadline)[0] for move in DIRECTIONS}

    def best_move(self, state: State | None = None, turns_left: int | None = None) -> str:
        """The move with the best odds, and of equal ones the move that keeps them with less time.

        Without that second rule a policy can pace about for ever, its odds always 1.
        """
        state, deadline = first_state(self.house, state), self._deadline(turns_left)
        # When all is lost, he may as well head for the exit, or at least not into a wall.
        preferred = blind(self.house, *state) | self.house.doors(state[0])
        moves = [move for move in preferred if move not in self.house[state[0] - 1]] or ["N"]
        return max(moves, key=lambda move: self._odds_by_deadline(state, move, deadline))

    def policy(self, house: House, stephan: int, ghost: int, turns_left: int) -> str:
        """The optimal policy, to hand to `evaluate`, `simulate` or `play`."""
        if house != self.house:
            raise InputError("this plan was made for another house")
        return self.best_move((stephan, ghost), turns_left)

    def _deadline(self, turns_left: int | None) -> int:
        if turns_left is None:
            return self.turns
        if turns_left not in range(self.turns + 1):
            raise InputError(f"this plan covers 0 to {self.turns} turns, not {turns_left!r}")
        return int(turns_left)

    def _odds_by_deadline(self, state: State, move: str, deadline: int) -> list[float]:
        """A move's odds with `deadline` turns left, then with one fewer, and so on down to 0."""
        branches = outcomes(self.house, state, move, self.ghost)
        later = self._table[:deadline, [_column(self.house, outcome) for _, outcome in branches]]
        odds = later.min(axis=1) if self.ghost.spiteful else later @ [c for c, _ in branches]
        return [*odds[::-1].round(DIGITS).tolist(), 0.0]


def solve(house: HouseLike, turns: int = TURNS, ghost: Ghost = OFFICIAL) -> Plan:
    """Work out the best odds with one turn left, from those the odds with two, and so on.

    >>> from gridlib.haunted import HOUSES
    >>> plan = solve(HOUSES[4])
    >>> plan.best_move(), plan.odds(), plan.odds(turns_left=6)
    ('W', 1.0, 0.0)
    """
    house = as_house(house)
    check_turns(turns)
    if len(house) ** 2 * turns > MAX_TABLE:
        most = MAX_TABLE // len(house) ** 2
        raise InputError(f"{len(house)} rooms can be solved for up to {most} turns, not {turns}")
    chances, columns = _all_outcomes(house, ghost)
    table = np.zeros((turns + 1, 2 + len(house) ** 2))
    table[:, WON] = 1
    for turns_left in range(1, turns + 1):
        later = table[turns_left - 1][columns]
        move_odds = later.min(axis=0) if ghost.spiteful else (chances * later).sum(axis=0)
        table[turns_left, 2:] = move_odds.max(axis=0)
    return Plan(house, ghost, turns, table)


def _column(house: House, outcome: Outcome) -> int:
    if isinstance(outcome, str):
        return WON if outcome == ESCAPED else LOST
    stephan, ghost_room = outcome
    return 2 + (stephan - 1) * len(house.blocked) + ghost_room - 1


def _all_outcomes(house: House, ghost: Ghost) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """The rules as two arrays, indexed [branch, move, state]: each branch's chance and column."""
    chances: list[float] = []
    columns: list[int] = []
    for move, stephan, ghost_room in product(DIRECTIONS, house.rooms, house.rooms):
        branches = outcomes(house, (stephan, ghost_room), move, ghost)
        for chance, outcome in branches:
            chances.append(chance)
            columns.append(_column(house, outcome))
        # Padding repeats the last branch with no chance, so it changes neither sum nor minimum.
        spare = MOST_BRANCHES - len(branches)
        chances += [0.0] * spare
        columns += columns[-1:] * spare
    shape = (len(DIRECTIONS), -1, MOST_BRANCHES)
    return (
        np.array(chances).reshape(shape).transpose(2, 0, 1).copy(),
        np.array(columns).reshape(shape).transpose(2, 0, 1).copy(),
    )


def escape_probability(house: HouseLike, turns: int = TURNS, ghost: Ghost = OFFICIAL) -> float:
    """The best odds from the opening.

    >>> from gridlib.haunted import HOUSES
    >>> [escape_probability(HOUSES[4], turns) for turns in (6, 7)]
    [0.0, 1.0]
    """
    return solve(house, turns, ghost).odds()


_official_plan = lru_cache(maxsize=8)(solve)


def checkio(house: HouseLike, stephan: int, ghost: int) -> str:
    """The optimal move, in the form that CheckiO asks for.

    It is not told the turn, so where a sure escape exists it takes the quickest one.

    >>> from gridlib.haunted import HOUSES
    >>> checkio(list(HOUSES[4]), stephan=16, ghost=1)
    'W'
    """
    return _official_plan(as_house(house)).best_move((stephan, ghost))
