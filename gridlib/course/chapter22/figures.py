"""The pictures and widgets of chapter 22. They draw what the notebook's own functions do."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from statistics import median

from gridlib import csp
from gridlib.course.chapter22.melting import melt as melt
from gridlib.course.chapter22.plans import Domains, Layout, Plan, random_plan
from gridlib.course.chapter22.scenes import bad_doors, choices_scene, layout_scene, what_is_left
from gridlib.ui import Sentence, agreement, picture, plural, progress, table
from gridlib.ui.charts import lines
from gridlib.ui.figures import Picture
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.replay import Replay, replay
from gridlib.ui.tables import Table
from gridlib.ui.workbench import Counted, Function, NothingToShow, a_list, or_sentence, whole_number

Log = list[tuple[tuple[str, ...], Domains]]  # for each call: the rooms decided, and the domains
Methods = Mapping[str, tuple[Function, Function]]  # a way to infer, and a way to choose a room
MOST_FRAMES, MOST_PANELS, MOST_NODES = 60, 6, 5000
NO_SOLUTION = "These pieces cannot be turned so that every door meets a door."


def pieces(plan: Plan) -> Picture:
    title = f"Doors that meet no door (✗): {len(bad_doors(plan, plan.pieces))}"
    return picture(layout_scene(plan, plan.pieces, title))


def choices(plan: Plan, domains: Domains) -> Picture:
    caption = "A grey room still has several values, drawn small inside it."
    return picture(choices_scene(plan, domains, what_is_left(domains), caption), cell=84)


def watch_search(plan: Plan, log: Log) -> Replay:
    frames = []
    for number, (decided, domains) in enumerate(log[:MOST_FRAMES]):
        title = f"Node {number:,} of {len(log) - 1:,}"
        title += f": turn {decided[-1]}" if decided else ""
        caption = f"{what_is_left(domains)}."
        if not all(domains[room] for room in decided):
            caption = f"That value of {decided[-1]} disagrees with a neighbour."
        frames.append(choices_scene(plan, domains, title, caption, decided))
    return replay(frames, alt="The start of the search. Decided rooms will be yellow.")


def compare_inference(
    plan: Plan, domains: Domains, inferences: Mapping[str, Function], room: str
) -> Picture | Sentence:
    if not (isinstance(room, str) and domains.get(room)):
        return Sentence(f"This plan has no room {room!r:.20} that has a choice.")
    decided, scenes = domains | {room: domains[room][:1]}, []
    for name, infer in inferences.items():
        after = infer(plan, decided, (room,))
        scenes.append(choices_scene(plan, after, name.capitalize(), what_is_left(after), [room]))
    return picture(*scenes)


def _nodes(search: Function, plan: Plan, domains: Domains, method: Sequence[Function]) -> int:
    """Past `MOST_NODES`, it gives one more than that."""
    infer, choose = method
    counted = Counted(infer, MOST_NODES + 1)
    try:
        search(plan, domains, counted, choose, [])
    except NothingToShow:
        return MOST_NODES + 1
    return counted.calls - 1


def _written(nodes: float) -> str:
    return f"over {MOST_NODES:,}" if nodes > MOST_NODES else f"{nodes:,.0f}"


def work(plan: Plan, domains: Domains, search: Function, methods: Methods) -> Table:
    rows = [(name, _written(_nodes(search, plan, domains, each))) for name, each in methods.items()]
    return table(["Method", "Nodes to find every solution"], rows)


@or_sentence
def growth(
    sides: Sequence[int], domains_of: Function, search: Function, methods: Methods
) -> Picture:
    a_list("the sides", sides)
    plans = {side: [random_plan(side, side, seed) for seed in range(5)] for side in sorted(sides)}
    plot, words = new_plot(), []
    for name, method in progress(methods.items(), "methods"):
        nodes = {}
        for side, five in plans.items():
            nodes[side**2] = median(_nodes(search, p, domains_of(p), method) for p in five)
            if nodes[side**2] > MOST_NODES:
                break
        plot.curve(nodes, name)
        if nodes:
            words.append(f"{name}, {_written(nodes[max(nodes)])} for {max(nodes)} rooms")
    if any("over" in each for each in words):
        plot.horizontal(MOST_NODES, "we stop a search here", ":")
    plot.label(Axis("Rooms", "whole"), Axis("Nodes (median of five plans)", "log"))
    return plot.finish(f"Nodes: {'; '.join(words)}.", "above", ncols=2)


@or_sentence
def solutions(plan: Plan, found: Sequence[Layout]) -> Picture:
    """Those in which most rooms can be reached come first."""
    if not found:
        raise NothingToShow(NO_SOLUTION)
    scenes = []
    best_first = sorted(found, key=lambda layout: -len(plan.reachable(layout)))
    for number, layout in enumerate(best_first[:MOST_PANELS], 1):
        shut = set(layout) - set(plan.reachable(layout))
        caption = f"Rooms cut off from A1: {len(shut)}" if shut else "Every room can be reached"
        title = f"Solution {number} of {len(found):,}"
        scenes.append(layout_scene(plan, layout, title, caption, shut))
    return picture(*scenes, columns=3)


def compare_with_gridlib(
    plan: Plan, domains: Domains, fits: Function, found: Sequence[Layout]
) -> Sentence:
    rules = [
        ((room, other), partial(fits, way))
        for room in domains
        for way, other in plan.beside[room].items()
    ]
    both = found, csp.solutions(domains, rules)
    ours, theirs = (sorted(sorted(layout.items()) for layout in each) for each in both)
    return agreement(ours, theirs, "the whole list of solutions")


@or_sentence
def repairs(plan: Plan, domains: Domains, repair: Function, most: int, runs: int) -> Picture:
    whole_number("the most repairs", most, 1, 10_000)
    whole_number("the number of runs", runs, 1, 1000)
    if not all(domains.values()):
        raise NothingToShow(NO_SOLUTION)
    results = [repair(plan, domains, Random(seed), most) for seed in progress(range(runs), "runs")]
    needed = [steps for layout, steps in results if layout and not bad_doors(plan, layout)]
    solved = {steps: sum(n <= steps for n in needed) / runs for steps in range(most + 1)}
    title = f"Solved within {plural(most, 'repair')}: {len(needed)} of {plural(runs, 'run')}"
    share = Axis("Runs solved", "percent", (0, 1))
    return lines({"": solved}, "Repairs", share, f"{title}.", title=title, height=300, marker="")
