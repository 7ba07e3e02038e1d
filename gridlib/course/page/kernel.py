"""Answers the page's requests: to run a cell, or to pass a message to a widget."""

import builtins
import os
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import comm

from gridlib.common.errors import InputError
from gridlib.course.page.cells import run_cell
from gridlib.course.page.printing import Printer
from gridlib.course.page.shell import Message, Shell


class Kernel:
    """Takes over this Python: its screen, its `__main__`, its IPython and its widgets."""

    def __init__(self, post: Callable[[Message], None]) -> None:
        self.post, self.request = post, None
        self.shell = Shell(self.send)
        self.shell.install()
        self.printers = [Printer(partial(self.print, name)) for name in ("stdout", "stderr")]
        sys.stdout, sys.stderr = self.printers
        os.environ["MPLBACKEND"] = "module://gridlib.course.page.pyplot"
        comm.create_comm = partial(PageComm, self.send)
        from IPython.core.display_functions import display

        vars(builtins).update(display=display, get_ipython=lambda: self.shell, input=_no_input)
        self.forget()

    def forget(self) -> None:
        """Begin a new notebook."""
        sys.modules["__main__"] = ModuleType("__main__")

    def send(self, message: Message) -> None:
        self.post({**message, "request": self.request})

    def print(self, name: str, text: str) -> None:
        output = {"output_type": "stream", "name": name, "text": text}
        self.send({"type": "output", "output": output})

    def answer(self, request: Message) -> None:
        """A widget's request may come in the middle of a cell's, which then goes on."""
        self.flush()
        interrupted, self.request = self.request, request["id"]
        if interrupted is None:
            self.shell.outputs = 0
            for printer in self.printers:
                printer.allowance.renew()
        outcome = "finished"
        try:
            self._do(request)
        except KeyboardInterrupt:
            outcome = "stopped"
            if interrupted is not None:
                raise
        except BaseException:
            outcome = "failed"
            self.shell.showtraceback()
        finally:
            self.flush()
            self.send({"type": "done", "outcome": outcome})
            self.request = interrupted

    def _do(self, request: Message) -> None:
        if "source" in request:
            names = vars(sys.modules["__main__"])
            run_cell(self.shell, names, request["source"], request["label"], request["drawn"])
        elif "forget" in request:
            self.forget()
        elif widget := comm.get_comm_manager().get_comm(request["widget"]):
            widget.handle_msg({"content": {"data": request["data"]}, "buffers": []})

    def flush(self) -> None:
        for printer in self.printers:
            printer.flush()


class PageComm(comm.base_comm.BaseComm):
    """The line between a widget and its other half in the page."""

    def __init__(self, send: Callable[[Message], None], **options: Any) -> None:
        self.to_page = send
        super().__init__(**options)

    def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
        self.to_page({"type": msg_type, "widget": self.comm_id, "data": data})


def _no_input(prompt: object = "") -> str:
    raise InputError("input() cannot ask for anything here, so put the value in the code")
