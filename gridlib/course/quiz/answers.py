"""What goes in an answer box: a number, a word, a list in order, or a set in any order."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from gridlib.common.errors import InputError

Boxes = Mapping[str, Any]  # each box's label, and what goes in it

TOLERANCE = 0.0101  # two decimal places, of which the last may be out by one
APART = 0.03  # so that no number is within the tolerance of two answers
NUMBER = re.compile(r"[-+]?(\d{1,9}(\.\d{0,20})?|\.\d{1,20}|\d{1,9}/0*[1-9]\d{0,8})%?")


def written(value: Any) -> str:
    """A number that has no short decimal is also given as a fraction.

    >>> written(-2.0), written(1 / 3), written({"b", "a"}), written([])
    ('−2', '1/3 ≈ 0.333', 'a, b', 'none')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return _number(float(value)).replace("-", "−")
    if isinstance(value, list | tuple | set):
        items = sorted(value) if isinstance(value, set) else value
        return ", ".join(map(written, items)) or "none"
    return str(value)


def in_a_line(boxes: Boxes) -> str:
    return "; ".join(f"{label}: {written(value)}" for label, value in boxes.items())


def hint(value: Any) -> str:
    """How to fill in a box, which gives nothing of its answer away."""
    if isinstance(value, bool):
        return "yes or no"
    if isinstance(value, Real):
        return "a number"
    if isinstance(value, set):
        return "in any order, or “none”"
    return "in order" if isinstance(value, list | tuple) else ""


def is_same(one: Any, other: Any, within: float = TOLERANCE) -> bool:
    """Case, and the signs between the letters of "A→B", make no difference."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(is_same(one[k], other[k], within) for k in one)
    if isinstance(one, set) and isinstance(other, set):
        one, other = sorted(map(_plain, one)), sorted(map(_plain, other))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(is_same(a, b, within) for a, b in pairs)
    one, other = _plain(one), _plain(other)
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) <= within
    return bool(one == other)


def read(typed: str, examples: Sequence[Any]) -> Any:
    """What a learner typed, as the same kind of thing as the `examples`.

    >>> read("3/8", [1]), read("s → a, G", [["S", "G"]]), read("None", [{1}])
    (0.375, ['s', 'a', 'g'], set())
    >>> read(written(1 / 3), [1]), read(written([1 / 3, -2 / 3]), [[1]])
    (0.333, [0.333, -0.667])
    """
    example, typed = examples[0], typed.strip().replace("−", "-")
    typed = re.sub(r"(?<!\S)[-\d/.]*\s*[=≈]\s*(?=[-\d.])", "", typed)  # as in "1/3 ≈ 0.333"
    if not typed:
        raise InputError("it is empty")
    if isinstance(example, list | tuple | set):
        items = _items(typed, [item for each in examples for item in each])
        return set(items) if isinstance(example, set) else items
    if isinstance(_plain(example), float):
        return _read_number(typed.replace(",", "."))
    return typed


def _items(typed: str, examples: Collection[Any]) -> list[Any]:
    typed = re.sub(r"\band\b|[][(){}]", " ", typed).strip()
    if typed.lower() in ("", "none", "-"):
        return []
    plain = [_plain(example) for example in examples]
    if all(isinstance(example, float) for example in plain):
        return [_read_number(word) for word in re.findall(r"[^\s,;]+", typed)]
    lengths = {len(str(example)) for example in plain}
    if lengths in ({1}, {2}):  # short names may be run together, or have any sign between them
        return re.findall(f".{{1,{lengths.pop()}}}", re.sub(r"\W", "", typed.lower()))
    return re.findall(r"[^,;]+" if re.search("[,;]", typed) else r"\S+", typed)


def _read_number(typed: str) -> float:
    if not NUMBER.fullmatch(word := re.sub(r"\s*([-/%])\s*", r"\1", typed)):
        raise InputError(f"“{typed[:40]}” is not a number such as 3, 0.38 or 3/8")
    return float(Fraction(word.rstrip("%")) / (100 if word.endswith("%") else 1))


def _plain(value: Any) -> Any:
    if isinstance(value, Real) and not isinstance(value, bool):
        return float(value)
    return re.sub(r"[\s→>-]", "", written(value).casefold())


def _number(value: float) -> str:
    if abs(round(value, 4) - value) < 1e-8:
        return f"{round(value, 4) + 0:.12g}"
    fraction = Fraction(value).limit_denominator(5000)
    return f"{fraction} ≈ {value:.3f}" if abs(fraction - value) < 1e-9 else f"{value:.3f}"
