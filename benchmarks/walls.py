"""How often the beams fail on large, fully mixed boards with many walls, and what `solve` gives.

    python benchmarks/walls.py [--boards 60]

The boards are 7x7 to 10x10, and a tenth to a fifth of their cells are walls.
"""

import argparse
from random import Random
from time import process_time

from gridlib.sliding import fast, solve
from gridlib.sliding.board import Board
from gridlib.sliding.generate import fully_mixed, random_goal
from gridlib.sliding.staged import staged


def walled_board(seed: int) -> Board:
    side = 7 + seed % 4
    walls = Random(seed).randint(side**2 // 10, side**2 // 5)
    return fully_mixed(random_goal(side, side, walls, seed), seed)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--boards", type=int, default=60)
    boards = [walled_board(seed) for seed in range(parser.parse_args().boards)]
    failures = sum(fast.solve(board).moves is None for board in boards)
    print(f"the beams fail on {failures} of {len(boards)}")
    for method in (staged, solve):
        started = process_time()
        moves = sum(len(method(board).moves) for board in boards)
        print(f"{method.__name__}: {moves:,} moves, {process_time() - started:.1f} CPU-s")


if __name__ == "__main__":
    main()
