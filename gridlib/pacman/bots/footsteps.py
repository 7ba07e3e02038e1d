"""Where my pacs really went last turn, found by comparing their cells with their orders."""

from gridlib.pacman.bots.board import Board
from gridlib.pacman.view import Observation


class Footsteps:
    """What became of the latest orders."""

    def __init__(self, board: Board) -> None:
        self.board = board
        #: By pac id, the cells of its first and last step as ordered. The bot fills this in.
        self.ordered: dict[int, tuple[int, int]] = {}
        #: My pacs' cells, and those that fast pacs ran over on the way there.
        self.stepped_on: list[int] = []
        #: By pac id, the cell that a blocked pac failed to enter.
        self.blocked: dict[int, int] = {}
        #: By pac id, the turns in a row that it has been blocked. A pac heading right or down
        #: does not count the first, or two copies of one bot would both give way for ever.
        self.impatience: dict[int, int] = {}

    def update(self, seen: Observation) -> None:
        earlier = self.impatience
        self.stepped_on, self.blocked, self.impatience = [], {}, {}
        for pac in seen.my_pacs:
            here = self.board.number[pac.cell]
            first, last = self.ordered.get(pac.id, (here, here))
            self.stepped_on += [first, last] if here == last else [here]
            if here != last:
                self.blocked[pac.id] = cell = last if here == first else first
                self.impatience[pac.id] = earlier.get(pac.id, -1 if cell > here else 0) + 1
        self.ordered = {}
