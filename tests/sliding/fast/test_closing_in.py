import pytest

from gridlib.sliding import fast, solve, solver
from gridlib.sliding.fast import beam_search, closing_in
from gridlib.sliding.fast.puzzle import puzzle_of
from gridlib.sliding.generate import fully_mixed, random_goal
from gridlib.sliding.result import Found
from gridlib.sliding.staged import staged


def walled(seed):
    return fully_mixed(random_goal(7, 7, 8, seed), seed)


def test_most_boards_that_defeat_one_beam_are_closed_in_on():
    boards = [walled(seed) for seed in range(6)]
    hard = [b for b in boards if beam_search.search(puzzle_of(b), 1000, 1000).moves is None]
    answers = {board: moves for board in hard if (moves := fast.solve(board).moves)}
    assert len(answers) > len(hard) / 2 > 1
    assert all(board.is_solved_by(moves) for board, moves in answers.items())


def test_a_set_up_moves_the_wrong_tiles_and_makes_no_more():
    board, beams = walled(0), closing_in._Search(10**9)
    gap = closing_in.Gap("", puzzle_of(board), "")
    gap = gap.after(closing_in._blank_home(gap.puzzle))
    ready = beams.set_up(gap, 3)
    assert ready.tail and len(ready.wrong_cells) == len(gap.wrong_cells)
    start, goal = board.replay(ready.head), board.goal.replay(closing_in.undo(ready.tail))
    assert sum(a != b for a, b in zip(start.cells, goal.cells, strict=True)) == len(gap.wrong_cells)


@pytest.mark.parametrize("cap", [0, 1, 7777])
def test_it_keeps_to_its_node_cap(cap):
    assert closing_in.search(puzzle_of(walled(0)), cap) == Found(None, cap)


def test_an_answer_longer_than_by_stages_is_not_given(monkeypatch):
    board = walled(0)
    by_stages = staged(board).moves
    wasteful = by_stages + closing_in.undo(by_stages) + by_stages
    monkeypatch.setattr(solver.engine(), "solve", lambda _: Found(wasteful))
    assert len(solve(board).moves) < len(by_stages)
