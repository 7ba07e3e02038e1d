"""The memory meter. tests/course/test_exercise.py has the limits as a learner meets them."""

import os
import subprocess
import sys
import threading
import time

import pytest

from gridlib.common import limits

IN_A_FORK = """
import os
from gridlib.common.limits import _memory_meter

meter = _memory_meter()
before = meter()
if not os.fork():
    held = b"x" * 50_000_000
    print(round((meter() - before) / 50e6), flush=True)
    os._exit(0)
os.wait()
"""


def test_no_other_thread_runs_while_the_memory_is_measured():
    meter, turns, done = limits._memory_meter(), [], threading.Event()

    def take_turns():
        while not done.wait(0.001):
            turns.append(1)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(60)  # so that only letting go of the GIL gives the other a turn
    try:
        threading.Thread(target=take_turns).start()
        before, end = len(turns), time.monotonic() + 0.1
        while time.monotonic() < end:
            meter()
        assert len(turns) == before
    finally:
        done.set()
        sys.setswitchinterval(usual)


def test_memory_that_was_given_back_hides_no_later_hoard():
    def hoard():
        held = b"x" * 60_000_000
        while held:
            pass

    for _ in range(3):
        with pytest.raises(limits.TooBig):
            limits.run_limited(hoard, seconds=5, megabytes=40)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
def test_a_fork_measures_itself():
    assert subprocess.check_output([sys.executable, "-c", IN_A_FORK], text=True) == "1\n"
