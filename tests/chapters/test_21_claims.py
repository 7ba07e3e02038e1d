"""What chapter 21 says, and what it shows when it is changed."""

import re
from collections import Counter
from dataclasses import replace
from math import exp
from random import Random

from gridlib import haunted
from gridlib.course.chapter21 import figures
from gridlib.course.chapter21.landscapes import (
    ALL_HOUSES,
    GHOST,
    PLACES,
    house_of,
    measured_odds,
    odds,
)
from gridlib.course.chapter21.scenes import Landscape
from gridlib.course.sparring import spar
from gridlib.pacman.bots import PLANNER, RecipeBot


def percentages(text):
    return [int(number) for number in re.findall(r"(\d+)%", text)]


def test_the_stored_results_are_what_the_rules_give(chapter):
    for walls in [*ALL_HOUSES[::61], *set(filter(chapter.cruelty, chapter.ends))]:
        assert odds(walls) == measured_odds(walls)
    chapter.says("played 200 games with each of twelve settings")
    assert [len(points) for points in chapter.games.values()] == [200] * 12
    bot = RecipeBot(replace(PLANNER, depth=2, discount=0.4))
    assert list(spar(bot, "planner", 4).points) == chapter.games[2, 0.4][:4]


def test_where_the_climbers_end(chapter):
    chapter.says("stops at 0.362, and the top is 0.802", "Only 38%", "46% never move at all")
    chapter.says("has only two walls", "95 times in 100, and the cautious one 15 times")
    cruelty, top = chapter.cruelty, max(ALL_HOUSES, key=chapter.cruelty)
    assert cruelty(chapter.climb(chapter.first_try, cruelty)[-1]) == 0.362
    assert (cruelty(top), sum(top), [round(100 * p) for p in odds(top)]) == (0.802, 2, [95, 15])
    chapter.says("0.22 − 0.04, or about 0.18")
    assert [round(p, 2) for p in odds(chapter.no_walls)] == [0.22, 0.04]
    assert round(cruelty(chapter.no_walls), 2) == 0.18
    chapter.says("The two highest are mirror images")
    tops = [walls for walls in ALL_HOUSES if cruelty(walls) == 0.802]
    one, other = ({p for p, wall in zip(PLACES, walls, strict=True) if wall} for walls in tops)
    mirror = dict(zip(range(1, 10), [1, 4, 7, 2, 5, 8, 3, 6, 9], strict=True))
    assert {(mirror[room], "S" if way == "E" else "E") for room, way in one} == other
    scores = list(map(cruelty, chapter.ends))
    assert [round(100 * scores.count(each) / 4096) for each in (0.802, 0)] == [38, 46]
    chapter.says("Most houses have no way out", "less than 2% of the time")
    assert sum(house_of(walls).has_way_out for walls in ALL_HOUSES[::7]) < 4096 / 14
    assert (2 / 3) ** 10 < 0.02


def play_out(house, policy):
    """The rooms that he may step into, and the chance that he has no step to take in each room."""
    states, entered, cornered = {(9, 1): 1}, set(), Counter()
    for turns_left in range(30, 0, -1):
        later = Counter()
        for state, share in states.items():
            choice = policy(state, turns_left)
            cornered[state[0]] += 0 if choice else share
            for move in choice:
                entered.add(house.doors(state[0]).get(move))
                for chance, after in haunted.outcomes(house, state, move, GHOST):
                    later[after] += share * choice[move] * chance
        states = {state: share for state, share in later.items() if not isinstance(state, str)}
    return entered - {None}, {room: round(100 * p) for room, p in cornered.items() if p}


def test_why_the_cruellest_house_is_cruel(chapter):
    house = house_of(max(chapter.ends, key=chapter.cruelty))  # the one that is drawn
    chapter.says("wall under room 2 makes a ring of six rooms", "made room 7 a dead end")
    ring = [1, 2, 3, 6, 5, 4]
    assert all(ring[n - 1] in house.doors(room).values() for n, room in enumerate(ring))
    assert "S" not in house.doors(2) and house.doors(7) == {"E": 8}
    chapter.says("never returns to the bottom row", "there in 51% of his games", "room 9 in 34%")
    plan = haunted.solve(house, ghost=GHOST)
    assert play_out(house, lambda *now: {plan.best_move(*now): 1}) == (set(ring), {})
    assert play_out(house, lambda state, _: haunted.cautious(house, *state))[1] == {7: 51, 9: 34}


def test_a_dropped_climber_goes_up_the_hill_that_is_drawn(chapter):
    land = Landscape(chapter.cruelty)
    for walls in ALL_HOUSES[::13]:
        path = [land.points[each] for each in chapter.climb(walls, chapter.cruelty)]
        assert any(set(path[1:]) <= set(hill.points) for hill in land.hills)
    game = figures.drop_climbers(chapter.climb, chapter.cruelty, chapter.first_try)
    for x in -5, land.points[max(ALL_HOUSES, key=chapter.cruelty)][0] - 0.5:
        game.handle({"click": (x, 1)})
    assert (
        game.draw(game.state).title == "Climbers at the top: 1. On a lower hill: 1. On the flat: 1"
    )
    game.handle({"key": "r"})
    assert len(game.state.paths) == 23


def test_keys_drop_a_climber_who_is_seen_to_climb(chapter):
    game = figures.drop_climbers(chapter.climb, chapter.cruelty, chapter.first_try)
    game.handle({"key": "d"})
    assert game.state.paths[0] == game.state.paths[1]
    titles = [frame["title"] for frame in game.film["views"][0]["frames"]]
    assert titles == ["Climbing…"] * 4 + [
        "Climbers at the top: 0. On a lower hill: 2. On the flat: 0"
    ]
    game.handle({"batch": [{"key": "ArrowLeft"}] * 60})
    assert len(game.film["views"][0]["frames"]) == 1
    game.handle({"key": "d"})
    assert game.draw(game.state).title.endswith("On the flat: 1")


def test_heat_helps_until_there_is_too_much(chapter):
    chapter.says("stuck at 0.349", "0.2 takes him to the top")
    chapter.says("62 times with no heat, 90 times at 0.2, and only 46 times at 1")

    def best(temperature, seed):
        walk = chapter.anneal(chapter.cruelty, 300, Random(seed), temperature)
        return max(map(chapter.cruelty, walk))

    assert (best(0, 0), best(0.2, 0)) == (0.349, 0.802)
    tops = [[best(t, seed) for seed in range(100)].count(0.802) for t in (0, 0.2, 1)]
    assert tops == [62, 90, 46]
    chapter.says("90% at a temperature of 1, 37% at 0.1, and almost nothing at 0.01")
    assert [round(100 * exp(-0.1 / t)) for t in (1, 0.1, 0.01)] == [90, 37, 0]


def test_restarts_win_the_race(chapter):
    chapter.says("All three beat guessing easily", "do *not* beat plain restarts")
    alt = chapter.output_of("figures.race").value.alt
    guessing, restarts, annealing, evolution = percentages(alt)
    assert guessing < 20 and 90 <= min(annealing, evolution) <= max(annealing, evolution) < restarts
    assert chapter.output_of("compare_with_gridlib").text.startswith("✓")
    wrong = [chapter.guess, chapter.anneal, chapter.evolve]
    assert "✗" in figures.compare_with_gridlib(chapter.cruelty, chapter.moves, wrong).text


def test_the_winner_was_only_lucky(chapter):
    chapter.says("scored 80%", "true score is 45%", "five other settings beat it")
    assert percentages(chapter.output_of("lucky_winner").value.still.alt)[::2] == [80, 45]
    assert sum(score > 0.45 for score in chapter.truth.values()) == 5
    chapter.says("until it has played 30 matches")
    assert chapter.tune(10, 3).evaluations == 30
    chapter.says("Longer matches shrink it, and also pick a better winner")
    both = percentages(chapter.output_of("winners_curse").value.alt)
    claimed, real = both[::2], both[1::2]
    assert claimed == sorted(claimed, reverse=True) and real == sorted(real)
    assert min(claimed) > max(real)


def test_another_score_gives_another_landscape(chapter):
    kindest = figures.drop_climbers(chapter.climb, lambda walls: -sum(walls), chapter.first_try)
    assert kindest.draw(kindest.state).title.startswith("Climbers at the top: 1.")
    assert "no hill" in figures.drop_climbers(chapter.climb, len, chapter.first_try).text
    assert "12 numbers" in figures.houses((0, 2)).text
