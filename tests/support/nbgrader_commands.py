"""Real nbgrader, in a process of its own."""

import json
import os
import subprocess
import sys
import sysconfig

# nbgrader runs the `alembic` command, so it needs the environment to be activated.
ACTIVATED = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
# As nbgrader's own tests do. Loading it takes longer than most of its commands.
ONE_AFTER_ANOTHER = """
import json, sys
from nbgrader.apps import NbGraderApp

for words in json.loads(sys.argv[1]):
    NbGraderApp.launch_instance(words)
    NbGraderApp.instance().reset()
"""


def nbgrader(course, *commands):
    done = subprocess.run(
        [sys.executable, "-c", ONE_AFTER_ANOTHER, json.dumps([each.split() for each in commands])],
        cwd=course,
        env={**os.environ, "PATH": ACTIVATED},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
