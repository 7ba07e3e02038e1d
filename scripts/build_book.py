"""Build the README, the chapters and docs/ into a site that needs no network and no server.

Chapters are not run: the book shows their stored outputs. Any warning, such as a broken link, gives
exit status 1.
"""

import argparse
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "-o", dest="folder", type=Path, default=ROOT / "build" / "book", help="default: build/book"
    )
    folder = parser.parse_args().folder
    if not all(map(find_spec, ["myst_nb", "furo", "sphinx-mathjax-offline"])):
        parser.error('the book needs more packages: pip install -c constraints.txt -e ".[book]"')
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make the folder {folder}: {error.strerror}")
    with TemporaryDirectory() as scratch:
        sphinx = [sys.executable, "-m", "sphinx", "-M", "html", str(ROOT), scratch]
        options = ["--conf-dir", str(ROOT / "docs" / "book"), "--fail-on-warning", "--quiet"]
        failed = subprocess.run([*sphinx, *options]).returncode != 0
        if not Path(scratch, "html", "README.html").exists():
            return 1
        shutil.copytree(Path(scratch, "html"), folder, dirs_exist_ok=True)
    shutil.copy(folder / "README.html", folder / "index.html")
    print(f"Open {folder / 'index.html'}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
