"""One small game for each rule."""

import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Game, Move, PacType, Speed, Switch, Wait
from gridlib.pacman.game import Forfeit


def arena(*rows, fog=False):
    """These rows, walled in, over a sealed store of points that keeps the game going."""
    width = max(len(row) for row in rows)
    wall = "#" * width
    store = "#" + "o" * (width - 2) + "#"
    return Game.from_text("\n".join([wall, *rows, wall, store, wall]), fog)


def pac(game, player, pac_id=0):
    return next(p for p in game.pacs if (p.player, p.id) == (player, pac_id))


def columns(game):
    """Where the living pacs stand: player 0's, then player 1's."""
    return [p.cell[0] for p in sorted(game.pacs, key=lambda p: (p.player, p.id)) if p.alive]


def wait(game, turns):
    for _ in range(turns):
        game.step(["", ""])


@pytest.mark.parametrize(
    ("league", "teams", "neutral", "fog"),
    [(1, {1}, True, False), (2, {2, 3, 4, 5}, True, False), (3, {2, 3, 4, 5}, False, True)],
)
def test_leagues_differ_in_teams_types_and_fog(league, teams, neutral, fog):
    games = [Game.from_seed(seed, league) for seed in range(20)]
    assert {len(game.pacs) // 2 for game in games} == teams
    for game in games:
        for p in game.pacs:
            assert p.type == ("NEUTRAL" if neutral else ["ROCK", "PAPER", "SCISSORS"][p.id % 3])
        assert (len(game.observe(0).pellets) < len(game.pellets)) == fog


@pytest.mark.parametrize("seed", [0, -1, 2**63 - 1])
def test_a_start_is_mirrored_connected_and_full_of_pellets(seed):
    game = Game.from_seed(seed)
    maze = game.maze
    assert all(row == row[::-1] for row in maze.rows)
    assert len(maze.distances(maze.floor[0])) == len(maze.floor)
    assert all(pac(game, 1 - p.player, p.id).cell == maze.mirror(p.cell) for p in game.pacs)
    assert set(game.pellets) == set(maze.floor) - {p.cell for p in game.pacs}
    assert game.remaining == len(game.pellets) + 4 * 9


def test_an_unknown_league_is_refused():
    with pytest.raises(InputError, match="league must be"):
        Game.from_seed(1, league=5)


@pytest.mark.parametrize(("league", "listed"), [(3, False), (4, True)])
def test_only_league_4_lists_the_dead_with_their_last_counters(league, listed):
    game = Game.from_seed(1, league)
    game.step(["", "SPEED 0"])
    victim = pac(game, 1)
    victim.alive = False
    wait(game, 2)
    line = "0 0 {} {} DEAD 5 9".format(*victim.cell)
    assert (line in game.input_lines(0)) == listed
    assert any("DEAD" in text for text in game.input_lines(1)) == listed


def test_input_lists_pellets_in_sight_order_and_all_super_pellets():
    game = arena("###.###", "#..R..#", "###.#s#", "#.....#", fog=True)
    pellets = ["2 2 1", "1 2 1", "4 2 1", "5 2 1", "3 1 1", "3 3 1", "3 4 1"]
    supers = [f"{x} 6 10" for x in range(1, 6)]
    assert game.input_lines(0) == ["0 0", "1", "0 1 3 2 ROCK 0 0", "12", *pellets, *supers]


def test_sight_goes_through_tunnels_and_past_pacs():
    game = arena("R.#.s", fog=True)
    assert game.input_lines(1)[1:4] == ["2", "0 0 0 1 ROCK 0 0", "0 1 4 1 SCISSORS 0 0"]
    assert [cell for cell in game.observe(0).pellets if cell[1] == 1] == [(3, 1), (1, 1)]


def test_reading_the_input_and_playing_a_copy_change_nothing():
    game = arena("#R..s#")
    game.step(["SPEED 0", ""])
    before = game.input_lines(0)
    game.copy().step(["MOVE 0 3 1", "JUMP"])
    assert game.input_lines(0) == before
    assert (game.faults, len(game.history)) == ([None, None], 1)


def test_a_move_is_one_cell_eats_and_is_not_remembered():
    game = arena("#R.o..s#")
    game.step(["MOVE 0 5 1", ""])
    wait(game, 1)
    assert (columns(game), game.scores) == ([2, 6], [1, 0])
    game.step([[Move(0, (5, 1))], [Wait(0)]])
    assert game.scores == [11, 0]


def test_columns_wrap():
    game = arena("R.#s.")
    game.step(["MOVE 0 4 1", ""])
    assert columns(game) == [4, 3]


def test_speed_lasts_five_turns_and_cools_down_in_ten():
    game = arena("#R" + " " * 18 + "#s#")
    game.step([[Speed(0)], []])
    seen = []
    for _ in range(10):
        me = game.observe(0).my_pacs[0]
        seen.append((me.cell[0], me.boost, me.cooldown))
        game.step(["MOVE 0 19 1", ""])
    assert seen[:7] == [
        (1, 5, 9),
        (3, 4, 8),
        (5, 3, 7),
        (7, 2, 6),
        (9, 1, 5),
        (11, 0, 4),
        (12, 0, 3),
    ]
    assert seen[9][2] == 0


def test_a_fast_pac_aimed_next_door_moves_once():
    game = arena("#R   s#")
    game.step(["SPEED 0", ""])
    game.step(["MOVE 0 2 1", ""])
    assert columns(game) == [2, 5]


def test_an_ability_on_cooldown_does_nothing():
    game = arena("#R  s#")
    game.step([[Switch(0, PacType.PAPER)], []])
    game.step(["SPEED 0", ""])
    game.step(["SWITCH 0 ROCK", ""])
    assert (pac(game, 0).type, pac(game, 0).boost, pac(game, 0).cooldown) == ("PAPER", 0, 7)


def test_switching_to_the_same_type_is_free():
    game = arena("#R  s#")
    game.step(["SWITCH 0 ROCK", ""])
    assert pac(game, 0).cooldown == 0


def test_neutral_pacs_have_no_abilities():
    game = arena("#N  n#")
    game.step(["SPEED 0", "SWITCH 0 ROCK"])
    assert [(p.type, p.cooldown) for p in game.pacs] == [("NEUTRAL", 0)] * 2
    assert not game.over


def test_a_switch_comes_before_the_move_that_would_have_killed():
    game = arena("#Rs#")
    game.step(["MOVE 0 2 1", "SWITCH 0 PAPER"])
    assert [p.alive for p in game.pacs] == [False, True]


@pytest.mark.parametrize(
    ("row", "orders", "after"),
    [
        pytest.param("#R r#", ["MOVE 0 2 1", "MOVE 0 2 1"], [1, 3], id="equals block"),
        pytest.param("#Rr #", ["MOVE 0 2 1", "MOVE 0 1 1"], [1, 2], id="equals cannot swap"),
        pytest.param("#RS r#", ["MOVE 0 2 1", ""], [1, 2, 4], id="team-mates block"),
        pytest.param("#Rr #", ["MOVE 0 2 1", "MOVE 0 3 1"], [2, 3], id="following is free"),
        pytest.param("#PRr#", ["MOVE 0 2 1|MOVE 1 3 1", ""], [1, 2, 3], id="a block spreads"),
        pytest.param("#R s#", ["MOVE 0 2 1", "MOVE 0 2 1"], [2], id="the stronger kills"),
        pytest.param("#Rs #", ["MOVE 0 2 1", "MOVE 0 1 1"], [2], id="head on the weaker is held"),
        pytest.param("#Rs #", ["", "MOVE 0 1 1"], [1], id="walking onto a stronger pac"),
    ],
)
def test_meetings(row, orders, after):
    game = arena(row)
    game.step(orders)
    assert columns(game) == after


@pytest.mark.parametrize(("far", "after"), [(True, 2), (False, 1)])
def test_a_blocked_fast_pac_tries_again_only_if_there_is_a_second_step(far, after):
    game = arena("#R r#S  #")
    game.step(["SPEED 0|SPEED 1", ""])
    game.step([f"MOVE 0 2 1|MOVE 1 {7 if far else 6} 1", "MOVE 0 2 1"])
    assert pac(game, 0).cell == (after, 1)


def test_three_on_one_cell_kill_together_and_the_dead_eat_nothing():
    game = arena("#P.p#", "##S##", "#R#r#")
    pac(game, 1).type = PacType.ROCK  # killed by the paper, it still kills the scissors
    game.step(["MOVE 1 2 1", "MOVE 0 2 1"])
    assert (pac(game, 0, 1).alive, game.scores) == (False, [0, 1])


@pytest.mark.parametrize(("moved_before", "survives"), [(True, False), (False, True)])
def test_phantom_crossing_kills_only_pacs_that_moved_last_turn(moved_before, survives):
    # The rock and the scissors face each other, and a team-mate cuts each of them off.
    game = arena("###S####", "#R    s#", "####r###")
    game.step(["MOVE 1 2 2", "MOVE 0 5 2"])
    game.step(["MOVE 1 3 2", "MOVE 0 4 2"])
    if not moved_before:
        wait(game, 1)
    game.step(["MOVE 1 4 2", "MOVE 0 3 2|MOVE 1 4 2"])
    assert pac(game, 0, 1).cell == (3, 2)
    assert pac(game, 1, 0).alive == survives


def test_the_game_ends_when_the_lead_is_safe_but_not_while_a_draw_is_possible():
    game = Game.from_text("#########\n#R...#.s#\n#########")
    game.step(["MOVE 0 4 1", ""])
    game.step(["MOVE 0 4 1", ""])
    assert not game.over
    game.step(["MOVE 0 4 1", ""])
    assert (game.over, game.scores, game.winner) == (True, [3, 0], 0)
    with pytest.raises(InputError, match="over"):
        game.step(["", ""])


def test_the_last_pellet_ends_the_game_without_a_second_step():
    game = Game.from_text("########\n#R. #.s#\n########")
    game.step(["SPEED 0", ""])
    game.step(["MOVE 0 3 1", "MOVE 0 5 1"])
    assert (game.over, game.winner, columns(game)) == (True, None, [2, 5])


def test_turn_200_has_one_step_and_no_leftover_award():
    game = arena("#R..s#")
    wait(game, 198)
    game.step(["SPEED 0", ""])
    assert not game.over
    game.step(["MOVE 0 3 1", "JUMP"])
    assert (game.over, game.turn, game.scores) == (True, 200, [1, 0])


@pytest.mark.parametrize(
    ("answers", "scores"),
    [
        (["MOVE 0 2 1|JUMP", ""], [1, 30]),
        ([Forfeit("late"), ""], [0, 31]),
        (["JUMP", "JUMP"], [0, 0]),
    ],
)
def test_the_other_player_gets_the_leftovers_of_one_that_is_out(answers, scores):
    game = arena("#R.s#")
    game.step(answers)
    assert (game.over, game.scores) == (True, scores)


def test_a_wipe_out_gives_the_leftovers_and_a_kill_nothing():
    game = arena("#Rs#")
    game.step(["MOVE 0 2 1", ""])
    assert (game.over, game.scores) == (True, [20, 0])


def test_a_disqualified_player_can_still_win():
    game = Game.from_text("######\n#Ro.s#\n######")
    game.step(["MOVE 0 2 1|JUMP", ""])
    assert (game.scores, game.winner) == ([10, 1], 0)


def test_alone_in_a_typed_maze_play_goes_on_to_the_last_pellet():
    game = Game.from_text("######\n#Ro..#\n######")
    while not game.over:
        game.step(["MOVE 0 4 1", None])
    assert game.scores == [12, 0]


@pytest.mark.parametrize(
    "line",
    [
        "",
        " | |",
        "\x01 move\t00  02 001 hello there \r",
        "WAIT 0|WAIT 0|MOVE 0 2 1",
        "MOVE 0 0 0",
        "MOVE 0 -0 1",
        "switch 0 Paper so there",
        "MOVE 0 " + "0" * 5000 + "2 1",
        "MSG 1 from the grave|MOVE 1 nowhere|SPEED 1|SPEED 1",
    ],
    ids=lambda line: line[:30],
)
def test_legal_lines(line):
    game = arena("#R P s#")
    pac(game, 0, 1).alive = False
    game.step([line, ""])
    assert game.faults == [None, None]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("JUMP 0", "not an order"),
        ("MOVE0 1 1", "not an order"),
        ("WAIT", "not an order"),
        ("SPEED 0x", "not an order"),
        ("SPEED ٠", "not an order"),
        ("MOVE 0 +1 1", "not an order"),
        ("MOVE 0 1", "not an order"),
        ("MSG 0 hello", "not an order"),
        ("SWITCH 0 NEUTRAL", "not an order"),
        ("SPEED 1", "no pac 1"),
        ("SPEED " + "9" * 5000, "no pac"),
        ("SPEED 0|WAIT 0", "second order"),
        ("MOVE 0 -1 1", "off the board"),
        ("MOVE 0 5 1", "off the board"),
        ([Move(0, (1, 5))], "off the board"),
        ([Switch(0, PacType.DEAD)], "cannot switch"),
        ([(1, 1)], "not an order"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults(answer, reason):
    game = arena("#R s#")
    game.step([answer, "MOVE 0 2 1"])
    assert reason in game.faults[0]
    assert game.over
    assert pac(game, 1).cell == (2, 1)


def test_orders_after_a_fault_are_dropped():
    game = arena("#R P s#")
    game.step(["MOVE 0 2 1|JUMP|MOVE 1 4 1", ""])
    assert columns(game) == [2, 3, 5]
