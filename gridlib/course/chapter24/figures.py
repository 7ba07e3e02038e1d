"""The pictures and widgets of chapter 24. They draw what the notebook's own functions do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from random import Random
from statistics import fmean
from textwrap import fill
from typing import Any

from gridlib import bayes
from gridlib.common.networks import Evidence, Network
from gridlib.course.chapter23.figures import dark_rooms, world_scenes
from gridlib.course.chapter23.house import Clues, DarkHouse, frontier, gallery, possible_worlds
from gridlib.course.chapter23.scenes import TRAPDOOR, Marks, Walk, game, house_scene
from gridlib.course.chapter24.nets import HEIGHT, WIDTH, house_net, net_scene, places, yes
from gridlib.haunted.draw.scenes import percent
from gridlib.ui import Sentence, agreement, picture, plural, progress, table
from gridlib.ui.charts import bars
from gridlib.ui.figures import Picture
from gridlib.ui.playable import Playable
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.scene import Scene
from gridlib.ui.tables import Table
from gridlib.ui.theme import PAPER, mix
from gridlib.ui.workbench import (
    Function,
    NothingToShow,
    a_list,
    from_0_to_1,
    or_sentence,
    whole_number,
    whole_numbers,
)

IMPOSSIBLE = "With these probabilities the evidence is impossible, so there is no answer."
PATTERNS = {
    "Chain": {"A": [], "B": ["A"], "C": ["B"]},
    "Common cause": {"B": [], "A": ["B"], "C": ["B"]},
    "Common effect": {"A": [], "C": [], "B": ["A", "C"]},
}


def _in_words(evidence: Evidence, between: str = ", ") -> str:
    return between.join(name if value else f"no {name}" for name, value in evidence.items())


def _marks(risks: Mapping[str, float]) -> Marks:
    return {room: (percent(risk), mix(PAPER, TRAPDOOR[1], risk)) for room, risk in risks.items()}


def _true(distribution: Mapping[Any, float]) -> float:
    if not distribution:
        raise NothingToShow(IMPOSSIBLE)
    return distribution.get(True, 0)


@or_sentence
def candidates(house: DarkHouse, visited: Sequence[str]) -> Picture:
    dark_rooms(clues := house.clues(visited), "guess")
    worlds = possible_worlds(clues)
    return world_scenes(house, visited, {world: plural(len(world), "trapdoor") for world in worlds})


@or_sentence
def risk_maps(house: DarkHouse, visited: Sequence[str], methods: Mapping[str, Function]) -> Picture:
    """Each method takes a room, and returns its chance of a trapdoor as a distribution."""
    rooms, scenes = dark_rooms(house.clues(visited), "guess"), []
    for name, method in progress(list(methods.items()), "Methods"):
        if all((answers := {room: method(room) for room in rooms}).values()):
            risks = {room: _true(answer) for room, answer in answers.items()}
            least = min(risks.values())
            safest = ", ".join(room for room in rooms if risks[room] < least + 1e-9)
            marks, caption = _marks(risks), f"Safest: {safest}, at {percent(least)}."
        else:
            marks, caption = {}, "No answer: it found no world that fits."
        scenes.append(house_scene(house, visited, marks, name, caption))
    return picture(*scenes, columns=2 if len(scenes) % 3 else 3)


def explore(house: DarkHouse, visited: Sequence[str], prior: float) -> Playable[Walk]:
    from_0_to_1("the prior", prior)

    def advise(clues: Clues) -> tuple[Marks, str, str]:
        rooms, worlds = frontier(clues), possible_worlds(clues)
        weights = {w: prod(yes(prior)[room in w] for room in rooms) for w in worlds}
        if not (total := sum(weights.values())):
            return {}, f"A prior of {prior} makes these clues impossible", ""
        risks = {room: sum(weights[w] for w in worlds if room in w) / total for room in rooms}
        title = f"The lowest risk is {percent(min(risks.values()))}"
        return _marks(risks), title, "Each percentage is that room's chance of a trapdoor."

    return game(house, visited, advise)


def _chances(network: Network, evidence: Evidence, method: Function) -> dict[str, float]:
    return {variable: _true(method(network, variable, evidence)) for variable in network}


def arrows(network: Network) -> Picture:
    rows = {name: plural(len(table), "number") for name, (_, table) in network.items()}
    total = sum(len(table) for _, table in network.values())
    title = f"{plural(total, 'number')} describe all {2 ** len(network):,} worlds"
    return picture(net_scene(network, {}, rows, "", title, "An arrow goes from parent to child."))


@or_sentence
def story(network: Network, query: str, cases: Sequence[Evidence], method: Function) -> Picture:
    for evidence in cases:
        bayes.variable_elimination(network, query, evidence)  # to explain a misspelt name
    given = {f"given {_in_words(each, ' and ') or 'nothing'}": each for each in cases}
    odds = {fill(name, 40): _true(method(network, query, each)) for name, each in given.items()}
    return bars(odds, Axis(f"Chance of {query}", "percent", (0, 1.1)), form=percent)


@dataclass(frozen=True)
class Clicks:
    evidence: Evidence = field(default_factory=dict)
    last: str = ""


def click_evidence(network: Network, method: Function) -> Playable[Clicks]:
    def draw(state: Clicks) -> Scene:
        evidence, last = state.evidence, state.last
        known = {name: "yes" if value else "no" for name, value in evidence.items()}
        try:
            after = _chances(network, evidence, method)
            before = _chances(network, {k: v for k, v in evidence.items() if k != last}, method)
        except NothingToShow:
            return net_scene(
                network, known, {}, "", "That is impossible", "Click again to undo it."
            )
        moved = [v for v in network if v not in known and abs(after[v] - before[v]) > 1e-12]
        notes = {name: percent(chance) for name, chance in after.items()}
        notes |= {name: f"{percent(before[name])} → {notes[name]}" for name in moved}
        if not last:
            title = f"Known: {_in_words(evidence) or 'nothing'}"
            return net_scene(network, known, notes, "", title, "Each box shows its chance.")
        news = _in_words({last: evidence[last]})
        title = f"The news “{news}” changes {plural(len(moved), 'chance')}"
        caption = "Dark: known. Thick arrows carry the news, and dashed ones do not."
        return net_scene(network, known, notes, last, title, caption)

    def click(state: Clicks, x: float, y: float) -> Clicks:
        for name, (across, down) in places(network).items():
            if abs(x - across) < WIDTH / 2 + 0.1 and abs(y - down) < HEIGHT / 2 + 0.1:
                others = {k: v for k, v in state.evidence.items() if k != name}
                if state.evidence.get(name) is False:
                    return Clicks(others)
                return Clicks(others | {name: name not in state.evidence}, name)
        return state

    alt = "The network, with each variable's chance given the evidence that has been clicked."
    names = dict(zip("1234567890", network, strict=False))
    return Playable(
        Clicks,
        draw,
        alt=alt,
        on_click=click,
        on_key=lambda state, key: click(state, *places(network)[names[key]]),
        keys={key: f"{key} {name}" for key, name in names.items()},
        instructions="Click a box, or press its number, for yes. Again gives no, and then unknown.",
    )


def patterns() -> Picture:
    scenes = []
    for known in ({}, {"B": "known"}):
        for name, parents in PATTERNS.items():
            network: Network = {variable: (each, {}) for variable, each in parents.items()}
            is_blocked = bayes.d_separated(network, "A", "C", known)
            title = f"{name}: {'blocked' if is_blocked else 'open'}"
            scenes.append(net_scene(network, known, {}, "A", title))
    return picture(*scenes, columns=3, cell=40)


@or_sentence
def steps(network: Network, query: str, evidence: Evidence, elimination: Function) -> Table:
    bayes.variable_elimination(network, query, evidence)
    log: list[tuple[str, list[str], int]] = []
    elimination(network, query, evidence, log)
    rows = [(name, ", ".join(others) or "nothing", count) for name, others, count in log]
    return table(["Summed out", "The new factor is about", "Rows added up"], rows, worded=2)


@or_sentence
def compare_with_gridlib(network: Network, evidence: Evidence, *methods: Function) -> Sentence:
    theirs = _chances(network, evidence, bayes.variable_elimination)
    ours = [_chances(network, evidence, method) for method in methods]
    about = f"the chances of {plural(len(network), 'variable')}, by each method"
    return agreement(ours, [theirs] * len(methods), about, within=1e-9)


@or_sentence
def work(lengths: Sequence[int], prior: float, elimination: Function) -> Table:
    a_list("the lengths", lengths)
    rows = []
    for length in lengths:
        network, evidence = house_net(clues := gallery(length), prior)
        log: list[tuple[str, list[str], int]] = []
        _true(elimination(network, frontier(clues)[-1], evidence, log))
        rows.append((length, 2**length, sum(count for *_, count in log)))
    return table(["Dark rooms", "Rows by enumeration", "Rows by elimination"], rows)


@or_sentence
def errors(
    network: Network,
    query: str,
    evidence: Evidence,
    samplers: Mapping[str, Function],
    estimate: Function,
    counts: Sequence[int],
    runs: int,
) -> Picture:
    """A point is left out if any of its runs ends with no sample."""
    whole_number("the number of runs", runs, 1, 100)
    counts = whole_numbers("the numbers of samples", counts, 1, 100_000)
    truth, plot, words = bayes.variable_elimination(network, query, evidence)[True], new_plot(), []
    for name, sampler in progress(list(samplers.items()), "Samplers"):
        curve = {}
        for count in counts:
            drawn = (sampler(network, evidence, count, Random(seed)) for seed in range(runs))
            estimates = [estimate(samples, query) for samples in drawn]
            if all(estimates):
                curve[count] = 100 * fmean(abs(each.get(True, 0) - truth) for each in estimates)
        plot.curve(curve, name if curve else f"{name} (no estimate)")
        words.append(f"{name}: {', '.join(f'{e:.1f} at {n}' for n, e in curve.items()) or 'none'}")
    limits = min(counts, default=1) / 1.3, max(counts, default=1) * 1.3
    across = Axis("Samples", "log", limits, counts)
    plot.label(across, "Mean error, in % points", f"The exact answer is {percent(truth)}")
    plot.axes.set_ylim(bottom=0)
    return plot.finish(f"Mean error in points, by samples. {'. '.join(words)}.", key="below")
