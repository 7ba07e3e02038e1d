"""Exercises of chapter 22: revising one arc, AC-3 on a timetable, and queens on a broken floor."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, pairwise, product
from operator import eq, gt, lt, ne
from random import Random
from typing import Any

from gridlib import csp
from gridlib.course.case import Case
from gridlib.course.exercise import Attempt, exercise
from gridlib.haunted.draw.scenes import overlaid
from gridlib.ui import picture
from gridlib.ui.figures import Picture
from gridlib.ui.scene import Disc, Line, Shape
from gridlib.ui.tables import table_scene
from gridlib.ui.theme import FLOOR, INK, ORANGE, RED, WALL

Hours = dict[str, list[int]]
TESTS = {"a == b": eq, "a < b": lt, "a > b": gt, "a != b": ne}


def _grid(rows: Mapping[Any, Sequence[int]], title: str, more: Sequence[Shape] = ()) -> Picture:
    """A row of squares for each variable, which are dark where it has no such value."""
    columns = range(1 + max([len(rows) - 1, *chain(*rows.values())]))
    cells = [[("", FLOOR if x in values else WALL) for x in columns] for values in rows.values()]
    scene = table_scene(list(rows), columns, cells, size=(1, 1))
    return picture(replace(overlaid(scene, more), title=title), cell=30)


def _judge_supported(attempt: Attempt) -> str:
    lists = [[1], [2], [1, 2], [3, 1, 2], [2, 4], []]
    for (values, others), (name, test) in product(product(lists, lists), TESTS.items()):
        draw = partial(_grid, {"a": values, "b": others}, "Light: in the domain")
        case = Case(f"For the values `{values}`, the others `{others}`, and `{name}`:", draw)
        arguments = values, others, test
        case.expect_members(supported.answer(*arguments), case.run(attempt, *arguments), "a list")
    return "That is `revise`, for any constraint on two variables."


@exercise(
    _judge_supported,
    hints=(
        "For each value `a`, look through the others for a `b` with `test(a, b)`. The order of "
        "the two matters.",
        "One such `b` is enough, and `a` must go into the result only once. `any` does both.",
    ),
    why="A value needs just one supporter. With no others at all, nothing is supported.",
)
def supported(values: list[int], others: list[int], test: Callable[[int, int], bool]) -> list[int]:
    return [a for a in values if any(test(a, b) for b in others)]


def _timetables() -> list[tuple[Hours, list[tuple[str, str]]]]:
    dice, jobs = Random(22), ["dig", "build", "roof", "paint", "dust"]
    tables = []
    for count in 2, 3, 4:
        hours = {job: list(range(1, count + 2)) for job in jobs[:count]}
        tables.append((hours, list(pairwise(hours))))
    tables.append(({"dig": [2], "build": [1, 2]}, [("dig", "build")]))
    for count in [3, 4, 5] * 8:
        hours = {job: sorted(dice.sample(range(8), dice.randint(3, 6))) for job in jobs[:count]}
        tables.append((hours, dice.sample(list(combinations(hours, 2)), count - 1)))
    return tables


def _judge_narrow(attempt: Attempt) -> str:
    for hours, before in _timetables():
        draw = partial(_grid, hours, "Light: hours at the start")
        case = Case(f"For the hours `{hours}`, and the pairs `{before}`:", draw)
        expected = csp.arc_consistent(hours, [(pair, lt) for pair in before])
        actual = case.run(attempt, hours, before)
        if expected is None:
            case.require(actual is None, "`None`, since a job is left with no hour", actual)
        else:
            is_table = isinstance(actual, dict) and all(type(v) is list for v in actual.values())
            case.require(is_table, "a dict of lists", actual, such_as=expected)
            case.expect(expected, {job: sorted(left, key=str) for job, left in actual.items()})
    return "The first hour left to each job is its earliest start, and the last is its deadline."


@exercise(
    _judge_narrow,
    hints=(
        "Each pair is two arcs. The first job keeps the hours that are below some hour of the "
        "second, and the second keeps those that are above some hour of the first.",
        "One pass over the pairs is not enough. Repeat until a whole pass changes nothing.",
    ),
    why="This goes over every arc again after any change. AC-3's queue reaches the same result, "
    "and looks only where something has changed.",
)
def narrow(hours: Hours, before: list[tuple[str, str]]) -> Hours | None:
    while all(hours.values()):
        new = dict(hours)
        for first, second in before:
            new[first] = [a for a in new[first] if any(a < b for b in new[second])]
            new[second] = [b for b in new[second] if any(a < b for a in new[first])]
        if new == hours:
            return hours
        hours = new
    return None


def _apart(rows: int, a: int, b: int) -> bool:
    return abs(a - b) not in (0, rows)


def _board(free: list[list[int]], placed: Sequence[int] = (), pair: Sequence[int] = ()) -> Picture:
    centres = [(x + 0.5, y + 0.5) for y, x in enumerate(placed)]
    queens = [Disc(*centre, 0.3, fill=ORANGE, stroke=INK) for centre in centres]
    attack = Line(tuple(centres[row] for row in pair), stroke=RED, thickness=0.12)
    return _grid(dict(enumerate(free)), "Dark: holes", [*queens, attack] if pair else queens)


def _judge_queens(attempt: Attempt) -> str:
    dice = Random(22)
    floors = [[list(range(size))] * size for size in (1, 2, 3, 4, 5)]
    for size in [4, 4, 5, 5, 5, 6, 6, 6, 8, 8, 30]:
        floors.append([sorted(dice.sample(range(size), round(0.7 * size))) for _ in range(size)])
    for free in floors:
        size, rows = len(free), list(combinations(range(len(free)), 2))
        name = f"the free columns `{free}`" if size < 9 else f"{size} rows, where the order matters"
        case = Case(f"For {name}:", partial(_board, free))
        rules = [((a, b), partial(_apart, b - a)) for a, b in rows]
        yours = case.run(attempt, free)
        if not csp.solve(dict(enumerate(free)), rules, inference="forward checking").solved:
            case.require(yours is None, "`None`, since there is no way", yours)
            continue
        is_row = isinstance(yours, list | tuple) and len(yours) == size
        is_free = is_row and all(x in columns for x, columns in zip(yours, free, strict=True))
        case.require(is_free, "a list with one of the free columns for each row", yours)
        for a, b in rows:
            if not _apart(b - a, yours[a], yours[b]):
                attack = f"In your `{yours}`, the queens of rows {a} and {b} attack each other."
                raise case.wrong(attack, partial(_board, free, yours, (a, b)))
    return "The variables and the constraints were new, and the search was the same."


@exercise(
    _judge_queens,
    hints=(
        "The variables are the rows, and `dict(enumerate(free))` is their domains. Queens in "
        "columns `a` and `b` clash if `a == b`, or if `abs(a - b)` is the gap between the rows.",
        "Write a function that calls itself, with the domains of the rows still open. Take the row "
        "with the fewest columns. For each column, strike what it attacks from the other rows.",
    ),
    why="This is forward checking with the fewest values first. A row with no column left is "
    "chosen at once, and fails at once.",
)
def queens(free: list[list[int]]) -> list[int] | None:
    def place(domains: dict[int, list[int]]) -> dict[int, int] | None:
        if not domains:
            return {}
        row = min(domains, key=lambda row: len(domains[row]))
        for column in domains[row]:
            rest = {}
            for other in domains:
                if other != row:
                    gap = abs(other - row)
                    rest[other] = [c for c in domains[other] if abs(c - column) not in (0, gap)]
            found = place(rest)
            if found is not None:
                return found | {row: column}
        return None

    found = place(dict(enumerate(free)))
    return None if found is None else [found[row] for row in range(len(free))]
