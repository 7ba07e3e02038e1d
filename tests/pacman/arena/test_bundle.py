import ast
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Game
from gridlib.pacman.arena import export
from gridlib.pacman.arena.shrink import shrink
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
        ("\nimport scipy.stats", "line 2: cannot export scipy"),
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


def test_shrinking_keeps_the_meaning():
    code = 'class Empty:\n    """Kept."""\ndef f():\n{}    return """a\n\n    # b"""{}\n'
    wordy = '"""Gone."""\n\n' + code.format('    """Gone\n    too."""\n', "  # gone")
    assert "one" not in shrink(wordy)
    assert ast.dump(ast.parse(shrink(wordy))) == ast.dump(ast.parse(code.format("", "")))
