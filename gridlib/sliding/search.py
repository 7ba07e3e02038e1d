"""The searches of `gridlib.search` put to a board, and two that only boards have.

Each takes a board and returns a `Result`. It stops after expanding `max_nodes` boards, or after
`max_seconds`. An unsolvable board is turned away before the search starts.

The examples share this board:

>>> board = Board.parse("3,3,641352=80")
"""

from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from operator import itemgetter

from gridlib import search
from gridlib.common.errors import InputError
from gridlib.sliding.board import Board, swap
from gridlib.sliding.heuristics import Heuristic, is_admissible, manhattan, wall_distance
from gridlib.sliding.layout import BLANK, WALL, undo
from gridlib.sliding.meter import MAX_NODES, Tick, run
from gridlib.sliding.result import Result


def bfs(board: Board, *, max_nodes: int = MAX_NODES, max_seconds: float | None = None) -> Result:
    """Try every board one move away, then two, and so on. The answer is a shortest one.

    >>> result = bfs(board)
    >>> len(result.moves), result.nodes
    (16, 1176)
    """
    return _run(search.breadth_first, board, True, max_nodes, max_seconds)


def bidirectional_bfs(
    board: Board, *, max_nodes: int = MAX_NODES, max_seconds: float | None = None
) -> Result:
    """Search from the start and from the goal, a whole layer each in turn, until they meet.

    >>> result = bidirectional_bfs(board)
    >>> len(result.moves), result.nodes
    (16, 152)
    """

    def find(tick: Tick) -> str | None:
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

    return run(find, board, True, max_nodes, max_seconds)


def positional_hash(board: Board) -> int:
    """A board as one number, with a base-36 digit per tile. With equal walls, it is unique."""
    if not board.cells.isascii():  # it has more tiles than there are such digits
        return int.from_bytes(board.cells.encode())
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

    >>> ranked_search(board).solved, ranked_search(board, rounds=5).solved
    (True, False)
    """
    _require_positive(top=top, rounds=rounds)

    def find(tick: Tick) -> str | None:
        goal = board.goal.cells
        waiting, seen = [(heuristic(board), board, "")], {key(board)}
        for _ in range(rounds):
            waiting.sort(key=itemgetter(0))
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

    return run(find, board, False, max_nodes, max_seconds)


def beam(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    width: int = 100,
    max_depth: int = 1000,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Breadth-first search that keeps only the `width` best-looking boards of each layer.

    >>> result = beam(board, width=2)
    >>> len(result.moves), result.optimal  # a shortest answer, as it happens, but unproven
    (16, False)
    """
    _require_positive(width=width, max_depth=max_depth)
    estimate = _on_cells(heuristic, board)
    method = partial(search.beam, heuristic=estimate, width=width, max_depth=max_depth)
    return _run(method, board, False, max_nodes, max_seconds)


def greedy(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Always expand the board that looks nearest the goal, however long the way to it was.

    >>> result = greedy(board)
    >>> len(result.moves), result.optimal
    (56, False)
    """
    method = partial(search.greedy, heuristic=_on_cells(heuristic, board))
    return _run(method, board, False, max_nodes, max_seconds)


def astar(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    weight: float = 1,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Always expand the board with the least moves so far + `weight` × heuristic.

    With an admissible heuristic the answer is at most `weight` times as long as the shortest.

    >>> result = astar(board)
    >>> len(result.moves), result.nodes, result.optimal
    (16, 41, True)
    """
    if not 0 <= weight < inf:
        raise InputError(f"weight must be a number from 0 up, not {weight}")
    method = partial(search.astar, heuristic=_on_cells(heuristic, board), weight=weight)
    return _run(method, board, weight <= 1 and is_admissible(heuristic), max_nodes, max_seconds)


def ida_star(
    board: Board,
    heuristic: Heuristic = wall_distance,
    *,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
) -> Result:
    """Depth-first search within a bound on moves so far + heuristic, raised until it is enough.

    It remembers only the route that it is on, and the turnings off it.

    >>> ida_star(board).moves
    'LULURRDLLURRDLDR'
    """
    # Loops other than a move and its undoing take twelve moves: too rare to be worth the look.
    method = partial(search.ida_star, heuristic=_on_cells(heuristic, board), look_back=2)
    return _run(method, board, is_admissible(heuristic), max_nodes, max_seconds)


def _run(
    method: Callable[..., search.Result],
    board: Board,
    optimal: bool,
    max_nodes: int,
    max_seconds: float | None,
) -> Result:
    """Put a board to a search for any problem. States are strings of cells, which hash quickly."""
    exits, goal = board.layout.exits, board.goal.cells

    def find(tick: Tick) -> str | None:
        def successors(cells: str) -> list[tuple[str, str, int]]:
            tick()
            ways = exits[cells.index(BLANK)].items()
            return [(move, swap(cells, BLANK, cells[target]), 1) for move, target in ways]

        found = method(board.cells, successors, lambda cells: cells == goal, max_nodes=inf)
        return "".join(found.actions) if found.solved else None

    return run(find, board, optimal, max_nodes, max_seconds)


def _on_cells(heuristic: Heuristic, board: Board) -> Callable[[str], float]:
    """The heuristic for the states of `_run`, which are only the cells of a board."""
    return lambda cells: heuristic(board.rearranged(cells))


def _require_positive(**settings: int) -> None:
    for name, value in settings.items():
        if value < 1:
            raise InputError(f"{name} must be at least 1, not {value}")
