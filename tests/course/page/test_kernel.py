"""A page's kernel on what a teacher's own notebook may hold. It takes over a whole Python."""

import json
import subprocess
import sys

import pytest

from gridlib.course.page.printing import CUT_SHORT, MOST_LETTERS, MOST_LINES, Allowance

PROGRAM = """
import json, sys
from gridlib.course.page.kernel import Kernel
screen, messages = sys.stdout, []
kernel = Kernel(messages.append)
for name, source in json.loads(sys.argv[1]).items():
    kernel.answer({"id": name, "label": name, "source": source, "drawn": name.startswith("drawn")})
json.dump(messages, screen)
"""
CELLS = {
    "value": "x = {2, 1}\nprint('a')\nx",
    "semicolon": "x;",
    "error": "def f():\n    return 1 / 0\nf()",
    "syntax": "def (",
    "input": "input('Name?')",
    "exit": "import sys; sys.exit()",
    "harmless magic": "%matplotlib inline\n3",
    "magic": "%timeit 3",
    "html": "from IPython.display import HTML\ndisplay(HTML('<b>x</b>'))",
    "pyplot": "import matplotlib.pyplot as plt\nplt.plot([1]); plt.show()\nplt.plot([2]);",
    "flood": "for n in range(300): display(n)",
    "dataclass": "import dataclasses, pickle\n@dataclasses.dataclass\nclass P: x: 'int'\n"
    "pickle.loads(pickle.dumps(P(1)))",
    "drawn by gridlib": "from gridlib import ui\ncalls = []\nui.table(calls.append(1), [])",
    "drawn by the notebook": "def own(): calls.append(2)\nown()",
    "calls": "calls",
    "progress": "sum(ui.progress(range(4), 'sums'))",
}


@pytest.fixture(scope="module")
def shown():
    """Each cell's outputs."""
    command = [sys.executable, "-c", PROGRAM, json.dumps(CELLS)]
    messages = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    outputs = [message for message in messages if message["type"] == "output"]
    return {name: [m["output"] for m in outputs if m["request"] == name] for name in CELLS}


def text(outputs):
    return [o.get("text") or o.get("traceback") or o["data"]["text/plain"] for o in outputs]


def test_values_are_shown_as_in_jupyter(shown):
    assert "".join(text(shown["value"])) == "a\n{1, 2}"
    assert shown["semicolon"] == []
    assert text(shown["harmless magic"]) == ["3"]
    assert text(shown["dataclass"]) == ["P(x=1)"]
    assert shown["html"][0]["data"]["text/html"] == "<b>x</b>"
    assert ["image/png" in o["data"] for o in shown["pyplot"] if "data" in o] == [True, True]


def test_an_error_shows_only_the_readers_code(shown):
    [lines] = text(shown["error"])
    assert "    return 1 / 0" in lines and not any("gridlib" in line for line in lines)
    assert text(shown["syntax"])[0][-1].startswith("SyntaxError")
    assert shown["exit"][0]["ename"] == "SystemExit"
    assert "put the value in the code" in text(shown["input"])[0][0]
    assert "%timeit needs JupyterLab" in text(shown["magic"])[0][0]


def test_only_gridlibs_own_figures_are_left_undrawn(shown):
    assert shown["drawn by gridlib"] == [] and text(shown["calls"]) == ["[2]"]


def test_output_is_capped(shown):
    assert text(shown["flood"])[199:] == ["199", "… only the first 200 results are shown.\n"]
    for piece, count in ("x\n", MOST_LINES), ("x", MOST_LETTERS):
        allowance = Allowance()
        assert "".join(allowance.take(piece) for _ in range(2 * count)) == piece * count + CUT_SHORT


def test_a_loop_with_a_progress_bar_ends(shown):
    assert text(shown["progress"][-1:]) == ["6"]
