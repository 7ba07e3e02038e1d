import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from gridlib.common.errors import InputError
from gridlib.sliding import Board, batch, ledger
from gridlib.sliding.batch import Batch, easy_first
from gridlib.sliding.formats import parse_problems
from gridlib.sliding.generate import scramble
from gridlib.sliding.layout import undo
from gridlib.sliding.ledger import Entry, Ledger
from gridlib.sliding.search import astar

NEAR, NEXT = Board.parse("3,3,123456708"), Board.parse("3,3,123456078")
FAR = Board.parse("3,3,867254301")


def open_ledger(tmp_path, *lines):
    return Ledger(parse_problems("\n".join(map(str, lines))), tmp_path / "answers.txt")


def test_easy_boards_come_first_whatever_their_size():
    large = Board.parse("4,4,123456789ABCDE0F")
    assert easy_first([FAR, large, NEAR]) == [NEAR, large, FAR]


def test_boards_that_a_job_had_no_time_for_are_solved_later_and_only_once(tmp_path, monkeypatch):
    boards = list(dict.fromkeys(scramble(NEAR, 10, seed) for seed in range(60)))
    calls = []
    monkeypatch.setattr(batch, "SECONDS_PER_JOB", 0)
    monkeypatch.setattr(batch, "solve", lambda board: calls.append(board) or astar(board))
    book = open_ledger(tmp_path, *boards)
    with ThreadPoolExecutor(2) as executor:
        list(Batch(book, executor, ahead=2).solve(boards))
    assert sorted(map(str, calls)) == sorted(map(str, boards))
    assert all(board.is_solved_by(book.entries[board].moves) for board in boards)


def test_reuse_matches_answers_to_boards_of_any_shape_walls_and_goal(tmp_path):
    goals = ["3,3,123456=80", "3,3,123456780", "2,4,12345670", "3,3,123804765 -> snail"]
    boards = [scramble(Board.parse(goal), 9, seed) for goal in goals for seed in range(3)]
    answers = {board: astar(board).moves for board in boards}
    (tmp_path / "answers.txt").write_text("\n".join(reversed(answers.values())))
    book = Ledger(
        parse_problems("\n".join(map(str, [FAR, *boards]))), tmp_path / "answers.txt", reuse=True
    )
    assert {board: entry.moves for board, entry in book.entries.items()} == answers


def test_an_answer_is_never_lengthened(tmp_path):
    book = open_ledger(tmp_path, NEAR)
    for entry in [Entry("LRR"), Entry("R", optimal=True), Entry("LRR", effort=2), Entry("R")]:
        book.record(NEAR, entry)
    assert book.entries[NEAR] == Entry("R", optimal=True, effort=2)


def test_answers_are_saved_while_the_batch_is_busy(tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "SAVE_SECONDS", 0.01)
    book = open_ledger(tmp_path, NEXT, NEAR)
    with book.saving():
        book.record(NEAR, Entry("R"))
        deadline = time.monotonic() + 20
        while book.submitted != ["", "R"] and time.monotonic() < deadline:
            time.sleep(0.01)
        assert book.path.read_text() == "\nR\n"


def test_a_failing_disk_stops_the_batch(tmp_path, monkeypatch):
    def full(*_):
        raise InputError("no space left")

    monkeypatch.setattr(ledger, "SAVE_SECONDS", 0.01)
    book, recorded = open_ledger(tmp_path, NEAR), 0
    with pytest.raises(InputError, match="no space"), book.saving():
        monkeypatch.setattr(ledger, "write_atomically", full)
        while recorded < 2000:
            book.record(NEAR, Entry("R"))
            recorded += 1
            time.sleep(0.01)
    assert recorded < 2000


def test_answers_are_saved_on_an_interrupt(tmp_path):
    book = open_ledger(tmp_path, NEAR)
    with pytest.raises(KeyboardInterrupt), book.saving():
        book.record(NEAR, Entry("R"))
        raise KeyboardInterrupt
    assert book.path.read_text() == "R\n"


def test_a_version_1_progress_file_is_read(tmp_path):
    saved = '{"version": 1, "boards": {"3,3,123456708": ["R", true, 3]}}'
    (tmp_path / "answers.txt.progress.json").write_text(saved)
    assert open_ledger(tmp_path, NEAR).entries == {NEAR: Entry("R", True, 3)}


@pytest.mark.parametrize(
    "saved",
    ["{", "[]", '{"version": 2}', '{"version": 1, "boards": {"3,3,123456708": ["L", true, 0]}}'],
)
def test_a_damaged_progress_file_is_not_trusted(tmp_path, saved):
    (tmp_path / "answers.txt.progress.json").write_text(saved)
    with pytest.raises(InputError, match="cannot carry on"):
        open_ledger(tmp_path, NEAR)


def test_an_effort_that_would_run_far_past_the_time_is_not_begun(tmp_path, monkeypatch):
    took, tried = {FAR: 600, NEXT: 1}, []

    def shorten(board, moves, effort):
        tried.append((board, effort))
        return replace(astar(board), moves=moves, optimal=False, seconds=took[board])

    monkeypatch.setattr(batch, "shorten", shorten)
    book = open_ledger(tmp_path, FAR, NEXT)
    for board in took:
        book.record(board, Entry(astar(board).moves))
    with ThreadPoolExecutor(1) as executor:
        list(Batch(book, executor, ahead=1).improve(list(took), seconds=1000))
    assert [effort for board, effort in tried if board == FAR] == [1]
    assert [effort for board, effort in tried if board == NEXT] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("shortened", [FAR, NEXT])
def test_a_board_that_was_just_shortened_waits_for_the_others(tmp_path, monkeypatch, shortened):
    tried = []

    def shorten(board, moves, effort):
        tried.append((board, effort))
        answer = astar(board).moves if board == shortened else moves
        return replace(astar(board), moves=answer, optimal=False)

    monkeypatch.setattr(batch, "shorten", shorten)
    monkeypatch.setattr(batch.engine(), "likely_saving", lambda _, moves, effort: 8.0**-effort)
    book = open_ledger(tmp_path, FAR, NEXT)
    for board in (FAR, NEXT):
        moves = astar(board).moves
        book.record(board, Entry(moves + undo(moves) + moves))
    with ThreadPoolExecutor(1) as executor:
        list(Batch(book, executor, ahead=1).improve([FAR, NEXT], seconds=1000))
    assert [effort for _, effort in tried[:4]] == [1, 1, 2, 2]
    assert tried[3] == (shortened, 2)
