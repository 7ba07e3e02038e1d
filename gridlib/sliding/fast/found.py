"""What a compiled search hands back."""

from dataclasses import dataclass

LONGEST = 2000  # moves; no search looks for a longer answer


@dataclass(frozen=True)
class Found:
    """The best answer seen (None if there was none), the work done, and whether it is proven."""

    moves: str | None
    nodes: int = 0
    optimal: bool = False

    @property
    def to_beat(self) -> int:
        """The most moves that a better answer could have."""
        return LONGEST if self.moves is None else min(len(self.moves) - 2, LONGEST)

    def then(self, attempt: "Found") -> "Found":
        """This outcome after an attempt to beat it. A proof that nothing does makes it optimal."""
        moves = self.moves if attempt.moves is None else attempt.moves
        proven = attempt.optimal and moves is not None and len(moves) <= LONGEST
        return Found(moves, self.nodes + attempt.nodes, proven)
