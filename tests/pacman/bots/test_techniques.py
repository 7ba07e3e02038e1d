"""Each of the eight techniques, on a position where the right answer is certain."""

from dataclasses import replace

import numpy as np
import pytest

from gridlib.common.errors import InputError
from gridlib.pacman import Game
from gridlib.pacman.bots import BELIEF, PLANNER, TEAM, TECHNIQUES, RecipeBot, Settings
from gridlib.pacman.bots.board import FAR, board_of
from gridlib.pacman.bots.danger import correct, predict, step_chances
from gridlib.pacman.bots.inference import most_moves, routes_between, surely_visited
from gridlib.pacman.bots.priority import orders_to_try
from gridlib.pacman.bots.search import route_table
from gridlib.pacman.maze import Maze
from gridlib.pacman.view import Move, PacType, Speed, Switch


def corridor(row, fog=False):
    wall = "#" * len(row)
    return Game.from_text(f"{wall}\n{row}\n{wall}", fog=fog)


def first_orders(game, settings):
    return RecipeBot(settings)(game.observe(0))


def play_alone(game, bot, turns):
    for _ in range(turns):
        if not game.over:
            game.step([bot(game.observe(0)), []])


def test_board_distances_agree_with_the_maze():
    maze = Game.from_seed(1).maze
    board = board_of(maze)
    for cell in maze.floor[::17]:
        assert board.distance[board.number[cell]].tolist() == [
            maze.distances(cell)[other] for other in maze.floor
        ]
    assert board_of(Maze(["#####", "# # #", "#####"])).distance[0, 1] == FAR


def test_routes_turn_back_only_at_a_dead_end_and_eat_a_cell_once():
    routes = route_table(board_of(corridor("#N..#").maze), 4)[1]
    assert routes.cells.tolist() == [[0, 1, 2, 1], [2, 1, 0, 1]]
    assert routes.fresh.tolist() == [[True, False, True, False]] * 2


def test_search_prefers_a_rich_corridor_to_the_nearest_pellet():
    game = corridor("#______.N_......#")
    assert first_orders(game, PLANNER) == [Move(0, (9, 1))]
    assert first_orders(game, PLANNER.without("search")) == [Move(0, (7, 1))]
    assert first_orders(game, replace(PLANNER, discount=0.3)) == [Move(0, (7, 1))]


def test_a_pellet_beyond_the_depth_is_still_fetched():
    game = corridor("#____N" + "_" * 20 + ".#")
    play_alone(game, RecipeBot(PLANNER), 21)
    assert game.scores[0] == 1


HOOK = """
    ########
    #R_____#
    ######.#
    #......#
    ########
"""


@pytest.mark.parametrize(("settings", "expected"), [(TEAM, 0.98**3), (PLANNER, 1)])
def test_confidence_fades_out_of_sight_only(settings, expected):
    game, bot = Game.from_text(HOOK, fog=True), RecipeBot(settings)
    play_alone(game, bot, 3)
    confidence = bot.thoughts().overlays["confidence"]
    assert confidence[1, 3] == pytest.approx(expected)
    assert (6, 1) not in confidence


def test_trace_marks_both_steps_of_a_fast_pac_and_fades():
    game, bot = corridor("#R........#"), RecipeBot(TEAM)
    play_alone(game, bot, 3)
    assert bot.thoughts().overlays["trace"] == {(1, 1): TEAM.trace_decay, (2, 1): 1, (3, 1): 1}


def test_trace_breaks_a_tie_in_favour_of_new_ground():
    targets = []
    for settings in (TEAM, TEAM.without("trace")):
        bot = RecipeBot(replace(settings, depth=3))
        bot(corridor("#__.N__.__#").observe(0))
        targets.append(bot(corridor("#__._N_.__#").observe(0)))
    assert targets == [[Move(0, (6, 1))], [Move(0, (4, 1))]]


def test_the_filter_leans_to_pellets_and_learns_from_seeing_nothing():
    board = board_of(corridor("#N....#").maze)
    chances = step_chances(board, np.array([0.0, 0, 0, 1, 0]), temperature=1)
    belief = predict(board, np.array([0.0, 0, 1, 0, 0]), chances)
    assert belief.sum() == pytest.approx(1)
    assert belief[3] / belief[1] == pytest.approx(np.e, rel=0.03)
    assert belief[2] > 0 == belief[0] == belief[4]
    after = correct(belief, np.array([False, False, True, True, False]))
    assert after.tolist() == [0, 1, 0, 0, 0]


def test_danger_turns_a_pac_away_from_a_hunter_but_not_from_prey():
    walker = TEAM.without("abilities")
    assert first_orders(corridor("#____R.p....#"), walker) == [Move(0, (4, 1))]
    assert first_orders(corridor("#____R.s....#"), walker) == [Move(0, (6, 1))]
    assert first_orders(corridor("#____R.p....#"), walker.without("danger")) == [Move(0, (6, 1))]


@pytest.mark.parametrize(
    ("turns", "boost", "cooldown", "final_cooldown", "moves"),
    [(3, 0, 4, 1, 3), (3, 2, 6, 3, 5), (4, 0, 0, 0, 4), (4, 0, 0, 6, 6), (4, 0, 0, 9, 3)],
)
def test_counters_bound_the_moves(turns, boost, cooldown, final_cooldown, moves):
    assert most_moves(turns, boost, cooldown, final_cooldown) == moves


def test_inference_keeps_to_the_shared_start_and_end():
    board = board_of(Maze(["#########", "###   ###", "#   #   #", "###   ###", "#########"]))
    start, goal = board.numbers([(1, 2), (7, 2)])
    routes = routes_between(board, start, goal, 8)
    assert len(routes) == 2
    assert set(board.path(surely_visited(routes))) == {(x, 2) for x in (1, 2, 3, 5, 6, 7)}
    assert routes_between(board, start, goal, 7) == []


def test_without_claims_two_pacs_block_each_other_over_a_super_pellet():
    for settings, points in [(BELIEF, 0), (TEAM, 10)]:
        game = corridor("#N_o_N#")
        play_alone(game, RecipeBot(settings), 20)
        assert game.scores[0] == points


def test_priority_gives_first_choice_to_the_nearer_pac():
    game = corridor("#N____o_N#")
    for settings, owner in [(TEAM, 1), (TEAM.without("priority"), 0)]:
        bot = RecipeBot(settings)
        bot(game.observe(0))
        assert bot.thoughts().claims == {(6, 1): owner}


@pytest.mark.parametrize(("pacs", "count"), [(1, 1), (3, 6), (4, 10), (5, 10)])
def test_all_orders_are_tried_for_three_pacs_and_ten_for_more(pacs, count):
    orders = orders_to_try(list(range(pacs)), TEAM.most_orders, seed=1)
    assert len(set(orders)) == len(orders) == count
    assert all(sorted(order) == list(range(pacs)) for order in orders)


def test_speed_to_collect_and_switch_to_survive():
    assert first_orders(corridor("#R.......#"), TEAM) == [Speed(0)]
    assert first_orders(corridor("#Rp......#"), TEAM) == [Switch(0, PacType.SCISSORS)]
    assert first_orders(corridor("#..R..p..#"), TEAM) == [Move(0, (2, 1))]
    assert first_orders(corridor("#R.......#"), TEAM.without("abilities")) == [Move(0, (2, 1))]


def test_switch_to_kill_an_equal_that_has_spent_its_ability():
    game = corridor("#..R.r#")
    game.step([[], [Speed(0)]])
    assert first_orders(game, TEAM) == [Switch(0, PacType.PAPER)]


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_every_switch_changes_the_play(technique):
    def differs(seed):
        game, other = Game.from_seed(seed), RecipeBot(PLANNER)
        full, lesser = RecipeBot(TEAM), RecipeBot(TEAM.without(technique))
        while not game.over and (chosen := full(game.observe(0))) == lesser(game.observe(0)):
            game.step([chosen, other(game.observe(1))])
        return not game.over

    assert any(map(differs, range(10)))


def test_bad_settings_are_named():
    with pytest.raises(InputError, match="depth must lie between"):
        Settings(depth=50)
    with pytest.raises(InputError, match="no technique is called 'luck'"):
        TEAM.without("luck")
