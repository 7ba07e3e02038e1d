"""The two lowest rungs of the ladder, which do not plan."""

from random import Random

from gridlib.pacman.bots.senses import is_foggy
from gridlib.pacman.maze import Cell
from gridlib.pacman.view import Move, Observation, Order


class RandomBot:
    """Each pac steps to a neighbouring cell drawn at random."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self._random: Random | None = None

    def __call__(self, seen: Observation) -> list[Order]:
        if self._random is None:  # the start is mixed in, so that each game and seat differs
            self._random = Random(f"{self.seed} {[pac.cell for pac in seen.my_pacs]}")
        return [
            Move(pac.id, self._random.choice(seen.maze.neighbours[pac.cell] or [pac.cell]))
            for pac in seen.my_pacs
        ]


class GreedyBot:
    """Each pac heads for the nearest cell that it has not seen to be empty."""

    def __init__(self) -> None:
        self.empty: set[Cell] = set()
        self._foggy = True

    def __call__(self, seen: Observation) -> list[Order]:
        self._foggy = self._foggy and is_foggy(seen)
        in_view = seen.visible if self._foggy else seen.maze.floor
        self.empty.update(cell for cell in in_view if cell not in seen.pellets)
        orders: list[Order] = []
        for pac in seen.my_pacs:
            pellets = (cell for cell in seen.maze.distances(pac.cell) if cell not in self.empty)
            orders.append(Move(pac.id, next(pellets, pac.cell)))
        return orders
