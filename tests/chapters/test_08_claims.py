"""What chapter 08 says is so, with numba and without, and what it shows when it is changed."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from gridlib.common.folders import DATA
from gridlib.course.chapter08 import running, stored
from gridlib.sliding import search
from gridlib.sliding.batch import Batch
from gridlib.sliding.budgets import fits
from gridlib.sliding.heuristics import wall_distance

PUZZLE = "4,4,123C5=74E908DABF"
AS_IN_A_BROWSER = """
import json, sys, threading, time
from pathlib import Path

def no_threads(self):
    raise RuntimeError("can't start new thread")

sys.modules.update(dict.fromkeys(["numba", "scipy", "filelock", "loky", "psutil", "tqdm"]))
threading.Thread.start = no_threads
del time.thread_time
sys.path.append(sys.argv[1])
from tests.support.chapter_runner import Chapter, unpainted

with unpainted():
    chapter = Chapter(Path(sys.argv[2]), Path.cwd())
rule = chapter.output_of("try_rules").value.controls["rule"]
rule.label = "best_subset"
print(json.dumps("".join(output.text for output in chapter.outputs)))
"""


@pytest.fixture
def edited(chapter):
    """Changes a cell, and gives the text of it and of the cells down to the one with `last`."""
    shipped = dict(chapter.variables)

    def run(old, new, last):
        cells = chapter.sources[chapter.cell_with(old) : chapter.cell_with(last) + 1]
        return "".join(chapter.run(cell.replace(old, new)).text for cell in cells)

    yield run
    chapter.variables.update(shipped)


def test_gridlib_agrees_twice(chapter):
    text = "".join(output.text for output in chapter.outputs)
    assert text.count("✓ gridlib agrees") == 2 and "does not agree" not in text
    assert chapter.beam_moves == search.beam(chapter.puzzle, width=10).moves


def test_only_the_widest_beams_keep_a_shortest_route(chapter):
    chapter.says("On our puzzle, 100")
    slider = chapter.output_of("beam_and_route").value.controls["width"]
    beams = {width: chapter.beam(chapter.puzzle, width) for _, width in slider.options}
    shortest = len(search.astar(chapter.puzzle).moves)
    enough = [width for width, (moves, _) in beams.items() if len(moves or "") == shortest]
    assert enough == [100, 200]
    route = list(chapter.puzzle.history(beams[100][0]))
    for width in enough:
        assert all(board in layer for board, layer in zip(route, beams[width][1], strict=False))
    assert wall_distance(route[1]) > wall_distance(route[0])  # it begins by climbing


def test_no_method_in_python_solves_half_and_the_entrants_is_as_good_as_any(chapter):
    chapter.says("on forty boards of our own", "none of them solves even half")
    solved = [sum(result.solved for result in each) for each in chapter.in_python.values()]
    assert len(chapter.boards) == 40 and len(solved) == 3
    assert solved[0] == max(solved) < len(chapter.boards) / 2


def test_wander_keeps_the_heuristic_compiled_or_not(chapter):
    assert chapter.change == -wall_distance(chapter.puzzle) != 0
    assert len(chapter.changes) == 3 and len(set(chapter.changes)) == 1


def test_solve_answers_every_board_by_looking_at_far_more(chapter):
    pairs = zip(chapter.boards, chapter.answers, strict=True)
    assert all(board.is_solved_by(moves) for board, moves in pairs)
    *others, ours = (sum(result.nodes for result in each) for each in chapter.results.values())
    assert ours > 10 * max(others)


def test_the_stored_results_are_what_the_compiled_solver_gives(chapter):
    def untimed(results):
        return [replace(result, seconds=0) for result in results]

    assert untimed(stored.results(chapter.boards)) == untimed(chapter.by_solve)
    assert stored.timings()[0] == chapter.turns_timed


def test_easy_boards_first_banks_thirteen_against_three(chapter):
    chapter.says("deadline of 50,000 nodes", "13 boards where", "3. That is four times the score")
    draw = chapter.output_of("try_orders").value.draw
    assert "13 boards solved" in draw(chapter.orders["Lowest heuristic first"], 50_000).alt
    assert ". 3 boards solved" in draw(chapter.orders["As in the file"], 50_000).alt


def test_each_run_banks_more(chapter):
    lines = chapter.output_of("def bank").text.splitlines()
    assert [line.split()[0].count("#") for line in lines] == [4, 8, 12]


def test_what_the_budgets_pay_for(chapter):
    chapter.says("For our forty, 90%")

    def share(percent):
        return {move: n * percent // 100 for move, n in chapter.problems.budgets.items()}

    counts = [len(rule(chapter.answers, share(50))) for rule in chapter.rules.values()]
    as_filed, shortest_first, best = counts
    assert as_filed + 2 <= shortest_first <= best <= shortest_first + 2
    assert fits(chapter.answers, share(90)) and not fits(chapter.answers, share(80))


def test_the_practice_set_is_solved_and_leaves_no_file(chapter):
    assert "40 of 40 solved, in 2,163 moves." in chapter.output_of("solve_file(problem").text
    assert not list(chapter.folder.iterdir())


def test_the_real_contest(chapter):
    chapter.says("each of five thousand boards", "Our entrant solved 1,335")
    chapter.says("admits 2,070 boards, and our copy solves 1,334", "He reported 1,335")
    chapter.says("all fourteen entrants")
    contest = stored.devquiz()
    assert (contest["entrant"]["tried"], contest["entrant"]["solved"]) == (2070, 1334)
    assert all(contest[row]["within_budgets"] for row in ("entrant", "default", "improved"))
    assert contest["default"]["solved"] == 5000 and contest["default"]["moves"] < 270_737
    assert contest["improved"]["solved"] == 5000
    assert contest["improved"]["moves"] < contest["default"]["moves"]
    text = chapter.output_of("standings").text
    assert all(figure in text for figure in ("1,335", "4,981", "302,025", "277,537", "270,737"))


def test_a_puzzle_beyond_astar_has_no_shortest_answer_of_zero(edited):
    text = edited(PUZZLE, "4,4,629FE387C5BA41D0", "beam_and_route")
    assert text.count("A* gave up after 100,000 nodes") == 2 and "has 0" not in text


def test_another_width_gives_its_own_answer_under_its_own_name(edited):
    text = edited("beam_width = 10", "beam_width = 100", "beam_and_route")
    assert "Width 100 gives 28 moves" in text and "✓ gridlib agrees" in text
    assert "Width 100 keeps the route" in text


def test_the_first_scoreboard_is_the_same_after_run_all(chapter):
    cell = chapter.cell_with("scoreboard(in_python)")
    assert chapter.run(chapter.sources[cell]).text == chapter.outputs[cell].text


def test_an_interrupted_file_is_carried_on(tmp_path, monkeypatch, capsys):
    def interrupted(batch, boards, solve=Batch.solve):
        yield next(solve(batch, boards[:1]))
        raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    boards = "3,3,123456708\n3,3,641352=80\n3,3,213456780\n3,3,123406758\n"
    (tmp_path / "mine.txt").write_text(f"2 2 2 2\n{boards}")
    with monkeypatch.context() as patched:
        patched.setattr(Batch, "solve", interrupted)
        running.solve_file("mine.txt")
    assert capsys.readouterr().out.startswith("Stopped at 1 of 4.\nThe answers are in mine_answers")
    running.solve_file("mine.txt")
    assert capsys.readouterr().out.splitlines()[:4] == [
        "Carrying on from 1 saved answer.",
        "2 of 4 solved, in 3 moves.",
        "1 more solved, but over budget.",
        "1 cannot be solved.",
    ]
    assert (tmp_path / "mine_answers.txt").read_text() == "R\n\n\nDR\n"


@pytest.mark.slow
def test_the_same_file_runs_without_numba_and_says_what_is_stored(chapter, tmp_path):
    command = [sys.executable, "-c", AS_IN_A_BROWSER, DATA.parent, chapter.path]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    text = json.loads(run.stdout)
    assert text.count(stored.NOTICE) == 2 and "gridlib's solve (stored) | 40 | 187" in text
    assert "the slower solver" in text and "40 of 40 solved" in text and "budgets hold" in text


def test_the_settings_that_the_prose_quotes(chapter):
    chapter.says("On our puzzle, width 10", about="beam_width = 10")
    chapter.says("200 rounds of 30, which is 6,000 nodes", "the full 6,000 nodes")
    gave_up = [each for each in next(iter(chapter.in_python.values())) if not each.solved]
    assert chapter.max_nodes == 6000 and 5800 < max(each.nodes for each in gave_up) <= 6000
