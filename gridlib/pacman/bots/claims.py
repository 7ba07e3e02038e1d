"""Technique 6, claims: pacs plan one after another, each leaving the earlier ones their food."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gridlib.pacman.bots.board import Floats
from gridlib.pacman.bots.search import PathSearch, Plan


@dataclass(frozen=True)
class Task:
    """What one pac has to plan with."""

    search: PathSearch
    cost: Floats  # of stepping on each cell: trace and danger
    standing: bool  # it uses an ability now, and sets off next turn


class Claims:
    """One turn's planning. Orders of priority that begin alike share their first plans."""

    def __init__(self, tasks: Mapping[int, Task], pellets: Floats) -> None:
        self.tasks = tasks
        self._after: dict[tuple[int, ...], tuple[dict[int, Plan], Floats]] = {(): ({}, pellets)}

    def plan(self, order: Sequence[int]) -> dict[int, Plan]:
        """A plan for each pac id in `order`, the first having first choice."""
        order = tuple(order)
        if order not in self._after:
            earlier, task = self.plan(order[:-1]), self.tasks[order[-1]]
            unclaimed = self._after[order[:-1]][1].copy()
            plan = task.search.best(unclaimed, task.cost, self._in_the_way(task, earlier))
            unclaimed[plan.route] = 0
            self._after[order] = {**earlier, order[-1]: plan}, unclaimed
        return self._after[order][0]

    def _in_the_way(self, task: Task, earlier: Mapping[int, Plan]) -> list[int]:
        """The cells on which this pac would bump into a team-mate during this turn."""
        cells = [other.search.start for other in self.tasks.values() if other.standing]
        for pac_id, plan in earlier.items():
            other = self.tasks[pac_id]
            if not other.standing:
                steps = plan.route[: other.search.moves]
                cells += steps
                if task.search.start in steps:  # it is coming this way, and two cannot swap
                    cells.append(other.search.start)
        return [cell for cell in cells if cell != task.search.start]


def claimed_cells(plans: Mapping[int, Plan], pellets: Floats) -> dict[int, int]:
    """For each pellet on a route, the first pac in order of priority that will pass it."""
    last_first = reversed(list(plans.items()))
    return {cell: pac_id for pac_id, plan in last_first for cell in plan.route if pellets[cell] > 0}
