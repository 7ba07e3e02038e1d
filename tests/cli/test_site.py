"""`gridlib site` without a browser: what it serves, what it refuses, and what it leaves alone."""

import ast
import json
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from gridlib.cli import main, site
from gridlib.common import outputs
from gridlib.common.folders import PACKAGE
from gridlib.course.outline import Outline
from gridlib.teach.courses.delivery import Delivery
from gridlib.teach.site import book, live, pyodide
from gridlib.teach.site.wheels import lesson_files, wheels


@pytest.fixture
def pages(monkeypatch):
    """The files of the next site, which stand in for the slow build."""
    files = {"index.html": "first", "old/page.html": "first"}

    def build(folder, _outline, _pyodide):
        for place, text in files.items():
            (folder / place).parent.mkdir(exist_ok=True)
            (folder / place).write_text(text)
        return True

    monkeypatch.setattr(site, "build", build)
    monkeypatch.setattr(site, "load_course", lambda _: Delivery(Outline("", (), None), {}, []))
    return files


@pytest.fixture
def runtime(tmp_path):
    """A folder with the shape of Pyodide's."""
    folder = tmp_path / "pyodide"
    folder.mkdir()
    names = [*pyodide.PACKAGES, "prompt-toolkit"]
    packages = {name: {"file_name": f"{name}.whl", "depends": []} for name in names}
    packages["ipython"]["depends"] = ["prompt_toolkit"]
    for name in [*pyodide.RUNTIME, *(f"{name}.whl" for name in names)]:
        (folder / name).touch()
    lock = {"info": {"python": "3.14.2"}, "packages": packages}
    (folder / pyodide.LOCK).write_text(json.dumps(lock))
    return folder


def texts(folder):
    places = outputs.places_in(folder) - {".gridlib-site"}
    return {place: (folder / place).read_text() for place in places}


def test_a_second_run_replaces_the_site_and_keeps_what_was_added(pages, tmp_path):
    (tmp_path / ".git").write_text("mine")
    assert main(["site", "-o", str(tmp_path)]) == 0
    (tmp_path / "CNAME").write_text("mine")
    pages.clear()
    pages["index.html"] = "second"
    assert main(["site", "-o", str(tmp_path)]) == 0
    assert texts(tmp_path) == {"index.html": "second", "CNAME": "mine", ".git": "mine"}
    assert not (tmp_path / "old").exists()


def test_a_folder_of_other_files_is_refused(pages, tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["site", "-o", str(tmp_path)]) == 2
    assert "did not make" in capsys.readouterr().err
    assert main(["site", "-o", str(tmp_path / "thesis.txt")]) == 2
    assert "is not a folder" in capsys.readouterr().err
    assert texts(tmp_path) == {"thesis.txt": "mine"}


@pytest.mark.parametrize("wanted", ["new", "new/page.html"])
def test_a_new_page_does_not_replace_an_added_file(wanted, pages, tmp_path, capsys):
    main(["site", "-o", str(tmp_path)])
    (tmp_path / "new").write_text("mine")
    before = texts(tmp_path)
    pages.update({"index.html": "second", wanted: "second"})
    assert main(["site", "-o", str(tmp_path)]) == 2
    assert f"your own {tmp_path / 'new'}" in capsys.readouterr().err
    assert texts(tmp_path) == before


def test_a_run_that_was_cut_short_can_be_repeated(pages, tmp_path, monkeypatch, capsys):
    def fill_the_disk(_source, target):
        target.write_text("half")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(outputs.shutil, "copyfile", fill_the_disk)
        assert main(["site", "-o", str(tmp_path)]) == 2
    assert "No space left" in capsys.readouterr().err
    assert main(["site", "-o", str(tmp_path)]) == 0
    assert texts(tmp_path) == pages


def test_a_failed_build_keeps_the_last_site(pages, tmp_path, monkeypatch, capsys):
    def fail(_folder, _outline, _pyodide):
        raise book.BuildError("Sphinx fell over")

    main(["site", "-o", str(tmp_path)])
    monkeypatch.setattr(site, "build", fail)
    assert main(["site", "-o", str(tmp_path)]) == 1
    assert "gridlib: Sphinx fell over" in capsys.readouterr().err
    assert texts(tmp_path) == pages


def test_the_missing_extra_is_named(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    assert main(["site", "-o", str(tmp_path / "site")]) == 2
    assert '".[book]"' in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def edit_lock(old, new):
    def edit(folder):
        lock = folder / pyodide.LOCK
        lock.write_text(lock.read_text().replace(old, new))

    return edit


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda folder: folder.rename(folder.with_name("gone")), "is not a folder"),
        (lambda folder: (folder / pyodide.LOCK).unlink(), "no readable pyodide-lock.json"),
        (lambda folder: (folder / "pyodide.asm.wasm").unlink(), "lacks pyodide.asm.wasm"),
        (lambda folder: (folder / "prompt-toolkit.whl").unlink(), "lacks prompt-toolkit.whl"),
        (edit_lock("3.14.2", "3.12.7"), "has Python 3.12.7"),
        (edit_lock('"numpy"', '"other"'), "lacks the package numpy"),
        (edit_lock("{", "["), "damaged"),
        (edit_lock("info", "other"), "damaged"),
    ],
)
def test_an_unusable_pyodide_is_refused_first(spoil, complaint, pages, runtime, tmp_path, capsys):
    assert main(["site", "-o", str(tmp_path / "good"), "--pyodide", str(runtime)]) == 0
    spoil(runtime)
    assert main(["site", "-o", str(tmp_path / "bad"), "--pyodide", str(runtime)]) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "bad").exists()


def test_by_default_only_a_pinned_pyodide_comes_from_elsewhere(tmp_path, monkeypatch):
    written = []

    def note_settings(source, _folder):
        written.append((source / "jupyter-lite.json").read_text())

    monkeypatch.setattr(live, "run_jupyterlite", note_settings)
    live.build_live(tmp_path, Outline("", (), tmp_path), None)
    addresses = [word for word in written[0].split('"') if "://" in word]
    assert addresses == ["https://cdn.jsdelivr.net/pyodide/v314.0.7/full/pyodide.mjs"]


def test_links_to_pages_that_are_left_out_become_text():
    text = "[a](teaching.md#plans), [b\nc](../docs/teaching.md), [d](haunted.md)"
    assert book.without_links(text, {"teaching"}) == "a, b\nc, [d](haunted.md)"


def test_the_served_wheels_are_pure_python_and_enough_for_widgets(tmp_path):
    for data in wheels().values():
        ZipFile(BytesIO(data)).extractall(tmp_path)
    assert not [*tmp_path.rglob("*.so"), *tmp_path.rglob("*.pyd"), *tmp_path.rglob("*.pyc")]
    code = (
        "import anywidget, comm, gridlib, ipywidgets, psygnal; anywidget.AnyWidget();"
        "from gridlib.course.homework import check;"
        "print(*(m.__file__ for m in (anywidget, comm, gridlib, ipywidgets, psygnal)), sep='|')"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert [str(tmp_path) in file for file in loaded.split("|")] == [True] * 5


def test_the_served_gridlib_is_all_the_code_but_the_teachers():
    files = lesson_files()
    code = {path.relative_to(PACKAGE.parent).as_posix() for path in PACKAGE.rglob("*.py")}
    left_out = {place.split("/")[1] for place in code - files.keys()}
    assert left_out == {"teach", "cli", "__main__.py"}
    assert not [place for place in files if "/teach/" in place or place.endswith(".ipynb")]
    assert not [place for place, data in files.items() if b"BEGIN SOLUTION" in data]
    assert any(place.startswith("gridlib/_data/results/") for place in files)


def test_an_installed_gridlib_does_not_serve_its_manual_or_notebooks(tmp_path, monkeypatch):
    for place in ("__init__.py", "search.py", "_docs/own-tasks.md", "_notebooks/01.ipynb"):
        (tmp_path / place).parent.mkdir(exist_ok=True)
        (tmp_path / place).touch()
    monkeypatch.setattr("gridlib.teach.site.wheels.PACKAGE", tmp_path)
    served = {place for place in lesson_files() if "/_data/" not in place}
    assert served == {
        f"gridlib/{x}" for x in ("__init__.py", "search.py", "_notebooks/course.toml")
    }


def test_no_served_module_starts_by_importing_one_that_is_left_out():
    files = lesson_files()
    for place in (place for place in files if place.endswith(".py")):
        for node in ast.parse(files[place]).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("gridlib"):
                stem = node.module.replace(".", "/")
                assert {f"{stem}.py", f"{stem}/__init__.py"} & files.keys(), (place, node.module)
