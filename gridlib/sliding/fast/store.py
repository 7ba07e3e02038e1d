"""Keeping slow-to-build tables in the user's cache folder. Nothing here can make a search fail."""

import hashlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock

from gridlib.common.errors import InputError
from gridlib.common.files import write_atomically
from gridlib.common.folders import cache_folder
from gridlib.sliding.fast.puzzle import Bytes

FORMAT = 1  # a file is the SHA-256 of its description and its entries, then the entries
DIGEST_BYTES = 32
MAX_STORED_BYTES = 1_000_000_000


def stored(description: str, build: Callable[[], Bytes]) -> Bytes:
    """The table with this description: from its file if that is intact, or else built afresh."""
    label = f"format {FORMAT}: {description}".encode()
    path = cache_folder() / "patterns" / f"{hashlib.sha256(label).hexdigest()[:24]}.table"
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # let one process build while the others wait
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        table = _read(path, label)
        if table is None:
            table = build()
            with suppress(OSError, InputError):
                write_atomically(path, _digest(label, table) + table.tobytes())
                _make_room(path.parent)
    return table


def _digest(label: bytes, table: Bytes) -> bytes:
    digest = hashlib.sha256(label)
    digest.update(table.data)
    return digest.digest()


def _read(path: Path, label: bytes) -> Bytes | None:
    try:
        content = np.fromfile(path, np.uint8)
    except OSError:
        return None
    digest, table = content[:DIGEST_BYTES], content[DIGEST_BYTES:]
    return table if digest.tobytes() == _digest(label, table) else None


def _make_room(folder: Path) -> None:
    """Delete the oldest tables once the folder has grown past its limit."""
    total = 0
    for path in sorted(folder.glob("*.table"), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > MAX_STORED_BYTES:
            path.unlink()
