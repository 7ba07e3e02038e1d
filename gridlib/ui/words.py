"""Results that are put in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from numbers import Real
from pathlib import Path
from typing import Any

from gridlib.common.errors import InputError
from gridlib.ui.theme import SKY

Form = str | Callable[[float], str]  # how to write a number: like "{:.0%}", or a function


@dataclass(frozen=True, repr=False)
class Sentence:
    """Stands where a picture would, when there is nothing to draw. It shows itself."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html()

    def save(self, path: Path | str) -> None:
        raise InputError(f"there is no picture to save as {path}. {self.text}")

    def html(self) -> str:
        style = f"border-left:4px solid {SKY};padding:4px 12px;max-width:760px"
        return f'<div style="{style}">{escape(self.text)}</div>'


def plural(number: float, noun: str, nouns: str = "") -> str:
    """A number with its noun. Give `nouns` if adding s will not do.

    >>> plural(1200, "move"), plural(2, "search", "searches")
    ('1,200 moves', '2 searches')
    """
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def signed(number: float, digits: int = 1) -> str:
    """With a true minus sign, which a number that rounds to 0 does not get.

    >>> signed(-2.5), signed(-0.01)
    ('−2.5', '0.0')
    """
    return f"{number:z.{digits}f}".replace("-", "−")


def listed(values: Mapping[Any, float], form: Form) -> str:
    """Named numbers, for a chart's alt text.

    >>> listed({"blind": 0.25, "cautious": 1}, "{:.0%}")
    'blind, 25%; cautious, 100%'
    """
    write = form.format if isinstance(form, str) else form
    return "; ".join(f"{name}, {write(value)}" for name, value in values.items())


def agreement(ours: object, gridlibs: object, about: str, within: float = 0) -> Sentence:
    """Whether a chapter's result equals the library's. `about` completes "gridlib agrees on".

    Numbers may differ by `within`, in lists and dicts too. Two empty results get no tick.

    >>> agreement([1, 2], [1, 2], "the route")
    ✓ gridlib agrees on the route.
    >>> agreement(None, None, "the route")
    There is no result here, so we cannot compare the route with gridlib.
    """
    if _is_empty(ours) and _is_empty(gridlibs):
        return Sentence(f"There is no result here, so we cannot compare {about} with gridlib.")
    if _is_close(ours, gridlibs, within) if within else ours == gridlibs:
        return Sentence(f"✓ gridlib agrees on {about}.")
    return Sentence(f"✗ gridlib does not agree on {about}.")


def _is_empty(result: object) -> bool:
    """None, no text, or a collection that holds nothing else."""
    if isinstance(result, Mapping):
        return all(map(_is_empty, result.values()))
    if isinstance(result, list | tuple | set | frozenset):
        return all(map(_is_empty, result))
    return result is None or (isinstance(result, str) and not result)


def _is_close(first: Any, second: Any, within: float) -> bool:
    if isinstance(first, Mapping) and isinstance(second, Mapping):
        same_keys = first.keys() == second.keys()
        return same_keys and all(_is_close(first[key], second[key], within) for key in first)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        pairs = zip(first, second, strict=False)
        return len(first) == len(second) and all(_is_close(a, b, within) for a, b in pairs)
    if isinstance(first, Real) and isinstance(second, Real):
        return first == second or abs(float(first) - float(second)) <= within
    return bool(first == second)
