"""Sphinx's settings for the book. scripts/build_book.py uses them, with the checkout as source."""

import json
from base64 import b64decode

from gridlib.ui import theme
from gridlib.ui.figures import Picture

project = html_title = "gridlib"
language = "en"
root_doc = "README"
include_patterns = ["README.md", "notebooks/*.ipynb", "docs/**.md", "data/**.md"]
exclude_patterns = [".*", "build", "my-course"]

extensions = ["myst_nb", "sphinx-mathjax-offline"]
nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["amsmath", "dollarmath", "html_image"]
myst_heading_anchors = 4
myst_dmath_double_inline = True
highlight_language = "none"

html_theme = "furo"
html_theme_options = {
    "announcement": "Widgets and exercises need JupyterLab.",
    "light_css_variables": {
        "color-brand-primary": theme.BLUE,
        "color-brand-content": theme.BLUE,
        "color-announcement-background": theme.WALL,
    },
}
html_static_path = ["book.css"]
html_css_files = ["book.css"]
html_copy_source = False
html_show_copyright = False

CONTENTS = """
```{toctree}
:caption: Chapters
:glob:
:hidden:
notebooks/*
```

```{toctree}
:caption: Reference
:glob:
:hidden:
docs/**
```

```{toctree}
:caption: Data
:glob:
:hidden:
data/**
```
"""


def prepare(app, name, source):
    """Adapt a page as Sphinx reads it, so that the files themselves stay plain."""
    if name == root_doc:
        source[0] += CONTENTS
    elif name.startswith("notebooks/"):
        notebook = json.loads(source[0])
        for cell in notebook["cells"]:
            if cell["metadata"].get("jupyter", {}).get("source_hidden"):
                cell["metadata"]["tags"] = ["hide-input"]
            for output in cell.get("outputs", []):
                keep_alt_text(output)
        source[0] = json.dumps(notebook)


def keep_alt_text(output):
    """MyST-NB drops a figure's alt text, but shows HTML as it is."""
    details = output.get("metadata", {}).get("image/png", {})
    if "alt" in details:
        png = b64decode("".join(output["data"]["image/png"]))
        output["data"] = {"text/html": Picture(png, details["alt"], details["width"]).html()}


def setup(app):
    app.connect("source-read", prepare)
