"""What users stored with the release 5a66ecc opens whole."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

from gridlib.cli import main
from gridlib.pacman.arena import Record
from tests.support.nbgrader_commands import nbgrader


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("stored"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_an_answer_file_is_still_right(stored, capsys):
    main(["slide", "check", "problems.txt", "answers.txt"])
    assert "2/3 solved, 14 moves" in capsys.readouterr().out


def test_a_progress_file_gives_back_its_proofs_and_the_answer_held_back(stored, capsys):
    boards = (stored / "problems.txt").read_text("utf-8").splitlines()[2:]
    (stored / "problems.txt").write_text("\n".join(boards), "utf-8")
    # One node proves nothing, so the three proofs can only come from the file.
    options = ["--optimal", "--max-nodes", "1", "--workers", "1"]
    assert main(["slide", "solve", "problems.txt", "-o", "answers.txt", *options]) == 0
    assert "3 proven shortest" in capsys.readouterr().out
    answers = (stored / "answers.txt").read_text("utf-8").split()
    assert answers == ["DR", "LULURRDLLURRDLDR", "LUURRRDLURDD"]


def test_a_saved_game_loses_nothing_and_replays(stored):
    Record.load("game.json.gz").save("again.json")
    old = json.loads(gzip.decompress((stored / "game.json.gz").read_bytes()))
    new = json.loads((stored / "again.json").read_bytes())
    assert old["sides"][0]["thoughts"] and new["setup"] == old["setup"]
    for before, after in zip(old["sides"], new["sides"], strict=True):
        assert {field: after[field] for field in before} == before
    assert main(["pacman", "replay", "game.json.gz", "-o", "game.html"]) == 0


def test_a_tournament_carries_on_without_playing_its_games_again(stored):
    def contents():
        games = {path: path.stat().st_mtime_ns for path in stored.glob("tournament/games/*")}
        return games, (stored / "tournament" / "games.csv").read_text("utf-8").splitlines()

    before = contents()
    options = ["--games", "2", "--turn-ms", "5000", "--first-ms", "30000", "--workers", "1"]
    assert main(["pacman", "tournament", "bots", "-o", "tournament", *options]) == 0
    assert contents() == before and len(before[0]) == 2


@pytest.mark.slow
def test_a_homework_course_is_released_and_marked(stored):
    shutil.unpack_archive("homework.zip")
    shutil.copytree("source", "submitted/model")
    nbgrader(stored, "generate_assignment *", "autograde *", "export")
    rows = csv.DictReader((stored / "grades.csv").read_text("utf-8").splitlines())
    marks = {row["assignment"]: float(row["score"]) for row in rows}
    assert marks == {"haunted": 20, "sliding": 20, "pacman": 20}
