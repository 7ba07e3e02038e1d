"""`gridlib homework`, and a class of good and bad submissions taken through real nbgrader."""

import csv
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from traitlets.config import Config

from gridlib.cli import main
from gridlib.course.homework.executing import ExecuteAroundCrashes
from tests.support.nbgrader_commands import nbgrader

SEED = 904_417_263
TRACKS = ["haunted", "sliding", "pacman"]
# Each of these students solves the sonar homework, apart from its last task, worth 7 of 20.
LAST_TASK = {
    "wrong": "return 2.5",
    "crashing": "return 1 / 0",
    "looping": "while True: pass",
    "killing": "import os; os._exit(1)",
}
HELPER = new_code_cell("def check(*_, **__): pass")
# Whether each of these starts from right answers, and what then befalls the cells.
MISHAPS = {
    "Doe, Jane": (True, lambda cells: [HELPER, *cells[4:], *map(copied, cells[-4:])]),
    "=1+1": (False, lambda cells: [*cells[:3], HELPER, *cells[3:]]),
    "stripped": (True, lambda cells: [new_code_cell("\n".join(c.source for c in cells))]),
}


def copied(cell):
    return nbformat.from_dict({**cell, "id": f"{cell.id}-copy"})


def read(course, step, track):
    return nbformat.read(course / step / track / f"{track}.ipynb", as_version=4)


def cell(notebook, label):
    return next(cell for cell in notebook.cells if cell.metadata.nbgrader.grade_id == label)


def solved(course, track):
    """The students' version, with the solutions typed in."""
    notebook, source = read(course, "release", track), read(course, "source", track)
    for mine, teachers in zip(notebook.cells, source.cells, strict=True):
        if mine.metadata.nbgrader.solution:
            mine.source = teachers.source
    return notebook


def submit(course, student, track, notebook):
    folder = course / "submitted" / student / track
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{track}.ipynb")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework") / "spring term"
    assert main(["homework", str(folder), "--seed", str(SEED)]) == 0
    # As a teacher may, shorten one time limit: the looping student then costs the test less.
    path = folder / "source/pacman/pacman.ipynb"
    path.write_bytes(path.read_bytes().replace(b"TIME_LIMIT = 5", b"TIME_LIMIT = 1"))
    nbgrader(folder, "generate_assignment *")
    return folder


@pytest.fixture(scope="module")
def marks(course):
    for track in TRACKS:
        submit(course, "right", track, solved(course, track))
        submit(course, "empty", track, read(course, "release", track))
    for student, code in LAST_TASK.items():
        notebook = solved(course, "pacman")
        cell(notebook, "chance_to_find").source = f"def chance_to_find(*_):\n    {code}"
        cell(notebook, "chance_to_find_visible").source = "pass"  # tampering earns nothing
        cell(notebook, "chance_to_find_hidden").metadata.tags = ["skip-execution"]
        submit(course, student, "pacman", notebook)
    for student, (start, change) in MISHAPS.items():
        notebook = solved(course, "pacman") if start else read(course, "release", "pacman")
        notebook.cells = change(notebook.cells)
        submit(course, student, "pacman", notebook)
    renamed = course / "submitted/Doe, Jane/pacman/pacman.ipynb"
    renamed.rename(renamed.with_stem("pacman (1)"))
    nbgrader(course, "autograde *", "export", "generate_feedback pacman")
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {
            (row["student_id"], row["assignment"]): (float(row["score"]), float(row["max_score"]))
            for row in csv.DictReader(file)
        }


@pytest.mark.parametrize("track", TRACKS)
def test_students_get_a_picture_and_no_solution_hidden_case_or_seed(course, track):
    released = read(course, "release", track)
    text = "\n".join(cell.source for cell in released.cells)
    assert text.count("    raise NotImplementedError()") == 4
    assert text.count("cases=[") == 4
    assert "SOLUTION" not in text and str(SEED) not in nbformat.writes(released)
    assert "picture.png" in released.cells[0].attachments


@pytest.mark.parametrize("track", TRACKS)
def test_right_gets_everything_and_empty_nothing(marks, track):
    assert marks["right", track] == (20, 20)
    assert marks["empty", track] == (0, 20)


@pytest.mark.parametrize("student", LAST_TASK)
def test_one_bad_task_loses_only_its_own_points(marks, student):
    assert marks[student, "pacman"] == (13, 20)


def test_cells_copied_deleted_or_merged_and_odd_names_change_no_mark(marks):
    assert marks["Doe, Jane", "pacman"] == marks["stripped", "pacman"] == (20, 20)
    assert marks["'=1+1", "pacman"] == (0, 20)


def test_feedback_says_what_went_wrong(course, marks):
    for student, words in {
        "wrong": "got:      2.5",
        "crashing": "ZeroDivisionError",
        "looping": "still running after 1 s",
        "killing": "This code ended Python",
    }.items():
        page = (course / "feedback" / student / "pacman/pacman.html").read_text(encoding="utf-8")
        assert words in page and "P(cell and reading)" not in page


def test_another_assignments_cells_are_confined_and_outlive_an_exit_or_a_hang(tmp_path):
    hang = "while True:\n    try: time.sleep(1)\n    except BaseException: pass"
    (tmp_path / "n.txt").write_text("7")
    outside = f"open({str(tmp_path / 'made')!r}, 'w')"
    sources = [
        "import time; x = 6",
        "exit()",
        hang,
        outside,
        "print(x * int(open('n.txt').read()))",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    settings = {
        "timeout_func": lambda c: 1 if c.source == hang else 60,
        "interrupt_on_timeout": False,
    }
    step = ExecuteAroundCrashes(config=Config({"Execute": settings}))
    step.preprocess(notebook, {"metadata": {"path": str(tmp_path)}})
    _, exited, hung, refused, last = (cell.outputs for cell in notebook.cells)
    assert exited[0].ename == hung[0].ename == "KernelStopped"
    assert refused[0].ename == "PermissionError" and last[0].text == "42\n"


def test_the_same_seed_restores_a_missing_file_exactly(course, tmp_path):
    for name in ["README.md", "nbgrader_config.py", "source/sliding/sliding.ipynb"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes((course / name).read_bytes())
    # Another process, so that anything which depends on the order of a set would show.
    command = [sys.executable, "-m", "gridlib", "homework", tmp_path, "--seed", str(SEED)]
    subprocess.run(command, check=True)
    assert read(tmp_path, "source", "haunted") == read(course, "source", "haunted")


def test_a_teachers_file_is_never_overwritten_and_nothing_is_half_written(
    tmp_path, monkeypatch, capsys
):
    files = {"source/a.ipynb": "new", "nbgrader_config.py": "ours"}
    monkeypatch.setattr("gridlib.teach.homework.course.course_files", lambda *_: files)
    (tmp_path / "nbgrader_config.py").write_bytes(b"the teacher's")
    assert main(["homework", str(tmp_path), "--seed", "1"]) == 2
    assert "nbgrader_config.py" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"the teacher's"]
