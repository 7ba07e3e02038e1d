"""The guards that keep a missing browser or a stray skip from passing unseen."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("variables", "outcome"),
    [
        ({}, "1 skipped"),
        ({"GRIDLIB_REQUIRE_BROWSER": "1"}, "1 error"),
        ({"CI": "true"}, "1 error"),
        ({"CI": "true", "GRIDLIB_REFERENCE_DIR": "absent"}, "1 skipped"),
    ],
)
def test_a_missing_browser_skips_only_where_that_is_allowed(tmp_path, variables, outcome):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_page.py").write_text("def test_page(page): pass", encoding="utf-8")
    plain = {"PATH": "", "CI": "", "GRIDLIB_REQUIRE_BROWSER": "", "GRIDLIB_REFERENCE_DIR": "."}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra"],
        cwd=tmp_path,
        env={**os.environ, **plain, **variables, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert outcome in done.stdout and "no chromium on PATH" in done.stdout
