"""A quick sample of the sweep of chapters, and proof that it sees each kind of fault."""

from random import Random

import nbformat
import pytest

from gridlib.common.folders import NOTEBOOKS
from tests.support.chapter_edits import edits_of
from tests.support.chapter_runner import Chapter
from tests.support.sweep_chapters import faults, shared_names

CHAPTERS = sorted(NOTEBOOKS.glob("*.ipynb"))
every_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@pytest.mark.slow
@pytest.mark.parametrize("chapter", [path.name[:2] for path in CHAPTERS], indirect=True)
def test_it_can_be_edited_and_run_again_in_any_order(chapter):
    dice = Random(1)
    edits = dice.sample(edits_of(chapter.sources, dice), 2)
    found = list(faults(chapter, edits, dice))
    assert not found, "\n".join(found)


@every_chapter
def test_each_result_has_a_name_of_its_own(path):
    cells = nbformat.read(path, 4).cells
    assert not shared_names([cell.source for cell in cells if cell.cell_type == "code"])


@pytest.mark.parametrize(
    ("sources", "fault"),
    [
        (["size = 3", "def half():\n    return 6 / size", "half()"], "ZeroDivisionError"),
        (["size = 3", "print(size, 'moves')"], "says '1 moves'"),
        (["size = 3", "if size:\n    big = True", "big"], "NameError"),
        (["moves = 'a'", "print(moves)", "moves = 'b'"], "more than one cell sets moves"),
        (["seen = []", "seen.append('a')\nseen"], "when run again"),
        (["size = 3", "from gridlib.common.intervals import wilson\nwilson(size, size)"], "Input"),
    ],
)
def test_each_kind_of_fault_is_found(sources, fault, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "faulty.ipynb")
    chapter, dice = Chapter(tmp_path / "faulty.ipynb", tmp_path), Random(0)
    assert fault in "\n".join(faults(chapter, edits_of(sources, dice), dice))
