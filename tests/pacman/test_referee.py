"""The engine against games recorded from CodinGame's own referee."""

import gzip
import json

from gridlib.pacman import Game


def recorded(reference, name):
    with gzip.open(reference / "pacman" / name, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def assert_same_start(game, record):
    assert list(game.maze.rows) == record["grid"], record["seed"]
    assert sorted((p.player, p.id, *p.cell, p.type) for p in game.pacs) == sorted(
        (p["player"], p["id"], p["x"], p["y"], p["type"]) for p in record["pacs"]
    )
    supers = [list(cell) for cell, value in game.pellets.items() if value == 10]
    assert sorted(supers) == sorted(record["super_pellets"])


def test_every_recorded_start_comes_from_its_seed(reference):
    records = recorded(reference, "referee_starts.jsonl.gz")
    assert len(records) == 500
    for record in records:
        assert_same_start(Game.from_seed(record["seed"]), record)


def test_every_recorded_game_gives_the_same_input_lines_and_scores(reference):
    records = recorded(reference, "referee_games.jsonl.gz")
    assert len(records) == 222
    for record in records:
        game = Game.from_seed(record["seed"], record["league"])
        assert_same_start(game, record)
        for turn in record["turns"]:
            assert [game.input_lines(0), game.input_lines(1)] == turn["inputs"], record["seed"]
            game.step(turn["outputs"])
        assert game.over
        assert game.scores == record["final_scores"]
        assert [fault is not None for fault in game.faults] == record["disqualified"]
