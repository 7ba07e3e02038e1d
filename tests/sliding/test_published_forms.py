"""Boards and files of them, as people publish them."""

import json
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib.common.errors import InputError
from gridlib.sliding import Board
from gridlib.sliding.formats import parse_problems
from gridlib.sliding.layout import number_of

A, B = Board(3, 3, "123406758"), Board(3, 3, "013425786")
FIFTEEN = Board(4, 4, "412305678" + "9ABCDEF")
ROWS = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
A_ROWS, B_ROWS = "1 2 3\n4 0 6\n7 5 8\n", " 0  1  3\n 4  2  5\n 7  8  6\n"
A_FLAT, B_FLAT = "1 2 3 4 0 6 7 5 8", "0 1 3 4 2 5 7 8 6"
KORF = "4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15"
KORF_ROWS = "4 1 2 3\n0 5 6 7\n8 9 10 11\n12 13 14 15\n"


@pytest.mark.parametrize(
    "written",
    [
        *(form(ROWS) for form in (list, np.array, str, json.dumps, np.ravel)),
        *(form(np.array(ROWS, kind)) for form in (str, repr) for kind in (int, float, np.uint8)),
        json.dumps(ROWS, indent=2),
        (1, 2, 3, 4, None, 6, 7, 5, 8),
        [[1, 2, 3], [4, "_", 6], [7, 5, 8]],
        np.array([[1, 2, 3], [4, np.nan, 6], [7, 5, 8]]),
        list("1234 6758"),
        ["123", "4x6", "758"],
        ["1 2 3", "4 0 6", "7 5 8"],
        A_ROWS,
        A_FLAT,
        "3\n" + A_ROWS,
        "3 3\r\n\r\n" + A_ROWS,
        "# This puzzle is solvable\n3\n1 2 3 # top\n4 0 6\n7 5 8\n",
        "1  2  3  4  x  6  7  5  8",
        "1 2 3 4 b 6 7 5 8",
        "1 2 3 / 4 _ 6 / 7 5 8",
        "1 2 3; 4 0 6; 7 5 8",
        "123/406/758",
        "123 406 758",
        "['123', '406', '758']",
        "123\n4.6\n758",
        "123406758",
        "1234x6758",
        "3,3,1234_6758",
        "3,3,1,2,3,4,x,6,7,5,8",
        "(1, 2, 3, 4, None, 6, 7, 5, 8)",
        "EightPuzzle((1, 2, 3, 4, 0, 6, 7, 5, 8))",
        "start = [[1, 2, 3],\n         [4, 0, 6],\n         [7, 5, 8]]",
        "{{1,2,3},{4,0,6},{7,5,8}};",
        "1,2,3\n4,,6\n7,5,8",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n| 7 | 5 | 8 |\n+---+---+---+",
        "17 " + A_FLAT,
        "123406758: " + A_FLAT,
        "9  " + A_FLAT,
        f"boards[0] = {ROWS}",
    ],
    ids=lambda written: ascii(written)[:40],
)
def test_one_board_in_many_forms(written):
    assert Board.parse(written) == A


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ([1, 2, 3, 4, 5, 0], "6 cells do not make a square.*1 2 3 / 4 0 6"),
        ("1 2 3 4 5 6 7 8 0 9 10 11", "12 cells do not make a square"),
        ("9 " + A_FLAT, "10 cells do not make a square"),
        (A_FLAT + " 8", "10 cells do not make a square"),
        (KORF[:-3], "15 cells do not make a square"),
        ("1 2 3 4 0 6 7 5", "8 cells do not make a square"),
        (KORF.replace("14", "13"), "'13' appears 2 times .missing: 14"),
        ("1 " + KORF.replace("14", "13"), "'13' appears 2 times .missing: 14"),
        ("1 2 3\n4 5 0\n7 5 8", "'5' appears 2 times .missing: 6"),
        ("1 2 3\n4   6\n7 5 8", "row 2 has 2 cells.*Write the blank"),
        ("1 2 3\n4 0 6\n7 q 8", "'Q' is not a tile"),
        ([[1, 2, 3], [4, 5, 6], [7, 8, 9]], "Write the blank as 0"),
        ([[1, 2], [0, 2.5]], "'2.5' is not a tile"),
        ("3\n1 2 3\n4 5 0", "says 3x3, but this board is 3x2"),
        ("1 2 3", "expected width,height,cells or rows"),
        ("3,3,1 2 3 4 0 6 7 5", "a 3x3 board has 9 cells, not 8"),
        ("12345678", "dropped a 0"),
        (A_ROWS + "\n" + B_ROWS, "2 boards"),
        (np.arange(121).reshape(11, 11), "1 to 100 cells"),
        (range(10**12), "1 to 100 cells"),
        (None, "not a board"),
        ({0, 1, 2, 3}, "not a board"),
        ([], "0 cells"),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_an_error_is_about_the_board_that_was_written(written, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(written)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"{A_ROWS}\n\n{B_ROWS}", (A, B)),
        (A_ROWS + B_ROWS, (A, B)),
        (f"2\n{KORF_ROWS}{KORF_ROWS}", (FIFTEEN, FIFTEEN)),
        (f"1\n{KORF_ROWS}", (FIFTEEN,)),
        (f"9 9 9 9\n{KORF_ROWS}", (FIFTEEN,)),
        (f"3\n{A_ROWS}\n4\n{KORF_ROWS}3 3\n{B_ROWS}", (A, FIFTEEN, B)),
        (f"1\n{A_ROWS}\n2\n{B_ROWS}", (A, B)),
        (f"Case 1:\n{A_ROWS}\nPuzzle 2\n{B_ROWS}", (A, B)),
        (A_ROWS.replace("\n", "\n\n") + B_ROWS.replace("\n", "\n\n"), (A, B)),
        (f"{A_FLAT}\n{KORF}\n\n{B_FLAT}\n", (A, FIFTEEN, B)),
        (f"3\n{A_FLAT}\n", (A,)),
        (f"1  {KORF}\n", (FIFTEEN,)),
        (f"15 {KORF}\n16 {KORF}\n17 {KORF}", (FIFTEEN,) * 3),
        (f"8 {A_FLAT}\n9 {B_FLAT}\n10 {A_FLAT}", (A, B, A)),
        (f"1 8 1 2 3 4 5 6 7 0\n2 {A_FLAT}", (Board(3, 3, "812345670"), A)),
        ("1 8 1 2 3 4 5 6 7 0", (Board(1, 8, "12345670"),)),
        (f"1 {KORF} 41 57 276,361,933\n2 {KORF} 1 1 2", (FIFTEEN, FIFTEEN)),
        (f"{A_FLAT} 1\n{B_FLAT} 4\n{A_FLAT} 2", (A, B, A)),
        (f"1. {A_FLAT}\n2) {B_FLAT}\neasy: {A}", (A, B, A)),
        (f"tiles,optimal,seconds\n{A_FLAT},2,0.5\n{B_FLAT},,1.25", (A, B)),
        (f"optimal,found,tiles\n8,8,{A_FLAT}\n8,10,{B_FLAT}", (A, B)),
        (f"[\n  {ROWS},\n  ({B_FLAT}),\n]", (A, B)),
        (json.dumps([ROWS, ROWS]), (A, A)),
        (json.dumps([ROWS, ROWS], indent=1), (A, A)),
        ("1\n3 2 142 350", (Board(3, 2, "142350"),)),
        (f"{A_FLAT} easy\n{B_FLAT} (4 moves)\n123406758 2", (A, B, A)),
        ('name,height,width,cells\n"a, b",3.0,3.0,123406758\n,3,3,013425786', (A, B)),
        ("0x4123056789abcdef", (FIFTEEN,)),
        (",1,3\n4,2,5\n7,8,6\n1,2,3\n4,,6\n7,5,8", (B, A)),
        ("123406758\n013425786", (A, B)),
        (f"sep=,\nMy boards, 2024\n\nname,width,height,cells\neasy,{A}\nno 2,{B}", (A, B)),
        (f"{A},easy\n2,{B}", (A, B)),
        ("height;width;cells\n2;3;123405", (Board(3, 2, "123405"),)),
        (f"9 9 9 9\n3\n\n{A}\n{B}\n{A}", (A, B, A)),
        (f"9 9 9 9\n3\n\n{A}\n\n{B}", (A, None, B)),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_files_as_people_publish_them(text, boards):
    problems = parse_problems(text)
    assert problems.boards == boards
    assert problems.declared in (None, len(boards))


@pytest.mark.parametrize(
    "header",
    [
        "72,742 82,078 1,000 999",
        '"72,742","82,078","1,000",999',
        "72.742;82.078;1.000;999",
        "L,R,U,D\n72742,82078,1000,999",
        "U=1000 D=999 L=72,742 R=82,078",
        "Budgets: 72742 82078 1000 999",
    ],
)
def test_budgets_as_people_type_them(header):
    problems = parse_problems(f"{header}\n5,000\n{A}")
    assert problems.budgets == {"L": 72742, "R": 82078, "U": 1000, "D": 999}
    assert (problems.declared, problems.boards) == (5000, (A,))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A}\n#NAME?\n{B}", "line 2: #NAME. is left by a spreadsheet"),
        (f"{A}\n3,3,#NAME?", "line 2: #NAME. is left by a spreadsheet"),
        (f"{A}\n3,3\n{B}", "line 2: expected width,height,cells or rows, not .3,3."),
        ("3 2\n1 2 3 4 0 5", "line 2: 6 cells do not make a square"),
        (f"{A}\n3,3,1.23E+08", "line 2: a spreadsheet has rounded"),
        (f"easy,3,3,12340675\nhard,{B}", "line 1: a 3x3 board has 9 cells, not 8"),
        (f"{A_FLAT}\n{B_FLAT} 7\n{A_FLAT}", "line 2: 10 cells"),
        (f"{A_ROWS}\n1 2 3\n4 0 6\n7 5", "line 5: row 3 has 2 cells"),
        (f"width,height,cells\n8.0E+00,2,{KORF}", "line 2: a size is two whole numbers"),
        (f"3 3\nstarting positions for each tile:\n{A_FLAT}", "each tile's place"),
    ],
    ids=range(10),
)
def test_a_file_is_refused_for_the_true_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_problems(text)


@pytest.mark.parametrize(
    "text",
    [
        "Start    Goal\n2 8 3    1 2 3\n1 6 4    8 _ 4\n7 _ 5    7 6 5",
        "2 8 3    1 2 3\n1 6 4 -> 8 0 4\n7 0 5    7 6 5",
        "2,8,3,,1,2,3\n1,6,4,,8,0,4\n7,0,5,,7,6,5",
        "283 123\n164 804\n705 765",
        f"{A_FLAT}   {B_FLAT}",
        f"17 {A} {B}",
        f"17 {A} {B} {A}",
        f"17 {A} goal: {B}",
        "easy: 283164705 123804765",
    ],
)
def test_of_two_boards_side_by_side_neither_is_chosen(text):
    with pytest.raises(InputError, match=r"side by side.*`Goal:`"):
        parse_problems(text)


def test_a_count_above_a_contests_boards_is_no_two_by_two_board():
    problems = parse_problems(f"9 9 9 9\n1023\n{A}\n{B}")
    assert (problems.declared, problems.boards) == (1023, (A, B))


@pytest.mark.parametrize("line", ["", f"# {A}"])
def test_no_line_shifts_the_answers_without_a_remark(line):
    assert "line 2" in parse_problems(f"{A}\n{line}\n{B}").remarks[0]
    assert not parse_problems(f"{A}\n# a note\n{B}\n\n").remarks


@pytest.mark.parametrize(
    "text",
    [
        f"Start:\n{A_ROWS}\nGoal:\n{B_ROWS}",
        f"Start\n{A_ROWS}Goal state\n{B_ROWS}",
        f"{A_ROWS}->\n{B_ROWS}",
        f"goal: {B_FLAT}\n{A}",
        f"{A_FLAT} -> {B}",
    ],
)
def test_a_file_may_state_the_goal(text):
    assert parse_problems(text).boards == (Board.parse(A, B),)


@pytest.mark.parametrize("size", ["3 2", "2 3"])
def test_rows_show_the_shape_whichever_way_round_the_size_is(size):
    assert Board.parse(f"{size}\n1 2 3\n4 0 5") == Board(3, 2, "123405")


def test_mixed_squares_survive_gaps_between_them_and_numbers_before_them():
    dice = Random(0)
    for _ in range(60):
        side, gap = dice.choice([3, 3, 4, dice.randint(5, 10)]), dice.choice([*" \t,;", "  "])
        grids = [np.reshape(dice.sample(range(side**2), side**2), (side, side)) for _ in range(3)]
        boards = tuple(map(Board.parse, grids))
        assert [*map(number_of, boards[0].cells)] == grids[0].ravel().tolist()
        blocks = ["\n".join(gap.join(map(str, row)) for row in grid) for grid in grids]
        numbered = [gap.join([str(n), *block.split("\n")]) for n, block in enumerate(blocks, 2)]
        for text in ["\n\n".join(blocks), "\n".join(numbered)]:
            assert parse_problems(text).boards == boards, text


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.sampled_from([*"01234 ,;\n\n/[]x=:#", "goal", "->", A_ROWS, A_FLAT, str(A)])))
def test_any_file_is_read_or_is_an_input_error(pieces):
    try:
        problems = parse_problems("".join(pieces))
    except InputError:
        return
    assert all(Board.parse(str(board)) == board for board in problems.boards if board)
