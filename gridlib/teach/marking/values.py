"""Values as JSON, for the way between the marker and a student's process.

What a student sends is only ever data, never a pickle. It can make Python's containers, and
instances of the classes that the assignment's given code has. Anything else stays where it is, and
the other side gets a handle to it.
"""

import copyreg
import pickle
from base64 import b64decode, b64encode
from collections import Counter, namedtuple
from collections.abc import Callable, Hashable, Iterator, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from itertools import islice
from numbers import Integral, Real
from typing import Any, cast

TEACHER = "__teacher__"  # the module that the teacher's code runs as
PLAIN = (type(None), bool, int, float, str)
CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "frozenset": frozenset, "set": set}
MOST_ITEMS = 1_000_000  # of a teacher's generator


class Handle:
    """An object on the other side."""

    def __init__(self, number: int, ask: Callable[..., Any]) -> None:
        self._number, self._ask = number, ask

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        answer, changed = self._ask("call", self, list(arguments), named)
        for mine, theirs in zip(arguments, changed or (), strict=False):
            if isinstance(mine, list):
                mine[:] = theirs
            elif isinstance(mine, dict | set):
                mine.clear()
                mine.update(theirs)
        return answer

    def __getattr__(self, name: str) -> Any:
        return self._ask("attribute", self, name)

    def __deepcopy__(self, _: object) -> "Handle":
        return self

    def __eq__(self, other: object) -> bool:
        """An expected answer is never sent over to be compared."""
        return isinstance(other, Handle) and bool(self._ask("operate", "eq", self, other))

    def __hash__(self) -> int:
        return 0


def _forward(operation: str) -> Callable[..., Any]:
    return lambda self, *others: self._ask("operate", operation, self, *others)


for _name in ("bool", "len", "iter", "next", "str", "repr", "getitem", "setitem", "contains"):
    setattr(Handle, f"__{_name}__", _forward(_name))
for _name in ("add", "sub", "mul", "truediv", "neg", "lt", "le", "gt", "ge"):
    setattr(Handle, f"__{_name}__", _forward(_name))


class Values:
    """One side's way of writing and reading. `classes` are those that both sides have, by name."""

    def __init__(self, is_teacher: bool, ask: Callable[..., Any]) -> None:
        self.is_teacher, self.ask = is_teacher, ask
        self.classes: dict[str, Any] = {"Fraction": Fraction, "complex": complex}
        self.kept: dict[int, Any] = {}
        self._last: tuple[str, Any] = "", None

    def share_classes(self, given: Mapping[str, Any]) -> None:
        self.classes |= {each.__name__: each for each in given.values() if isinstance(each, type)}

    def write(self, value: Any) -> Any:
        kind = type(value)
        if kind in PLAIN:
            return value
        if kind is Handle:
            return ["yours", value._number]
        if kind.__name__ in self.classes and (recipe := _recipe(value)):
            return ["object", kind.__name__, *map(self.write, recipe)]
        if kind is tuple or kind is list:  # the commonest, and the tests below are slow
            return [kind.__name__, *map(self.write, value)]
        if kind is dict:
            return ["dict", *map(self.write, value.items())]
        if kind.__module__ == "numpy" and hasattr(value, "tolist"):
            return ["array", self.write(value.tolist())] if value.ndim else self.write(value.item())
        for plain, like in [(str, str), (int, Integral), (float, Real)]:
            if isinstance(value, like):
                return str.__str__(value) if plain is str else plain(value)
        if isinstance(value, Mapping):
            name = "counter" if isinstance(value, Counter) else "dict"
            return [name, *(self.write(pair) for pair in value.items())]
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return ["named", self.write(value._fields), *map(self.write, value)]
        for name, container in CONTAINERS.items():
            if isinstance(value, Set if container is set else container):
                return [name, *map(self.write, value)]
        if isinstance(value, bytes):
            return ["bytes", b64encode(value).decode()]
        if self.is_teacher and isinstance(value, Iterator):
            return ["iterator", *map(self.write, islice(value, MOST_ITEMS))]
        if self.is_teacher and not callable(value) and kind.__module__ != TEACHER:
            return ["pickle", self.write(pickle.dumps(value))]
        self.kept[id(value)] = value
        return ["mine", id(value)]

    def read(self, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        if data[0] != "object":
            return self._read(data)
        # A search sends the same house again and again, so one that cannot change is kept.
        if (text := repr(data)) != self._last[0]:
            value = self._read(data)
            if not (type(value).__module__.startswith("gridlib.") and isinstance(value, Hashable)):
                return value
            self._last = text, value
        return self._last[1]

    def _read(self, data: list[Any]) -> Any:
        name, parts = data[0], [self.read(part) for part in data[1:]]
        if name in CONTAINERS:
            return CONTAINERS[name](parts)
        match name:
            case "dict":
                return dict(parts)
            case "counter":
                return Counter(dict(parts))
            case "named":
                return namedtuple("Answer", parts[0], rename=True)(*parts[1:])
            case "object":
                return _build(self.classes[parts[0]], *parts[1:])
            case "array":
                import numpy

                return numpy.array(parts[0])
            case "bytes":
                return b64decode(parts[0])
            case "iterator":
                return iter(parts)
            case "yours":
                return self.kept[parts[0]]
            case "mine":
                return Handle(parts[0], self.ask)
            case "pickle" if not self.is_teacher:
                return pickle.loads(parts[0])
        raise ValueError(f"there is no kind of value called {name!r:.50}")


def _recipe(value: Any) -> tuple[bool, Any, Any] | None:
    """Whether to call the class, with what arguments, and then its keywords or its attributes."""
    if isinstance(value, Enum):
        return True, [value.value], {}
    if is_dataclass(value):
        is_ours = type(value).__module__.startswith("gridlib.")  # then let it check its arguments
        names = [each.name for each in fields(value) if each.init or not is_ours]
        return is_ours, [], {name: getattr(value, name) for name in names}
    if isinstance(value, dict | list | set):
        return None
    reduced: list[Any] = [*cast(Any, value).__reduce_ex__(2), None]
    maker, arguments, state, *items = reduced
    state = {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}  # slots
    if any(items):
        return None
    if maker is copyreg.__newobj__:  # type: ignore[attr-defined]
        return False, arguments[1:], state
    return (True, arguments, {}) if maker is type(value) and not state else None


def _build(kind: Any, is_called: bool, arguments: Any, state: Any) -> Any:
    if is_called:
        return kind(*arguments, **state)
    value = kind.__new__(kind, *arguments)
    for name, part in state.items():
        object.__setattr__(value, name, part)
    return value
