"""Figures of chapter 03: streaks, intervals, and the distribution as it is poured."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from random import Random

from gridlib import haunted
from gridlib.course.chapter03 import charts
from gridlib.course.chapter03.charts import Range, misses
from gridlib.course.house_names import name_of
from gridlib.haunted import House, draw
from gridlib.haunted.house import HouseLike, as_house
from gridlib.haunted.policies import Policy, asker
from gridlib.haunted.rules import ESCAPED, Outcome
from gridlib.haunted.simulation import new_game, play_out
from gridlib.ui import Sentence, plural
from gridlib.ui.charts import bars, lines, scorecard
from gridlib.ui.figures import Picture
from gridlib.ui.words import listed
from gridlib.ui.workbench import a_list

NO_GAMES = Sentence("No games were played, so there is nothing to draw.")
POINTS_ON_A_CURVE = 80
MOST_GAMES = 10_000  # for a widget, which has to answer while the learner waits


def streak(house: HouseLike, results: Sequence[bool]) -> Picture | Sentence:
    if not as_house(house).has_way_out:
        return Sentence("This house has no way out, so every game is lost.")
    if not results:
        return NO_GAMES
    alt = f"{name_of(house)}: {sum(results)} of {plural(len(results), 'game')} won."
    return scorecard({name_of(house): results}, alt)


def batches(played: Sequence[Sequence[bool]]) -> Picture | Sentence:
    if not any(played):
        return NO_GAMES
    losses = sum(not won for batch in played for won in batch)
    alt = (
        f"{plural(len(played), 'batch', 'batches')} of {plural(len(played[0]), 'game')}. "
        f"Perfect batches: {sum(map(all, played))}. Games lost: {losses}."
    )
    return scorecard({f"Batch {n}": batch for n, batch in enumerate(played, 1)}, alt)


def running_rates(runs: Sequence[Sequence[bool]]) -> Picture | Sentence:
    """Each run's escape rate so far, as its games pile up."""
    curves: dict[str, dict[float, float]] = {}
    for number, results in enumerate(filter(None, runs), 1):
        wins, step = [0, *accumulate(map(int, results))], max(1, len(results) // POINTS_ON_A_CURVE)
        counts = [*range(step, len(results), step), len(results)]
        curves[f"run {number}"] = {games: wins[games] / games for games in counts}
    if not curves:
        return NO_GAMES
    ends = ", ".join(f"{curve[max(curve)]:.1%}" for curve in curves.values())
    alt = f"The escape rate of each run as its games pile up. They end at {ends}."
    return lines(curves, "games played", "escape rate so far", alt)


def poured(
    distribution_after: Callable[[HouseLike, Policy, int], Mapping[Outcome, float]],
    house: HouseLike,
    policy: Policy,
) -> Callable[[int], Picture]:
    """For `live`: where Stephan may be after some moves, and how the finished games ended."""

    def show(turns: int) -> Picture:
        rooms: dict[int, float] = defaultdict(float)
        fates = defaultdict(float, {"still playing": 0.0, ESCAPED: 0.0, "gave up": 0.0})
        for state, share in distribution_after(house, policy, turns).items():
            fates[state if isinstance(state, str) else "still playing"] += share
            if not isinstance(state, str):
                rooms[state[0]] += share
        when = f"after {plural(turns, 'move')}" if turns else "at the start"
        scene = draw.chances(house, rooms, title=f"Stephan {when}")
        shares = ", ".join(f"{fate} {share:.1%}" for fate, share in fates.items())
        return charts.fates(fates, scene, alt=f"Where Stephan may be {when}. Games {shares}.")

    return show


def coverage(recipes: Mapping[str, Sequence[Range]], truth: float) -> Picture | Sentence:
    if not any(recipes.values()):
        return NO_GAMES
    scores = ", ".join(
        f"{name} {len(misses(ranges, truth))} of {len(ranges)}" for name, ranges in recipes.items()
    )
    return charts.coverage(recipes, truth, f"Intervals that miss the truth, {truth:.1%}: {scores}.")


def closing_in(
    interval: Callable[[int, int], Range],
    confidence: float,
    sizes: Sequence[int],
    deadline: int,
    first_seed: int,
) -> Callable[[Policy, HouseLike, int], Picture | Sentence]:
    """For `live`: the `interval` after each of the `sizes`, up to a number of games."""
    # Remembered, so that the slider answers at once.
    quick = cache(lambda house, policy: cache(asker(house, policy)))

    @cache
    def won(policy: Policy, house: House, game: int) -> bool:
        dice = Random(first_seed + game)
        return play_out(new_game(house, deadline), quick(house, policy), dice).escaped

    def show(policy: Policy, house: HouseLike, games: int) -> Picture | Sentence:
        if games < 1:
            return NO_GAMES
        if games > MOST_GAMES:
            return Sentence(f"This widget plays at most {MOST_GAMES:,} games, and not {games:,}.")
        house = as_house(house)
        wins = [0, *accumulate(int(won(policy, house, game)) for game in range(games))]
        counts = [n for n in (*sizes, games) if 0 < n <= games]
        measured = {n: (wins[n] / n, *interval(wins[n], n)) for n in counts}
        return charts.funnel(measured, haunted.evaluate(house, policy, deadline), confidence)

    return show


def against_the_gut(odds: Mapping[tuple[str, str], float], felt: Sequence[float]) -> Picture:
    """A bar for each (policy, order), and a dotted line for each guess of the entrant."""
    a_list("felt", felt)
    named = {f"{name}, order {order}": chance for (name, order), chance in odds.items()}
    alt = f"The chance of passing all the houses: {listed(named, '{:.3f}')}."
    guesses = {f"he felt {chance:.0%}": chance for chance in felt if 0 <= chance <= 1}
    return bars(named, "chance of passing all the houses", alt, guesses)
