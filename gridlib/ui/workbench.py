"""A reader may change any value in a chapter. These turn what cannot be shown into a sentence."""

from collections.abc import Callable, Collection
from functools import wraps
from math import inf
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

from gridlib.common.errors import InputError
from gridlib.ui.words import Sentence

Function = Callable[..., Any]  # one of the notebook's own, which the reader may have changed
Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn")


class NothingToShow(Exception):
    """Its message is the sentence that `or_sentence` shows in place of a result."""


def or_sentence(show: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn | Sentence]:
    """Lets any helper of a figure give up, by raising `NothingToShow` or `InputError`.

    >>> or_sentence(whole_number)("the seed", -1, 0, 99)
    That cannot be used: the seed must be a whole number from 0 to 99, not -1.
    """

    @wraps(show)
    def shown(*arguments: Arguments.args, **options: Arguments.kwargs) -> Drawn | Sentence:
        try:
            return show(*arguments, **options)
        except NothingToShow as error:
            return Sentence(str(error))
        except InputError as error:
            return Sentence(error.sentence())

    return shown


class Counted:
    """Stands in for a function, and counts its calls. After the `most`, it gives up with `why`.

    >>> counted = Counted(abs)
    >>> counted(-1) + counted(2), counted.calls
    (3, 2)
    """

    def __init__(self, function: Function, most: float = inf, why: str = "") -> None:
        self.function, self.most, self.why, self.calls = function, most, why, 0

    def __call__(self, *arguments: Any) -> Any:
        self.calls += 1
        if self.calls > self.most:
            raise NothingToShow(self.why)
        return self.function(*arguments)


def whole_number(name: str, value: Any, least: int, most: int) -> None:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        allowed = f"a whole number from {least} to {most:,}"
        raise InputError(f"{name} must be {allowed}, not {value!r:.40}")


def from_0_to_1(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise InputError(f"{name} is a number from 0 to 1, not {value!r:.40}")


def a_list(name: str, values: object) -> None:
    """For where a reader may well type a single number."""
    if isinstance(values, str) or not isinstance(values, Collection):
        raise InputError(f"{name} must be a list, such as [1, 5] or range(5), not {values!r:.40}")


def whole_numbers(name: str, values: Collection[int], least: int, most: int) -> list[int]:
    """The values in order, each once."""
    a_list(name, values)
    for value in values:
        whole_number(f"each of {name}", value, least, most)
    return sorted(set(values))


def chosen_by(opponent: str, move: object, options: dict[str, Any]) -> Any:
    """The position after an opponent's move, if that is one of the `options`."""
    if not (isinstance(move, str) and move in options):
        choices = " or ".join(map(repr, options))
        raise InputError(f"{opponent} must return {choices} here, and it returned {move!r:.60}")
    return options[move]
