"""What chapter 25 says, and what it shows when it is changed."""

from functools import cache
from statistics import fmean

import pytest
from pytest import approx

from gridlib import haunted, pomdp
from gridlib.common.errors import InputError
from gridlib.course.chapter25 import exercises, figures
from gridlib.course.chapter25.dark import DarkHouse
from gridlib.haunted import HOUSES
from gridlib.haunted.draw.interactive import KEY_MOVES
from gridlib.haunted.house import walled

KEYS = {move: key for key, move in KEY_MOVES.items()}


def points(chapter, **changes):
    """Of QMDP, of `curious` and of the exact plan."""
    world = chapter.dark.but(**changes)
    scores = [chapter.score(world, world.start, each) for each in (chapter.qmdp, chapter.curious)]
    return [round(value, 1) for value in (*scores, chapter.plan(world, world.start)[0])]


def test_the_settings(chapter):
    settings = "deadline=9, noise=1, accuracy=0.9, cost=2"
    chapter.says("has nine moves", "costs 2 points", "right nine times in ten", about=settings)


def test_what_a_sound_is_worth(chapter):
    def worth(west, accuracy):
        belief, ear = {"west": west, "east": 1 - west}, chapter.ear(accuracy)
        return round(chapter.value_of_information(belief, chapter.ways, chapter.utility, ear), 9)

    assert (worth(0.5, 0.9), worth(0.98, 0.9), worth(0.5, 0.6)) == (20, 0, 0)
    poor = {west: worth(west / 100, 0.6) for west in range(101)}
    assert [west for west in poor if poor[west] == max(poor.values())] == [30, 70]
    chapter.says("At 50% it is worth 20", "At 98% it is worth nothing", "peaks are at 30% and 70%")


def test_qmdp_never_listens_and_loses(chapter):
    light = 100 * haunted.escape_probability(HOUSES[1], 9, haunted.noisy(1))
    assert round(light, 1) == 51.7 and points(chapter) == [36.5, 45.4, 45.4]
    assert round(light - chapter.plan(chapter.dark, chapter.dark.start)[0], 1) == 6.3
    bargain = chapter.dark.but(accuracy=1, cost=0.01)
    assert "never" in figures.first_listen(bargain, chapter.qmdp, chapter.branches).text
    chapter.says("51.7% of the time", "only 36.5%", "from 36.5 points to 45.4", "costs 6.3 points")
    chapter.says("The other 8.9 points", "a perfect ear for a hundredth of a point")


def test_curious_steps_out_and_back_and_listens_once(chapter):
    shown = chapter.output_of("first_listen(dark, curious").text
    assert "So far: N S." in shown and "listen" not in shown.partition("So far")[2]
    assert points(chapter, cost=1)[1] == 46.4  # a point cheaper, so one listen in every game
    assert shown.index("N N N W W W N") < shown.index("He hears east") < shown.index("N N N N")
    chapter.says("steps out and back", "escapes 47.4% of the time", "goes round by room 13")


def test_the_example_in_the_last_exercise(chapter):
    assert exercises.patience.answer(0.5, 1, 1, 0) == approx(79)
    chapter.says("`patience(0.5, 1, 1, 0)` is 80 − 1 = 79")


def test_the_tree(chapter):
    tree = chapter.output_of("figures.tree").value
    assert "S: hope 50.1, value 36.5. S and listen: hope 48.1, value 45.4. N: hope 38" in tree.alt
    texts = {getattr(shape, "text", "") for shape in tree.scenes[0].shapes}
    assert {"70%", "value 43.6", "30%", "value 56.3"} <= texts
    chapter.says("70% of 43.6, plus 30% of 56.3")


def test_other_costs_and_houses(chapter):
    assert points(chapter, cost=10) == [36.5, 37.4, 37.4] and points(chapter, cost=15) == [36.5] * 3
    assert all(len(set(points(chapter, house=HOUSES[number]))) == 1 for number in (2, 3))
    assert points(chapter, house=HOUSES[4]) == [46.7, 46.4, 47.8]
    assert points(chapter, house=HOUSES[4], cost=100)[2] == 47.8
    chapter.says("cost of 10, and no longer at 15", "46.4 against 46.7", "gets 47.8 there")
    chapter.says("No plan that never listens can beat QMDP's 36.5")  # as a cost of 15 shows


def test_the_dark_is_free_against_the_hunter(chapter):
    assert points(chapter, noise=0)[2] == 100 * haunted.escape_probability(HOUSES[1], 9) == 50
    chapter.says("the dark costs nothing at all here", "the 50% that chapter 04 found")


def in_the_light(early, late):
    """The best points against one noise for the ghost's first four steps, and another after."""

    @cache
    def odds(state, moves):
        if isinstance(state, str) or moves == 9:
            return state == "escaped"
        ghost = haunted.noisy(early if moves < 4 else late)
        options = (haunted.outcomes(HOUSES[1], state, move, ghost) for move in "NSEW")
        return max(sum(p * odds(after, moves + 1) for p, after in each) for each in options)

    return round(100 * odds((16, 1), 0), 1)


def test_why_the_curves_dip(chapter):
    assert (in_the_light(0, 0), in_the_light(1, 1)) == (50, 51.7)
    chapter.says("then wanders gives him 72.9 points", "then hunts gives him only 12.5")
    assert (in_the_light(0, 1), in_the_light(1, 0)) == (72.9, 12.5)
    chapter.says("A little noise is enough to spoil the lure, but it takes a lot")
    assert in_the_light(0.4, 0) < 35 and in_the_light(0, 0.4) < 52 < 64 < in_the_light(0, 0.8)
    chapter.says("a half-random ghost is worse for him than either kind")
    assert in_the_light(0.5, 0.5) < 50 and points(chapter, noise=0.5)[2] < 45.4


@pytest.mark.parametrize("width, height", [(3, 3), (4, 2)])
def test_pruning_loses_nothing(chapter, width, height):
    world = DarkHouse(walled(width, height), 5, noise=0.8, accuracy=1, cost=0.1)
    found = pomdp.solve(world.start, world.actions, world.outcomes, world.observe, 5)
    assert chapter.plan(world, world.start)[0] == approx(found.value) and found.value > 0


def test_a_wrong_plan_gets_no_tick_and_nor_does_a_hopeless_house(chapter):
    world = DarkHouse(walled(3, 3), 5)
    value, _ = chapter.plan(world, world.start)
    assert figures.same_plan(world, lambda *_: (value, "S")).text.startswith("✗")
    assert "no plan" in figures.same_plan(world.but(deadline=2), chapter.plan).text


def test_the_game_pays_what_the_plan_promises(chapter):
    widget, results = figures.play(chapter.dark), []
    for _ in range(500):
        game = widget.start()
        for key in [KEYS["N"], KEYS["S"], "l", "l"]:  # the second listen is refused
            game = widget.on_key(game, key)
        for move in "NNNWWWN" if "west" in game.news else "WWWNNNN":
            game = widget.on_key(game, KEYS[move])
        results.append(game.points)
    assert set(results) == {-2, 98} and fmean(results) == approx(45.4, abs=5)


def test_a_click_moves_or_listens_and_a_wall_costs_nothing():
    widget = figures.play(DarkHouse(HOUSES[1]))
    for click in [(4.1, 3.5), (3.5, 3.5), (2.5, 3.5), (2.5, 2.5), (2.5, 3.5)]:
        widget.handle({"click": click})
    assert [state[0] for state in widget.state.states] == [16, 15] and widget.state.points == -2


@pytest.mark.parametrize("name, value", [("deadline", 0), ("cost", -1), ("accuracy", 90)])
def test_senseless_rules_are_refused(name, value):
    with pytest.raises(InputError, match=name):
        DarkHouse(HOUSES[1], **{name: value})
