"""Routes for the whole team: each pac in turn takes the route that adds most to the others'."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gridlib.pacman.bots.board import Board, Floats, Ints
from gridlib.pacman.bots.champion.tuning import Tuning
from gridlib.pacman.bots.search import BLOCKED


@dataclass(frozen=True)
class Choices:
    """The routes open to one pac, a row each."""

    start: int
    routes: Ints
    gains: Floats  # what each step of each route is worth if no team-mate comes by
    bonus: Floats  # for each route: duels, errands and bumps
    turns: Ints  # for each route, the pac's cells at the two ticks of this turn


@lru_cache(maxsize=4)
def nearness(board: Board, reach: float) -> Floats:
    return np.asarray(reach**board.distance)


def varied_orders(order: Sequence[int]) -> list[tuple[int, ...]]:
    """An order of priority, its reverse, and it with the first pac last and the last pac first."""
    orders = [order, order[::-1], [*order[1:], *order[:1]], [*order[-1:], *order[:-1]]]
    return list(dict.fromkeys(map(tuple, orders)))


class Teamwork:
    """A joint plan, as the row that each pac has picked among its choices."""

    def __init__(
        self, board: Board, team: dict[int, Choices], worth: Floats, tuning: Tuning
    ) -> None:
        self.board, self.team, self.worth = board, team, worth
        self.nearness = nearness(board, tuning.reach)
        self.territory = tuning.territory * tuning.discount**tuning.depth
        self.rounds = tuning.rounds if tuning.teamwork else 1

    def plan(self, orders: Sequence[Sequence[int]], late: Callable[[], bool]) -> dict[int, int]:
        """The best plan reached from any of these orders of priority. Stops early when `late`."""
        plans: list[tuple[float, dict[int, int]]] = []
        for order in orders:
            picked: dict[int, int] = {}
            total = 0.0
            for turn, pac_id in enumerate(list(order) * self.rounds):
                if (plans or turn >= len(order)) and late():
                    break
                old = picked.pop(pac_id, None)
                scores = self._scores(self.team[pac_id], picked)
                picked[pac_id] = best = int(scores.argmax())
                total += scores[best] - (0 if old is None else scores[old])
            if len(picked) == len(order):
                plans.append((total, picked))
        return max(plans, key=lambda plan: plan[0])[1]

    def _scores(self, pac: Choices, others: dict[int, int]) -> Floats:
        """What each of a pac's routes adds to the team's total."""
        claimed, open_ground = np.zeros(self.board.size), self.worth.copy()
        scores = pac.bonus.copy()
        for other_id, row in others.items():
            other = self.team[other_id]
            route = other.routes[row]
            np.maximum.at(claimed, route, other.gains[row])
            open_ground *= 1 - self.nearness[route[-1]]
            open_ground[route] = 0
            if self.board.distance[pac.start, other.start] <= 4:
                scores -= BLOCKED * _bumps(pac, other.start, *other.turns[row])
        # A pellet is eaten once, so a second pac adds only what it gains by being earlier.
        scores += np.maximum(pac.gains - claimed[pac.routes], 0).sum(axis=1)
        around = np.einsum("ec,c->e", self.nearness, open_ground)
        return np.asarray(scores + self.territory * around[pac.routes[:, -1]])


def _bumps(pac: Choices, start: int, middle: int, end: int) -> Floats:
    """1 for each route on which a pac would block, or be blocked by, a team-mate going this way."""
    first, second = pac.turns.T
    same_cell = (first == middle) | (second == end)
    head_on = ((first == start) & (middle == pac.start)) | ((second == middle) & (first == end))
    return np.asarray(same_cell | head_on, dtype=float)
