import pytest


@pytest.fixture(scope="session")
def true_distances():
    """Brute force, sharing no code with gridlib: the distance of each board that reaches a goal."""

    def search(goal, cap=10**9):
        width, size = goal.width, len(goal.cells)
        distance, queue = {goal.cells: 0}, [goal.cells]
        for cells in queue:
            if len(queue) > cap:
                return None
            blank = cells.index("0")
            beside = [blank - 1] * (blank % width > 0) + [blank + 1] * (blank % width < width - 1)
            for cell in [*beside, blank - width, blank + width]:
                if 0 <= cell < size and cells[cell] != "=":
                    after = list(cells)
                    after[blank], after[cell] = after[cell], "0"
                    if (after := "".join(after)) not in distance:
                        distance[after] = distance[cells] + 1
                        queue.append(after)
        return distance

    return search
