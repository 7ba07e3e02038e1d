"""Runs in each chapter's kernel after its last cell, to try what Run All leaves untouched."""

import gc
from itertools import product

from gridlib.course.exercise import Exercise
from gridlib.ui.playable import Playable
from gridlib.ui.widgets import Live

FEW_VALUES = 6


def values_of(control):
    """Every value of a short list; the ends and the middle of a long one."""
    if not hasattr(control, "options"):
        return [False, True]
    values = [value for _, value in control.options]
    return values if len(values) <= FEW_VALUES else [values[i] for i in (0, len(values) // 2, -1)]


def remembering(draw):
    """The sweep keeps coming back to the same values, which need be drawn only once."""
    drawn = {}

    def draw_once(**values):
        if (key := tuple(map(id, values.values()))) not in drawn:
            drawn[key] = draw(**values)
        return drawn[key]

    return draw_once


def sweep(widget):
    widget.draw = remembering(widget.draw)
    widget.redraw()  # at the sharpness of the pictures that it is compared with
    for name, control in widget.controls.items():
        start, pictures = control.value, {widget.still.html()}
        for value in values_of(control):
            control.value = value
            pictures.add(widget.still.html())
        control.value = start
        assert len(pictures) > 1, f"the control {name!r} never changes its picture"
    for end in (0, -1):
        widget.draw(**{name: values_of(each)[end] for name, each in widget.controls.items()})


def press_and_click(widget):
    frame = widget.draw(widget.state)
    spots = product([0.01, 0.3, 0.5, 0.7, 0.99], repeat=2) if widget.on_click else []
    events = [{"key": key} for key in widget.bindings] * 3
    events += [
        {"click": (frame.left + x * frame.width, frame.top + y * frame.height)} for x, y in spots
    ]
    for y in (0.01, 0.5, 1.2) if widget.on_drag else ():  # a stroke may leave the picture
        across = [frame.left + x / 20 * frame.width for x in range(-2, 23)]
        first, *rest = [(x, frame.top + y * frame.height) for x in across]
        pieces = [{"drag": [first], "new": True}, {"drag": rest, "new": False}]
        events += [*({"batch": [{"key": key}, *pieces]} for key in widget.bindings), *pieces]
    films = set()
    for event in [*events, {"restart": True}]:
        widget.handle(event)
        films.add(repr(widget.film))
    assert len(films) > 1, f"no key, click or drag changes {widget.alt!r}"


def try_exercises(chapter):
    """Each stub must fail, and each worked solution must pass when it is pasted in."""
    found = {name: e for name, e in vars(chapter["exercises"]).items() if isinstance(e, Exercise)}
    assert found
    for name, exercise in found.items():
        assert not exercise.check(chapter[name]).passed, f"the stub of {name} passes"
        exec(exercise.solution().code, chapter)
        report = exercise.check(chapter[name])
        assert report.passed, f"the solution of {name} fails: {report}"


def probe(chapter):
    widgets = [each for each in gc.get_objects() if issubclass(type(each), Live | Playable)]
    assert widgets, "the chapter has no widget"
    for widget in widgets:
        (sweep if isinstance(widget, Live) else press_and_click)(widget)
    try_exercises(chapter)
