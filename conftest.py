"""The order of the tests, and what is added to a notebook under nbval.

A notebook runs in a spare folder, and a last cell tries its widgets and checks.
"""

from pathlib import Path

import nbformat
import nbval.kernel
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

PROBE = Path(__file__).parent / "tests" / "notebooks" / "probe.py"
# nbval compares no pixels, so pictures are painted small.
FIRST_CELL = """import os, tempfile, gridlib.ui.figures
gridlib.ui.figures.SHARPNESS = 0.4
_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.chdir(_folder.name)
del os, tempfile, gridlib"""
LAST_CELL = f"__import__('runpy').run_path({str(PROBE)!r})['probe'](globals())"
# The two workers finish together if the long groups of tests go first.
LONGEST_FIRST = ["browser", "notebooks", "chapters", "released", "marking", "fast"]

# nbval pretty-prints every message, pictures and all, for a log that is switched off.
nbval.kernel.pformat = lambda message: message["msg_type"]


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    def cell(name, source):
        return IPyNbCell.from_parent(
            collector,
            name=name,
            cell_num=len(report.result),
            cell=nbformat.v4.new_code_cell(source),
            options={"check": False, "check_exception": False, "skip": False},
        )

    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result.insert(0, cell("a spare folder", FIRST_CELL))
        report.result.append(cell("widgets and exercises", LAST_CELL))
    return report


def group_of(item):
    """One worker takes a whole group: the tests that share a run of a chapter, or else a file."""
    if item.path.parent.name == "chapters" and "chapter" in getattr(item, "fixturenames", ()):
        number = item.callspec.params.get("chapter") if hasattr(item, "callspec") else None
        return f"chapter-{number or item.path.name.split('_')[1]}"
    return item.nodeid.partition("::")[0].replace("/", "-")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def place(item):
        folder = item.path.parent.name
        rank = LONGEST_FIRST.index(folder) if folder in LONGEST_FIRST else len(LONGEST_FIRST)
        return rank, group_of(item)

    items.sort(key=place)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
