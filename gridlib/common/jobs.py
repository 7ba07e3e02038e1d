"""Running many independent jobs on a `concurrent.futures` executor."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import TypeVar

import loky
import psutil

from gridlib.common.cluster import cluster_executor
from gridlib.common.errors import InputError
from gridlib.common.processes import Family

Job = TypeVar("Job")
Result = TypeVar("Result")


def all_cores() -> int:
    """How many cores this process may really use."""
    return int(loky.cpu_count())


def open_executor(
    workers: int | None = None, scheduler: str | None = None
) -> AbstractContextManager[Executor]:
    """Worker processes for a `with` block: a Dask scheduler's, or else `workers` of our own."""
    if workers is not None and workers < 1:
        raise InputError(f"the number of workers must be at least 1, not {workers}")
    return _local_pool(workers) if scheduler is None else cluster_executor(scheduler)


@contextmanager
def _local_pool(workers: int | None) -> Iterator[Executor]:
    """A pool that is gone when the block ends, however it ends, with all that it started.

    It is loky's pool because the standard one cannot take a function defined in a notebook.
    """
    family = Family()
    executor = loky.ProcessPoolExecutor(
        workers or all_cores(),
        initializer=_follow_parent,
        initargs=(os.getpid(), family),
        env={"OPENBLAS_NUM_THREADS": "1", **family.mark},  # the workers already fill the cores
    )
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)
        family.kill()


def _follow_parent(parent_id: int, family: Family) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed outright."""

    def wait_and_exit() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        family.kill()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()


def run_jobs(
    executor: Executor, work: Callable[[Job], Result], jobs: Iterable[Job], ahead: int = 64
) -> Iterator[tuple[Job, Result]]:
    """Yield each job with its result as it finishes. At most `ahead` are handed out at once.

    Jobs still out when the caller stops are left to the executor: loky trips over cancelled ones.
    """
    waiting = iter(jobs)
    running: dict[Future[Result], Job] = {}
    while True:
        for job in islice(waiting, ahead - len(running)):
            running[executor.submit(work, job)] = job
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()
