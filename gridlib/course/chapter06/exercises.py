"""The exercises of chapter 06: three heuristics, each better informed than the last, and A*."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from heapq import heappop, heappush
from itertools import permutations
from math import inf
from random import Random

from gridlib.course import road_maps
from gridlib.course.case import compare_calls, medal
from gridlib.course.exercise import Attempt, exercise
from gridlib.course.heuristic_checks import (
    nearest,
    nodes_needed,
    on_board,
    require_admissible,
)
from gridlib.sliding import Board, heuristics, search
from gridlib.sliding.draw import board_scene
from gridlib.sliding.heuristics import wall_distance
from gridlib.sliding.layout import LABELS
from gridlib.ui.figures import Picture, picture

GOALS = ["2,2,1230", "3,2,123450", "3,3,1234=6780", "3,3,123456780", "3,4,1234=6789=B0"]
# Boards on which tempting versions of linear conflict are too high.
TRAPS = ["4,2,34271506", "4,3,BA908==54321"]
COURSE = [
    Board.parse(text)
    for text in (
        "3,4,3890=76B4=12",
        "4,4,12345==8FEBAD09C",
        "4,4,23481==05DBF9AEC",
        "5,3,05AED4==CB32169",
        "3,3,764831250",
    )
]


def _judge_misplaced(attempt: Attempt) -> str:
    cases = [case for goal in GOALS for case in nearest(goal, 300).items()]
    require_admissible(attempt, cases)
    for board, _ in cases:
        on_board(board).compare(attempt, heuristics.misplaced, board)
    return "Never too high, though it is usually far too low."


@exercise(
    _judge_misplaced,
    hints=(
        "Compare `board.cells` with `board.goal.cells`, one cell at a time. `zip` pairs them up.",
        "One move from the goal, two cells differ. Only one of them holds a tile.",
    ),
    why="A move slides one tile, so it can bring at most one home. The blank is not a tile: "
    "counting it would give 2 on a board that is one move from the goal.",
)
def misplaced(board: Board) -> int:
    pairs = zip(board.cells, board.goal.cells, strict=True)
    return sum(tile != wanted and tile != "0" for tile, wanted in pairs)


def _draw_row(order: list[int]) -> Picture:
    tiles, width = "".join(LABELS[number - 1] for number in order), max(1, len(order))
    cells = tiles + LABELS[len(order) : 2 * width - 1] + "0"
    scene = board_scene(Board(width, 2, cells), "The top row", only=tiles)
    return picture(scene, alt=f"A row of tiles in the order {order}.", cell=56)


def _judge_must_leave(attempt: Attempt) -> str:
    orders = [list(order) for size in range(7) for order in permutations(range(1, size + 1))]
    compare_calls(attempt, must_leave.answer, zip(orders), _draw_row)
    return "Right on every order of up to six tiles."


@exercise(
    _judge_must_leave,
    hints=(
        "The tiles that stay must already be in rising order, though not side by side. "
        "Keep as many as you can.",
        "For each tile in turn, find the longest rising run that ends with it: one more than the "
        "best among the smaller tiles before it. (Or just try every subset. Rows are short.)",
    ),
    why="Counting the pairs that are out of order is too much: in [3, 1, 2] there are two, and "
    "taking out the 3 fixes both.",
)
def must_leave(order: list[int]) -> int:
    longest: dict[int, int] = {}  # the longest rising run that ends with each tile
    for tile in order:
        longest[tile] = 1 + max([run for last, run in longest.items() if last < tile], default=0)
    return len(order) - max(longest.values(), default=0)


@cache
def _standards() -> tuple[list[tuple[Board, int]], int, int]:
    """Boards with their true distances; the nodes to beat; and the nodes that win gold."""
    cases = [case for goal in GOALS for case in nearest(goal).items()]
    for start in map(Board.parse, TRAPS):
        cases.append((start, len(search.astar(start).moves)))
    cases.sort(key=lambda case: (case[1], len(case[0].cells)))
    gold = nodes_needed(heuristics.linear_conflict, COURSE)
    return cases, nodes_needed(wall_distance, COURSE), gold


def _judge_my_heuristic(attempt: Attempt) -> str:
    cases, baseline, best = _standards()
    require_admissible(attempt, cases)
    nodes = nodes_needed(attempt, COURSE)
    score = f"A* needs {nodes:,} nodes with your heuristic, and {baseline:,} with `wall_distance`."
    if nodes >= baseline:
        case = on_board(COURSE[0], "Never too high, but it saves nothing.")
        raise case.wrong(f"{score} Here is one of the test boards.")
    praise = f"Never too high on {len(cases):,} boards. {score}"
    return medal(nodes, (baseline + best) // 2, int(best * 1.05), praise)


@exercise(
    _judge_my_heuristic,
    hints=(
        "Start from `wall_distance(board)`. In each row, list the tiles whose home is in that "
        "row, and add 2 for each that must leave. Columns work the same way.",
        "A tile with a wall between it and its home already pays for leaving the row. So cut "
        "each row at its walls, with `split('=')`, and treat the pieces as separate rows.",
    ),
    why="This is linear conflict. Leaving a row costs two moves up and down, and leaving a column "
    "two sideways, so no move is charged twice, as long as a line stops at every wall.",
    seconds=10,
)
def my_heuristic(board: Board) -> int:
    def pieces(cells: str) -> list[str]:
        width = board.width
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        columns = [cells[start::width] for start in range(width)]
        return "=".join(rows + columns).split("=")

    estimate = wall_distance(board)
    for piece, wanted in zip(pieces(board.cells), pieces(board.goal.cells), strict=True):
        order = [tile for tile in piece if tile in wanted and tile != "0"]
        longest: dict[str, int] = {}  # as in exercise 2
        for tile in order:
            longest[tile] = 1 + max([n for last, n in longest.items() if last < tile], default=0)
        estimate += 2 * (len(order) - max(longest.values(), default=0))
    return estimate


@cache
def _maps() -> list[tuple[road_maps.RoadMap, dict[str, int]]]:
    """Maps, the smallest first, each with a consistent heuristic: its distances by faster roads."""
    sizes = {(2, 1): 10, (2, 2): 80, (3, 2): 100, (3, 3): 100, (4, 3): 100}
    cases, random = [], Random(6)
    for size, count in sizes.items():
        for seed in range(count):
            road_map = road_maps.random_map(*size, 9, seed)
            faster = {
                here: {there: max(0, km - random.randrange(4)) for there, km in onward.items()}
                for here, onward in road_map.roads.items()
            }
            distances = replace(road_map, roads=faster).distances_to_goal()
            highest = max(each for each in distances.values() if each < inf)
            cases.append((road_map, {town: int(min(h, highest)) for town, h in distances.items()}))
    return cases


def _try_astar(road_map: road_maps.RoadMap, heuristic: dict[str, int], attempt: Attempt) -> None:
    case, expanded = road_maps.on_map(road_map, heuristic), []

    def roads(town: str) -> list[tuple[str, int]]:
        expanded.append(town)
        return list(road_map.roads[town].items())

    route = case.run(attempt, road_map.start, road_map.goal, roads, lambda town: heuristic[town])
    advice = (
        "Does g add up the lengths? And the first way found to a town may not be the best: "
        "do you stop at the goal, or close a town, when it is generated?"
    )
    road_maps.require_shortest(case, road_map, route, advice)
    shortest = road_map.distances_to_goal()[road_map.start]
    for town in dict.fromkeys(expanded):
        f = replace(road_map, goal=town).distances_to_goal()[road_map.start] + heuristic[town]
        if f > shortest:
            raise case.wrong(
                f"The route is right, but you expanded `{town}`, where f is at least {f}. "
                f"A* reaches the goal first, at f = {shortest}. Is your priority g + h?"
            )


def _judge_astar(attempt: Attempt) -> str:
    for road_map, heuristic in _maps():
        _try_astar(road_map, heuristic, attempt)
    return f"Right on {len(_maps())} maps, and no town expanded that A* could have left alone."


@exercise(
    _judge_astar,
    hints=(
        "Keep a heap of `(f, g, route)`, and a dict of the lowest g found for each town. "
        "Now g is a sum of lengths, and not a count of moves.",
        "Push a town whenever you find a shorter way to it. Test for the goal when you pop it, "
        "and not when you push it: one long road may get there before two short ones.",
    ),
    why="Nothing is settled when a town is generated, not even the goal. Only when it comes off "
    "the heap has every route that could have been shorter been tried.",
)
def astar(
    start: str,
    goal: str,
    roads: Callable[[str], list[tuple[str, int]]],
    heuristic: Callable[[str], int],
) -> list[str] | None:
    frontier, lowest = [(heuristic(start), 0, [start])], {start: 0}
    while frontier:
        _, g, route = heappop(frontier)
        here = route[-1]
        if here == goal:
            return route
        if g > lowest[here]:
            continue
        for there, length in roads(here):
            if there not in lowest or g + length < lowest[there]:
                lowest[there] = g + length
                heappush(frontier, (g + length + heuristic(there), g + length, [*route, there]))
    return None
