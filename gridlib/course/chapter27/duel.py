"""A meeting of two pacs as a table of payoffs, and that table's exact solution."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from textwrap import dedent

import numpy as np

from gridlib.common.errors import InputError
from gridlib.matrix_games import Equilibrium, exploitability
from gridlib.pacman import Game
from gridlib.pacman.bots import CHAMPION, Champion
from gridlib.pacman.view import PREY, Move, Order, Speed, Switch

Payoffs = Sequence[Sequence[float]]
Strategy = Sequence[float]

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SIDES = "Blue", "Orange"
MOST_CELLS, MOST_CHOICES, MOST_TURNS = 80, 8, 40
NO_CLOCK = replace(CHAMPION, clock_ms=None)  # so that a slow machine gets the same payoffs


class Duel:
    """Each side gives one order, and then champions play on. Blue's final lead is the payoff.

    `blue` and `orange` map a name for each choice to an order, such as "left", "speed" or "paper".
    Without them, a side has every order that it can give.
    """

    def __init__(
        self,
        maze: str,
        blue: Mapping[str, str] | None = None,
        orange: Mapping[str, str] | None = None,
    ) -> None:
        self.game, self.maze = Game.from_text(maze), dedent(maze).strip("\n")
        if [pac.player for pac in self.game.pacs if pac.type in PREY] != [0, 1]:
            raise InputError("a duel needs one pac on each side: R, P or S, and r, p or s")
        if len(self.game.maze.floor) > MOST_CELLS:
            raise InputError(f"a duel's maze has at most {MOST_CELLS} cells of floor")
        self.choices = self._chosen(0, blue), self._chosen(1, orange)
        self.rows, self.columns = map(list, self.choices)
        films = [[self.film(row, column) for column in self.columns] for row in self.rows]
        self.payoffs = [[f[-1].scores[0] - f[-1].scores[1] for f in line] for line in films]

    def _chosen(self, player: int, words: Mapping[str, str] | None) -> dict[str, Order]:
        pac, maze, orders = self.game.pacs[player], self.game.maze, dict[str, Order]()
        for word, (dx, dy) in STEPS.items():
            cell = (pac.cell[0] + dx) % maze.width, pac.cell[1] + dy
            if cell in maze.neighbours[pac.cell]:
                orders[word] = Move(0, cell)
        orders |= {kind.lower(): Switch(0, kind) for kind in PREY if kind != pac.type}
        orders |= {"speed": Speed(0), "wait": Move(0, pac.cell)}
        if words is None:
            return orders
        if not (isinstance(words, Mapping) and 0 < len(words) <= MOST_CHOICES):
            raise InputError(f"{SIDES[player]} needs a dict of 1 to {MOST_CHOICES} named orders")
        for word in words.values():
            if word not in list(orders):
                raise InputError(f"{SIDES[player]} can order {list(orders)}, but not {word!r:.40}")
        return {str(name): orders[word] for name, word in words.items()}

    def strategy(self, player: int, weights: Strategy) -> list[float]:
        """Chances in proportion to the weights that a habit or a rival gave."""
        count, given = len(self.choices[player]), np.array(weights, dtype=float)
        if given.shape != (count,) or given.min() < 0 or not given.any():
            raise InputError(f"{SIDES[player]} needs a weight for each choice, and one above 0")
        return list(given / given.sum())

    def film(self, row: str, column: str) -> list[Game]:
        """Every position of the game that begins with these two choices."""
        return _film(self.maze, self.choices[0][row], self.choices[1][column])

    def champions_choice(self, player: int) -> str | None:
        """Its name, if it is among this duel's choices."""
        [order] = Champion(NO_CLOCK)(self.game.observe(player))
        return next((name for name, each in self.choices[player].items() if each == order), None)


@lru_cache(maxsize=512)
def _film(maze: str, blue: Order, orange: Order) -> list[Game]:
    game, bots = Game.from_text(maze), (Champion(NO_CLOCK), Champion(NO_CLOCK))
    film, orders = [game.copy()], [[blue], [orange]]
    while True:
        game.step(orders)
        film.append(game.copy())
        if game.over or game.turn > MOST_TURNS:
            return film
        orders = [bot(game.observe(player)) for player, bot in enumerate(bots)]


def exact(payoffs: Payoffs) -> Equilibrium:
    """An equilibrium by algebra: guess which choices are used, and make them all pay the same.

    Once all payoffs are positive, some square part of the table that has an inverse gives one.
    """
    table = np.array(payoffs, dtype=float)
    positive, (height, width) = table - table.min() + 1, table.shape
    for size in range(1, min(height, width) + 1):
        for used in product(combinations(range(height), size), combinations(range(width), size)):
            part, ones = positive[np.ix_(*used)], np.ones(size)
            if np.linalg.matrix_rank(part) < size:
                continue
            row, column = np.zeros(height), np.zeros(width)
            row[list(used[0])] = np.linalg.solve(part.T, ones).clip(0)
            column[list(used[1])] = np.linalg.solve(part, ones).clip(0)
            row, column = row / row.sum(), column / column.sum()
            if (error := exploitability(table, row, column)) < 1e-9:
                value = float(row @ table @ column)
                return Equilibrium(row.tolist(), column.tolist(), value, error)
    raise InputError("these payoffs differ too much in size to be solved exactly")
