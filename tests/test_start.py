"""start.py on small copies of the checkout. .ci/run is what runs it on the real one."""

import ast
import importlib.util
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    (folder / "scripts").mkdir(parents=True)
    for name in ["start.py", "scripts/bootstrap.py", "pyproject.toml", "constraints.txt"]:
        shutil.copy(ROOT / name, folder / name)
    return folder


def load(checkout):
    spec = importlib.util.spec_from_file_location("bootstrap", checkout / "scripts/bootstrap.py")
    bootstrap = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bootstrap)
    return bootstrap


def site_packages(checkout):
    return next((checkout / ".venv").rglob("site-packages"))


def start(checkout, *words, fail=False):
    """Run with a real .venv and a stand-in for pip: what was installed, and what was then run."""
    bootstrap = load(checkout)
    installs, commands = [], []

    def install(target):
        if fail:
            raise bootstrap.SetupError("no network")
        installs.append(target)
        package = site_packages(checkout) / "gridlib" / "common"
        package.mkdir(parents=True, exist_ok=True)
        (package / "folders.py").touch()

    bootstrap.install = install
    bootstrap.hand_over = lambda command: commands.append(command) or 0
    assert bootstrap.main(list(words), usage="") == int(fail)
    return installs, commands


def test_a_learner_gets_no_extras_and_installs_once(checkout):
    lab = ["gridlib", "lab", "my-course"]
    assert start(checkout) == (["."], [lab])
    assert start(checkout, "--port", "9000") == ([], [[*lab, "--port", "9000"]])


def test_testing_adds_every_extra_once_and_passes_options_on(checkout):
    start(checkout)
    installs, [command] = start(checkout, "test", "-k", "two words")
    assert installs == [".[test,dev,teach,cluster,gym,book]"]
    assert command[0] == "pytest" and command[-2:] == ["-k", "two words"]
    assert {"--nbval", "--dist=loadgroup"} <= set(command)
    assert start(checkout)[0] == start(checkout, "test")[0] == []


@pytest.mark.parametrize("name", ["constraints.txt", "pyproject.toml"])
def test_new_versions_are_installed(checkout, name):
    start(checkout)
    with (checkout / name).open("a", encoding="utf-8") as file:
        file.write("# changed\n")
    assert start(checkout)[0] == ["."]


def test_a_failed_install_is_tried_again(checkout):
    assert start(checkout, fail=True) == ([], [])
    assert start(checkout)[0] == ["."]


def test_a_half_made_environment_is_mended(checkout):
    (checkout / ".venv" / "bin").mkdir(parents=True)
    assert start(checkout)[0] == ["."]
    load(checkout).PYTHON.unlink()
    assert start(checkout)[0] == ["."]
    shutil.rmtree(site_packages(checkout) / "gridlib")
    assert start(checkout)[0] == ["."]


def test_a_moved_checkout_gets_a_new_environment_and_keeps_the_learners_work(checkout):
    start(checkout)
    (checkout / ".venv" / "stale").touch()
    (checkout / "my-course").mkdir()
    moved = checkout.rename(checkout.with_name("elsewhere"))
    assert start(moved)[0] == ["."]
    assert not (moved / ".venv" / "stale").exists()
    assert (moved / "my-course").is_dir()


def run_start(checkout, *words):
    return subprocess.run(
        [sys.executable, checkout / "start.py", *words],
        capture_output=True,
        text=True,
        cwd=checkout.parent,
        env={**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(checkout)},
    )


def test_pip_failing_ends_in_plain_advice(checkout):
    done = run_start(checkout)
    assert done.returncode == 1
    assert "run the same command again" in done.stderr.splitlines()[-1]


def test_help_and_a_mistyped_command_install_nothing(checkout):
    assert "python start.py test" in run_start(checkout, "--help").stdout
    mistyped = run_start(checkout, "tset")
    assert mistyped.returncode == 2 and "'tset'" in mistyped.stderr
    assert not (checkout / ".venv").exists()


def test_an_old_python_is_told_so(checkout, monkeypatch):
    ast.parse((checkout / "start.py").read_bytes(), feature_version=(3, 4))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"is Python 3\.10"):
        patch.setattr(sys, "version_info", (3, 10, 4))
        runpy.run_path(str(checkout / "start.py"))


def install_with_wheels_missing(checkout, *missing):
    """What a stand-in for pip installs, if it fails whenever it is asked for a missing wheel."""
    bootstrap, installed = load(checkout), []

    def pip(*words):
        is_whole = "--editable" in words and "--no-deps" not in words
        wanted = [*words, *bootstrap.PROJECT["dependencies"] * is_whole]
        succeeds = not any(word.startswith(missing) for word in wanted)
        installed.extend(wanted * succeeds)
        return succeeds

    bootstrap.pip, bootstrap.works = pip, lambda code: True
    bootstrap.install(".")
    return " ".join(installed)


def test_pins_are_used_where_they_have_wheels(checkout):
    assert "constraints.txt" in install_with_wheels_missing(checkout, "no such package")


@pytest.mark.parametrize("missing", [["numba"], ["numba", "scipy"]])
def test_the_course_is_installed_without_an_optional_package_that_has_no_wheel(checkout, missing):
    installed = install_with_wheels_missing(checkout, *missing)
    assert "jupyterlab" in installed and "--editable ." in installed and "pytest" not in installed
    assert [name for name in ("numba", "scipy") if name not in installed] == missing


def test_a_need_that_has_no_wheel_stops_the_set_up(checkout):
    with pytest.raises(Exception, match="run the same command again"):
        install_with_wheels_missing(checkout, "numpy")


def test_the_learner_is_told_what_is_lost(checkout, capfd):
    start(checkout)  # its stand-in for pip installs neither
    said = capfd.readouterr().err
    assert "numba could not be installed" in said and "chapter 08" in said
