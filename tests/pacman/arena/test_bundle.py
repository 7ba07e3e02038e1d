import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Game
from gridlib.pacman.arena import export, play
from gridlib.pacman.bots import BOTS
from gridlib.pacman.protocol import header_lines, order_line

# Runs a file with nothing to import but the standard library and numpy.
CODINGAME = """
import importlib.machinery, importlib.util, runpy, sys

class OnlyNumpy:
    def find_spec(name, path=None, target=None):
        if name == "numpy":
            return importlib.machinery.PathFinder.find_spec(name, [sys.argv[1]])

sys.meta_path.append(OnlyNumpy)
assert importlib.util.find_spec("gridlib") is None
runpy.run_path(sys.argv[2], run_name="__main__")
"""


def answers(source, lines, folder):
    (folder / "pasted.py").write_text(source, encoding="utf-8")
    site = Path(np.__file__).parents[1]
    command = [sys.executable, "-I", "-S", "-c", CODINGAME, site, folder / "pasted.py"]
    done = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, timeout=90
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def transcript(name, turns=30):
    game, bot, rival = Game.from_seed(11), BOTS[name](), BOTS["greedy"]()
    lines, orders = header_lines(game.maze), []
    while not game.over and game.turn <= turns:
        lines += game.input_lines(1)
        orders.append(order_line(bot(game.observe(1))))
        game.step([rival(game.observe(0)), orders[-1]])
    return lines, orders


@pytest.mark.parametrize("name", BOTS)
def test_an_exported_built_in_gives_the_same_orders_without_gridlib(name, tmp_path):
    source = export(name)
    lines, orders = transcript(name)
    assert len(source) <= 100_000
    assert answers(source, lines, tmp_path) == orders


@pytest.mark.parametrize(
    "imports",
    [
        "from gridlib.pacman import run_bot\nfrom gridlib.pacman.bots import RecipeBot",
        "import gridlib.pacman.bots as b, gridlib\n"
        "run_bot, RecipeBot = gridlib.pacman.run_bot, b.RecipeBot",
    ],
)
def test_a_learners_file_takes_along_gridlibs_pieces_and_its_own_modules(imports, tmp_path):
    (tmp_path / "dials.py").write_text("'''Mine.'''\nfrom gridlib.pacman.bots import PLANNER\n")
    text = f"'''Héllo.'''\nfrom __future__ import annotations\nimport dials\n{imports}\n"
    text += "if __name__ == '__main__':\n    run_bot(RecipeBot(dials.PLANNER))\n"
    (tmp_path / "mine.py").write_text(text, encoding="utf-8-sig", newline="\r\n")
    lines, orders = transcript("planner", turns=5)
    source = export(tmp_path / "mine.py")
    assert answers(source, lines, tmp_path) == orders
    assert ("class Game" in source) == imports.startswith("import")


def test_a_file_that_needs_nothing_is_left_as_it_is(tmp_path):
    (tmp_path / "plain.py").write_text("import sys, numpy\n")
    assert export(tmp_path / "plain.py") == "import sys, numpy\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nimport numba", "line 2: cannot export numba"),
        ("\nfrom itertools import batched", "line 2: itertools.batched is too new"),
        ("import itertools as it\nit.batched([], 2)", "line 2: itertools.batched"),
        ("from math import *\nsumprod([], [])", "line 2: math.sumprod"),
        ("import numpy as np\nnp.vstack([], dtype=int)", r"line 2: numpy.vstack\(dtype"),
        ('\nprint(f"{pac["id"]}")', "line 2: not Python 3.11"),
        ("\nprint(f'{\"\\n\".join([])}')", "line 2: not Python 3.11"),
        ("def f():\n    from gridlib.pacman.arena import match", "line 2: .*cannot export"),
        ("from gridlib.pacman.nothing import here", "line 1: cannot export"),
        ("from . import other", "relative import"),
        ("\n\ndef (", "line 3: not Python 3.11"),
        ("type Route = list", "line 1: not Python 3.11"),
        ("pass\n" + "#" * 100_000, "allows 100,000"),
        ("", "holds no code"),
    ],
    ids=lambda value: value[:30],
)
def test_what_would_not_run_there_is_refused(tmp_path, text, message):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match=message):
        export(tmp_path / "mine.py")


def test_all_the_built_ins_fit_in_one_export(tmp_path):
    (tmp_path / "mine.py").write_text("import gridlib.pacman\nfrom gridlib.pacman.bots import BOTS")
    assert len(export(tmp_path / "mine.py")) < 90_000  # leaving room for a learner's own code


@pytest.mark.parametrize(
    "text",
    [
        "import scipy.sparse, pandas\n",
        "try:\n    from copy import replace\n    import numba\nexcept ImportError:\n    pass\n",
        "import copy\ndef f(copy):\n    return copy.replace('a', 'b')\n",
        "x = f\"{d['a']:>{n}}\\n\"\n",
    ],
)
def test_what_runs_there_is_accepted(tmp_path, text):
    (tmp_path / "mine.py").write_text(text)
    assert export(tmp_path / "mine.py") == text


@pytest.mark.parametrize(
    ("encoding", "name"), [("shift_jis", "性能"), ("gbk", "性能"), ("cp1251", "бот")]
)
def test_a_script_with_a_coding_line_plays_and_exports(tmp_path, encoding, name):
    text = f'# coding: {encoding}\nNAME="{name}"\nassert NAME == {name!a}\n'
    text += "from gridlib.pacman import run_bot\nrun_bot(lambda seen: [])\n"
    (tmp_path / "mine.py").write_text(text, encoding=encoding)
    assert answers(export(tmp_path / "mine.py"), transcript("greedy", 1)[0], tmp_path) == [""]
    record = play(tmp_path / "mine.py", "greedy", maze="#####\n#R.r#\n#####", first_ms=30_000)
    assert record.sides[0].forfeit is None


@pytest.mark.slow
def test_every_export_plays_with_codingames_python_and_numpy(tmp_path):
    base = sys.executable if sys.version_info[:2] == (3, 11) else shutil.which("python3.11")
    if not base or subprocess.run([base, "-V"], capture_output=True).returncode:
        pytest.skip("there is no Python 3.11 here")
    subprocess.run([base, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = [
        tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python",
        "-I",
    ]
    clean = {name: value for name, value in os.environ.items() if name != "PIP_CONSTRAINT"}
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", python[0]]
    install = ["install", "-q", "--no-compile", "--only-binary=:all:", "numpy==1.23.2"]
    subprocess.run([*pip, *install], check=True, env=clean)
    assert subprocess.run([*python, "-c", "import gridlib"], capture_output=True).returncode
    for name in BOTS:
        (tmp_path / "pasted.py").write_text(export(name), encoding="utf-8")
        lines, orders = transcript(name, turns=200)
        done = subprocess.run(
            [*python, tmp_path / "pasted.py"],
            input="\n".join(lines),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        given = done.stdout.splitlines()
        # Another numpy may round otherwise and tip a tie, after which the games part.
        assert len(given) == len(orders) and given[:5] == orders[:5]


def test_no_built_in_needs_the_typing_that_numpy_1_20_lacks(tmp_path):
    source = "import sys\nsys.modules['numpy.typing'] = None\n" + export("champion")
    lines, orders = transcript("champion", turns=2)
    assert answers(source, lines, tmp_path) == orders
