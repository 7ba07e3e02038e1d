"""Runs a chapter's cells in this process, so that tests can look at its variables and outputs."""

import ast
import io
import linecache
import re
from collections.abc import Iterator
from configparser import RawConfigParser
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

import nbformat
from PIL import Image

from gridlib.ui import figures

SANITIZE = Path(__file__).resolve().parents[1] / "notebooks" / "sanitize.cfg"
_RUNS = count(1)


@dataclass(frozen=True)
class Output:
    """What a cell printed and showed, as text, and the value of its last line."""

    text: str
    value: Any


class Chapter:
    """A notebook that has been run in `folder`. Its variables are its attributes."""

    def __init__(self, path: Path, folder: Path) -> None:
        cells = nbformat.read(path, as_version=4).cells
        self.path, self.folder = path, folder
        self.sources: list[str] = [cell.source for cell in cells if cell.cell_type == "code"]
        self.prose = " ".join(
            word for cell in cells if cell.cell_type == "markdown" for word in cell.source.split()
        )
        self.variables: dict[str, Any] = {"__name__": "__main__"}
        self.outputs = [self.run(source) for source in self.sources]

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["variables"][name]
        except KeyError:
            raise AttributeError(f"the chapter has no variable {name!r}") from None

    def says(self, *phrases: str, about: str = "") -> None:
        """Fail unless the prose has each phrase just once, so that no other copy can stand in.

        Where the phrases only repeat a setting, `about` is the code that must be in a cell.
        """
        if about and not any(_times(about, source) for source in self.sources):
            raise AssertionError(f"no cell of {self.path.name} has {about!r}")
        for phrase in phrases:
            if (times := _times(phrase, self.prose)) != 1:
                raise AssertionError(f"{self.path.name} says {phrase!r} {times} times, not once")

    def cell_with(self, code: str) -> int:
        """The number of the one code cell that contains this text."""
        numbers = [number for number, source in enumerate(self.sources) if code in source]
        if len(numbers) != 1:
            raise LookupError(f"{len(numbers)} cells of {self.path.name} contain {code!r}")
        return numbers[0]

    def output_of(self, code: str) -> Output:
        return self.outputs[self.cell_with(code)]

    def run(self, source: str) -> Output:
        """Run one cell as a kernel would."""
        name = f"<cell {next(_RUNS)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        tree = ast.parse(source)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        printed, value = io.StringIO(), None
        with chdir(self.folder), redirect_stdout(printed), redirect_stderr(printed):
            exec(compile(tree, name, "exec"), self.variables)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), name, "eval"), self.variables)
            if value is not None:
                print(_as_text(value))
        return Output(printed.getvalue(), value)


@contextmanager
def unpainted() -> Iterator[None]:
    """Leave pictures blank while a chapter runs as shipped, since nbval paints those very ones."""
    with (
        patch.object(figures, "image_of", lambda *_: Image.new("RGB", (1, 1))),
        patch.object(figures.ScenePicture, "png", b""),
    ):
        yield


def _times(phrase: str, text: str) -> int:
    """How often it is there in whole words and numbers: "14 steps" is not in "114 steps"."""
    return len(re.findall(rf"(?<!\w)(?<!\d[.,]){re.escape(phrase)}(?!\w|[.,]\d)", text))


def _as_text(value: Any) -> str:
    """A picture's alt text, a table's rows, or else the value as Python writes it."""
    if isinstance(value, type):
        return repr(value)
    if hasattr(value, "_repr_html_"):
        value._repr_html_()  # it must not fail, though only the text is kept
    if hasattr(value, "_repr_mimebundle_"):
        bundle = value._repr_mimebundle_()
        return str((bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"])
    return repr(value)


def without_timings(text: str) -> str:
    """The text as nbval compares it."""
    rules = RawConfigParser()
    rules.read(SANITIZE, encoding="utf-8")
    for rule in rules.sections():
        text = re.sub(rules[rule]["regex"], rules[rule]["replace"], text)
    return text
