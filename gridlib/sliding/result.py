"""What every sliding-puzzle solver returns."""

from dataclasses import dataclass
from enum import StrEnum


class Stop(StrEnum):
    """Why a search stopped."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # proven: no moves lead to the goal
    NODE_CAP = "node cap"
    TIME_CAP = "time cap"
    GAVE_UP = "gave up"  # the method's own limit: its last round, or a beam that ran dry


@dataclass(frozen=True, slots=True)
class Result:
    """`moves` is empty unless the board was solved. `nodes` counts the boards expanded."""

    moves: str
    nodes: int
    seconds: float
    optimal: bool  # proven to be a shortest answer
    stopped: Stop
    reason: str = ""  # for an unsolvable board, why

    @property
    def solved(self) -> bool:
        return self.stopped is Stop.SOLVED
