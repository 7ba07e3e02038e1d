import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import numpy as np
import pytest

from gridlib.sliding.fast import store
from gridlib.sliding.fast.compiling import kernel

TABLE = np.arange(200, dtype=np.uint8)
DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[:-10],
    "one bit": lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "gridlib"


class Builder:
    calls = 0

    def __call__(self):
        self.calls += 1
        sleep(0.05)
        return TABLE


def double(number):
    return 2 * number


def test_a_table_is_built_once_however_many_ask_at_once():
    build = Builder()
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(store.stored, ["a"] * 4, [build] * 4))
    assert [table.tolist() for table in tables] == [TABLE.tolist()] * 4
    assert build.calls == 1


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_is_rebuilt_and_saved_again(cache, damage):
    build = Builder()
    store.stored("a", build)
    [path] = cache.rglob("*.table")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    for _ in range(2):
        assert store.stored("a", build).tolist() == TABLE.tolist()
    assert build.calls == 2


def test_a_version_1_file_is_read(cache):
    label, entries = b"format 1: a", bytes([3, 1, 4])
    path = cache / "patterns" / f"{hashlib.sha256(label).hexdigest()[:24]}.table"
    path.parent.mkdir(parents=True)
    path.write_bytes(hashlib.sha256(label + entries).digest() + entries)
    assert store.stored("a", Builder()).tolist() == [3, 1, 4]


def test_the_oldest_tables_make_room_for_new_ones(cache, monkeypatch):
    monkeypatch.setattr(store, "MAX_STORED_BYTES", 500)
    build = Builder()
    for description in "abcbc":
        store.stored(description, build)
    assert (len(list(cache.rglob("*.table"))), build.calls) == (2, 3)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.parent.write_text("a file in the folder's place", encoding="utf-8")
    assert store.stored("a", Builder()).tolist() == TABLE.tolist()
    assert kernel(double)(21) == 42


def test_compiled_code_is_kept_and_used_again(cache):
    assert kernel(double)(21) == 42
    [path] = cache.rglob("*.nbc")
    os.utime(path, (0, 0))
    assert kernel(double)(4) == 8
    assert [each.stat().st_mtime for each in cache.rglob("*.nbc")] == [0]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("files", ["*.nbc", "*.nbi"])
def test_damaged_code_is_compiled_again(cache, files, damage):
    kernel(double)(21)
    [path] = cache.rglob(files)
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    assert kernel(double)(21) == 42
    assert path.read_bytes() != damaged


def test_solving_needs_no_home_folder(tmp_path):
    nowhere = tmp_path / "file"
    nowhere.touch()
    program = "from gridlib.sliding import *; print(solve(Board(2, 2, '1203'), optimal=True).moves)"
    environment = os.environ | {"HOME": str(nowhere), "XDG_CACHE_HOME": str(nowhere)}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert (run.stdout.split(), run.stderr) == ([b"R"], b"")
