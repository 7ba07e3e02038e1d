import pytest

from gridlib.common.errors import InputError
from gridlib.course.haunted_mistakes import find_mistake
from gridlib.haunted import (
    HOUSES,
    OFFICIAL,
    SHORTEST_PATH,
    WORST_CASE,
    WORST_LUCK,
    blind,
    cautious,
    checkio,
    escape_probability,
    evaluate,
    noisy,
    play,
    random_house,
    simulate,
    solve,
    west_first,
)


def test_a_seed_fixes_the_game():
    games = [play(HOUSES[2], cautious, seed) for seed in range(10)]
    assert games == [play(HOUSES[2], cautious, seed) for seed in range(10)]
    assert len(set(games)) > 1


@pytest.mark.parametrize("ghost", [OFFICIAL, SHORTEST_PATH, noisy(0.4)])
def test_simulation_closes_on_the_exact_odds(ghost):
    measured = simulate(HOUSES[2], cautious, trials=1000, seed=1, ghost=ghost)
    assert evaluate(HOUSES[2], cautious, ghost=ghost) in measured
    assert measured.high - measured.low < 0.07


def test_a_spiteful_ghost_finds_the_luck_that_beats_this_policy():
    def runs_early(house, stephan, ghost):
        return "N" if (stephan, ghost) == (16, 9) else checkio(house, stephan, ghost)

    assert evaluate(HOUSES[2], runs_early, turns=9) == 0.5
    assert simulate(HOUSES[2], runs_early, trials=30, turns=9, ghost=WORST_LUCK).rate == 0


@pytest.mark.parametrize(("width", "height"), [(4, 4), (3, 3), (6, 4)])
def test_random_houses_are_worth_playing(width, height):
    houses = [random_house(seed, width, height) for seed in range(4)]
    assert len(set(houses)) > 1 and houses[0] == random_house(0, width, height)
    for house in houses:
        assert (house.width, house.height) == (width, height)
        assert len(house.distances_to(1)) == width * height
        assert evaluate(house, blind) <= 0.5 and escape_probability(house) == 1


@pytest.mark.parametrize(("width", "height"), [(1000, 1000), (0, 4)])
def test_a_size_with_no_house_is_refused(width, height):
    with pytest.raises(InputError, match=f"{width} by {height}"):
        random_house(0, width, height)


def test_a_ghost_on_the_other_colour_never_catches():
    for house in HOUSES.values():
        assert evaluate(house, blind, ghost=WORST_CASE, start=(16, 2)) == 1


def test_the_first_bad_decision_is_found():
    mistake = find_mistake(solve(HOUSES[4]), cautious)
    assert (mistake.turn, mistake.move, mistake.better) == (0, "N", "W")
    assert mistake.game.ending and not mistake.game.escaped


def test_decisions_before_the_marked_one_were_sound():
    plan = solve(HOUSES[2])
    mistake = find_mistake(plan, west_first)
    assert mistake.turn > 0 and mistake.move_odds[mistake.move] < 1
    for turn in range(mistake.turn):
        assert plan.move_odds(mistake.game.states[turn], 30 - turn)[mistake.game.moves[turn]] == 1


def test_bad_luck_is_no_mistake():
    plan = solve(HOUSES[1], 9)
    assert plan.odds() == 0.5
    assert find_mistake(plan, plan.policy) is None


def test_giving_up_a_won_game_is_a_mistake():
    mistake = find_mistake(solve(HOUSES[1]), lambda house, stephan, ghost: {})
    assert (mistake.turn, mistake.move, mistake.game.ending) == (0, "", "gave up")
