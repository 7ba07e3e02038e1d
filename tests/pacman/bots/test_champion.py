"""The champion's ideas, on positions where the right answer is certain."""

from dataclasses import replace

import numpy as np
import pytest

from gridlib.pacman import Game
from gridlib.pacman.bots import BOTS, CHAMPION, IDEAS, Champion
from gridlib.pacman.bots.champion.pursuit import TICKS, pace
from gridlib.pacman.view import Move, PacType, Speed, Switch

UNTIMED = replace(CHAMPION, clock_ms=None)


def position(text, cooldowns=(0, 0), fog=False):
    game = Game.from_text(text, fog=fog)
    for pac in game.pacs:
        pac.cooldown = cooldowns[pac.player]
    return game


def orders(game, **changes):
    return Champion(replace(UNTIMED, **changes))(game.observe(0))


def test_pace_counts_boost_and_pauses():
    assert pace(2).tolist() == [1, 2, 3, 4, 5, 5, 6, 6, 7, 7]
    assert pace(0, pause=1, speeds=True).tolist() == [1, 1, 1, 1, 2, 3, 4, 5, 6, 7]
    assert pace(5, first=1).tolist()[:4] == [1, 1, 2, 3]


def test_keeps_out_of_a_dead_end_with_a_hunter_behind():
    text = """
        #############
        #_p_R_______#
        #_##.######_#
        #_##.######_#
        #_#########_#
        #___________#
        #############
    """
    assert orders(position(text, (9, 9))) == [Move(0, (5, 1))]
    assert orders(position(text.replace("p", "r"), (9, 9))) == [Move(0, (4, 2))]


def test_leaves_pellets_to_kill_prey_in_a_dead_end():
    game = position("##################\n#_s_R____........#\n##################", (9, 9))
    bot = Champion(UNTIMED)
    for _ in range(3):
        game.step([bot(game.observe(0)), [Move(0, (1, 1))]])
    assert [pac.alive for pac in game.pacs] == [True, False]


def test_switches_when_cornered_and_speeds_when_safe():
    text = "############\n#Rp........#\n############"
    assert orders(position(text, (0, 5))) == [Switch(0, PacType.SCISSORS)]
    assert orders(position(text.replace("p", "."))) == [Speed(0)]


def test_does_not_walk_into_prey_that_can_switch():
    text = "##############\n#___Rs.......#\n##############"
    assert orders(position(text, (9, 0))) != [Move(0, (5, 1))]
    assert orders(position(text, (9, 9))) == [Move(0, (5, 1))]


def test_a_pellet_goes_to_the_pac_that_is_there_first_and_the_other_goes_elsewhere():
    game = position("##############\n#..____N___oN#\n##############")
    assert orders(game) == [Move(0, (6, 1)), Move(1, (11, 1))]


def test_a_vanished_super_pellet_gives_the_enemy_away():
    game = position(
        """
        ###############
        #R....###....r#
        #.###.###.###.#
        #..o.......o..#
        ###############
        """,
        fog=True,
    )
    bot = Champion(UNTIMED)
    for _ in range(4):
        bot(game.observe(0))
        bot.footsteps.ordered = {}
        game.step([[], [Move(0, (11, 3))]])
    bot(game.observe(0))
    overlays = bot.thoughts().overlays
    assert overlays["enemy 0"][11, 3] + overlays["enemy 0"][10, 3] > 0.9
    assert overlays["confidence"][13, 2] < 0.2 < 0.8 < overlays["confidence"][11, 1]


def test_the_emergency_stop_costs_depth_and_not_the_game():
    game, bot, other = Game.from_seed(2), Champion(replace(CHAMPION, clock_ms=0)), BOTS["greedy"]()
    while not game.over:
        game.step([bot(game.observe(0)), other(game.observe(1))])
        assert np.all([len(plan.route) == TICKS < CHAMPION.depth for plan in bot.plans.values()])
    assert game.winner == 0


@pytest.mark.parametrize("idea", IDEAS)
def test_every_switch_changes_the_play(idea):
    def differs(seed):
        game, other = Game.from_seed(seed), BOTS["team"]()
        full, lesser = Champion(UNTIMED), Champion(replace(UNTIMED, **{idea: False}))
        while not game.over and (chosen := full(game.observe(0))) == lesser(game.observe(0)):
            game.step([chosen, other(game.observe(1))])
        return not game.over

    assert any(map(differs, range(10)))
