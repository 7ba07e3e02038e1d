"""The kinds of player, as plain values that can be sent to a worker on any machine."""

import inspect
import io
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from gridlib.common.errors import InputError
from gridlib.common.files import read_text
from gridlib.common.processes import has_processes
from gridlib.pacman.arena.cells import lines_of
from gridlib.pacman.bots import BOTS
from gridlib.pacman.host import global_generators
from gridlib.pacman.records import PRINTED_LENGTH
from gridlib.pacman.view import BotFactory

MAX_SCRIPT_BYTES = 2_000_000
TAIL_BYTES = 2000  # that are kept of what a bot prints
# Of one turn's prints: more than a record keeps, even at four bytes a letter, so it marks the cut.
TURN_BYTES = 5 * PRINTED_LENGTH


class BotFailure(Exception):
    """A bot cannot go on. The message is the reason for its forfeit."""


@dataclass(frozen=True)
class BuiltIn:
    name: str


@dataclass(frozen=True)
class Function:
    """A pickled bot factory, the folders from which it may import, and its typed lines."""

    name: str
    pickled: bytes = field(repr=False)
    path: tuple[str, ...] = field(repr=False)
    lines: dict[str, str] = field(default_factory=dict, repr=False, compare=False)


@dataclass(frozen=True)
class Local:
    """A bot factory that plays in this process."""

    name: str
    factory: BotFactory


@dataclass(frozen=True)
class Script:
    """Python source that speaks the protocol. With a `home`, it can use the files beside it."""

    name: str
    source: str = field(repr=False)
    home: str | None = None


@dataclass(frozen=True)
class Command:
    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Broken:
    """An entry that could not be read. It forfeits every game."""

    name: str
    reason: str


Player = BuiltIn | Function | Local | Script | Command | Broken
Entrant = Player | str | Path | Sequence[str] | Callable[..., Any]


def as_player(entrant: Entrant) -> Player:
    """A built-in's name, a `.py` file, a command (text or words), a bot, or what makes a bot."""
    if isinstance(entrant, Player):
        return entrant
    if isinstance(entrant, Path):
        return _from_file(entrant)
    if isinstance(entrant, str):
        return _from_text(entrant)
    if callable(entrant):
        return _from_callable(entrant)
    if isinstance(entrant, Sequence) and entrant:
        return _from_words([str(word) for word in entrant])
    raise InputError(f"{entrant!r} is not a player: give a name, a function, a file or a command")


def printable(name: str) -> str:
    """A file's name as text, even if it holds line breaks or bytes that are no characters."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)


def _from_text(text: str) -> Player:
    if text in BOTS:
        return BuiltIn(text)
    if os.path.isfile(text):  # noqa: PTH113 (pathlib raises on a command too long to be a name)
        return _from_file(Path(text))
    try:
        words = shlex.split(text, posix=sys.platform != "win32")
    except ValueError as error:
        raise InputError(f"cannot read the command {text!r}: {error}") from error
    return _from_words([word.strip('"') for word in words] if sys.platform == "win32" else words)


def _from_words(words: list[str]) -> Player:
    if len(words) == 1 and words[0].lower().endswith(".py"):
        return _from_file(Path(words[0]))
    if not words or not (program := shutil.which(words[0])):
        raise InputError(
            f"{' '.join(words)!r} is not a built-in bot ({', '.join(BOTS)}), "
            "a .py file or a command that can be run"
        )
    name = " ".join(Path(word).name or word for word in words)
    return Command(printable(name), (str(Path(program).absolute()), *words[1:]))


def _from_file(path: Path) -> Player:
    if path.suffix.lower() != ".py":
        return _from_words([str(path.absolute())])
    return Script(printable(path.stem), read_text(path, MAX_SCRIPT_BYTES), str(path.absolute()))


def local_player(entrant: Callable[..., Any]) -> Local:
    inner = entrant.func if isinstance(entrant, partial) else entrant
    name = getattr(entrant, "__name__", None) or getattr(inner, "__name__", type(inner).__name__)
    # What needs an observation is a bot. A class, or what needs nothing, makes one.
    if not inspect.isclass(inner) and _takes(entrant, "an observation") and not _takes(entrant):
        return Local(name, partial(deepcopy, entrant))
    if not _takes(entrant):
        raise InputError(
            f"{name} must take one observation and return orders, or take nothing and return a bot"
        )
    return Local(name, entrant)


def _from_callable(entrant: Callable[..., Any]) -> Player:
    bot = local_player(entrant)
    if not has_processes():
        return bot
    try:
        pickled = _pickled(bot.factory)
    except Exception as error:  # pickling runs the learner's own code
        raise InputError(f"cannot send {bot.name} to another process: {error}") from error
    return Function(bot.name, pickled, tuple(map(os.path.abspath, sys.path)), lines_of(entrant))


def _pickled(factory: BotFactory) -> bytes:
    import cloudpickle

    numbers = {id(generator): number for number, generator in enumerate(global_generators())}

    class Pickler(cloudpickle.Pickler):
        def persistent_id(self, thing: object) -> int | None:
            return numbers.get(id(thing))

    file = io.BytesIO()
    Pickler(file).dump(factory)
    return file.getvalue()


def _takes(function: Callable[..., Any], *arguments: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True
