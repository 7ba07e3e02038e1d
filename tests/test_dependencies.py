"""pyproject.toml holds the ranges. constraints.txt and environment.yml must follow it."""

import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
LINES = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
PINS = [Requirement(line) for line in LINES if not line.startswith("#")]


def test_every_pin_is_one_exact_version():
    assert {tuple(part.operator for part in pin.specifier) for pin in PINS} == {("==",)}


@pytest.mark.parametrize("line", PROJECT["dependencies"] + EXTRAS)
def test_every_dependency_is_pinned_inside_its_range(line):
    wanted = Requirement(line)
    pins = [pin for pin in PINS if pin.name == canonicalize_name(wanted.name)]
    assert pins, "not pinned: run the command at the top of constraints.txt"
    assert all(part.version in wanted.specifier for pin in pins for part in pin.specifier)


def test_conda_gets_the_same_ranges_from_conda_forge_alone():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    # conda-forge's plain `matplotlib` would bring Qt with it.
    packages = [line.replace("matplotlib", "matplotlib-base") for line in PROJECT["dependencies"]]
    python = f"python{PROJECT['requires-python']}"
    assert environment["dependencies"] == [python, *packages, "pip", {"pip": ["-e ."]}]
