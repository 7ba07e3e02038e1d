from io import BytesIO

import pytest
from PIL import Image, ImageColor

from gridlib.ui import live, menu, picture, slider, table, theme
from gridlib.ui.scene import Box, Disc, Label, Scene, Sprite


def image_of(shown):
    return Image.open(BytesIO(shown.png)).convert("RGB")


def square(colour):
    return picture(Scene(1, 1, [Box(0, 0, fill=colour)]), alt=colour)


def test_shapes_are_painted_back_to_front_with_y_downward():
    sprite = Sprite("dot", 0.5, 1.5, (Disc(0, 0, 0.4, fill=theme.RED),))
    image = image_of(picture(Scene(1, 2, [Box(0, 0, 1, 2, fill=theme.BLUE), sprite]), alt=""))
    upper, lower = (image.getpixel((image.width // 2, image.height * n // 4)) for n in (1, 3))
    assert (upper, lower) == (ImageColor.getrgb(theme.BLUE), ImageColor.getrgb(theme.RED))


@pytest.mark.filterwarnings("error")
def test_text_is_never_read_as_a_formula_or_as_html():
    text = r'$\oops$ <b>" 迷路'
    shown = picture(Scene(4, 1, [Label(2, 0.5, text), Label(0, 0, "")], text, text), alt=text)
    assert "<b>" not in shown.html()
    assert shown._repr_mimebundle_()[1]["image/png"]["alt"] == text


def test_a_widget_redraws_and_leaves_a_still_picture():
    widget = live(square, colour=menu("Colour", {"blue": theme.BLUE, "red": theme.RED}, "red"))
    data, _ = widget._repr_mimebundle_()
    assert data["text/plain"] == theme.RED and data["image/png"] in widget.screen.value
    assert "application/vnd.jupyter.widget-view+json" in data
    widget.controls["colour"].index = 0
    assert widget.screen.value == square(theme.BLUE).html()


def test_a_failing_redraw_is_shown_and_raised():
    widget = live(lambda n: square([theme.BLUE][n]), n=slider("n", range(2)))
    with pytest.raises(IndexError):
        widget.controls["n"].index = 1
    assert "IndexError" in widget.screen.value


def test_a_table_formats_numbers_and_escapes_text():
    shown = table(["<i>", "nodes", "odds"], [["a", 12345, 0.5]])
    assert repr(shown) == "<i> | nodes | odds\na | 12,345 | 0.500"
    assert "<i>" not in shown._repr_html_()
