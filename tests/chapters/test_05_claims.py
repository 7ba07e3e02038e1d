"""What chapter 05 says about the values that it ships with, and about a learner's boards."""

from math import factorial

import pytest

from gridlib.course.chapter05 import figures
from gridlib.sliding import Board, search


def rows(chapter, code):
    return [row[1:] for row in chapter.output_of(code).value.rows[1:]]


def test_every_agreement_holds(chapter):
    text = "".join(output.text for output in chapter.outputs)
    assert text.count("✓ gridlib agrees") == 4 and "✗" not in text


def test_the_moves_are_the_librarys(chapter):
    boards = {move: Board(4, 3, cells) for move, cells in chapter.next_cells.items()}
    assert boards == dict(chapter.puzzle.neighbours()) and list(boards) == ["L", "R"]


def test_the_first_puzzle_takes_twelve_moves(chapter):
    chapter.says("do it in 12 moves")
    assert chapter.answer == search.bfs(chapter.puzzle).moves == "LUURRRDLURDD"
    assert chapter.answer in chapter.prose and chapter.puzzle.cells in chapter.prose


def test_bfs_drowns_as_the_layers_double(chapter):
    chapter.says("about ten trillion", "One more move, twice the work")
    assert "gave up after 200,000 nodes" in chapter.output_of("= bfs(bigger)").text
    assert round(chapter.bigger_layers[-1] / chapter.bigger_layers[-2]) == 2
    assert round(factorial(len(chapter.bigger.cells)) / 2, -13) == 10**13
    assert "2.0 times the last\n24 | 25,485,596" in chapter.output_of("figures.forecast").text


def test_a_forecast_of_no_depths_says_so(chapter):
    assert "no depth" in figures.forecast(chapter.bigger_layers, chapter.MAX_NODES, []).text


def test_the_inversion_test_gets_three_boards_in_four_wrong(chapter):
    chapter.says("three boards in four wrong")
    [(tried, *wrong)] = rows(chapter, "solvable.mistakes(textbook")
    assert tried == "all 40,320" and sum(int(n.replace(",", "")) for n in wrong) == 40_320 * 3 / 4


def test_four_walls_leave_a_ring_and_five_a_corridor(chapter):
    chapter.says("before it passes 20,000", "Answer</summary>Four", "only 132 boards")
    chapter.says("A fifth breaks the ring")
    seen = [sum(chapter.layer_sizes(figures.with_walls(4, 4, n), 20_000)) for n in range(6)]
    assert min(seen[:4]) > 20_000 and seen[4:] == [132, 11]


@pytest.mark.parametrize("size", figures.SIZES.values())
def test_each_step_of_the_slider_adds_a_wall(chapter, size):
    widget = chapter.output_of("figures.flood").value
    for _, walls in widget.controls["walls"].options:
        if walls < size[0] * size[1]:
            assert figures.with_walls(*size, walls).cells.count("=") == walls
        else:
            assert "no room for the blank" in widget.draw(size, walls).text


def test_packing_buys_only_a_few_moves(chapter):
    assert chapter.pack(chapter.puzzle.cells, 36) == search.positional_hash(chapter.puzzle)
    text = chapter.output_of("figures.saving").text
    assert "fits in 8 bytes" in text and "about 3 more layers" in text


def test_meeting_in_the_middle_finds_a_shortest_answer(chapter):
    chapter.says("twice as long: 24 moves")
    assert chapter.bigger.is_solved_by(chapter.met) and len(chapter.met) == 24
    assert len(search.bidirectional_bfs(chapter.bigger).moves) == 24


def test_it_takes_about_the_square_root_of_the_work(chapter):
    assert list(chapter.nearer) == list(range(2, 17, 2))
    for length in chapter.nearer:
        assert len(chapter.one_way[length][0]) == len(chapter.two_way[length][0]) == length
    assert 1 < chapter.two_way[16][1] / chapter.one_way[16][1] ** 0.5 < 3


def test_exactly_half_can_be_reached(chapter):
    chapter.says("Exactly half")
    assert 2 * sum(chapter.smaller_layers) == chapter.arrangements == factorial(9)


def test_one_wall_fools_the_inversion_test(chapter):
    chapter.says("tile 6 was meant to pass two tiles")
    liar = chapter.notched.replay("U")
    assert not chapter.textbook(liar) and chapter.inversions(liar) == [("8", "6")]
    assert rows(chapter, "mistakes(textbook") == [("all 40,320", "15,120", "15,120")]


def test_parity_never_rejects_a_good_board_but_accepts_bad_ones(chapter):
    counts = [row[1:] for row in rows(chapter, "mistakes(parity")]
    assert counts == [("0", "0"), ("0", "20,104"), ("0", "2,457")]
    assert all(chapter.parity(b) and chapter.bfs(b)[0] is None for b in chapter.hopeless)
    text = chapter.output_of("solvable.verdicts").text
    places = [text.index(t) for t in ("A ring", "A cut cell", "A dead end", "A sealed part")]
    assert places == sorted(places)


def test_the_rooms_tell_the_whole_story(chapter):
    text = chapter.output_of("solvable.rooms").text
    assert "Room 1. Only ever 5 6 8. Room 2. Only ever 1 2 4." in text
    assert "In no room. Only ever 1." in text
    assert [row[1:] for row in rows(chapter, "mistakes(Board.is_solvable")] == [("0", "0")] * 3


@pytest.mark.parametrize(
    ("text", "ticks", "words"),
    [
        ("3,3,641352=80", 2, "slide through"),
        ("4,3,50289=13AB47", 2, "slide through 36 moves"),
        ("3,3,123456780", 1, "Already solved"),
        ("2,2,2130", 1, "cannot be solved, because"),
        ("1,1,0", 0, "Already solved"),
    ],
)
def test_another_puzzle_gets_its_own_answer(chapter, text, ticks, words):
    chapter.variables["puzzle"] = Board.parse(text)
    cells = [chapter.sources[chapter.cell_with(code)] for code in ("def neighbours", "def bfs")]
    shown = "".join(chapter.run(cell).text for cell in cells)
    # An empty result, such as no moves, earns no tick.
    assert (shown.count("✓"), shown.count("cannot compare")) == (ticks, 2 - ticks)
    assert words in shown


def test_the_comparison_survives_running_the_flood_again(chapter):
    flood, comparison = chapter.cell_with("= bfs(bigger)"), chapter.cell_with("def endings")
    painted = chapter.run(chapter.sources[comparison])
    chapter.run(chapter.sources[flood])
    assert chapter.run(chapter.sources[comparison]) == painted
    assert painted.text == chapter.outputs[comparison].text
