"""Figures of chapter 04: the work, the layers, and the best play."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from math import isclose

from gridlib import haunted
from gridlib.course.chapter04.calls import calls_needed
from gridlib.course.chapter04.scenes import best_play as plan_scene
from gridlib.course.chapter04.scenes import opening
from gridlib.course.house_names import name_of
from gridlib.haunted import House, draw
from gridlib.haunted.draw.scenes import percent, way_out_remark
from gridlib.haunted.ghosts import Ghost
from gridlib.haunted.house import EXIT_ROOM, HouseLike, as_house
from gridlib.haunted.rules import Outcome, check_turns
from gridlib.ui import Sentence, charts, picture, plural, progress, table
from gridlib.ui.figures import Picture
from gridlib.ui.tables import Table
from gridlib.ui.workbench import a_list

Layers = Sequence[Mapping[Outcome, float]]

CALLS_A_SECOND = 1_000_000
SECONDS_IN = {"year": 365 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
MOST_TURNS_DRAWN = 12  # beyond this the count of calls outgrows the labels of its axis
NO_HOUSES = Sentence("There are no houses to show.")


def first_moves(house: HouseLike, deadline: int) -> Picture:
    house = as_house(house)
    check_turns(deadline)
    doors = house.doors(house.start)
    scene = draw.house(
        house,
        house.start,
        EXIT_ROOM,
        labels=dict.fromkeys(doors.values(), "?"),
        title=name_of(house),
        caption=way_out_remark(house) or f"Which way? Turns left: {deadline}.",
    )
    alt = f"{name_of(house)} at the start. A question mark is in each room that Stephan can enter."
    return picture(scene, alt=f"{alt} {scene.caption}")


def work(house: HouseLike, deadline: int) -> Picture | Sentence:
    """How the calls of plain recursion grow, beside the number of different questions."""
    if not deadline:
        return Sentence("With no turns allowed, a single call gives the answer.")
    calls = calls_needed(house, deadline)
    drawn = range(1, min(deadline, MOST_TURNS_DRAWN) + 1)
    span = min(deadline, 4)  # an even span, since odd and even turns differ
    growth = (calls[-1] / calls[-1 - span]) ** (1 / span)
    print(f"Each turn multiplies the work by about {growth:.1f}.")
    print(f"At a million calls a second, {plural(deadline, 'turn')} would take {_wait(calls[-1])}.")
    curves: dict[str, dict[float, float]] = {
        "calls made": {turns: calls[turns] for turns in drawn},
        "different questions, at most": {turns: len(house) ** 2 * turns for turns in drawn},
    }
    alt = (
        f"With {plural(drawn[-1], 'turn')} there are {calls[drawn[-1]]:,} calls, and at most "
        f"{len(house) ** 2 * drawn[-1]:,} different questions."
    )
    return charts.lines(curves, "turns allowed", "count (each line is ×10)", alt, counts=True)


def _wait(calls: int) -> str:
    for unit, seconds in SECONDS_IN.items():
        count = (2 * calls // (seconds * CALLS_A_SECOND) + 1) // 2
        if count > 10**9:
            return f"about {Decimal(count):.0e} {unit}s"
        if count > 1:
            return f"about {plural(count, unit)}"
    return "a second or less"


def verdicts(houses: Mapping[object, HouseLike], odds: Mapping[object, float]) -> Table:
    """The best odds in each house, and what they mean."""

    def verdict(house: House, chance: float) -> str:
        if not house.has_way_out:
            return "there is no way out"
        if not chance:
            return "cannot be won by the deadline"
        return "can be won for certain" if isclose(chance, 1) else "needs luck"

    rows = [(name, odds[name], verdict(as_house(houses[name]), odds[name])) for name in odds]
    return table(["House", "Best odds", "Verdict"], rows)


def layers(
    backward_induction: Callable[[HouseLike, int], Layers],
    house: HouseLike,
    ghost: int,
    turns_left: Sequence[int],
) -> Picture | Sentence:
    """Some layers, cut at the states that have the ghost in one room."""
    house = as_house(house)
    house.checked(ghost)
    a_list("turns_left", turns_left)
    if not turns_left:
        return Sentence("No layers were asked for, so there is nothing to draw.")
    for turns in turns_left:
        check_turns(turns)
    solved, scenes, counts = backward_induction(house, max(turns_left)), [], []
    for turns in turns_left:
        odds = {room: solved[turns][room, ghost] for room in house.rooms if room != ghost}
        counts.append(sum(map(bool, odds.values())))
        caption = f"Best odds: a chance in {plural(counts[-1], 'room')}."
        title = f"Turns left: {turns}"
        scenes.append(draw.chances(house, odds, ghost, title=title, caption=caption))
    told = ", ".join(f"{n} with {t} left" for n, t in zip(counts, turns_left, strict=True))
    alt = f"Rooms that give Stephan a chance, as the turns grow: {told}."
    return picture(*scenes, columns=2, cell=56, alt=alt)


def by_deadline(odds: Mapping[object, Sequence[float]]) -> Picture | Sentence:
    """Each house's odds against the turns allowed. Houses that are alike share a line."""
    if not odds:
        return NO_HOUSES
    alike = defaultdict(list)
    for name, curve in odds.items():
        alike[tuple(curve)].append(str(name))
    rises = [t for curve in alike for t, (a, b) in enumerate(pairwise(curve), 1) if b - a > 0.001]
    if not rises:
        return Sentence("No house gives Stephan a real chance by this deadline.")
    curves: dict[str, dict[float, float]] = {
        f"{'houses' if names[1:] else 'house'} {', '.join(names)}": dict(
            enumerate(curve[: max(rises) + 4])
        )
        for curve, names in alike.items()
    }
    alt = " ".join(f"In {name} {_climb(curve)}." for name, curve in curves.items())
    labels = "moves allowed", "best chance of escape"
    return charts.lines(curves, *labels, alt, drawstyle="steps-post")


def _climb(curve: Mapping[float, float]) -> str:
    steps = [f"{percent(curve[t])} at move {t}" for s, t in pairwise(curve) if curve[t] > curve[s]]
    return f"the odds rise to {' and '.join(steps)}" if steps else "the odds stay at 0"


def openings(
    houses: Mapping[object, HouseLike], odds: Mapping[object, Mapping[str, float]]
) -> Picture | Sentence:
    """The odds after each first move, in each house."""
    if not odds:
        return NO_HOUSES
    scenes = [opening(houses[name], odds[name], title=f"House {name}") for name in odds]
    told = [
        f"House {name}: {', '.join(f'{m} {percent(p)}' for m, p in moves.items()) or 'no door'}."
        for name, moves in odds.items()
    ]
    alt = f"The odds after each first move. {' '.join(told)}"
    return picture(*scenes, columns=2, cell=56, alt=alt)


def against_noise(houses: Sequence[HouseLike], deadline: int) -> Picture | Sentence:
    """The best odds, from a ghost that never moves at random to one that always does."""
    if not houses:
        return NO_HOUSES
    curves: dict[str, dict[float, float]] = {}
    for number, house in enumerate(houses, 1):
        name = name_of(house).lower()
        curves[f"{name} ({number})" if name in curves else name] = {
            noise: haunted.escape_probability(house, deadline, haunted.noisy(noise / 100))
            for noise in progress(range(0, 101, 10), "ghosts tried")
        }
    alt = " ".join(
        f"In {name} the odds are {percent(curve[0])} with no noise, and "
        f"{percent(min(curve.values()))} at worst."
        for name, curve in curves.items()
    )
    x_label = "how often the ghost moves at random (%)"
    return charts.lines(curves, x_label, "best chance of escape", alt)


def best_play(kinds: Mapping[str, Ghost]) -> Callable[[HouseLike, str, int, int], Picture]:
    """For `live`: the best move and the odds from each room, against one of the `kinds`."""
    solve = lru_cache(maxsize=2)(haunted.solve)

    def show(house: HouseLike, kind: str, ghost: int, turns_left: int) -> Picture:
        house = as_house(house)
        plan = solve(house, turns_left, kinds[kind])
        caption = f"From room {house.start} the odds are {plan.odds((house.start, ghost)):.3f}."
        caption = f"{caption} {way_out_remark(house)}".strip()
        title = f"{plural(turns_left, 'turn')}, {kind} ghost"
        scene = plan_scene(plan, ghost, turns_left, title=title, caption=caption)
        return picture(scene, alt=f"The best move and the odds from each room. {caption}")

    return show
