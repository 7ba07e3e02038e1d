"""The parts that judges are made of: name a case, run it, compare, and draw what went wrong."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from math import isclose, isfinite, log10
from numbers import Real
from typing import Any

from gridlib.course.exercise import Attempt, Draw, Wrong, as_answer, as_code, mismatch, trying
from gridlib.course.feedback import Shown

ROUNDING = 1e-9  # how far apart two ways of working out the same number may end
CHANGEABLE = {list, dict, set}


@dataclass(frozen=True)
class Case:
    """One question for the learner's function: its name in words, and a way to draw it.

    Nothing is drawn unless the case fails. A method that takes its own `draw` shows that instead,
    usually to put the right answer beside the learner's.
    """

    name: str
    draw: Draw | None = None

    def run(self, attempt: Attempt, *arguments: object) -> Any:
        """Call the attempt on copies of the arguments. A crash or a hang is blamed on this case."""
        with trying(self.name, self.draw):
            return attempt(*map(copied, arguments))

    def compare(
        self, attempt: Attempt, answer: Attempt, *arguments: object, within: float = 0
    ) -> None:
        """The attempt must return what `answer` returns for the same arguments.

        A number, or each of a dict of numbers, may be out by `within`.
        """
        expected, actual = answer(*arguments), self.run(attempt, *arguments)
        if not within:
            self.expect(expected, actual)
        elif isinstance(expected, Mapping):
            self.expect_numbers(expected, actual, within)
        else:
            self.expect_near(expected, actual, within)

    def expect(self, expected: object, actual: object, draw: Draw | None = None) -> None:
        if actual != expected:
            raise self.mismatch(expected, actual, draw)

    def expect_near(
        self, expected: float, actual: Any, within: float = ROUNDING, draw: Draw | None = None
    ) -> None:
        if not is_near(actual, expected, within):
            digits = 1 - round(log10(within))
            raise self.mismatch(_rounded(expected, digits), _rounded(actual, digits), draw)

    def expect_numbers(
        self,
        expected: Mapping[Any, float],
        actual: Any,
        within: float = ROUNDING,
        draw: Draw | None = None,
    ) -> None:
        """Compare two dicts of numbers, key by key. A key that is left out counts as 0."""
        self.require(isinstance(actual, Mapping), "a dict", actual, such_as=expected)
        for key in {**expected, **actual}:
            right, given = expected.get(key, 0), actual.get(key, 0)
            if not is_near(given, right, within):
                fault = "has a wrong value" if key in actual else "has nothing"
                self.saying(f"Your dict {fault} for {as_code(key)}.").expect_near(
                    right, given, within, draw
                )

    def expect_members(self, expected: list[Any] | set[Any], actual: Any, wanted: str) -> None:
        """The same things in any order. Repeats count only if `expected` is a list."""
        is_collection = isinstance(actual, Collection) and not isinstance(actual, str | Mapping)
        self.require(is_collection, wanted, actual, such_as=expected)
        if isinstance(expected, set):
            self.expect(expected, set(actual))
        else:
            self.expect(sorted(expected, key=str), sorted(actual, key=str))

    def require(self, holds: object, wanted: str, actual: object, such_as: object = None) -> None:
        """For the shape of an answer, or where many are right. `wanted` describes one in words."""
        if not holds:
            example = "" if such_as is None else f", such as {as_code(_rounded(such_as, 4))}"
            raise self.wrong(f"Expected: {wanted}{example}\nActual: {as_answer(actual)}")

    def saying(self, more: str) -> "Case":
        """The same case, with one more line under its name."""
        return Case(f"{self.name}\n{more}", self.draw)

    def mismatch(self, expected: object, actual: object, draw: Draw | None = None) -> Wrong:
        return mismatch(self.name, expected, actual, self._drawing(draw))

    def wrong(self, complaint: str, draw: Draw | None = None) -> Wrong:
        return Wrong(f"{self.name}\n{complaint}", self._drawing(draw))

    def _drawing(self, draw: Draw | None) -> Draw | None:
        own = self.draw
        if draw is None or own is None:
            return draw or own

        def either() -> Shown:
            try:
                return draw()
            except Exception:  # a wrong answer can be anything, and not everything can be drawn
                return own()

        return either


def compare_calls(
    attempt: Attempt,
    answer: Attempt,
    calls: Iterable[tuple[Any, ...]],
    draw: Callable[..., Shown],
    within: float = 0,
) -> None:
    """Compare on each tuple of arguments. A case is named by its call, which `draw` is given."""
    for arguments in calls:
        name = f"For `{answer.__name__}({', '.join(map(repr, arguments))})`:"
        Case(name, partial(draw, *arguments)).compare(attempt, answer, *arguments, within=within)


def _rounded(value: Any, digits: int) -> Any:
    """A number, or a dict of numbers, with no more digits than a message needs."""
    if isinstance(value, dict):
        return {key: _rounded(item, digits) for key, item in value.items()}
    return round(float(value), digits) if is_number(value) and type(value) is not int else value


def copied(value: Any) -> Any:
    """Lists, dicts and sets are copied, so that an attempt cannot spoil the cases that follow."""
    if type(value) not in CHANGEABLE:
        return value
    is_dict = type(value) is dict
    if CHANGEABLE.isdisjoint(map(type, value.values() if is_dict else value)):
        return value.copy()  # much quicker than item by item
    return {k: copied(v) for k, v in value.items()} if is_dict else list(map(copied, value))


def is_number(value: object) -> bool:
    """Infinity and NaN do not count."""
    return isinstance(value, float | int | Real) and isfinite(value)


def is_near(actual: Any, expected: float, within: float = ROUNDING) -> bool:
    return is_number(actual) and isclose(actual, expected, abs_tol=within)


def medal(count: int, silver: int, gold: int, praise: str) -> str:
    """The message for a right answer that is also scored by its work. A lower count is better."""
    name = "Gold" if count <= gold else "Silver" if count <= silver else "Bronze"
    return f"{name}! {praise} Silver is {silver:,} or fewer, and gold {gold:,}."
