"""Stops code that runs for ever or eats the memory, with a thread to watch it or without."""

import os
import queue
import signal
import sys
import sysconfig
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import import_module
from math import inf
from opcode import opmap
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

Output = TypeVar("Output")

PATIENCE_WHEN_BUSY = 8  # a crowded machine gets this many times the limit
PATIENCE_WHEN_TRACED = 3  # tracing slows code down, and so does a browser
ASLEEP = 0.02  # code that uses less than this share of a core is waiting for something
GLANCE = 0.02  # seconds between looks at the clock and the memory
# `while True: pass` on one line, in which Python 3.11 never reports a new line.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])
# Ours, other people's and Python's own.
LIBRARIES = (
    str(Path(__file__).parents[1]) + os.sep,
    sysconfig.get_path("purelib") + os.sep,
    str(Path(queue.__file__).parent) + os.sep,
)


class TooSlow(BaseException):
    """Not an `Exception`, so that the learner's own `except Exception` cannot swallow it."""


class TooBig(TooSlow):
    """Stopped for its memory, before its time was up."""


def run_limited(work: Callable[[], Output], seconds: float, megabytes: float = inf) -> Output:
    """Call `work`, and raise `TooSlow` inside it once it has had its time or its memory."""
    memory = _memory_meter() if megabytes < inf else lambda: 0
    ceiling = memory() + megabytes * 1e6
    watching = _watched_by_thread if has_threads() else _watched_by_tracing
    with _no_lost_stops(), _impatient_queues(), watching(seconds, lambda: memory() > ceiling):
        return work()


@cache
def has_threads() -> bool:
    """In a browser there are none."""
    try:
        threading.Thread(target=int).start()
    except RuntimeError:
        return False
    return True


@cache
def _memory_meter() -> Callable[[], int]:
    """The bytes in use now. The peak, which `getrusage` gives, would hide a second hoard.

    A meter must keep the GIL: each time that it let go, the watched code could double its memory.
    """
    if sys.platform == "linux":  # where psutil reads files, and so lets go
        return _linux_meter()
    with suppress(ImportError):
        psutil = import_module("psutil")
        return lambda: int(psutil.Process().memory_info().rss)
    with suppress(ImportError):
        browser = import_module("pyodide_js")
        return lambda: int(browser._module.HEAPU8.length)
    return lambda: 0


def _linux_meter() -> Callable[[], int]:
    import ctypes

    libc = ctypes.PyDLL(None)  # unlike a CDLL, it keeps the GIL

    def in_use() -> int:
        file = libc.open(b"/proc/self/statm", os.O_RDONLY)
        if file < 0:
            return 0
        pages = ctypes.create_string_buffer(256)
        libc.read(file, pages, ctypes.c_size_t(len(pages)))
        libc.close(file)
        return int(pages.value.split()[1]) * os.sysconf("SC_PAGE_SIZE")

    return in_use


@contextmanager
def _no_lost_stops() -> Iterator[None]:
    """Python cannot raise out of a weakref callback or a `__del__`, and hands the error to a hook.

    This hook drops a `TooSlow`, so that the watch raises another, and raises it if the work ends
    first. The usual hooks would print it, or keep it, which leaves tracing switched off.
    """
    earlier = sys.unraisablehook
    lost: list[type[BaseException]] = []

    def hook(unraisable: Any) -> None:
        if issubclass(unraisable.exc_type, TooSlow):
            lost.append(unraisable.exc_type)
        else:
            earlier(unraisable)

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = earlier
    if lost:
        raise lost[0]


@contextmanager
def _impatient_queues() -> Iterator[None]:
    """`get()` on an empty queue sleeps too deeply to be stopped, so have it take short naps."""
    get = queue.Queue.get

    def napping_get(self: Any, block: bool = True, timeout: float | None = None) -> Any:
        while block and timeout is None:
            with suppress(queue.Empty):
                return get(self, block=False)
            time.sleep(GLANCE)
        return get(self, block, timeout)

    queue.Queue.get = napping_get  # type: ignore[method-assign]
    try:
        yield
    finally:
        queue.Queue.get = get  # type: ignore[method-assign]


@contextmanager
def _watched_by_thread(seconds: float, is_too_big: Callable[[], bool]) -> Iterator[None]:
    import ctypes

    worker = threading.get_ident()
    finished, lock = threading.Event(), threading.Lock()
    began, cpu_began = time.monotonic(), time.process_time()
    verdict: type[TooSlow] | None = None

    def interrupt(*_: object) -> None:
        if verdict and not finished.is_set():
            raise verdict

    def watch() -> None:
        nonlocal verdict
        awake, cpu_awake = began, cpu_began
        # After a verdict, leave time to unwind before trying again in case it was caught.
        while not finished.wait(0.25 if verdict else GLANCE):
            now, cpu = time.monotonic(), time.process_time()
            if cpu - cpu_awake > ASLEEP * max(seconds, 2):
                awake, cpu_awake = now, cpu
            is_stuck = now - awake > max(seconds, 2) or now - began > seconds * PATIENCE_WHEN_BUSY
            if not verdict and is_too_big():
                verdict = TooBig
            elif not verdict and (is_stuck or cpu - cpu_began > seconds):
                verdict = TooSlow
            with lock:
                if verdict and not finished.is_set():
                    stop()

    def stop() -> None:
        if sys.platform != "win32" and by_signal:
            signal.pthread_kill(worker, signal.SIGURG)  # a signal also ends a wait
        else:
            thread = ctypes.c_ulong(worker)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(verdict))

    by_signal = threading.current_thread() is threading.main_thread()
    with ExitStack() as afterwards:
        if sys.platform != "win32" and by_signal:
            earlier = signal.signal(signal.SIGURG, interrupt)
            afterwards.callback(signal.signal, signal.SIGURG, earlier)
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            with lock:
                finished.set()


@contextmanager
def _watched_by_tracing(seconds: float, is_too_big: Callable[[], bool]) -> Iterator[None]:
    """Look at the clock at every call, and at every line of code that is not a library's."""
    deadline = time.monotonic() + seconds * PATIENCE_WHEN_TRACED
    next_glance, finished, earlier = 0.0, False, sys.gettrace()

    def on_line(frame: FrameType, *_: object) -> Any:
        nonlocal next_glance
        if (now := time.monotonic()) > next_glance and not finished:
            if now > deadline or is_too_big():
                raise persistent(TooSlow() if now > deadline else TooBig(), frame)
            next_glance = now + GLANCE
        return on_line

    def on_call(frame: FrameType, *_: object) -> Any:
        on_line(frame)
        if frame.f_code.co_filename.startswith(LIBRARIES):
            return None
        frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        return on_line

    def persistent(error: TooSlow, frame: FrameType) -> TooSlow:
        """Python stops tracing when a tracer raises. Start again if the error is swallowed."""
        weakref.finalize(error, resume, frame)
        return error

    def resume(frame: FrameType) -> None:
        if not finished:
            frame.f_trace = on_line
            sys.settrace(on_call)

    sys.settrace(on_call)
    try:
        yield
    finally:
        finished = True
        sys.settrace(earlier)
