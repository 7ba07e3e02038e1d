"""The classic searches, in plain Python.

Each takes a board and returns a `Result`. It stops after expanding `max_nodes` boards, or after
`max_seconds`. An unsolvable board is turned away before the search starts.
"""

from collections import deque
from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from itertools import count
from math import inf

from gridlib.common.errors import InputError
from gridlib.sliding.board import Board
from gridlib.sliding.heuristics import Heuristic, is_admissible, manhattan, wall_distance
from gridlib.sliding.layout import OPPOSITE, WALL, undo
from gridlib.sliding.meter import MAX_NODES, Tick, run
from gridlib.sliding.result import Result


def bfs(board: Board, *, max_nodes: int = MAX_NODES, max_seconds: float | None = None) -> Result:
    """Try every board one move away, then two, and so on. The answer is a shortest one."""

    def search(tick: Tick) -> str | None:
        goal = board.goal.cells
        frontier, seen = deque([(board, "")]), {board.cells}
        while frontier:
            tick()
            here, moves = frontier.popleft()
            for move, there in here.neighbours():
                if there.cells == goal:
                    return moves + move
                if there.cells not in seen:
                    seen.add(there.cells)
                    frontier.append((there, moves + move))
        return None

    return run(search, board, True, max_nodes, max_seconds)


def bidirectional_bfs(
    board: Board, *, max_nodes: int = MAX_NODES, max_seconds: float | None = None
) -> Result:
    """Search from the start and from the goal, a whole layer each in turn, until they meet."""

    def search(tick: Tick) -> str | None:
        forward, backward = {board.cells: ""}, {board.goal.cells: ""}
        sides = deque([([board], forward), ([board.goal], backward)])
        while sides[0][0]:
            layer, paths = sides.popleft()
            next_layer = []
            for here in layer:
                tick()
                for move, there in here.neighbours():
                    if there.cells not in paths:
                        paths[there.cells] = paths[here.cells] + move
                        next_layer.append(there)
                        if there.cells in forward and there.cells in backward:
                            return forward[there.cells] + undo(backward[there.cells])
            sides.append((next_layer, paths))
        return None

    return run(search, board, True, max_nodes, max_seconds)


def positional_hash(board: Board) -> int:
    """A board as one number, with a base-36 digit per tile. With equal walls, it is unique."""
    return int(board.cells.replace(WALL, ""), 36)


def ranked_search(
    board: Board,
    heuristic: Heuristic = manhattan,
    *,
    top: int = 30,
    rounds: int = 200,
    keep_waiting: bool = True,
    key: Callable[[Board], Hashable] = positional_hash,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """The contest entry: each round, expand the `top` best-looking boards; give up after `rounds`.

    The others wait for a later round, unless `keep_waiting` is off. Boards are told apart by `key`.
    """
    _require_positive(top=top, rounds=rounds)

    def search(tick: Tick) -> str | None:
        goal = board.goal.cells
        waiting, seen = [(heuristic(board), board, "")], {key(board)}
        for _ in range(rounds):
            waiting.sort(key=lambda entry: entry[0])
            best, waiting = waiting[:top], waiting[top:] if keep_waiting else []
            for _, here, moves in best:
                tick()
                for move, there in here.neighbours():
                    if there.cells == goal:
                        return moves + move
                    if (name := key(there)) not in seen:
                        seen.add(name)
                        waiting.append((heuristic(there), there, moves + move))
            if not waiting:
                break
        return None

    return run(search, board, False, max_nodes, max_seconds)


def beam(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    width: int = 100,
    max_depth: int = 1000,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Breadth-first search that keeps only the `width` best-looking boards of each layer."""
    _require_positive(width=width, max_depth=max_depth)

    def search(tick: Tick) -> str | None:
        goal = board.goal.cells
        layer, seen = {board: ""}, {board.cells}
        for _ in range(max_depth):
            children: dict[Board, str] = {}
            for here, moves in layer.items():
                tick()
                for move, there in here.neighbours():
                    if there.cells == goal:
                        return moves + move
                    if there.cells not in seen:
                        children.setdefault(there, moves + move)
            layer = {kept: children[kept] for kept in sorted(children, key=heuristic)[:width]}
            seen.update(kept.cells for kept in layer)
            if not layer:
                break
        return None

    return run(search, board, False, max_nodes, max_seconds)


def greedy(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Always expand the board that looks nearest the goal, however long the way to it was."""

    def search(tick: Tick) -> str | None:
        return _best_first(board, lambda _, there: heuristic(there), tick, reopen=False)

    return run(search, board, False, max_nodes, max_seconds)


def astar(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    weight: float = 1,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Always expand the board with the least moves so far + `weight` × guess.

    With an admissible heuristic the answer is at most `weight` times as long as the shortest.
    """
    if not 0 <= weight < inf:
        raise InputError(f"weight must be a number from 0 up, not {weight}")

    def search(tick: Tick) -> str | None:
        return _best_first(board, lambda cost, there: cost + weight * heuristic(there), tick)

    return run(search, board, weight <= 1 and is_admissible(heuristic), max_nodes, max_seconds)


def _best_first(
    board: Board, priority: Callable[[int, Board], float], tick: Tick, reopen: bool = True
) -> str | None:
    """With `reopen`, a board is looked at again whenever a shorter way to it turns up."""
    goal = board.goal.cells
    ticket = count(0, -1)  # among equals the newest goes first: it tends to be nearest the goal
    frontier = [(priority(0, board), next(ticket), 0, board)]
    fewest = {board.cells: 0}
    came_from: dict[str, tuple[str, str]] = {}
    while frontier:
        _, _, cost, here = heappop(frontier)
        if here.cells == goal:
            return _moves_to(goal, came_from)
        if cost > fewest[here.cells]:
            continue
        tick()
        for move, there in here.neighbours():
            if there.cells not in fewest or (reopen and cost + 1 < fewest[there.cells]):
                fewest[there.cells] = cost + 1
                came_from[there.cells] = here.cells, move
                heappush(frontier, (priority(cost + 1, there), next(ticket), cost + 1, there))
    return None


def _moves_to(cells: str, came_from: dict[str, tuple[str, str]]) -> str:
    moves = []
    while cells in came_from:
        cells, move = came_from[cells]
        moves.append(move)
    return "".join(reversed(moves))


def ida_star(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Depth-first search within a bound on moves so far + guess, raised until the goal is inside.

    It remembers only the route that it is on, and the turnings off it.
    """

    def search(tick: Tick) -> str | None:
        goal, bound = board.goal.cells, heuristic(board)
        while bound < inf:
            stack, next_bound = [(board, "")], inf
            while stack:
                here, moves = stack.pop()
                total = len(moves) + heuristic(here)
                if total > bound:
                    next_bound = min(next_bound, total)
                    continue
                if here.cells == goal:
                    return moves
                tick()
                for move, there in reversed(list(here.neighbours())):
                    if not moves.endswith(OPPOSITE[move]):
                        stack.append((there, moves + move))
            bound = next_bound
        return None

    return run(search, board, is_admissible(heuristic), max_nodes, max_seconds)


def _require_positive(**settings: int) -> None:
    for name, value in settings.items():
        if value < 1:
            raise InputError(f"{name} must be at least 1, not {value}")
