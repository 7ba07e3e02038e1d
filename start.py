"""Set up the course in .venv, then open it or test it.

    python start.py [OPTIONS]         copy the course to my-course/ and open it in JupyterLab
    python start.py test [OPTIONS]    run the tests and the notebooks; OPTIONS go to pytest

Options for opening the course: --no-browser, --port N, --copy-only.
"""

# Any Python must be able to read this file and say that it is too old, so the work is elsewhere.
import os
import runpy
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or later, and this is Python {}.{}.\n"
        "Get a newer one from https://www.python.org/downloads/, "
        "or try `python3 start.py`.".format(*sys.version_info)
    )

if __name__ == "__main__":
    here = os.path.dirname(os.path.realpath(__file__))
    bootstrap = runpy.run_path(os.path.join(here, "scripts", "bootstrap.py"))
    sys.exit(bootstrap["main"](sys.argv[1:], usage=__doc__))
