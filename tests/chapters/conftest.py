"""test_NN_claims.py proves what chapter NN says, and test_NN_judges.py tries its checks."""

from functools import lru_cache

import pytest

from gridlib.common.folders import NOTEBOOKS
from gridlib.ui import figures
from tests.support.chapter_runner import Chapter, unpainted
from tests.support.mutants import wrong_mutants_that_pass


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    """What a test draws is still painted, but nobody will look at it."""
    monkeypatch.setattr(figures, "SHARPNESS", 0.4)


@pytest.fixture(scope="session")
def run_once(tmp_path_factory):
    """Keeps the latest run. The top conftest.py puts each chapter's tests next to each other."""

    @lru_cache(maxsize=1)
    def run(number):
        [path] = NOTEBOOKS.glob(f"{number}_*.ipynb")
        with unpainted():
            return Chapter(path, tmp_path_factory.mktemp("chapter"))

    return run


@pytest.fixture
def chapter(request, run_once):
    """The chapter that the test file is named after, as shipped, and run from top to bottom.

    A test may run cells in it and set its variables, but must change no value in place.
    The pictures of this first run are blank: run a cell again to see its pixels.
    """
    chapter = run_once(getattr(request, "param", None) or request.path.name.split("_")[1])
    variables, shipped = chapter.variables, dict(chapter.variables)
    yield chapter
    variables.clear()
    variables.update(shipped)


@pytest.fixture
def assert_wrong_mutants_fail():
    def check(exercise, inputs, meaning=lambda function, *arguments: function(*arguments)):
        missed = wrong_mutants_that_pass(exercise, list(inputs), meaning)
        assert not missed, "\n".join(missed)

    return check
