"""The scripts and styles with which a page runs its cells, and where they find Python."""

import json
from collections.abc import Sequence
from pathlib import Path

from gridlib.common.files import write_atomically
from gridlib.common.folders import PACKAGE
from gridlib.teach.site.codemirror import codemirror
from gridlib.teach.site.pyodide import AT_ONCE, WHEN_IMPORTED
from gridlib.ui.browser import static

STATIC = Path(__file__).with_name("static")


def write_page_files(folder: Path, pyodide: str, wheels: list[str], files: Sequence[str]) -> None:
    """The addresses start from the folder above. `files` are those that the notebooks may read."""
    python = {"pyodide": pyodide, "wheels": wheels, "first": AT_ONCE, "later": WHEN_IMPORTED}
    copied = [*STATIC.iterdir(), PACKAGE / "course" / "page" / "sitecustomize.py"]
    contents = {
        **{path.name: path.read_text(encoding="utf-8") for path in copied},
        **{f"codemirror/{name}": code for name, code in codemirror().items()},
        "scene.js": static("scene.js") + "\nexport { element, paintShapes };\n",
        "python.json": json.dumps(python | {"files": files}),
    }
    for name, content in contents.items():
        write_atomically(folder / name, content)
