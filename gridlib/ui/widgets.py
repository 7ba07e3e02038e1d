"""Controls that redraw a picture where Python runs, and leave a still one in the saved notebook."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets
from IPython import get_ipython

from gridlib.common.errors import InputError
from gridlib.ui.browser import unpainted
from gridlib.ui.figures import Picture, ScenePicture
from gridlib.ui.stills import Pulse, WithStill
from gridlib.ui.theme import RED
from gridlib.ui.words import Sentence

ROOMY_LABEL = {"description_width": "initial"}
CONTROL_LAYOUT = {"width": "350px", "margin": "2px 24px 2px 2px"}

Draw = Callable[..., Picture | Sentence]


class Live(WithStill, ipywidgets.VBox):
    """Shows `draw(**values)`, and draws it again whenever a control moves."""

    def __init__(self, draw: Draw, controls: Mapping[str, Any]) -> None:
        self.draw, self.controls = draw, controls
        self.screen = ipywidgets.HTML()
        panel = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([panel, self.screen, Pulse()], layout={"max_width": "780px"})
        self.add_class("gridlib-widget")
        self.redraw()
        for control in controls.values():
            control.observe(lambda _: self.redraw(), "value")

    def redraw(self) -> None:
        try:
            self.still = self.draw(**{name: each.value for name, each in self.controls.items()})
        except InputError as error:
            self.still = Sentence(error.sentence())
        except Exception as error:
            # JupyterLab hides a callback's traceback in its log, where no learner looks.
            self.screen.value = f'<pre style="color:{RED}">{escape(repr(error))}</pre>'
            raise
        # A page of the book paints scenes itself, far sooner than matplotlib can there.
        if isinstance(self.still, ScenePicture) and hasattr(get_ipython(), "paints_scenes"):
            self.screen.value = unpainted(self.still)
        else:
            self.screen.value = self.still.html()


def live(draw: Draw, **controls: Any) -> Live:
    """A picture with controls. Each keyword names a parameter of `draw`.

    >>> widget = live(lambda n: Sentence(f"{n} squared is {n * n}."), n=slider("n", range(9), 3))
    >>> widget.still
    3 squared is 9.
    """
    return Live(draw, controls)


def slider(label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None) -> Any:
    """A slider over the given values, or over the names of a dict that maps names to values."""
    return _selector(ipywidgets.SelectionSlider, label, values, start)


def menu(label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None) -> Any:
    """A drop-down list of the given values, or of the names of a dict."""
    return _selector(ipywidgets.Dropdown, label, values, start)


def _selector(kind: Any, label: str, values: Iterable[Any] | Mapping[str, Any], start: Any) -> Any:
    """`start` is a value, or a name where the values have names; the default is the first.

    A number that is not among the values joins them, so that the control starts where it is told.
    """
    named = values if isinstance(values, Mapping) else {value: value for value in values}
    if start is not None and start not in named:
        if isinstance(values, Mapping) or not isinstance(start, int | float):
            raise InputError(f"{label!r} starts at one of {list(named)}, and not at {start!r}")
        named = {value: value for value in sorted([*named, start])}
    if not named:
        raise InputError(f"{label!r} needs at least one value to choose from")
    return kind(
        options=[(str(name), value) for name, value in named.items()],
        index=0 if start is None else list(named).index(start),
        description=label,
        style=ROOMY_LABEL,
        layout=CONTROL_LAYOUT,
    )
