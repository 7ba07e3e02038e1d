"""The solver to use when you just want an answer: the fastest engine here, with a safety net."""

from dataclasses import replace
from time import perf_counter

from gridlib.sliding.board import Board, BoardLike
from gridlib.sliding.engine import engine
from gridlib.sliding.meter import verify
from gridlib.sliding.result import Found, Result, Stop
from gridlib.sliding.staged import staged

TRY_STAGED_OVER = 500  # moves; beyond this, the beams may have done worse than the staged method
SHORTENS_TO = 0.75  # about this share of a staged answer is left after shortening


def solve(
    board: BoardLike,
    optimal: bool = False,
    goal: "BoardLike | None" = None,
    *,
    max_nodes: int | None = None,
) -> Result:
    """A short answer to any solvable board, or the reason that there is none.

    The board and the `goal` may be in any form that `Board.parse` reads.

    With `optimal`, search until the answer is proven shortest, which on a large, well-mixed board
    may be never. After `max_nodes` of that search, the best answer so far is returned unproven.
    Without numba, or beyond 36 cells, the search also has a limit of its own: see `reason`.

    >>> solve(Board.parse("3,3,123456708")).moves
    'R'
    """
    started, board = perf_counter(), Board.parse(board, goal)
    if reason := board.why_unsolvable():
        reason += other_goals(board)
        return Result("", 0, perf_counter() - started, False, Stop.UNSOLVABLE, reason)
    if board.is_solved():
        return Result("", 0, perf_counter() - started, True, Stop.SOLVED)
    found = engine().optimal(board, max_nodes) if optimal else engine().solve(board)
    if not found.optimal and (found.moves is None or len(found.moves) > TRY_STAGED_OVER):
        found = _or_by_stages(board, found)
    result, nodes = _checked(board, found.moves, found.nodes, found.optimal, started), found.nodes
    if optimal and not found.optimal and (max_nodes is None or nodes < max_nodes):
        return replace(result, reason=f"gave up the proof after {nodes:,} nodes")
    return result


def _or_by_stages(board: Board, found: Found) -> Found:
    """The staged method's answer, shortened, if the beams have none or one that is no better."""
    by_stages = staged(board)
    found = found.then(Found(None, by_stages.nodes))
    if found.moves is not None and len(found.moves) < SHORTENS_TO * len(by_stages.moves):
        return found
    rival = engine().shorten(board, by_stages.moves, 0)
    is_better = found.moves is None or len(rival.moves or "") < len(found.moves)
    return found.then(rival if is_better else Found(None, rival.nodes))


def other_goals(board: Board) -> str:
    """A hint for an unsolvable board in numbers, which may have been published for another goal."""
    if not board.numbered or board.target:
        return ""
    names = [name for name in ("blank-first", "snail") if Board.parse(board, name).is_solvable()]
    return f" (with the goal {' or '.join(names)}, it can be solved)" if names else ""


def shorten(board: Board, moves: str, effort: int) -> Result:
    """An answer no longer than `moves`. Each step up in effort is about three times the work."""
    started = perf_counter()
    found = engine().shorten(board, moves, effort)
    return _checked(board, found.moves, found.nodes, found.optimal, started)


def _checked(board: Board, moves: str | None, nodes: int, optimal: bool, started: float) -> Result:
    verify(board, moves or "")
    return Result(moves or "", nodes, perf_counter() - started, optimal, Stop.SOLVED)
