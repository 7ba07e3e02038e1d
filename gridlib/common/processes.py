"""Finding and ending every process that descends from one we started.

A family tree loses a process whose parent has exited. An environment variable is inherited all
the way down, so each family is marked with one of its own.
"""

import os
from contextlib import suppress
from uuid import uuid4

import psutil


class Family:
    """The processes started with `mark` in their environment, and all that they start."""

    def __init__(self) -> None:
        self._name = f"GRIDLIB_FAMILY_{uuid4().hex.upper()}"
        self.mark = {self._name: "1"}

    def members(self) -> list[psutil.Process]:
        """Those that are running, other than the caller."""
        found = []
        for process_id in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(process_id)
                if self._name in process.environ() and process_id != os.getpid():
                    found.append(process)
        return found

    def kill(self) -> None:
        for _ in range(20):  # a member may start another while we look
            if not (members := self.members()):
                return
            for process in members:
                with suppress(psutil.Error):
                    process.kill()
