"""Gives every notebook under nbval one more cell, which tries its widgets and its exercises."""

from pathlib import Path

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

PROBE = Path(__file__).parent / "tests" / "notebooks" / "probe.py"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        source = f"__import__('runpy').run_path({str(PROBE)!r})['probe'](globals())"
        last_cell = IPyNbCell.from_parent(
            collector,
            name="widgets and exercises",
            cell_num=len(report.result),
            cell=nbformat.v4.new_code_cell(source),
            options={"check": False, "check_exception": False, "skip": False},
        )
        report.result.append(last_cell)
    return report
