import pytest

from gridlib.haunted import HOUSES, House, blind, cautious, checkio, draw, play
from gridlib.haunted.draw.scenes import percent


def test_the_house_can_be_won_by_keyboard_and_walls_are_forgiven():
    widget = draw.playable(HOUSES[4])
    for key in ["Down", "Left", "Up", "Up", "Up", "Left", "Left", "Up", "Up"]:
        widget.handle({"key": f"Arrow{key}"})
    assert (widget.state.moves, widget.state.ending) == ("WNNNWWN", "escaped")
    widget.handle({"restart": True})
    assert widget.state.moves == ""


def test_a_click_toggles_the_nearest_inner_wall():
    widget = draw.wall_editor(House([""] * 4))
    for click, expected in [
        ((0.95, 0.5), ["E", "W", "", ""]),
        ((0.02, 0.5), ["E", "W", "", ""]),
        ((0.5, -0.3), ["E", "W", "", ""]),
        ((1.05, 0.5), ["", "", "", ""]),
    ]:
        widget.handle({"click": click})
        assert list(widget.state) == expected


@pytest.mark.parametrize(
    ("game", "caption"),
    [
        (play(HOUSES[4], checkio), "Escaped on move 7."),
        (play(HOUSES[1], blind), "Caught after move 3."),
        (play(HOUSES[1], lambda *_: "S"), "Move 1 had no door to go through."),
        (play(HOUSES[1], lambda *_: {}), "Gave up after move 0."),
        (play(HOUSES[1], cautious, turns=2), "All 2 moves used up."),
    ],
)
def test_every_ending_is_told(game, caption):
    assert draw.story(game).caption == caption
    assert caption in draw.replay(game).still.alt


def test_a_mere_chance_is_never_shown_as_a_certainty():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.9995, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
