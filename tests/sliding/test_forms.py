"""Any board, written in any form that the manual gives, is read back."""

from random import Random

import numpy as np
import pytest

from gridlib.common.errors import InputError
from gridlib.sliding import Board
from gridlib.sliding.formats import parse_problems
from gridlib.sliding.layout import TILES, goal_cells, number_of

BLANKS = ["0", "0", "0", "_", "x", "b", ".", "*", "-1", "None"]


def any_board(dice, shape):
    size = shape[0] * shape[1]
    walls = dice.sample(range(size - 1), dice.choice([0, 0, size // 6]))
    goal = goal_cells("".join("=" if cell in walls else "." for cell in range(size)))
    tiles = dice.sample(goal.replace("=", ""), size - len(walls))
    if dice.random() < 0.3:  # nearly in order, where a part of a board looks like a smaller one
        tiles = sorted(tiles)[1:]
        tiles.insert(dice.randint(0, len(tiles)), "0")
    return Board(*shape, "".join(c if c == "=" else tiles.pop(0) for c in goal))


def any_shape(dice):
    side = dice.randint(2, 10)
    return dice.choice([(3, 3), (4, 4), (side, side), (side, dice.randint(1, 10)), (1, side)])


def rows_of(board, blank):
    words = [{"0": blank, "=": "="}.get(cell) or str(number_of(cell)) for cell in board.cells]
    return [words[at : at + board.width] for at in range(0, len(words), board.width)]


def one_line_forms(board, dice):
    w, h, rows = board.width, board.height, rows_of(board, dice.choice(BLANKS))
    flat, gap = [word for row in rows for word in row], dice.choice([" ", ",", ", ", ";", "\t"])
    forms = {
        "sized": f"{w},{h},{' '.join(flat)}",
        "sized, one gap": gap.join([str(w), str(h), *flat]),
    }
    if w * h <= 36:
        forms["classic"] = gap.join([str(w), str(h), dice.choice([str, str.lower])(board.cells)])
    if w > 1 < h:
        forms["slashes"] = " / ".join(map(" ".join, rows))
        forms["nested"] = f"[{', '.join('[' + ', '.join(row) + ']' for row in rows)}]"
    if w > 1 < h and w * h < 10:
        forms["packed rows"] = "/".join(map("".join, rows_of(board, "0")))
    if w == h:
        forms["flat"], forms["tuple"] = gap.join(flat), f"({', '.join(flat)})"
    if w == h == 3:
        forms["packed"] = "".join(
            word for row in rows_of(board, dice.choice("0_x")) for word in row
        )
    return forms


def with_columns(forms, board, dice, number):
    mark = dice.choice(",;\t")
    labelled = {}
    for name, text in forms.items():
        labelled[f"name: {name}"] = f"easy: {text}"
        labelled[f"name, {name}, note"] = mark.join([f"p{number}", text, "checked"])
        if len(board.cells) > 8 and board.width > 1 < board.height:
            labelled[f"number. {name}"] = f"{number}. {text}"
            labelled[f"number {name}"] = f"{number + 100}  {text}"
    return labelled


def block_forms(board, dice):
    if min(board.width, board.height) == 1:
        return {}
    rows, gap = rows_of(board, dice.choice(BLANKS)), dice.choice([" ", "  ", ",", ";", "\t"])
    block, rule = "\n".join(map(gap.join, rows)), "+----" * board.width + "+\n"
    ruled = ["|" + "".join(f" {word:>2} |" for word in row) + "\n" for row in rows_of(board, " ")]
    forms = {
        "rows": block,
        "ruled": rule + rule.join(ruled) + rule.strip(),
        "rows under width and height": f"{board.width} {board.height}\n{block}",
        "rows under height and width": f"{board.height} {board.width}\n{block}",
        "rows under a title": f"Puzzle {dice.randint(1, 99)}\n{block}",
    }
    if board.width == board.height:
        forms["rows under a side"] = f"{board.width}\n{block}"
    if "=" not in board.cells:
        array = np.array(rows_of(board, "0"), int)
        forms |= {"printed array": str(array), "array's repr": repr(array)}
        if board.width == board.height:
            forms["printed flat array"] = str(array.ravel())
    return forms


def all_forms(board, dice, number=1):
    forms = one_line_forms(board, dice)
    return forms | with_columns(forms, board, dice, number) | block_forms(board, dice)


def test_any_board_in_any_form_is_read_back():
    dice = Random(0)
    for _ in range(40):
        board = any_board(dice, any_shape(dice))
        values = [rows_of(board, dice.choice(BLANKS)), np.array(rows_of(board, "0"))]
        for written in [*all_forms(board, dice).values(), *values, str(board), board.as_written]:
            assert Board.parse(written) == board, written


def test_any_file_of_boards_in_one_form_is_read_back():
    dice = Random(1)
    for _ in range(15):
        shape = any_shape(dice)
        boards = tuple(any_board(dice, shape) for _ in range(dice.randint(2, 3)))
        forms = [all_forms(board, dice, number) for number, board in enumerate(boards, 1)]
        for name in set(forms[0]).intersection(*forms):
            text = "\n".join(each[name] for each in forms)
            assert parse_problems(text).boards == boards, text


def test_a_board_with_any_tiles_and_goal_is_read_as_a_progress_file_stores_it():
    dice = Random(3)
    for _ in range(100):
        width, height = any_shape(dice)
        size = width * height
        tiles = ["0", *dice.sample(TILES[: size - 1 + dice.choice([0, 9, 40])], size - 1)]
        board = Board(width, height, "".join(dice.sample(tiles, size)), "".join(tiles))
        assert Board.parse(str(board)) == board, str(board)


def test_a_board_with_a_stated_size_and_a_slip_is_never_read_as_another():
    dice = Random(2)
    for _ in range(300):
        board = any_board(dice, dice.choice([(8, 2), (9, 2), (5, 2), (3, 3), (4, 4), (3, 6)]))
        words = [word for row in rows_of(board, "0") for word in row]
        place, tile = dice.randrange(len(words)), str(dice.randrange(len(words)))
        words[place : place + dice.randint(0, 2)] = [tile] * dice.randint(0, 1)
        try:
            read = Board.parse(f"{board.width},{board.height},{' '.join(words)}")
        except InputError:
            continue
        assert (read.width, read.height) == (board.width, board.height)


@pytest.mark.parametrize("gaps", ["  ", ", ", ",,"])
@pytest.mark.parametrize(
    ("width", "height", "tiles", "cells"),
    [
        (8, 2, "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8", "123456709ABCDEF8"),
        (9, 2, "1 2 3 4 5 6 0 8 9 10 11 12 13 14 15 7 16 17", "123456089ABCDEF7GH"),
        (4, 4, "1 2 3 = 5 6 7 8 9 10 11 12 13 14 0 15", "123=56789ABCDE0F"),
    ],
)
def test_a_stated_size_wins(width, height, tiles, cells, gaps):
    text = f"{width}{gaps[0]}{height}{gaps[0]}{tiles.replace(' ', gaps[1])}"
    board = Board(width, height, cells)
    assert Board.parse(text) == board
    assert parse_problems(f"{text}\n{text},checked\n7,{text}\n{text},12").boards == (board,) * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4,4,1 2 3 4 0 6 7 5 8", "a 4x4 board has 16 cells, not 9"),
        ("3,3,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15", "18 cells do not make a square"),
        ("3,2,1 0", "a 3x2 board has 6 cells, not 2"),
        ("4,4,1 2 3 / 4 0 6 / 7 5 8", "says 4x4, but this board is 3x3"),
        ("8x2: 1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8", "says 8x2, but this board is 4x4"),
        ("4 2\n1 2 3\n4 0 5", "says 4x2, but this board is 3x2"),
        ("2 3\n1 2 3 4 0 5", "the shape is unclear"),
        ("[[1, 2, 3, 0]]", "one row, or a square"),
        ("1 2 3 4 5 6 7 8 0 1O 11 12 13 14 15 9", "'1O' is not a tile"),
        ("1 2 3 4 / 5 6 7 8 / 9 0 10 11 / l2 13 14 15", "a row of .* cannot be read"),
        ("1 0 2 3 4O5 6 / 7 8 9 10 11 12 13", "a row of .* cannot be read"),
        ("p8,[[1, 2, 3], [4, 0, 5], [6l 7, 8]]", "a row of .* cannot be read"),
        ("[[3, 2, 1, 0, [5, 4, 6, 7]]", "a bracket is missing"),
        ("1 2 3 4 5 6 7 8 0% 9 10 11 12 13 14 15", "only some of the tiles"),
        ("1 0 2 3 | 4 5 6 7 | 8 9 10 11, | 12 13 14 15", "only some of the tiles"),
        ("123 456 780 9AB", "only some of the tiles"),
        ("[[1, 2, 3], [4, 6], [7, 5, 8]]", "row 2 has 2 cells.*Write the blank"),
        ("[[1, 2, 3],\n [4, 5, 6],\n [7, 8]]", "row 3 has 2 cells"),
        ("1,2,3;4,6;7,5,8", "row 2 has 2 cells"),
        (",1,3/4,2,5/7,8,6", "row 1 has 2"),
        ("1;2;3;;\n4;6;;\n7;5;8;;", "row 2 has 2 cells"),
        ("3,3,1234#6780", "a wall is written `=`"),
        ("3,3,#23456780", "a wall is written `=`"),
        ("1 2 3\n4 # 6\n7 8 0", "a wall is written `=`"),
        ("1 2 3 0 # 6 7 8 4", "a wall is written `=`"),
    ],
)
def test_text_with_two_readings_or_a_wrong_size_gets_a_message(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3\n4,5,\n7,8,6",
        "1\t2\t3\n4\t5\n7\t8\t6",
        "1;2;3;;\n4;5;;;\n7;8;6;;",
        "[['1', '2', '3'], ['4', '5', ''], ['7', '8', '6']]",
    ],
)
def test_the_blank_may_be_an_empty_cell_at_the_end_of_its_row(text):
    assert Board.parse(text) == Board(3, 3, "123450786")


@pytest.mark.parametrize(
    "text", ["17,123406758,easy", "123406758,2,0.5", "9,1 2 3 4 0 6 7 5 8,10", "3 3 123406758 2"]
)
def test_other_columns_are_neither_a_size_nor_more_tiles(text):
    assert Board.parse(text) == Board(3, 3, "123406758")


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("1 0\n2 3\n\n5 4\n" + str(np.arange(20).reshape(4, 5)), [(2, 2), (5, 4)]),
        ("[1 2 3\n 4 0 5]", [(3, 2)]),
        ("4,1,[[1, 2, 3, 0]]", [(4, 1)]),
        ("4,4,123456789ABCDEXF", [(4, 4)]),
    ],
    ids=["size after an empty line", "rows in one bracket", "one row", "x among letters"],
)
def test_rarer_layouts_keep_their_shapes(text, shapes):
    assert [(board.width, board.height) for board in parse_problems(text).boards] == shapes


def test_a_size_line_ends_its_board_where_the_next_size_could_be_a_row():
    text = "2 2\n1 0\n2 3\n5 4\n" + str(np.arange(20).reshape(4, 5))
    assert [(b.width, b.height) for b in parse_problems(text).boards] == [(2, 2), (5, 4)]


def test_a_row_that_repeats_the_size_line_is_still_a_row():
    boards = parse_problems("3 2\n3 2\n4 5\n1 0\n3 2\n3 0\n4 2\n1 5").boards
    assert boards == (Board(2, 3, "324510"), Board(2, 3, "304215"))


def test_two_columns_that_may_be_a_size_get_a_message():
    tiles = "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8"
    assert len(parse_problems(f"6,40,{tiles}\n7,41,{tiles}").boards) == 2
    with pytest.raises(InputError, match="line 3: 8 and 2 may be this board's width and height"):
        parse_problems(f"6,40,{tiles}\n7,41,{tiles}\n8,2,{tiles}")
