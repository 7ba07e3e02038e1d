import json

from gridlib.common.folders import DATA
from gridlib.sliding import Board
from gridlib.sliding.draw import board_scene, play
from gridlib.ui.scene import Sprite

BOARD = Board.parse("3,3,1234=6078")


def test_each_tile_is_a_sprite_on_its_cell():
    sprites = {s.name: (s.x, s.y) for s in board_scene(BOARD).shapes if isinstance(s, Sprite)}
    assert sorted(sprites) == list("1234678")
    assert (sprites["3"], sprites["7"]) == ((2, 0), (1, 2))


def test_keys_move_the_blank_and_bumps_do_not_count():
    game = play(BOARD)
    for key in ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowRight", "x"]:
        game.handle({"key": key})
    assert game.state == "R"


def test_a_click_slides_a_whole_line_of_tiles():
    game = play(BOARD)
    for ignored in [(1.5, 1.5), (2.5, 0.5), (-0.1, 2.5), (0.5, 2.5)]:
        game.handle({"click": ignored})
    assert game.state == ""
    game.handle({"click": (2.5, 2.5)})
    assert game.draw(game.state).title == "Solved!"


def test_the_stored_contest_totals_add_up():
    stored = json.loads((DATA / "results" / "devquiz.json").read_text(encoding="utf-8"))
    assert stored.pop("version") == 1
    for row in stored.values():
        solved, boards = map(sum, zip(*row["solved_by_size"].values(), strict=True))
        assert (solved, boards) == (row["solved"], 5000)
