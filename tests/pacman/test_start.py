import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Game

MAZE = "#####\n#R.o#\n p_S \n#####"


def test_a_typed_maze_gives_its_pacs_and_pellets():
    game = Game.from_text(MAZE)
    assert game.maze.rows == ("#####", "#   #", "     ", "#####")
    assert game.pellets == {(2, 1): 1, (3, 1): 10}
    assert [(p.player, p.id, p.cell, p.type) for p in game.pacs] == [
        (0, 0, (1, 1), "ROCK"),
        (1, 0, (1, 2), "PAPER"),
        (0, 1, (3, 2), "SCISSORS"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\n    " + MAZE.replace("\n", "\n    ") + "\n    ",
        "\ufeff" + MAZE.replace("\n", "\r\n") + "\r\n",
        MAZE.replace("S \n", "S\n"),
        MAZE.replace("\n", "  \n"),
    ],
    ids=["indented", "windows", "trimmed", "padded"],
)
def test_the_way_it_was_typed_does_not_matter(text):
    assert Game.from_text(text).start == Game.from_text(MAZE).start


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n#R?#\n####", r"row 2, column 3: '\?' means nothing"),
        ("####\n#R#\n####", "row 2, column 4: this row has 3 cells"),
        ("####\n#R..#\n####", "row 2, column 5: this row has 5 cells"),
        ("####\n#R.#\n\n####", "row 3, column 1: this row has 0 cells"),
        ("####\n#R.#\n##.#", "row 3, column 3: the top and bottom"),
        ("####\n#Rn#\n####", "row 2, column 3: either every pac is neutral"),
        ("######\nRRRRRR\n######", "row 2, column 6: a player may have at most 5"),
        ("#" * 65, "row 1, column 65: a maze may have at most 64"),
        ("####\n#..#\n####", "no pac"),
        ("", "no pac"),
    ],
)
def test_a_malformed_maze_is_refused_with_the_place(text, message):
    with pytest.raises(InputError, match=message):
        Game.from_text(text)
