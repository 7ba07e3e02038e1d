"""Exercises of chapter 25: perfect information, the lines that matter, and a restless ghost."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product

from gridlib.course.case import ROUNDING, Case, compare_calls
from gridlib.course.exercise import Attempt, exercise
from gridlib.ui.figures import Picture
from gridlib.ui.plot import Axis, new_plot

Lines = Mapping[str, tuple[float, float]]  # an action's worth if the ghost is east, and if west

DOORS = {"west door": (100, 0), "east door": (0, 100)}
WAYS: list[Lines] = [
    DOORS,
    DOORS | {"window": (70, 70)},
    {"west door": (100, 0), "window": (70, 70)},
    DOORS | {"cellar": (40, 40)},
    {"stairs": (20, 30), "slide": (50, 60)},
    {"pit": (-50, -10), "well": (-20, -40), "chute": (-31, -33)},
    {"rope": (10, 20)},
    {"attic": (10, 30), "roof": (70, 40), "shed": (20, 30)},  # they cross beyond 100%
    {"attic": (30, 10), "roof": (40, 70), "shed": (30, 20)},  # and below 0%
    {"hole": (-30, 80), "stairs": (60, 80)},
    {"hatch": (50, 50), "ladder": (100, -20)} | DOORS,
    DOORS | {"crack": (66.5, 33.6), "gap": (33, 66)},
    {"a": (0, 9), "b": (4, 8), "c": (5, 6), "d": (7, 5), "e": (8, 1), "f": (9, -9)},
    {"a": (1000, 0), "b": (0, 2001), "c": (667, 667)},
]


def _draw_lines(lines: Mapping[str, Sequence[float]], west: float | None = None) -> Picture:
    plot = new_plot(height=260)
    for name, values in lines.items():  # at evenly spaced beliefs
        points = {n / (len(values) - 1): value for n, value in enumerate(values)}
        plot.curve(points, name, markevery=max(1, len(values) // 4))
    if west is not None:
        plot.vertical(west, "the belief", ":")
    plot.label(Axis("Chance that the ghost is west", "percent"), "Expected utility")
    return plot.finish(f"A line for each of: {', '.join(lines)}.", key="right")


def _judge_clairvoyance(attempt: Attempt) -> str:
    calls = product(WAYS[:7], (0.5, 0.9, 0.25, 0))
    compare_calls(attempt, clairvoyance.answer, calls, _draw_lines, ROUNDING)
    return "No ear, however good, is worth more than this."


@exercise(
    _judge_clairvoyance,
    hints=(
        "Without help he takes the one action whose line is highest at `west`. A line's height "
        "there is `(1 - west) * if_east + west * if_west`.",
        "With help he takes the best action for east when the ghost is east, and the best for "
        "west when it is west. Average those two by their chances, and subtract the first result.",
    ),
    why="One is an average of maxima, and the other a maximum of averages. The first is never "
    "less, since he could always ignore what he is told.",
)
def clairvoyance(lines: Lines, west: float) -> float:
    alone = max((1 - west) * if_east + west * if_west for if_east, if_west in lines.values())
    best_if_east = max(if_east for if_east, _ in lines.values())
    best_if_west = max(if_west for _, if_west in lines.values())
    return (1 - west) * best_if_east + west * best_if_west - alone


def _judge_useful(attempt: Attempt) -> str:
    for lines in WAYS:
        case = Case(f"For `useful({lines})`:", partial(_draw_lines, lines))
        expected, actual = useful.answer(lines), case.run(attempt, lines)
        case.expect_members(sorted(expected), actual, "a set of names")
    return "Exact solvers do this after every step, or their lines would multiply out of reach."


@exercise(
    _judge_useful,
    hints=(
        "The highest line can change only where two lines cross. Lines `(a, b)` and `(c, d)` "
        "cross at the belief `(c - a) / (b - a - d + c)`, unless that divides by 0.",
        "Sort 0, 1 and the crossings between them, with no repeats. Halfway from each of those to "
        "the next, find the highest line.",
    ),
    why="Trying a hundred beliefs would miss a line that is best only on a narrow stretch. "
    "The `if` keeps rounding from making a stretch out of a point where three lines meet.",
)
def useful(lines: Lines) -> set[str]:
    cuts = [0.0, 1.0]
    for a, b in lines.values():
        for c, d in lines.values():
            if b - a != d - c and 0 < (c - a) / (b - a - d + c) < 1:
                cuts.append((c - a) / (b - a - d + c))
    cuts.sort()
    names = set()
    for i in range(1, len(cuts)):
        if cuts[i] - cuts[i - 1] > 1e-9:
            west = (cuts[i - 1] + cuts[i]) / 2
            heights = {name: (1 - west) * a + west * b for name, (a, b) in lines.items()}
            names.add(max(heights, key=lambda name: heights[name]))
    return names


def _draw_patience(west: float, listens: int, cost: float, drift: float) -> Picture:
    def values(most: int) -> list[float]:
        return [patience.answer(n / 40, most, cost, drift) for n in range(41)]

    return _draw_lines({f"listens={most}": values(most) for most in (0, listens)}, west)


def _judge_patience(attempt: Attempt) -> str:
    settings = product((0, 1, 2, 5), (0, 0.1), (1, 6), (0.5, 0.3, 0.97))
    calls = [(west, listens, cost, drift) for listens, drift, cost, west in settings]
    compare_calls(attempt, patience.answer, calls, _draw_patience, 1e-6)
    return "That is the famous tiger problem, with a ghost for the tiger."


@exercise(
    _judge_patience,
    hints=(
        "Opening the safer door now is worth `100 * max(west, 1 - west)`. With listens left, "
        "compare that with the value of listening, which needs `patience` for one listen fewer.",
        "First the drift: `west = west * (1 - drift) + (1 - west) * drift`. Then he hears west "
        "with chance `0.8 * west + 0.2 * (1 - west)`, and his belief becomes `0.8 * west` divided "
        "by that chance. Do the same for east, average the two values, and subtract the cost.",
    ),
    why="A maximum over actions and an average over readings, with the Bayes filter between "
    "them: it is the belief tree, for a belief that is one number.",
)
def patience(west: float, listens: int, cost: float, drift: float) -> float:
    def value(west: float, left: int) -> float:
        opening = 100 * max(west, 1 - west)
        if left == 0:
            return opening
        west = west * (1 - drift) + (1 - west) * drift
        listening = -cost
        for if_west, if_east in [(0.8, 0.2), (0.2, 0.8)]:  # the chance of each reading
            chance = if_west * west + if_east * (1 - west)
            listening += chance * value(if_west * west / chance, left - 1)
        return max(opening, listening)

    return value(west, listens)
