"""Runs a learner's code so that an endless loop or a flood of prints does no harm."""

import ctypes
import io
import threading
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

PATIENCE_WHEN_IDLE = 8  # a busy machine or a sleeping loop gets this many times the limit


class TooSlow(BaseException):
    """Not an `Exception`, so that the learner's own `except Exception` cannot swallow it."""


def run_limited(work: Callable[[], Result], seconds: float) -> Result:
    """Call `work`, raising `TooSlow` inside it after `seconds` of processor time."""
    worker = ctypes.c_ulong(threading.get_ident())
    finished, lock = threading.Event(), threading.Lock()
    cpu_deadline = time.process_time() + seconds
    wall_deadline = time.monotonic() + seconds * PATIENCE_WHEN_IDLE

    def watch() -> None:
        pause = 0.05
        while not finished.wait(pause):
            if time.process_time() > cpu_deadline or time.monotonic() > wall_deadline:
                with lock:
                    if not finished.is_set():
                        # Unlike an alarm signal, this works on Windows and in any thread.
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(
                            worker, ctypes.py_object(TooSlow)
                        )
                pause = 0.25  # time to unwind, before trying again in case it was caught

    threading.Thread(target=watch, daemon=True).start()
    try:
        return work()
    finally:
        with lock:
            finished.set()


class FirstLines(io.StringIO):
    """Stands in for the screen, and keeps only the beginning of what is printed."""

    LIMIT = 1500

    def write(self, text: str) -> int:
        super().write(text[: max(0, self.LIMIT - self.tell())])
        return len(text)
