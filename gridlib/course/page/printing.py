"""What a cell prints, on its way to the page. An endless loop must not flood the browser."""

import io
from collections.abc import Callable
from time import monotonic

MOST_LINES, MOST_LETTERS = 1000, 100_000  # of one cell
CUT_SHORT = "\n… and more, which is not shown.\n"
AT_ONCE = 20  # lines that are sent one by one, in case a long wait follows them
SECONDS_BETWEEN_BATCHES = 0.1


class Allowance:
    """How much more a cell may print."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.lines = self.letters = 0
        self.is_spent = False

    def take(self, text: str) -> str:
        """As much of the text as may be shown."""
        if self.is_spent:
            return ""
        lines = text[: MOST_LETTERS - self.letters].splitlines(keepends=True)
        kept = "".join(lines[: MOST_LINES - self.lines])
        self.lines += kept.count("\n")
        self.letters += len(kept)
        self.is_spent = kept != text
        return kept + CUT_SHORT * self.is_spent


class Printer(io.TextIOBase):
    """Stands in for `sys.stdout` or `sys.stderr`, and passes the text to `send` in batches."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.send, self.allowance, self.waiting, self.due = send, Allowance(), "", 0.0

    def write(self, text: str) -> int:
        if kept := self.allowance.take(text):
            self.waiting += kept
            is_due = self.allowance.lines <= AT_ONCE or monotonic() > self.due
            if self.allowance.is_spent or (is_due and "\n" in kept):
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self.waiting:
            text, self.waiting, self.due = self.waiting, "", monotonic() + SECONDS_BETWEEN_BATCHES
            self.send(text)
