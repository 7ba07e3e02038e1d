import json
import subprocess
import sys

import pytest

from gridlib.cli import main
from gridlib.pacman.arena import Record, play

PATIENT = ["--turn-ms", "10000", "--first-ms", "20000"]


def test_a_match_of_the_bot_command_prints_json_and_saves_games_and_replays(tmp_path, capsys):
    command = f'"{sys.executable}" -m gridlib pacman bot greedy'
    files = ["--save", str(tmp_path / "games"), "--replay", str(tmp_path / "first.html")]
    options = ["--games", "2", "--seed", "-4", "--league", "3", "--json", *PATIENT, *files]
    assert main(["pacman", "match", command, "random", *options]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [result[key] for key in ("games", "wins", "draws", "losses")] == [2, 2, 0, 0]
    assert result["forfeits"] == [0, 0]
    assert len(result["p99_ms"]) == 2

    saved = tmp_path / "games" / "game-0001.json.gz"
    assert Record.load(saved).sides[0].lines == play("greedy", "random", -4, 3).sides[0].lines
    assert main(["pacman", "replay", str(saved), "-o", str(tmp_path / "again.html")]) == 0
    assert (tmp_path / "again.html").read_bytes() == (tmp_path / "first.html").read_bytes()


def test_the_bot_command_loads_nothing_heavy():
    check = (
        "import sys; from gridlib.cli import main; main(['pacman', 'bot', 'team']); "
        "print(*{'loky', 'matplotlib', 'numba', 'psutil', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], input="", text=True) == "\n"


def test_export_writes_a_file_but_never_over_its_source(tmp_path, capsys):
    bot = tmp_path / "bot.py"
    assert main(["pacman", "export", "greedy", "-o", str(bot)]) == 0
    assert main(["pacman", "export", str(bot), "-o", str(bot)]) == 2
    assert "overwrite" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bot nobody", "choose from random, greedy"),
        ("match nobody greedy", "not a built-in bot"),
        ("match random greedy --games 0", "number of games"),
        ("match random greedy --league 5", "league"),
        ("match random greedy --turn-ms -1", "time limit"),
        ("match random greedy --save file/games", "cannot write in"),
        ("export nobody -o out.py", "not a built-in bot"),
        ("replay file -o out.html", "line 1: not JSON"),
        ("tournament . -o report", "2 to 200 .py bots"),
    ],
)
def test_unusable_input_exits_2_with_the_cause(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(["pacman", *words.split()]) == 2
    output = capsys.readouterr()
    assert (output.out, message in output.err) == ("", True)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
