import random

import pytest

from gridlib.common.errors import InputError
from gridlib.common.intervals import wilson
from gridlib.pacman import Move
from gridlib.pacman.arena import match
from gridlib.pacman.arena.matches import paired_interval


def test_seats_swap_on_each_maze_and_built_ins_repeat_whatever_the_clock():
    result = match("greedy", "random", 5, seed=7, workers=2)
    assert [(r.setup.seed, r.sides[0].name) for r in result.records] == [
        (7, "greedy"),
        (7, "random"),
        (8, "greedy"),
        (8, "random"),
        (9, "greedy"),
    ]
    assert result.wins == sum(r.sides[r.winner].name == "greedy" for r in result.records) >= 4
    assert match("greedy", "random", 5, seed=7, workers=1, turn_ms=1e-6).records == result.records


def test_a_match_goes_on_after_a_forfeit():
    def moody(seen):
        assert seen.my_pacs[0].cell[0] > 3, "not from this side"
        return [Move(0, (2, 1))]

    maze = "#######\n#R#..s#\n#######"
    result = match(moody, "greedy", 4, maze=maze, turn_ms=10_000, first_ms=10_000)
    assert (result.points, result.forfeits) == ([0, 1, 0, 1], (2, 0))
    assert "moody forfeited 2 of 4 games" in repr(result)
    assert "not from this side" in repr(result)


@pytest.mark.parametrize(
    "options",
    [{"games": 0}, {"games": 10**9}, {"league": 0}, {"turn_ms": float("nan")}, {"workers": 0}],
)
def test_unusable_options_are_refused(options):
    with pytest.raises(InputError):
        match("greedy", "random", **options)


def test_pairs_that_always_end_alike_count_as_single_games():
    assert paired_interval([1, 1, 0, 0] * 25) == wilson(25, 50)
    assert paired_interval([1, 0] * 50) == wilson(50, 100)


@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_the_interval_covers_the_true_score(alike):
    chance = random.Random(1)

    def pair():
        first = chance.random() < 0.7
        return [first, first if chance.random() < alike else chance.random() < 0.7]

    matches = [[float(won) for _ in range(20) for won in pair()] for _ in range(500)]
    assert 0.92 < sum(0.7 in paired_interval(points) for points in matches) / 500 < 0.995
