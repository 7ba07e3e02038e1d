"""What `get_ipython()` gives in a page: just enough of a shell to show things.

IPython's own shell takes seconds to load in a browser, and ipywidgets imports it. So `install`
puts this one in its place. The rest of IPython, such as `IPython.display`, is the real thing.
"""

import sys
import traceback
from base64 import b64encode
from collections.abc import Callable
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace
from typing import Any

from gridlib.common.errors import InputError

Message = dict[str, Any]
Bundle = tuple[dict[str, Any], dict[str, Any]]

CELL = "<cell "  # how the name of a cell's source begins
MOST_OUTPUTS = 200  # of one cell
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
REPRS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}
HARMLESS_MAGICS = {"matplotlib", "config", "load_ext", "autoreload"}


class Shell:
    """Sends the page each output, in the form that a notebook's file has."""

    paints_scenes = True  # see gridlib.ui.widgets

    def __init__(self, send: Callable[[Message], None]) -> None:
        self.send, self.outputs = send, 0
        self.display_pub = self.display_formatter = self
        self.events = SimpleNamespace(
            **dict.fromkeys(["trigger", "register", "unregister"], lambda *_: None)
        )

    def install(self) -> None:
        spec = find_spec("IPython")
        assert spec is not None
        package = module_from_spec(spec)  # its modules can be imported, but its __init__ is not run
        vars(package).update(get_ipython=lambda: self, version_info=(9, 0))  # matplotlib asks both
        module = ModuleType("IPython.core.interactiveshell")
        shells = SimpleNamespace(initialized=lambda: True, instance=lambda: self)
        vars(module).update(InteractiveShell=shells)
        sys.modules.update({"IPython": package, module.__name__: module})

    def output(self, output: Message, display_id: str | None = None) -> None:
        sys.stdout.flush()
        self.outputs += 1
        if self.outputs <= MOST_OUTPUTS or output["output_type"] != "display_data":
            self.send({"type": "output", "output": output, "displayId": display_id})
        elif self.outputs == MOST_OUTPUTS + 1:
            print(f"… only the first {MOST_OUTPUTS} results are shown.")

    def format(self, value: Any, **_: object) -> Bundle:
        """Each form in which a value can be shown, by its media type."""
        from IPython.lib.pretty import pretty

        if isinstance(value, type):
            return {"text/plain": pretty(value)}, {}
        if hasattr(value, "_model_name"):  # a widget, whose still picture would only cost time
            return {WIDGET_VIEW: {"model_id": value.model_id}}, {}
        if hasattr(value, "_ipython_display_"):
            value._ipython_display_()
            return {}, {}
        if type(value).__module__ == "matplotlib.figure":
            from gridlib.course.page.pyplot import as_png

            return {"image/png": as_png(value), "text/plain": repr(value)}, {}
        bundle = getattr(value, "_repr_mimebundle_", lambda **_: None)(include=None, exclude=None)
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle or {}, {})
        for kind, method in REPRS.items():
            if kind not in data and (form := getattr(value, method, lambda: None)()):
                form = form[0] if isinstance(form, tuple) else form
                data[kind] = b64encode(form).decode() if isinstance(form, bytes) else form
        return {"text/plain": pretty(value)[:20_000], **data}, metadata

    def publish(
        self, data: Message, metadata: Any = None, *, transient: Any = None, update: bool = False
    ) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        display_id = (transient or {}).get("display_id")
        if update:
            self.send({"type": "update", "output": output, "displayId": display_id})
        else:
            self.output(output, display_id)

    def clear_output(self, wait: bool = False) -> None:
        sys.stdout.flush()
        self.outputs = 0
        self.send({"type": "clear"})

    def showtraceback(self, *_: object, **__: object) -> None:
        """Show the error being handled, from the reader's own code onward."""
        error = sys.exception()
        assert error is not None
        if hasattr(error, "_render_traceback_"):
            lines = error._render_traceback_()
        else:
            frames = error.__traceback__
            while frames and not frames.tb_frame.f_code.co_filename.startswith(CELL):
                frames = frames.tb_next
            lines = "".join(traceback.format_exception(type(error), error, frames)).splitlines()
        details = {"ename": type(error).__name__, "evalue": str(error), "traceback": lines}
        self.output({"output_type": "error", **details})

    def run_line_magic(self, name: str, *_: object) -> None:
        if name not in HARMLESS_MAGICS:
            raise InputError(f"%{name} needs JupyterLab: see the button at the top of the page")

    run_cell_magic = run_line_magic

    def system(self, command: str) -> None:
        raise InputError(f"a browser cannot run the command {command!r}")

    getoutput = system
