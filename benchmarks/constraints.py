"""`gridlib.csp` beside python-constraint, on the same tests: a table in docs/benchmarks.md.

pip install python-constraint2
python benchmarks/constraints.py
"""

import argparse
import signal
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from typing import Any

from gridlib import csp

Posed = tuple[dict[Any, Any], list[Any]]

PEERS = ["OptimizedBacktrackingSolver", "BacktrackingSolver"]  # the first is its default

# Arto Inkala's puzzle of 2012, which was published as the world's hardest.
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
CELLS = list(product(range(9), range(9)))
PLACES = {(row, column): (row, column, row // 3 * 3 + column // 3) for row, column in CELLS}
UNITS = [[c for c in CELLS if PLACES[c][kind] == n] for kind in range(3) for n in range(9)]


def sudoku(clues: str, test: Callable[..., bool] | None = None) -> Posed:
    """Posed with one `test` for each row, column and box, or without it in pairs."""
    digits = [range(1, 10) if clue == "." else [int(clue)] for clue in clues]
    pairs = sorted({pair for unit in UNITS for pair in combinations(unit, 2)})
    rules = [(unit, test) for unit in UNITS] if test else [(p, lambda a, b: a != b) for p in pairs]
    return dict(zip(CELLS, digits, strict=True)), rules


def queens(size: int) -> Posed:
    def apart(rows: int) -> Callable[[int, int], bool]:
        return lambda a, b: abs(a - b) not in (0, rows)

    rules = [((a, b), apart(b - a)) for a, b in combinations(range(size), 2)]
    return dict.fromkeys(range(size), range(size)), rules


def ours(posed: Posed, every: bool) -> int:
    return len(list(csp.solutions(*posed))) if every else csp.solve(*posed).solved


def theirs(solver: str, posed: Posed, every: bool) -> int:
    import constraint

    problem = constraint.Problem(getattr(constraint, solver)())
    for variable, values in posed[0].items():
        problem.addVariable(variable, list(values))
    for variables, test in posed[1]:
        known = constraint.AllDifferentConstraint() if test is csp.all_different else test
        problem.addConstraint(known, variables)
    return len(problem.getSolutions()) if every else problem.getSolution() is not None


def timed(solve: Callable[[], int], limit: float) -> tuple[int | None, float]:
    """The number of solutions and the CPU-seconds, or None if the time ran out."""

    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, limit)
    began = time.process_time()
    try:
        return solve(), time.process_time() - began
    except TimeoutError:
        return None, limit
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=float, default=4, help="CPU-seconds for each problem")
    parser.add_argument("--sudoku", default=INKALA, help="81 digits and dots")
    arguments = parser.parse_args()
    clues = arguments.sudoku
    problems = {
        "Sudoku, in pairs": (sudoku(clues), False),
        "Sudoku, `all_different`": (sudoku(clues, csp.all_different), False),
        "Sudoku, nine-way `lambda`": (sudoku(clues, lambda *unit: len(set(unit)) == 9), False),
        "9 queens, every solution": (queens(9), True),
        "40 queens": (queens(40), False),
    }
    solvers: list[Callable[..., int]] = [ours, *[partial(theirs, name) for name in PEERS]]
    print(f"| Problem | `csp` | {' | '.join(PEERS)} | Their best ÷ ours |\n|---|---|---|---|---|")
    for name, problem in problems.items():
        runs = [timed(partial(solver, *problem), arguments.limit) for solver in solvers]
        if len({count for count, _ in runs} - {None}) > 1:
            raise SystemExit(f"{name}: the solvers disagree")
        texts = [f"{'over ' * (count is None)}{seconds:.2f} s" for count, seconds in runs]
        count, seconds = min(runs[1:], key=lambda run: run[1])
        ratio = f"{'over ' * (count is None)}{seconds / runs[0][1]:.1f}"
        print(f"| {name} | {' | '.join(texts)} | {'' if runs[0][0] is None else ratio} |")


if __name__ == "__main__":
    main()
