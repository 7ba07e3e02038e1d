"""The arena in a Python that lacks what a browser's lacks."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
AS_IN_A_BROWSER = """\
import os, subprocess, sys, threading, time
import matplotlib.font_manager  # its first import uses a thread, other than in a browser

def refuse(error):
    def refused(*_, **__):
        raise error
    return refused

sys.modules.update(dict.fromkeys(["loky", "psutil", "cloudpickle", "tqdm", "numba", "scipy"]))
del time.thread_time, threading.get_native_id
threading.Thread.start = refuse(RuntimeError("can't start new thread"))
subprocess.Popen.__init__ = os.fork = refuse(OSError("emscripten does not support processes"))
"""
MATCHES = """\
import json, random
import numpy as np
from numpy.random import rand
from random import shuffle
from gridlib.pacman import Move, Thoughts, draw
from gridlib.pacman.arena import export, match, play
from gridlib.pacman.bots import BOTS

MAZE = "#########\\n#R..o..s#\\n#.#####.#\\n#.......#\\n#########"
visits = []

def wander(seen):
    visits.append(seen.turn)
    print("visit", len(visits), np.random.randint(99), rand(), shuffle(visits) or visits)
    return [Move(pac.id, random.choice(seen.maze.floor)) for pac in seen.my_pacs]

class Counting:
    calls = []
    def __call__(self, seen):
        self.calls.append(seen.turn)
        return [Move(0, (4, 1), str(len(self.calls)))]
    def thoughts(self):
        return Thoughts({"calls": {(1, 1): len(self.calls)}})

def typo(seen):
    print("before")
    return [] if seen.turn < 2 else ordres

with open("entry.py", "w", encoding="utf-8") as file:
    file.write(export("greedy"))
options = {"maze": MAZE, "turn_ms": 10_000, "first_ms": 20_000}
records = [
    *match(wander, wander, 2, thoughts=1, **options).records,
    *match(Counting, "entry.py", 2, thoughts=2, **options).records,
    *match(typo, BOTS["team"], 1, **options).records,
    play("champion", "greedy", **options),
]
assert not visits and not Counting.calls and draw.replay(records[0])
print(json.dumps([record.to_json() for record in records]))
"""


def run(code, folder, prelude=AS_IN_A_BROWSER):
    (folder / "main.py").write_text(prelude + code, encoding="utf-8")
    command = [sys.executable, "main.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    return done.stdout


@pytest.mark.slow
def test_matches_are_the_same_as_with_processes(tmp_path):
    blank_lines = "\n" * AS_IN_A_BROWSER.count("\n")  # a crash is reported with its line number
    here, there = (json.loads(run(MATCHES, tmp_path, p)) for p in (AS_IN_A_BROWSER, blank_lines))
    assert here == there
    assert here[1]["sides"][0]["printed"][0].startswith("visit 1 ")
    crashed = here[4]["sides"][0]
    assert crashed["forfeit"] == "crashed with NameError"
    assert "in typo: return [] if seen.turn < 2 else ordres" in crashed["stderr"]


def test_jobs_run_here_and_what_needs_a_process_is_refused(tmp_path):
    (tmp_path / "raw.py").write_text("while True:\n    input()\n    print('WAIT 0')")
    code = """
from gridlib.common.errors import InputError
from gridlib.common.jobs import all_cores, open_executor, run_jobs
from gridlib.pacman.arena import match, tournament

with open_executor(3) as executor:
    assert list(run_jobs(executor, lambda n: os.getpid(), [7])) == [(7, os.getpid())]
    assert isinstance(executor.submit(divmod, 1, 0).exception(), ZeroDivisionError)
assert all_cores() == 1
for player, scheduler in ("raw.py", None), ([sys.executable], None), ("random", "somewhere"):
    try:
        match(player, "greedy", scheduler=scheduler)
    except InputError as error:
        print(error)
try:
    tournament(".", "report")
except InputError as error:
    print(error)
"""
    script, command, scheduler, league = run(code, tmp_path).splitlines()
    assert script.startswith("raw needs a process") and "needs a process" in command
    assert "no processes" in scheduler and "cannot be confined" in league


@pytest.mark.slow
def test_an_endless_loop_forfeits(tmp_path):
    code = """
from gridlib.pacman.arena import match, seats

seats.LEAST_LOCAL_SECONDS = 0.3

def stuck(seen):
    while True:
        pass

print(match(stuck, "greedy", games=1, first_ms=300))
"""
    report = run(code, tmp_path)
    assert "gave no answer" in report and ", in stuck: " in report


def test_importing_a_lesson_loads_nothing_for_processes(tmp_path):
    code = "import sys, gridlib.course.chapter13, gridlib.course.sparring\nprint(*sys.modules)"
    assert not {"loky", "psutil", "cloudpickle", "tqdm"} & set(run(code, tmp_path, "").split())


@pytest.mark.slow
def test_chapter_13_works_to_its_end(tmp_path):
    code = f"""
from pathlib import Path
sys.path.append({str(ROOT)!r})
from tests.support.chapter_runner import Chapter, unpainted

with unpainted():
    chapter = Chapter(Path({str(ROOT / "notebooks" / "13_better_or_lucky.ipynb")!r}), Path.cwd())
print(ascii([output.text for output in chapter.outputs]))
"""
    shown = run(code, tmp_path)
    assert "MyBot against Captain: 2 won, 0 drawn, 2 lost" in shown
    assert "Wrote my_entry.py. \\u2713" in shown
