"""Running many independent jobs on a `concurrent.futures` executor."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Any, TypeVar

from gridlib.common.errors import InputError
from gridlib.common.processes import has_processes

Job = TypeVar("Job")
Output = TypeVar("Output")


class _SerialExecutor(Executor):
    """Where there are no processes, this one does each job as it is handed in."""

    def submit(self, work: Callable[..., Output], /, *args: Any, **kwargs: Any) -> Future[Output]:
        done: Future[Output] = Future()
        try:
            done.set_result(work(*args, **kwargs))
        except Exception as error:
            done.set_exception(error)
        return done


def all_cores() -> int:
    """How many cores this process may really use."""
    if not has_processes():
        return 1
    from gridlib.common.pool import cores

    return cores()


def open_executor(
    workers: int | None = None,
    scheduler: str | None = None,
    check: Callable[[], None] | None = None,
) -> AbstractContextManager[Executor]:
    """Workers for a `with` block: a Dask scheduler's, or `workers` of our own, or this process.

    `check` is first run on each machine that will do jobs, and may raise an `InputError`.
    """
    if workers is not None and workers < 1:
        raise InputError(f"the number of workers must be at least 1, not {workers}")
    if check and scheduler is None:
        check()
    if not has_processes():
        if scheduler is not None:
            raise InputError("a Dask scheduler cannot be used where there are no processes")
        return _SerialExecutor()
    from gridlib.common.cluster import cluster_executor
    from gridlib.common.pool import local_pool

    return local_pool(workers) if scheduler is None else cluster_executor(scheduler, check)


@contextmanager
def counter(shown: bool, **options: Any) -> Iterator[Callable[[int], object]]:
    """Gives a function that moves a tqdm bar on. A browser has no bar: tqdm wants a thread."""
    if not (shown and has_processes()):
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(**options) as bar:
        yield bar.update


def run_jobs(
    executor: Executor, work: Callable[[Job], Output], jobs: Iterable[Job], ahead: int = 64
) -> Iterator[tuple[Job, Output]]:
    """Yield each job with its result as it finishes. At most `ahead` are handed out at once.

    Jobs still out when the caller stops are left to the executor: loky trips over cancelled ones.
    """
    waiting, ahead = iter(jobs), 1 if isinstance(executor, _SerialExecutor) else ahead
    running: dict[Future[Output], Job] = {}
    while True:
        for job in islice(waiting, ahead - len(running)):
            running[executor.submit(work, job)] = job
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()
