"""Export: a bot and the modules that it imports, as one file for CodinGame."""

import ast
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from gridlib.common.errors import InputError
from gridlib.common.files import read_text
from gridlib.pacman import bots
from gridlib.pacman.arena.cells import script_of
from gridlib.pacman.arena.contest import AVAILABLE, HAS, PYTHON, needed_nodes, too_new
from gridlib.pacman.arena.players import MAX_SCRIPT_BYTES, local_player
from gridlib.pacman.bots import BOTS

MAX_CHARACTERS = 100_000
CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")
LIBRARY = Path(__file__).resolve().parents[3]  # the folder that holds gridlib

BUILT_IN = """\
from gridlib.pacman.bots import {names}
from gridlib.pacman.protocol import run_bot

run_bot({factory}())
"""
SIGNATURE = "# Written by `gridlib pacman export`."
PRELUDE = """\
# Written by `gridlib pacman export`. First come the modules that the bot imports, then the bot.
import importlib.machinery as _machinery, os as _os, sys as _sys

_os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
_MODULES = {{
{modules}}}


class _Embedded:
    def find_spec(self, name, path=None, target=None):
        if name in _MODULES:
            return _machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        code = compile(_MODULES[module.__name__], module.__name__, "exec", dont_inherit=True)
        exec(code, vars(module))


_sys.meta_path.insert(0, _Embedded())

# The bot
"""


def export(bot: str | Path | Callable[..., Any]) -> str:
    """The text of one file that plays like a built-in, a `.py` script, a function or a class.

    >>> export("greedy").splitlines()[-1]
    'run_bot(GreedyBot())'
    """
    if callable(bot):
        player = local_player(bot)
        source, folder, bot = script_of(bot, player.factory is bot), Path(), player.name
    elif bot in BOTS:
        source, folder = _script_for(str(bot)), None
    elif str(bot).lower().endswith(".py"):
        source, folder = read_text(Path(bot), MAX_SCRIPT_BYTES), Path(bot).parent
    else:
        raise InputError(f"{str(bot)!r} is not a built-in bot ({', '.join(BOTS)}) or a .py file")
    bundle = _Bundle(folder)
    tree = _parse(source, str(bot))
    if not tree.body:
        raise InputError(f"{bot} holds no code")
    if PRELUDE.partition("\n")[0] not in source:  # else it has been exported already
        bundle.follow(tree, str(bot))
    source = CODING_LINE.sub(r"\1utf-8", source)  # which is how the result is saved
    text = _with_modules(source, tree, bundle.sources())
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{bot} would take {len(text):,} characters; CodinGame allows {MAX_CHARACTERS:,}"
        )
    return text


def _script_for(name: str) -> str:
    """A script made from one entry of `BOTS`, which spares the export all the other bots."""
    table = _parse(read_text(Path(bots.__file__)), bots.__name__)
    factory = next(
        value
        for node in ast.walk(table)
        if isinstance(node, ast.Dict)
        for key, value in zip(node.keys, node.values, strict=True)
        if isinstance(key, ast.Constant) and key.value == name
    )
    names = sorted({node.id for node in ast.walk(factory) if isinstance(node, ast.Name)})
    return BUILT_IN.format(names=", ".join(names), factory=ast.unparse(factory))


class _Missing(InputError):
    """A module that CodinGame lacks. A bot may be ready for that."""


class _Bundle:
    """The modules reached by following import statements: gridlib's, and those beside the bot."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.whole: dict[str, str] = {}
        # Of a package that only passes names on, just the lines for the names in use are taken.
        self.passed_on: dict[str, set[str]] = {}

    def sources(self) -> dict[str, str]:
        sources = {name: "\n".join(sorted(lines)) for name, lines in self.passed_on.items()}
        sources |= self.whole
        parents = {parent: "" for name in sources for parent in _parents(name)}
        return dict(sorted((parents | sources).items()))

    def follow(self, tree: ast.AST, label: str) -> None:
        for node, optional in needed_nodes(tree):
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            try:
                if isinstance(node, ast.Import):
                    for alias in node.names:
                        for module in (*_parents(alias.name), alias.name):
                            self._add(module)
                elif node.level or not node.module:
                    raise InputError("a relative import cannot be exported; name the module")
                else:
                    for alias in node.names:
                        self._add_name(node.module, alias.name)
            except InputError as error:
                if not (optional and isinstance(error, _Missing)):
                    raise InputError(f"{label}, line {node.lineno}: {error}") from None

    def _add(self, module: str) -> None:
        if module.partition(".")[0] in AVAILABLE or module in self.whole:
            return
        if not (path := self._file_of(module)):
            raise _Missing(f"cannot export {module}: {HAS}")
        source = "" if module == "gridlib" else read_text(path, MAX_SCRIPT_BYTES)
        tree = _parse(source, module)
        self.whole[module] = _shortened(source) if _is_ours(module) else source
        self.follow(tree, module)

    def _add_name(self, module: str, name: str) -> None:
        if module.partition(".")[0] in AVAILABLE:
            return
        if not _is_ours(module):
            for parent in (*_parents(module), module):
                self._add(parent)
        if self._file_of(f"{module}.{name}"):
            self._add(f"{module}.{name}")
        elif origin := self._origin_of(module, name):
            self.passed_on.setdefault(module, set()).add(f"from {origin} import {name}")
            self._add_name(origin, name)
        else:
            self._add(module)

    def _origin_of(self, module: str, name: str) -> str | None:
        """The module from which one of our packages imports `name`, if it does."""
        path = self._file_of(module)
        if path and path.name == "__init__.py" and _is_ours(module):
            for node in ast.parse(read_text(path)).body:
                if isinstance(node, ast.ImportFrom) and any(a.name == name for a in node.names):
                    return node.module
        return None

    def _file_of(self, module: str) -> Path | None:
        if root := LIBRARY if _is_ours(module) else self.folder:
            stem = root.joinpath(*module.split("."))
            return next(filter(Path.is_file, (stem / "__init__.py", Path(f"{stem}.py"))), None)
        return None


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "gridlib"


def _parents(module: str) -> list[str]:
    return [module[:end] for end, letter in enumerate(module) if letter == "."]


@lru_cache  # most modules are the same in every export
def _parse(source: str, label: str) -> ast.Module:
    try:
        tree = ast.parse(source, feature_version=PYTHON)
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise InputError(f"{label}, line {line}: not Python 3.11: {problem}") from error
    if found := min(too_new(source, tree), default=None):
        raise InputError(f"{label}, line {found[0]}: {found[1]}")
    return tree


@lru_cache
def _shortened(source: str) -> str:
    """The same code without comments and docstrings, and indented with tabs."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    short = re.sub(r"(?m)^(    )+", lambda run: "\t" * (len(run[0]) // 4), ast.unparse(tree))
    # From Python 3.12 on, `unparse` may nest quotes in an f-string as 3.11 cannot.
    return source if any(too_new(short, ast.parse(short))) else short


def _with_modules(source: str, tree: ast.Module, modules: dict[str, str]) -> str:
    if not modules:
        return source
    entries = "".join(f'"{name}": {_quoted(text)},\n' for name, text in modules.items())
    # Python wants `from __future__` before any other code.
    futures = [n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    cut = futures[-1].end_lineno if futures else 0
    lines = source.split("\n")
    return "\n".join([*lines[:cut], PRELUDE.format(modules=entries) + "\n".join(lines[cut:])])


def _quoted(text: str) -> str:
    return repr(text) if not text or "'''" in text else f"r'''\n{text}\n'''"
