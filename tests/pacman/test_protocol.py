import io

import numpy as np
import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Game, Move, PacType, Speed, Switch, Wait, run_bot
from gridlib.pacman.bots import BOTS
from gridlib.pacman.orders import parse_orders
from gridlib.pacman.protocol import header_lines, order_line, read_observations


@pytest.mark.parametrize("league", [1, 2, 3, 4])
def test_an_observation_holds_exactly_what_the_text_says(league):
    game, bots = Game.from_seed(5, league), [BOTS["greedy"](), BOTS["random"]()]
    lines, observations = header_lines(game.maze), []
    while not game.over:
        lines += game.input_lines(1)
        observations.append(game.observe(1))
        game.step([bot(game.observe(player)) for player, bot in enumerate(bots)])
    assert list(read_observations(f"{line}\r\n" for line in lines)) == observations


def test_orders_survive_the_trip_through_text():
    orders = [Move(0, (3, 4), "hello there"), Speed(1), Switch(2, PacType.ROCK, "ha"), Wait(3)]
    assert list(parse_orders(order_line(orders))) == orders


def test_a_message_cannot_become_an_order():
    assert order_line([Wait(0, "a|SPEED 1\nb")]) == "WAIT 0 a/SPEED 1 b"


def test_a_lone_order_no_order_and_numpy_numbers_are_taken():
    assert order_line(Move(np.int64(0), np.array([1, 2]))) == "MOVE 0 1 2"
    assert order_line(None) == ""


@pytest.mark.parametrize("answer", ["MOVE 0 1 1", [(1, 2)], [Move(0, 5)]])
def test_anything_else_is_explained(answer):
    with pytest.raises(TypeError, match="a bot returns a list of Move"):
        order_line(answer)


@pytest.mark.parametrize(
    ("text", "line"),
    [("hello", 1), ("3 1\n# #\n0 0\n1\n0 1 0 0 ROCK 0 0", 5), ("3 1\n# #\n0 0\n0\n1\n1 0", 6)],
)
def test_broken_input_is_placed(text, line):
    with pytest.raises(InputError, match=f"line {line} "):
        list(read_observations(text.split("\n")))


def test_what_a_bot_prints_stays_out_of_its_orders(monkeypatch, capsys):
    def chatty(seen):
        print("turn", seen.turn)
        return [Wait(0)]

    game = Game.from_seed(1)
    lines = header_lines(game.maze) + 2 * game.input_lines(0)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    run_bot(chatty)
    assert capsys.readouterr() == ("WAIT 0\nWAIT 0\n", "turn 1\nturn 2\n")
