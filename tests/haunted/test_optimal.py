from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.common.errors import InputError
from gridlib.haunted import (
    HOUSES,
    OFFICIAL,
    SHORTEST_PATH,
    WORST_CASE,
    WORST_LUCK,
    House,
    cautious,
    checkio,
    escape_probability,
    evaluate,
    noisy,
    play,
    random_house,
    solve,
)
from gridlib.haunted.house import walled

rooms = st.sampled_from(["", "", "", "N", "S", "E", "W", "NS", "EW", "SE", "NW", "NSEW"])
houses = st.lists(rooms, min_size=16, max_size=16)
ghosts = st.sampled_from([OFFICIAL, SHORTEST_PATH, WORST_CASE, WORST_LUCK, noisy(0.3)])


def odds_by_an_independent_referee(house, turns):
    """The rules again, sharing no code with gridlib."""
    steps = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}

    def exits(x, y):
        ways = [steps[way] for way in steps if way not in house[4 * y + x]]
        return [(x + dx, y + dy) for dx, dy in ways if 0 <= x + dx < 4 and 0 <= y + dy < 4]

    @cache
    def best(me, ghost, left):
        if left == 0:
            return 0
        if me == (0, 0) and "N" not in house[0]:
            return 1
        worth = [0]
        for x, y in exits(*me):
            gaps = {to: (to[0] - x) ** 2 + (to[1] - y) ** 2 for to in exits(*ghost) or [ghost]}
            replies = [to for to in gaps if gaps[to] == min(gaps.values())]
            alive = [best((x, y), to, left - 1) for to in replies if to != (x, y)]
            worth.append(sum(alive) / len(replies))
        return max(worth)

    return best((3, 3), (0, 0), turns)


@given(houses, st.sampled_from([0, 7, 9, 12, 30]))
def test_the_odds_agree_with_an_independent_referee(house, turns):
    expected = odds_by_an_independent_referee(house, turns)
    assert escape_probability(house, turns) == pytest.approx(expected, abs=1e-11)


def test_the_real_houses_need_11_11_11_and_7_moves():
    for number, needed in {1: 11, 2: 11, 3: 11, 4: 7}.items():
        assert escape_probability(HOUSES[number], needed) == 1
        assert escape_probability(HOUSES[number], needed - 1) < 1
        assert evaluate(HOUSES[number], checkio, needed, WORST_LUCK) == 1
    assert {escape_probability(HOUSES[n], turns) for n in (1, 2, 3) for turns in (9, 10)} == {0.5}


def test_opening_north_loses_houses_2_and_4():
    assert [solve(house).move_odds()["N"] == 0 for house in HOUSES.values()] == [0, 1, 0, 1]


@given(houses, ghosts)
def test_a_plans_policy_earns_the_plans_odds_and_no_policy_earns_more(house, ghost):
    plan = solve(house, 14, ghost)
    assert evaluate(house, plan.policy, 14, ghost) == pytest.approx(plan.odds(), abs=1e-10)
    assert evaluate(house, cautious, 14, ghost) <= plan.odds() + 1e-10


@pytest.mark.parametrize(("seed", "side"), [(0, 4), (1, 4), (2, 4), (3, 5)])
def test_checkio_takes_the_quickest_sure_escape_from_every_state(seed, side):
    house = random_house(seed, side, side)
    sure = solve(house, ghost=WORST_LUCK)
    for state in [(stephan, ghost) for stephan in house.rooms for ghost in house.rooms[::5]]:
        needed = next((turns for turns in range(31) if sure.odds(state, turns)), None)
        if needed:
            assert evaluate(list(house), checkio, needed, WORST_LUCK, start=state) == 1


@given(houses)
def test_checkio_wins_every_sure_house_and_never_picks_a_wall_over_a_door(house):
    if escape_probability(house) == 1:
        assert evaluate(house, checkio) == pytest.approx(1, abs=1e-12)
    for stephan in range(1, 17):
        doors, move = House(house).doors(stephan), checkio(house, stephan, 6)
        assert move in doors or not doors or (stephan == 1 and move == "N" and "N" not in house[0])


def test_a_twelve_by_twelve_house_is_solved_and_escaped():
    house = random_house(1, 12, 12)
    assert play(house, checkio).escaped


@pytest.mark.parametrize("turns", [-1, 2.5, "30", None, 10**9])
def test_a_bad_number_of_turns_is_named(turns):
    with pytest.raises(InputError, match=repr(turns)):
        escape_probability(HOUSES[1], turns)


def test_a_table_too_large_is_refused():
    with pytest.raises(InputError, match="up to 305 turns"):
        solve(walled(16, 16), 1000)


def test_a_plan_knows_its_house_and_its_deadline():
    plan = solve(HOUSES[1], 10)
    with pytest.raises(InputError, match="another house"):
        play(HOUSES[2], plan.policy, turns=10)
    with pytest.raises(InputError, match="not 30"):
        play(HOUSES[1], plan.policy)
