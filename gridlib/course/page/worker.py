"""Joins the kernel to worker.js. This alone needs Pyodide."""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType
from typing import Any

from gridlib.course.page.kernel import Kernel
from gridlib.course.page.shell import Message

# Code that a slider must not enter while a cell is in the middle of it.
DRAWING = ("matplotlib", "PIL", "importlib", "gridlib.ui.figures")


class Worker:
    """`browser` has the functions that worker.js offers."""

    def __init__(self, browser: Any) -> None:
        self.browser, self.ffi = browser, import_module("pyodide.ffi")
        self.in_cell, self.may_pause = False, True
        self.kernel = Kernel(self.post)
        signal.signal(signal.SIGINT, self.pause)
        sys.meta_path.append(self)

    def post(self, message: Message) -> None:
        with self.unpaused():  # or Stop could lose the message that says it has stopped
            self.browser.post(json.dumps(message, allow_nan=False, default=float))

    async def answer(self, request: str) -> None:
        """It is `async`, as only then may Python wait for the browser."""
        message = json.loads(request)
        self.in_cell = "source" in message
        self.kernel.answer(message)

    def pause(self, _signal: int, frame: FrameType | None) -> None:
        """Called many times a second while code runs, to hear Stop and to keep games answering."""
        if self.kernel.request is None or not (self.may_pause and self.ffi.can_run_sync()):
            return
        modules = []
        while frame:
            modules.append(str(frame.f_globals.get("__name__")))
            frame = frame.f_back
        if modules[0].startswith(("gridlib.course.page", "contextlib")):  # amid a message
            return
        self.kernel.flush()
        self.wait_for(self.browser.listen)
        # An import that is cut short can leave a library broken for good.
        if not any(name.startswith("importlib") for name in modules) and self.browser.takeStop():
            raise KeyboardInterrupt
        may_draw = not any(name.startswith(DRAWING) for name in modules)
        while self.in_cell and (request := self.browser.takeUrgent(may_draw)):
            self.in_cell = False
            try:
                self.kernel.answer(json.loads(request))
            finally:
                self.in_cell = True

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """The libraries that draw are installed when they are first imported."""
        if not (self.ffi.can_run_sync() and self.browser.offers(name)):
            return None
        self.wait_for(self.browser.install, name)
        invalidate_caches()
        return PathFinder.find_spec(name)

    def wait_for(self, task: Any, *arguments: object) -> None:
        with self.unpaused():  # meanwhile the browser may run other Python
            self.ffi.run_sync(task(*arguments))

    @contextmanager
    def unpaused(self) -> Iterator[None]:
        could_pause, self.may_pause = self.may_pause, False
        try:
            yield
        finally:
            self.may_pause = could_pause
