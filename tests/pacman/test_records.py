import gzip
import json

import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Thoughts
from gridlib.pacman.arena import Record, play

VERSION_1 = """{"format": "gridlib pacman game", "version": 1,
"setup": {"seed": 0, "league": 4, "maze": "########\\n#R...os#\\n########", "fog": true},
"sides": [
 {"name": "a", "lines": ["MOVE 0 2 1 hi", "MOVE 0 3 1"], "score": 2, "forfeit": "babbled",
  "stderr": "oops", "thoughts": [{"overlays": {"trace": [[1, 1, 0.5]]},
  "routes": {"0": [[1, 1], [2, 1]]}, "inferred": {"0": [[[6, 1]]]}, "claims": [[2, 1, 0]]}]},
 {"name": "b", "lines": ["", "SPEED 0"], "score": 11, "forfeit": null, "stderr": "",
  "thoughts": []}]}"""


def test_a_version_1_file_still_loads(tmp_path):
    (tmp_path / "game.json").write_text(VERSION_1, encoding="utf-16")
    record = Record.load(tmp_path / "game.json")
    assert [game.scores for game in record.positions()] == [[0, 0], [1, 0], [2, 11]]
    assert record.sides[0].thoughts == (
        Thoughts({"trace": {(1, 1): 0.5}}, {0: [(1, 1), (2, 1)]}, {0: [[(6, 1)]]}, {(2, 1): 0}),
    )
    assert json.loads(json.dumps(record.to_json())) == json.loads(VERSION_1)


@pytest.mark.parametrize(("name", "most_bytes"), [("game.json", 30_000), ("game.json.gz", 5000)])
def test_a_saved_game_is_small_and_comes_back_the_same(tmp_path, name, most_bytes):
    record = play("greedy", "random", seed=-7, league=3, thoughts=False)
    record.save(tmp_path / name)
    assert Record.load(tmp_path / name) == record
    assert (tmp_path / name).stat().st_size < most_bytes


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ("gridlib pacman game", "other", "not a saved game"),
        ('"score": 11', '"score": 12', "do not lead to its scores"),
        ('"score": 11', '"score": "11"', "expected int"),
        ('"name": "b",', "", "'name' is missing"),
        ('["", "SPEED 0"]', '[""]', "different numbers of turns"),
        ("#R", "#?", "row 2, column 2"),
        ('"sides": [', '"sides" [', "line 3"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, old, new, message):
    (tmp_path / "game.json").write_text(VERSION_1.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        Record.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [(gzip.compress(b" " * 33_000_000, 1), "limit"), (gzip.compress(b"{}")[:-9], "cannot read")],
    ids=["huge", "cut short"],
)
def test_a_bad_archive_is_refused(tmp_path, content, message):
    (tmp_path / "game.json.gz").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Record.load(tmp_path / "game.json.gz")
