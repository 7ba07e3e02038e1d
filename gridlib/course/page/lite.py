"""For JupyterLite's own kernel, where a loop that prints without end would freeze the page."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TextIO

from IPython import get_ipython

from gridlib.course.page.printing import Printer


@cache
def limit_printing() -> None:
    shell = get_ipython()
    for stream in (sys.stdout, sys.stderr):
        printer = Printer(partial(type(stream).write, stream))
        shell.events.register("pre_execute", partial(_take_over, stream, printer))
        shell.events.register("post_execute", printer.flush)
    for name in ("publish", "clear_output"):
        setattr(shell.display_pub, name, partial(_after_prints, getattr(shell.display_pub, name)))


def _take_over(stream: TextIO, printer: Printer) -> None:
    """Before every cell, because IPython puts a stream's own `write` back after each."""
    printer.allowance.renew()
    vars(stream).update(write=printer.write, flush=printer.flush)


def _after_prints(show: Callable[..., None], *arguments: Any, **options: Any) -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    show(*arguments, **options)
