"""Compiling inner loops with numba, and keeping the machine code in the user's cache folder."""

import hashlib
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, ParamSpec, TypeVar

import numba

from gridlib.common.errors import InputError
from gridlib.common.files import write_atomically
from gridlib.common.folders import cache_folder

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

# Kernels allocate nothing, so they do without numba's reference counting (`_nrt`) and its checks
# for division by zero. Both cost time to compile and to run.
OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "nogil": True,
    "no_cfunc_wrapper": True,
}
CHECKSUM = "checksum"


def kernel(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Compile a function on its first call, for the types of that call's arguments.

    A kernel cannot be interrupted, so it must return within a fraction of a second. It must not
    use code from another file either: numba would not notice when that file changed.
    """
    compiled = None

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        nonlocal compiled
        if compiled is None:
            compiled = _compile(function, tuple(map(numba.typeof, arguments)))
        value: Value = compiled(*arguments, **keywords)
        return value

    return call


def _compile(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    versions = f"{sys.implementation.cache_tag}-numba-{numba.__version__}"
    folder = cache_folder() / "compiled" / versions / function.__name__
    config: Any = numba.config
    usual_folder = config.CACHE_DIR
    try:
        _empty_if_damaged(folder)
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()  # if unwritable, numba would pick a folder of its own
        config.CACHE_DIR = str(folder)
        compiled = numba.njit([types], cache=True, **OPTIONS)(function)
    except (OSError, RuntimeError):  # no usable cache
        return numba.njit([types], **OPTIONS)(function)
    finally:
        config.CACHE_DIR = usual_folder
    with suppress(OSError, InputError):
        if not _is_intact(folder):
            write_atomically(folder / CHECKSUM, _checksum(folder))
    return compiled


def _empty_if_damaged(folder: Path) -> None:
    """numba runs whatever it finds in its cache, so damaged code would crash the process."""
    if folder.exists() and not _is_intact(folder):
        shutil.rmtree(folder)


def _is_intact(folder: Path) -> bool:
    return (folder / CHECKSUM).is_file() and (folder / CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    contents = b"".join(path.read_bytes() for path in sorted(folder.glob("*/*.nb[ic]")))
    return hashlib.sha256(contents).digest()
