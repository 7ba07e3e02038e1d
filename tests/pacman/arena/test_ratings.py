import random
import sys
from itertools import combinations

import pytest

from gridlib.common.errors import InputError
from gridlib.pacman.arena.ratings import load_choix, rate


def test_ratings_recover_known_strengths():
    strengths, chance, points = [1200, 1400, 1600, 1800], random.Random(1), {}
    for a, b in combinations(range(4), 2):
        odds = 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400))
        points[a, b] = sum(chance.random() < odds for _ in range(60))
        points[b, a] = 60 - points[a, b]
    for strength, rating in zip(strengths, rate(4, points), strict=True):
        assert strength - 200 < rating.low < strength < rating.high < strength + 200


@pytest.mark.parametrize("points", [(0.5, 0.5), (3, 3)])
def test_level_bots_are_average(points):
    first, second = rate(2, {(0, 1): points[0], (1, 0): points[1]})
    assert first == second
    assert first.value == 1500


def test_an_unbeaten_bot_has_a_finite_rating():
    winner, loser = rate(2, {(0, 1): 100, (1, 0): 0})
    assert 500 < loser.high < winner.low < 2500


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "choix", None)
    with pytest.raises(InputError, match=r"\[teach\]"):
        load_choix()
