"""The solutions are right, and the hidden cases catch the mistakes that students make."""

from collections import Counter
from importlib.util import find_spec
from itertools import permutations, product
from pkgutil import iter_modules
from random import Random
from types import FunctionType

import nbformat
import pytest
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

import gridlib
from gridlib.course.homework import check
from gridlib.course.homework.watching import ALWAYS_ALLOWED, PARTS_OF, is_allowed
from gridlib.haunted import HOUSES
from gridlib.pacman.maze import Maze
from gridlib.sliding import Board
from gridlib.teach.homework.assignment import solutions_of
from gridlib.teach.homework.course import ASSIGNMENTS
from gridlib.teach.marking import judging
from gridlib.teach.marking.scheme import read_scheme
from gridlib.teach.marking.work import work_of
from tests.support.hidden_cases import code_cells, drawn

SEEDS = [1, 2]
# An assignment, a task, and an edit that turns the task's solution into a plausible mistake.
MISTAKES = [
    ("haunted", "earliest_arrivals", "if room != came_from] or rooms", "]"),
    ("haunted", "earliest_arrivals", "] or rooms", "]"),
    (
        "haunted",
        "earliest_arrivals",
        "(choice, room) not in moves",
        "choice not in dict(list(moves))",
    ),
    ("haunted", "ghost_odds", "== least]", "== least][:1]"),
    ("haunted", "ghost_odds", "odds[room] += focus", "odds[room] = focus"),
    ("haunted", "route_odds", "(house, ghost, came_from, st", "(house, ghost, None, st"),
    ("haunted", "route_odds", "after.get((room, ghost), 0) + ", ""),
    ("haunted", "best_odds", "None, turns)", "None, turns - 1)"),
    ("haunted", "best_odds", "came_from, step, focus", "came_from, stephan, focus"),
    ("sliding", "cheapest_cost", "(total + guess(after),", "(len(moves),"),
    ("sliding", "weighted_distance", "layout.distances[cell][layout.home[tile]]", "MANHATTAN"),
    ("sliding", "cheapest_moves", "return best_first(board, weights", "IGNORE WEIGHTS"),
    ("sliding", "group_cost", "return cost", "return weighted_distance(board, prices)"),
    ("pacman", "predict", "twice = step(once)", "twice = once"),
    ("pacman", "update", "reading - distance[cell]", "distance[cell] - reading"),
    ("pacman", "update", "return belief", "return {}"),
    ("pacman", "track", "predict(maze, belief, dash)", "belief"),
    ("pacman", "chance_to_find", "sum(best.values())", "max(belief.values())"),
]
LONG_EDITS = {
    "MANHATTAN": "sum(abs(a - b) for a, b in "
    "zip(divmod(cell, board.width), divmod(layout.home[tile], board.width)))",
    "IGNORE WEIGHTS": "weights = dict.fromkeys(weights, 1); return best_first(board, weights",
}


def run_hidden_test(name, seed, task, old="", new=""):
    defined = {}
    for label, code in code_cells(name, seed).items():
        if label == task:
            assert old in code
            code = code.replace(old, new)
        if not label.endswith(("_visible", "_hidden")):
            exec(code, defined)
    exec(code_cells(name, seed)[f"{task}_hidden"], defined)


@pytest.mark.parametrize(("name", "task", "old", "new"), MISTAKES)
def test_hidden_cases_pass_the_solution_and_fail_a_plausible_mistake(name, task, old, new):
    for seed in SEEDS:
        run_hidden_test(name, seed, task)
        with pytest.raises(AssertionError, match="a wrong answer"):
            run_hidden_test(name, seed, task, old, LONG_EDITS.get(new, new))


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_test_differs_between_terms(name):
    first, second = (code_cells(name, seed) for seed in SEEDS)
    tests = [label for label in first if label.endswith(("_visible", "_hidden"))]
    assert len(tests) == 8
    assert all(first[label] != second[label] for label in tests)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(ASSIGNMENTS.keys() - {"haunted"}))
def test_every_assignment_is_marked_by_case_with_references(tmp_path, name):
    nbformat.write(drawn(name, SEEDS[0]), tmp_path / "a.ipynb")
    scheme = read_scheme(tmp_path / "a.ipynb")
    assert [len(test.cases) for task in scheme.tasks for test in task.tests] == [3, 6] * 4
    first, *rest = scheme.tasks
    cells = [cell for cell in scheme.cells if cell.nbgrader["grade_id"] != first.name]
    marks = judging.mark(scheme, work_of(cells, scheme))
    assert not marks[first.name].attempted
    is_built_on = name != "cellars"  # whose later tasks never call its first
    assert any(each.references for each in marks.values()) == is_built_on
    assert [marks[task.name].score(task) for task in rest] == [task.points for task in rest]


def test_the_ghost_follows_the_stated_rules():
    ours, house = solutions_of("haunted"), HOUSES[2]
    assert ours["ghost_odds"](house, 2, 1, 4, 0.6) == pytest.approx({3: 0.8, 6: 0.2})
    assert ours["ghost_odds"](house, 6, 2, 16, 0.6) == {2: 1}  # a dead end
    assert ours["earliest_arrivals"](house, 2, 1)[1] == 3  # into room 6, and back out


def test_route_odds_agree_with_simulation_and_best_odds_with_the_best_route():
    ours, house, dice = solutions_of("haunted"), HOUSES[2], Random(0)

    def escapes(route):
        stephan, ghost, came_from = 16, 1, None
        for direction in route[:-1]:
            stephan = house.doors(stephan)[direction]
            odds = ours["ghost_odds"](house, ghost, came_from, stephan, 0.5)
            came_from, [ghost] = ghost, dice.choices(list(odds), list(odds.values()))
            if ghost == stephan:
                return False
        return True

    exact = ours["route_odds"](house, "WWWNNNN", 0.5)
    assert sum(escapes("WWWNNNN") for _ in range(4000)) / 4000 == pytest.approx(exact, abs=0.03)
    # In seven moves the only choice is the first, round one side of the house or the other.
    other = ours["route_odds"](house, "NNNWWWN", 0.5)
    assert ours["best_odds"](house, 7, 0.5) == pytest.approx(max(exact, other))
    assert ours["best_odds"](house, 6, 0.5) == 0


def test_tile_costs_agree_with_scipys_dijkstra():
    ours, weights = solutions_of("sliding"), {"1": 9, "2": 1, "3": 2, "4": 15, "5": 1}
    boards = [Board(3, 2, "".join(cells)) for cells in permutations("123450")]
    number = {board: index for index, board in enumerate(boards)}

    def costs(prices, is_goal):
        graph = dok_array((720, 720))
        for board in boards:
            for _, after in board.neighbours():
                # scipy reads 0 as "no edge", so a free move costs next to nothing.
                graph[number[board], number[after]] = prices.get(after.cells[board.blank], 1e-9)
        return dijkstra(graph, indices=[number[b] for b in boards if is_goal(b)], min_only=True)

    whole = costs(weights, Board.is_solved)
    group = costs({"1": 9, "4": 15}, lambda board: board.cells[0::3] == "14")
    for board in filter(Board.is_solvable, boards[::11]):
        least = whole[number[board]]
        assert ours["cheapest_cost"](board, weights) == least
        assert ours["total_cost"](board, weights, ours["cheapest_moves"](board, weights)) == least
        assert ours["weighted_distance"](board, weights) <= least
        assert ours["group_cost"](board, weights, "14") == round(group[number[board]])


def test_the_sonar_agrees_with_listing_every_history():
    ours, noise, me = solutions_of("pacman"), {-1: 0.1, 0: 0.6, 1: 0.3}, (1, 1)
    corridor = Maze(["#" * 15, "#" + " " * 13 + "#", "#" * 15])
    turns = {(-1,): 0.4, (1,): 0.4} | dict.fromkeys(product((-1, 1), repeat=2), 0.05)
    joint = Counter()
    for first, second in product(turns, repeat=2):
        middle = 7 + sum(first)
        end = middle + sum(second)
        readings = noise.get(7 - (middle - 1), 0) * noise.get(6 - (end - 1), 0)
        joint[end, 1] += turns[first] * turns[second] * readings
    expected = {cell: chance / joint.total() for cell, chance in joint.items() if chance}
    belief = ours["track"](corridor, (7, 1), [(me, 7), (me, 6)], 0.2, noise)
    assert belief == pytest.approx(expected)
    # Two equal suspects, side by side: readings 3 to 6 are best explained with 0.1, 0.6, 0.6, 0.3.
    suspects = {(5, 1): 0.5, (6, 1): 0.5}
    assert ours["chance_to_find"](corridor, suspects, me, noise) == pytest.approx(0.8)


@pytest.mark.parametrize("answer", [None, "1", float("nan"), {}, {1: 0.5}, {1: 1, 2: 0.1}, [1]])
def test_check_refuses_near_misses_and_nonsense(answer):
    for expected in (1, {1: 1}):
        with pytest.raises(AssertionError, match="a wrong answer"):
            check(lambda: answer, seconds=5, cases=[((), expected)])


def test_check_allows_rounding_and_zeros_and_names_the_failing_call():
    def spread(cells):
        return {cells.pop(): 0.1 + 0.2, "elsewhere": 0.0}

    check(spread, seconds=5, cases=[((["a"],), {"a": 0.3})] * 2)  # each call gets its own copy
    with pytest.raises(IndexError, match=r"spread\(\[\]\)"):
        check(spread, seconds=5, cases=[(([],), {})])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda n: n, ["Not yet.", "A wrong answer.", "in:       <lambda>(3)", "expected: 6"]),
        (lambda n: None, ["got:      None", "end with a `return`?"]),
        (
            FunctionType((lambda n: [][n]).__code__, {"__name__": "__main__"}),
            ["IndexError: list index out of range.", "in:  ", "[][n]"],
        ),
        (lambda n: exec("raise NotImplementedError"), ["Not attempted yet."]),
    ],
)
def test_a_failed_test_shows_a_few_plain_lines_and_no_traceback(answer, words):
    with pytest.raises((AssertionError, IndexError, NotImplementedError)) as failed:
        check(answer, seconds=5, cases=[((3,), 6)])
    lines = failed.value._render_traceback_()
    assert len(lines) <= 5 and all(word in "\n".join(lines) for word in words)


def test_every_part_that_is_always_allowed_exists():
    assert all(find_spec(f"gridlib.{part}") for part in ALWAYS_ALLOWED)


def test_every_textbook_module_and_its_inner_parts_are_refused_unless_allowed():
    textbook = {each.name for each in iter_modules(gridlib.__path__) if not each.ispkg}
    assert textbook > {"csp", "bayes", "logic", "local_search", "pomdp", "classify", "matrix_games"}
    for solver, part in [*zip(textbook, textbook, strict=True), *PARTS_OF.items()]:
        assert find_spec(f"gridlib.{part}") and not is_allowed(f"gridlib.{part}")
        assert is_allowed(f"gridlib.{part}", [solver])
