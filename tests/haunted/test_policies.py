import random
from collections import Counter
from functools import partial
from itertools import permutations
from math import prod

import pytest

from gridlib.common.errors import InputError
from gridlib.haunted import HOUSES, blind, cautious, checkio, evaluate, play, simulate, west_first


@pytest.mark.parametrize(
    ("policy", "expected", "all_four"),
    [
        (blind, [0, 0, 0, 0.5], 0),
        (cautious, [0.999293, 0.444444, 0.930490, 0.5], 0.206629),
        (west_first, [0.998869, 0.888889, 0.862433, 1], 0.765740),
        (checkio, [1, 1, 1, 1], 1),
    ],
)
def test_the_known_odds(policy, expected, all_four):
    odds = [evaluate(house, policy) for house in HOUSES.values()]
    assert odds == pytest.approx(expected, abs=5e-7)
    assert prod(odds) == pytest.approx(all_four, abs=5e-7)


def test_the_orders_of_directions_fall_into_two_camps():
    def passes(policy, order):
        return prod(evaluate(house, partial(policy, order=order)) for house in HOUSES.values())

    found = {
        order: (round(passes(cautious, order), 3), round(passes(west_first, order), 2))
        for order in map("".join, permutations("NSEW"))
    }
    assert found["WNES"] == (0.186, 0.60)
    assert Counter(found.values()) == {(0.186, 0.60): 12, (0.215, 0.83): 12}


def test_an_order_must_name_all_four_directions():
    with pytest.raises(InputError, match="'WWNN'"):
        blind(HOUSES[1], 16, 1, order="WWNN")


@pytest.mark.parametrize("measure", [evaluate, play, simulate])
@pytest.mark.parametrize(
    "nonsense",
    [
        None,
        "",
        "north",
        "NW",
        3,
        ["N"],
        {"N": 0.5},
        {"N": 2, "W": -1},
        {"X": 1},
        {"N": float("nan")},
    ],
)
def test_nonsense_from_a_policy_is_named_with_its_room(measure, nonsense):
    with pytest.raises(InputError, match="room 16") as error:
        measure(HOUSES[1], lambda house, stephan, ghost: nonsense)
    assert repr(nonsense) in str(error.value)


def test_a_policy_written_for_checkio_works_unchanged():
    def theirs(house, stephan, ghost):
        assert house[5] == house[:][5] == "NW" and len(house) == 16
        return checkio(list(house), stephan, ghost).lower()

    assert evaluate(list(HOUSES[1]), theirs) == 1


def test_hidden_dice_can_be_simulated_but_not_evaluated():
    dice = random.Random(0)

    def drunk(house, stephan, ghost):
        return dice.choice(list(house.doors(stephan)))

    assert simulate(HOUSES[1], drunk, trials=20).rate == 0
    with pytest.raises(InputError, match="different answers"):
        evaluate(HOUSES[1], drunk)


def test_a_policy_may_ask_for_the_clock():
    seen = []

    def pace(house, stephan, ghost, turns_left):
        seen.append(turns_left)
        return "W" if stephan == 16 else "E"

    assert play(HOUSES[4], pace, turns=3).ending == "out of time"
    assert seen == [3, 2, 1]
