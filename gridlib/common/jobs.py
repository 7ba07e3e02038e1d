"""Running many independent jobs on a `concurrent.futures` executor."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TypeVar

import loky
import psutil

from gridlib.common.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")


def all_cores() -> int:
    """How many cores this process may really use."""
    return int(loky.cpu_count())


@contextmanager
def open_executor(workers: int | None = None) -> Iterator[Executor]:
    """A pool of worker processes that is gone when the block ends, however it ends.

    It is loky's pool because the standard one cannot take a function defined in a notebook.
    """
    if workers is not None and workers < 1:
        raise InputError(f"the number of workers must be at least 1, not {workers}")
    executor = loky.ProcessPoolExecutor(
        workers or all_cores(),
        initializer=_follow_parent,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1"},  # the workers already fill the cores
    )
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _follow_parent(parent_id: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed outright."""

    def wait_and_exit() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent_id).wait()
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()


def run_jobs(
    executor: Executor, work: Callable[[Job], Result], jobs: Iterable[Job], ahead: int = 64
) -> Iterator[tuple[Job, Result]]:
    """Yield each job with its result as it finishes. At most `ahead` jobs are handed out at once."""
    waiting = iter(jobs)
    running: dict[Future[Result], Job] = {}
    try:
        while True:
            for job in islice(waiting, ahead - len(running)):
                running[executor.submit(work, job)] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    finally:
        for future in running:
            future.cancel()
