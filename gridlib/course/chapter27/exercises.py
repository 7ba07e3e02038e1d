"""Exercises of chapter 27: saddle points, a game of two by two, and a rival with a secret."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from gridlib.course.case import Case, compare_calls, is_number
from gridlib.course.chapter27.duel import Payoffs, Strategy, exact
from gridlib.course.chapter27.scenes import Pair, table
from gridlib.course.exercise import Attempt, exercise
from gridlib.matrix_games import in_proportion
from gridlib.ui import picture
from gridlib.ui.figures import Picture

CLOSE = 0.1


def _draw(*tables: Payoffs, marked: Collection[Pair] = (), caption: str = "") -> Picture:
    grids = (table(each, range(len(each)), range(len(each[0])), marked) for each in tables)
    shown = [replace(grid, caption=caption) for grid in grids]
    return picture(*shown, alt=f"The payoffs {list(tables)}. {caption}", cell=36)


def _judge_saddles(attempt: Attempt) -> str:
    for payoffs in (
        [[3, 1], [4, 2]],
        [[1, -1], [-1, 1]],
        [[2, 5, 7], [1, 9, 0]],
        [[0, -4], [-3, -5], [6, -2]],
        [[7]],
        [[2, 2, 3], [1, 0, 5], [2, 2, 4]],
    ):
        expected = saddles.answer(payoffs)
        shown = partial(_draw, payoffs, marked=expected, caption="Any saddle points are framed.")
        case = Case(f"For `saddles({payoffs})`:", shown)
        actual = case.run(attempt, payoffs)
        is_pairs = isinstance(actual, list | set | tuple) and all(
            isinstance(cell, list | tuple) and all(map(is_number, cell)) for cell in actual
        )
        case.require(is_pairs, "a list of (row, column)", actual)
        case.expect(expected, sorted(map(tuple, actual)))
    return "Where there is a saddle point, nobody needs dice."


@exercise(
    _judge_saddles,
    hints=(
        "Orange can move along the row, and wants less. Blue can move along the column, and "
        "wants more.",
        "Keep each cell that equals both `min(payoffs[row])` and the largest number in its column.",
    ),
    why="Lowest one way and highest the other is the shape of a horse's saddle. If there are "
    "several, they all have the same payoff: the value of the game.",
)
def saddles(payoffs: Payoffs) -> list[Pair]:
    found = []
    for row, line in enumerate(payoffs):
        for column, payoff in enumerate(line):
            if payoff == min(line) and payoff == max(other[column] for other in payoffs):
                found.append((row, column))
    return found


def _judge_top_row(attempt: Attempt) -> str:
    mixed = [[1, -1], [-1, 1]], [[3, -1], [-1, 1]], [[-13, 13], [11, -27]], [[2, 7], [5, 4]]
    pure = [[5, 4], [1, 3]], [[1, 2], [3, 4]], [[0, 9], [2, 3]], [[3, 2], [9, 0]]
    compare_calls(attempt, top_row.answer, zip(mixed + pure), _draw, 1e-6)
    return "Blue's chances come from making *Orange's* choices equal. That surprises most people."


@exercise(
    _judge_top_row,
    hints=(
        "With `[[a, b], [c, d]]` and a chance `p` of the top row, Orange's columns pay "
        "`p * a + (1 - p) * c` and `p * b + (1 - p) * d`. Those are two lines. The guarantee is "
        "the lower one, so where can it be highest?",
        "At `p = 0`, at `p = 1`, or where the lines cross, which is `(d - c) / (a - b - c + d)`. "
        "Try all three, but leave out a crossing that does not exist or is not between 0 and 1.",
    ),
    why="With more rows the lines become planes, and finding the highest point under them all is "
    "a linear program.",
)
def top_row(payoffs: Payoffs) -> float:
    (a, b), (c, d) = payoffs
    candidates = [0.0, 1.0]
    if (a - b) * (c - d) < 0:  # each column is the lower one at one end, so the lines cross
        candidates.append((d - c) / (a - b - c + d))
    return max(candidates, key=lambda p: min(p * a + (1 - p) * c, p * b + (1 - p) * d))


# The chapter's own functions, for the last solution to use.
def dot(first: Strategy, second: Strategy) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))


def row_values(payoffs: Payoffs, orange: Strategy) -> list[float]:
    return [dot(row, orange) for row in payoffs]


def column_values(payoffs: Payoffs, blue: Strategy) -> list[float]:
    return [dot(column, blue) for column in zip(*payoffs, strict=True)]


SECRETS: list[tuple[list[Payoffs], list[float]]] = [
    ([[[3, -1], [-1, 1]]], [1]),
    ([[[4, 0], [0, 1]], [[0, 4], [1, 0]]], [0.5, 0.5]),
    ([[[3, 2], [-2, 0]], [[-3, -1], [2, 4]]], [0.2, 0.8]),
    ([[[4, -4], [-1, 2], [0, -2]], [[-4, 3], [1, -3], [2, 1]]], [0.7, 0.3]),
    (
        [[[2, -3, 4], [-1, 3, -2]], [[-4, 1, 0], [4, 0, -1]], [[0, 3, 3], [2, -4, 1]]],
        [0.5, 0.2, 0.3],
    ),
]


def _judge_against_secret(attempt: Attempt) -> str:
    for tables, chances in SECRETS:
        case = Case(f"For `against_secret({tables}, {chances})`:", partial(_draw, *tables))
        actual, rows = case.run(attempt, tables, chances), len(tables[0])
        is_list = isinstance(actual, list | tuple | np.ndarray) and len(actual) == rows
        is_strategy = is_list and all(is_number(p) and p >= 0 for p in actual)
        wanted = f"a list of {rows} chances that add up to 1"
        case.require(is_strategy and abs(sum(actual) - 1) < 1e-6, wanted, actual)
        # Each of Orange's plans names a column for every table, and is a column of one big table.
        plans = product(*(p * np.array(each).T for p, each in zip(chances, tables, strict=True)))
        whole = np.array([sum(plan) for plan in plans]).T
        sure, best = (np.array(actual, dtype=float) @ whole).min(), exact(whole.tolist()).value
        if sure < best - CLOSE:
            raise case.wrong(
                f"Your strategy {[round(float(p), 3) for p in actual]} guarantees {sure:.2f}, "
                f"and the best guarantees {best:.2f}."
            )
    return "One list of regrets for each thing that a player may know: that is how poker is solved."


@exercise(
    _judge_against_secret,
    hints=(
        "Orange knows the table, so it needs a list of regrets, and a strategy, for each one. "
        "Blue does not know, so it has only one.",
        "In each round, update each of Orange's lists against Blue's strategy, on its own table. "
        "A row's value to Blue is its `row_values` on each table, times that table's chance, added "
        "up. Return the average of Blue's strategies over 1,000 rounds or so.",
    ),
    why="Averaging the tables first would solve another game, in which Orange knows no more "
    "than Blue.",
    seconds=8,
)
def against_secret(tables: Sequence[Payoffs], chances: Sequence[float]) -> list[float]:
    rows = range(len(tables[0]))
    blue_regrets, played = [0.0 for _ in rows], [0.0 for _ in rows]
    orange_regrets = [[0.0 for _ in payoffs[0]] for payoffs in tables]  # a list for each table
    for _ in range(1000):
        blue = in_proportion(blue_regrets)
        for payoffs, chance, regrets in zip(tables, chances, orange_regrets, strict=True):
            values = row_values(payoffs, in_proportion(regrets))
            result = dot(blue, values)
            for row in rows:
                blue_regrets[row] += chance * (values[row] - result)
            for column, value in enumerate(column_values(payoffs, blue)):
                regrets[column] += result - value
        for row in rows:
            played[row] += blue[row]
    return in_proportion(played)
