"""A longer check than the tests can afford: solvability against brute force, and the staged method.

Prints what it covered, and stops at the first board that is wrong.
"""

from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import median

from gridlib.sliding import Board
from gridlib.sliding.board import swap
from gridlib.sliding.generate import fully_mixed, random_goal
from gridlib.sliding.layout import WALL, goal_cells
from gridlib.sliding.solvability import rooms_of
from gridlib.sliding.staged import staged

MOST_BOARDS = 5000  # brute force skips a layout that can reach more


def reachable(goal: Board) -> set[str] | None:
    seen, queue = {goal.cells}, [goal]
    for board in queue:
        for _, neighbour in board.neighbours():
            if neighbour.cells not in seen:
                seen.add(neighbour.cells)
                queue.append(neighbour)
        if len(seen) > MOST_BOARDS:
            return None
    return seen


def goals(random: Random) -> Iterator[Board]:
    """Every pattern of walls on a few small shapes, then random ones on large shapes."""
    for width, height in [(4, 3), (3, 4), (6, 2), (4, 4)]:
        for pattern in product(".=", repeat=width * height - 1):
            yield Board(width, height, goal_cells("".join(pattern) + "."))
    for seed in range(10_000):
        yield random_goal(random.randint(5, 6), random.randint(4, 6), random.randint(7, 14), seed)


def check_solvability(random: Random) -> None:
    layouts, verdicts = 0, [0, 0]
    for goal in goals(random):
        too_many = any(len(room.cells) > 6 and not room.is_ring for room in rooms_of(goal.layout))
        labels = goal.cells.replace(WALL, "")
        if too_many or len(labels) < 2 or not (solvable := reachable(goal)):
            continue
        layouts += 1
        for cells in random.choices(sorted(solvable), k=min(60, 3 * len(solvable))):
            for _ in range(random.randint(0, 3)):
                cells = swap(cells, *random.sample(labels, 2))
            board = Board(goal.width, goal.height, cells)
            if board.is_solvable() != (cells in solvable):
                raise SystemExit(f"wrong verdict on {board}")
            verdicts[cells in solvable] += 1
    print(
        f"{layouts:,} layouts: {verdicts[1]:,} solvable and {verdicts[0]:,} unsolvable, all right"
    )


def check_staged(random: Random, boards: int = 5000) -> None:
    results = []
    for seed in range(boards):
        width, height = random.randint(4, 6), random.randint(4, 6)
        goal = random_goal(width, height, random.randint(0, width * height // 3), seed)
        results.append(staged(board := fully_mixed(goal, seed)))
        if not board.is_solved_by(results[-1].moves):
            raise SystemExit(f"the staged method failed on {board}")
    lengths = [len(result.moves) for result in results]
    print(f"{boards:,} fully mixed boards solved: median {median(lengths):.0f} moves,", end=" ")
    print(f"longest {max(lengths):,}, slowest {max(result.seconds for result in results):.1f} s")


if __name__ == "__main__":
    check_solvability(Random(1))
    check_staged(Random(2))
