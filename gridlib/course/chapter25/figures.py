"""The pictures and widgets of chapter 25. They draw what the notebook's own functions do."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from gridlib import pomdp
from gridlib.common.markov.beliefs import Model
from gridlib.course.chapter25.dark import LISTEN, Belief, DarkHouse
from gridlib.course.chapter25.scenes import Choice, belief_tree, in_the_dark, network, play
from gridlib.haunted import HOUSES
from gridlib.ui import Sentence, agreement, live, menu, picture, slider
from gridlib.ui.charts import bars
from gridlib.ui.figures import Shown
from gridlib.ui.plot import Axis, Plot, new_plot, new_plots
from gridlib.ui.theme import BLUE, FAINT, GREEN, MUTED, RED, YELLOW
from gridlib.ui.widgets import Live
from gridlib.ui.workbench import Function, NothingToShow, a_list, from_0_to_1, or_sentence

__all__ = ["network", "play"]

CHANCES = [step / 100 for step in range(101)]
WEST = Axis("Chance that the ghost is west", "percent", (0, 1))
MOST_BELIEFS = 60_000  # for gridlib, which skips none


def _belief(west: float) -> Belief:
    return {"west": west, "east": 1 - west}


def _draw_lines(plot: Plot, ways: Sequence[str], utility: Function, name: str) -> list[float]:
    """A line for each way out, on a broad band that follows the highest of them."""
    if not ways:
        raise NothingToShow("There is no way out to choose.")
    lines = {
        w: [p * utility("west", w) + (1 - p) * utility("east", w) for p in CHANCES] for w in ways
    }
    top = [max(heights) for heights in zip(*lines.values(), strict=True)]
    plot.line(zip(CHANCES, top, strict=True), name, YELLOW, linewidth=9)
    for way, line in lines.items():
        plot.curve(zip(CHANCES, line, strict=True), way, markevery=50)
    return top


@or_sentence
def lines(ways: Sequence[str], utility: Function) -> Shown:
    plot = new_plot()
    top = _draw_lines(plot, ways, utility, "the best choice")
    plot.label(WEST, "Expected utility")
    alt = f"A straight line for each way out. The highest of them is never below {min(top):.0f}."
    return plot.finish(alt, key="above")


def try_ears(
    ways: Sequence[str], utility: Function, ear: Function, worth: Function, accuracy: float
) -> Live:
    """`worth` is the value of information, and `ear(accuracy)` makes a sensor."""

    @lru_cache(maxsize=32)
    @or_sentence
    def show(accuracy: float) -> Shown:
        from_0_to_1("the accuracy", accuracy)
        left, right = new_plots(1, 1)
        top = _draw_lines(left, ways, utility, "best without listening")
        gains = [max(0, worth(_belief(p), ways, utility, ear(accuracy))) for p in CHANCES]
        informed = [before + gain for before, gain in zip(top, gains, strict=True)]
        left.line(zip(CHANCES, informed, strict=True), "best after listening", linewidth=2.5)
        left.label(WEST, "Expected utility", "With and without listening")
        right.axes.fill_between(CHANCES, gains, facecolor=FAINT, edgecolor=MUTED, linewidth=2)
        most = max(max(top) - min(top), 1) * 1.05
        title = f"At 50% it is worth {gains[50]:.1f}"
        right.label(WEST, Axis("Value of information", limits=(0, most)), title)
        alt = f"Listening with accuracy {accuracy:g}. {title}, and at most {max(gains):.1f}."
        return left.finish(alt, key="below", ncols=3)

    return live(show, accuracy=slider("Accuracy", [0.5, 0.6, 0.7, 0.8, 0.9, 1], accuracy))


def _room(belief: Belief) -> int:
    return int(next(iter(belief))[0])


def _walk(
    world: DarkHouse, policy: Function, branches: Function, belief: Belief
) -> Iterator[tuple[Belief, str]]:
    """Each belief with its action, until he listens or the game is over."""
    while True:
        yield belief, (action := policy(world, belief))
        following = branches(world, belief, action)
        if action.endswith(LISTEN) or not following:
            return
        [(_, belief)] = following


@or_sentence
def spreading(world: DarkHouse, branches: Function, moves: str) -> Shown:
    """The belief after every second one of the moves, and after the last."""
    script = iter(moves)
    walk = _walk(world, lambda *_: next(script, "N"), branches, world.start)
    beliefs = [belief for belief, _ in islice(walk, len(moves) + 1)]
    route, last = list(map(_room, beliefs)), len(beliefs) - 1
    if not last:
        return Sentence("Give a first move after which the game can go on.")
    ended = "The next move ends the game." if last < len(moves) else ""
    shown = [
        in_the_dark(world, route[: n + 1], beliefs[n], f"After move {n}", ended * (n == last))
        for n in sorted({*range(1, last, 2), last})
    ]
    rooms = len(beliefs[-1])
    alt = f"The belief spreads. Rooms that may hold the ghost after move {last}: {rooms}."
    return picture(*shown, columns=3, alt=alt)


@or_sentence
def first_listen(world: DarkHouse, policy: Function, branches: Function) -> Shown:
    """Where the policy first listens, and what it does after each reading."""
    walk = list(_walk(world, policy, branches, world.start))
    belief, action = walk[-1]
    if not action.endswith(LISTEN) or not branches(world, belief, action):
        return Sentence("In this world, this policy never listens.")
    [(_, ahead)] = branches(world, belief, action[0])
    route = [_room(each) for each, _ in walk] + [_room(ahead)]
    so_far = " ".join(move[0] for _, move in walk)
    shown = [in_the_dark(world, route, ahead, "Before he listens", f"So far: {so_far}.")]
    for side, (_, after) in _readings(world, belief, action).items():
        rest = list(_walk(world, policy, branches, after))
        title, caption = f"He hears {side}", f"Then: {' '.join(move for _, move in rest)}."
        onward = [_room(each) for each, _ in rest]
        shown.append(in_the_dark(world, onward, after, title, caption, stephan=onward[0]))
    return picture(*shown)


def _readings(world: DarkHouse, belief: Belief, action: str) -> dict[str, tuple[float, Belief]]:
    """The chance of each reading and the belief after it, with west first."""
    found = Model([action], world.outcomes, world.observe).readings(belief, 0)
    return {reading: found[reading] for reading in sorted(found, reverse=True)}


def _planned(plan: Function, world: DarkHouse, belief: Belief) -> tuple[float, str]:
    """The value of the belief, and the best action."""
    found = plan(world, belief)
    if isinstance(found, Sentence):
        raise NothingToShow(f"{found} Try a shorter deadline, or a higher cost.")
    return found[0], found[1]


@or_sentence
def tree(world: DarkHouse, policy: Function, branches: Function, plan: Function) -> Shown:
    """The four most hopeful actions, where the policy first listens or else at the start."""
    walk = _walk(world, policy, branches, world.start)
    belief = next((each for each, action in walk if action.endswith(LISTEN)), world.start)
    choices = []
    for action in world.actions:
        hope = sum(p * world.in_light(state, action) for state, p in belief.items())
        value = sum(p * world.reward(state, action) for state, p in belief.items())
        readings = _readings(world, belief, action).items()
        leaves = {name: (p, _planned(plan, world, after)[0]) for name, (p, after) in readings}
        value += sum(chance * later for chance, later in leaves.values())
        choices.append(Choice(action, hope, value, leaves))
    return belief_tree(_room(belief), sorted(choices, key=lambda choice: -choice.hope)[:4])


@or_sentence
def race(
    world: DarkHouse,
    score: Function,
    policies: Mapping[str, Function],
    plan: Function | None = None,
) -> Shown:
    """The average points of each policy, of the best plan if one is given, and in the light."""
    if not world.with_lights_on:
        return Sentence("Nobody gets out of this house in time, even with the lights on.")
    points = {name: score(world, world.start, policy) for name, policy in policies.items()}
    points |= {"the exact plan": _planned(plan, world, world.start)[0]} if plan else {}
    points["with the lights on"] = world.with_lights_on
    colours = [BLUE] * len(policies) + [GREEN] * bool(plan) + [YELLOW]
    axis = Axis("Average points", limits=(min(0, *points.values()), 110))
    return bars(points, axis, form="{:.1f}", colours=colours, title=repr(world).capitalize())


def try_worlds(
    first: DarkHouse, score: Function, policies: Mapping[str, Function], plan: Function
) -> Live:
    houses = {f"{number}": house for number, house in HOUSES.items()}
    own = next((name for name, house in houses.items() if house == first.house), "your own")

    @lru_cache(maxsize=64)
    def show(**settings: object) -> Shown:
        return race(first.but(**settings), score, policies, plan)

    return live(
        show,
        house=menu("House", houses | {own: first.house}, own),
        cost=slider("Cost of listening", [0.5, 1, 2, 5, 10, 15, 20], first.cost),
        accuracy=slider("Accuracy", [0.5, 0.6, 0.7, 0.8, 0.9, 1], first.accuracy),
    )


@or_sentence
def price_of_the_dark(world: DarkHouse, plan: Function, noises: Sequence[float]) -> Shown:
    """The best play in the light and in the dark, against more and more random ghosts."""
    a_list("noises", noises)
    worlds = sorted((world.but(noise=noise) for noise in noises), key=lambda each: each.noise)
    if not worlds:
        return Sentence("Give at least one noise.")
    light = {each.noise: each.with_lights_on for each in worlds}
    dark = {each.noise: _planned(plan, each, each.start)[0] for each in worlds}
    plot = new_plot()
    plot.curve(light, "with the lights on")
    plot.curve(dark, "the exact plan in the dark")
    plot.axes.fill_between(list(light), [*dark.values()], [*light.values()], color=RED, alpha=0.15)
    plot.label(Axis("How often the ghost moves at random", "percent"), "Average points")
    plot.axes.set_ylim(bottom=0)
    prices = (f"{abs(light[noise] - dark[noise]):.1f} at noise {noise:g}" for noise in light)
    return plot.finish(f"The dark costs {', '.join(prices)}.", key="above")


@or_sentence
def same_information(
    ways: Sequence[str], utility: Function, sensor: Function, worth: Function
) -> Sentence:
    ours, theirs = (
        [function(_belief(p), ways, utility, sensor) for p in CHANCES]
        for function in (worth, pomdp.value_of_information)
    )
    return agreement(ours, theirs, f"the value of information at {len(CHANCES)} beliefs", 1e-9)


@or_sentence
def same_plan(world: DarkHouse, plan: Function) -> Sentence:
    """Of equally good first actions, either will do."""
    value, action = _planned(plan, world, world.start)
    if not world.with_lights_on:
        return Sentence("Nobody gets out in time, so there is no plan to compare with gridlib.")
    rules = world.actions, world.outcomes, world.observe
    found = pomdp.solve(world.start, *rules, world.deadline, max_nodes=MOST_BELIEFS)
    its_worth = dict(zip(world.actions, found.q, strict=True)).get(action)
    about = f"the best first action and its value, {found.value:.1f}"
    return agreement([value, its_worth], [found.value] * 2, about, 1e-6)
