"""Many boards at once, on any `concurrent.futures` executor.

A job carries its boards and returns their results, so workers need not share any files.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from time import monotonic
from typing import TypeVar

from gridlib.common.jobs import run_jobs
from gridlib.sliding.board import Board
from gridlib.sliding.deadline import after, has_time, seconds_until, stopping_at
from gridlib.sliding.engine import engine
from gridlib.sliding.heuristics import manhattan
from gridlib.sliding.layout import WALL
from gridlib.sliding.ledger import Entry, Ledger
from gridlib.sliding.meter import thread_time
from gridlib.sliding.result import Result
from gridlib.sliding.solver import shorten, solve

BOARDS_PER_JOB = 32
SECONDS_PER_JOB = 1.0  # then a worker reports what it has, so that a crash loses little
TIME_NEEDED = 2  # times a board's last effort, to begin its next, which takes about three times
# An answer that only the last effort could find is less often beaten than one that came easily.
HOPE_AFTER_SHORTENING = 0.5

Job = TypeVar("Job")


def easy_first(boards: Iterable[Board]) -> list[Board]:
    """Boards near their goal first. Within a band, equal walls stay together to share tables."""

    def difficulty(board: Board) -> tuple[int, int, int, str]:
        tiles = len(board.cells) - board.cells.count(WALL)
        return manhattan(board) // 10, tiles, board.width, board.walls

    return sorted(boards, key=difficulty)


@dataclass
class Batch:
    """Each method records answers in the ledger as they come, and yields after every board."""

    ledger: Ledger
    executor: Executor
    ahead: int = 4  # jobs handed out at once: about twice the number of workers
    cpu_seconds: float = 0.0  # summed over the jobs, each timed on its own thread

    def solve(self, boards: Sequence[Board]) -> Iterator[Result]:
        """Find an answer to each board, the easy ones first."""
        return self._in_chunks(solve, easy_first(boards), BOARDS_PER_JOB)

    def prove(self, boards: Sequence[Board], max_nodes: int | None = None) -> Iterator[Result]:
        """Find a shortest answer to each board, the easy ones first."""
        return self._in_chunks(
            partial(solve, optimal=True, max_nodes=max_nodes), easy_first(boards), 1
        )

    def improve(self, boards: Sequence[Board], seconds: float) -> Iterator[Result]:
        """Spend some time shortening answers, always where the most moves are likely to go.

        Searches still running at the end stop there, and hand in what they have found.
        """
        deadline, entries = after(seconds), self.ledger.entries
        heap: list[tuple[float, str, Board]] = []
        last_took: dict[Board, float] = {}

        def offer(board: Board, hope: float = 1) -> None:
            entry = entries[board]
            if not entry.optimal and entry.effort < engine().MAX_EFFORT:
                saving = engine().likely_saving(board, entry.moves, entry.effort + 1)
                heappush(heap, (-hope * saving, str(board), board))

        def next_job() -> tuple[Board, str, int] | None:
            while heap and (left := seconds_until(deadline)) > 0:
                board = heappop(heap)[-1]
                if TIME_NEEDED * last_took.get(board, 0) < left:
                    return board, entries[board].moves, entries[board].effort + 1
            return None

        for board in boards:
            offer(board)
        work = partial(_shorten, deadline)
        finished = run_jobs(self.executor, work, _Source(next_job), self.ahead)
        for (board, old_moves, _), (result, effort, cpu_seconds) in finished:
            self.cpu_seconds += cpu_seconds
            last_took[board] = result.seconds
            self.ledger.record(board, Entry(result.moves, result.optimal, effort))
            yield result
            offer(board, HOPE_AFTER_SHORTENING if len(result.moves) < len(old_moves) else 1)

    def _in_chunks(
        self, solver: Callable[[Board], Result], boards: list[Board], largest: int
    ) -> Iterator[Result]:
        waiting = deque(boards)

        def next_job() -> list[Board] | None:
            # Jobs shrink towards the end, so that the workers finish together.
            size = min(largest, len(waiting), 1 + len(waiting) // (4 * self.ahead))
            return [waiting.popleft() for _ in range(size)] or None

        work = partial(_solve_some, solver)
        for job, (results, cpu) in run_jobs(self.executor, work, _Source(next_job), self.ahead):
            self.cpu_seconds += cpu
            waiting.extendleft(reversed(job[len(results) :]))
            for board, result in zip(job, results, strict=False):
                if result.solved:
                    self.ledger.record(board, Entry(result.moves, result.optimal))
            yield from results


@dataclass
class _Source(Iterator[Job]):
    """Jobs made on demand. Unlike a generator, it can have more after it has once had none."""

    next_job: Callable[[], Job | None]

    def __next__(self) -> Job:
        if (job := self.next_job()) is None:
            raise StopIteration
        return job


def _solve_some(
    solver: Callable[[Board], Result], boards: list[Board]
) -> tuple[list[Result], float]:
    """Results for as many of the boards as there is time for, and the CPU time that they took."""
    started, stop, results = thread_time(), monotonic() + SECONDS_PER_JOB, []
    for board in boards:
        results.append(solver(board))
        if monotonic() >= stop:
            break
    return results, thread_time() - started


def _shorten(deadline: float, job: tuple[Board, str, int]) -> tuple[Result, int, float]:
    """The result, the last effort that is now complete, and the CPU time that it took."""
    started, (board, moves, effort) = thread_time(), job
    with stopping_at(deadline):
        result = shorten(board, moves, effort)
        return result, effort if has_time() else effort - 1, thread_time() - started
