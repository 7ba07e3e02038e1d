"""Exercises of chapter 21: local maxima, climbing to a short tour, and choosing under noise."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import dist
from random import Random

from gridlib.course.case import Case
from gridlib.course.exercise import Attempt, exercise
from gridlib.ui import picture
from gridlib.ui.charts import columns
from gridlib.ui.figures import Picture
from gridlib.ui.scene import Disc, Line, Point, Scene, Shape
from gridlib.ui.theme import BLUE, ORANGE
from gridlib.ui.workbench import Counted

ROWS = [[1, 3, 2], [1, 2, 1, 4, 0], [1, 2], [2, 1], [3, 1, 4], [5], [1, 2, 2, 3], [-2, -1, -3]]
CHANCES = [0.9, *[0.8] * 3, *[0.2] * 12]
GAMES, TRIALS, PASS_MARK = 384, 200, 0.78


def _judge_peaks(attempt: Attempt) -> str:
    dice = Random(21)
    for heights in [*ROWS, *(dice.choices(range(5), k=8) for _ in range(10))]:
        draw = partial(columns, dict(enumerate(heights)), "Place", "The heights")
        case = Case(f"For the heights `{heights}`:", draw)
        case.expect_members(peaks.answer(heights), case.run(attempt, heights), "a list")
    return "Those are all the places where a climber can stop."


@exercise(
    _judge_peaks,
    hints=(
        "Loop over `range(len(heights))`. The first and the last place have only one neighbour.",
        "Take care at place 0: `heights[-1]` is the far end of the list, and no neighbour.",
    ),
    why="A flat stretch stops a climber just as a summit does, even if it leads to higher ground.",
)
def peaks(heights: Sequence[float]) -> list[int]:
    found = []
    for place, height in enumerate(heights):
        if height == max(heights[max(0, place - 1) : place + 2]):
            found.append(place)
    return found


def _length(tour: Sequence[Point]) -> float:
    return sum(dist(tour[place - 1], town) for place, town in enumerate(tour))


def _tours(tours: dict[str, list[Point]]) -> Picture:
    scenes = []
    for name, tour in tours.items():
        shapes: list[Shape] = [Line((*tour, tour[0]), stroke=BLUE, thickness=0.3)]
        shapes += [Disc(x, y, 0.7, fill=ORANGE) for x, y in tour]
        scenes.append(Scene(32, 32, shapes, f"{name}: {_length(tour):.1f}", left=-1, top=-1))
    return picture(*scenes, cell=7)


def _judge_shorten(attempt: Attempt) -> str:
    dice = Random(21)
    tours: list[list[Point]] = [[(5, 5), (25, 25), (25, 5), (5, 25)]]
    for size in [4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 10, 12, 20]:
        tours.append([divmod(number, 30) for number in dice.sample(range(900), size)])
    for tour in tours:
        case = Case(f"For the tour `{tour}`:", partial(_tours, {"The tour": tour}))
        yours = case.run(attempt, tour, _length)
        is_tour = isinstance(yours, list) and len(yours) == len(tour)
        case.require(is_tour and all(t in yours for t in tour), "a list of the same towns", yours)
        if _length(yours) > _length(tour) + 1e-9:
            both = partial(_tours, {"Before": tour, "Yours": yours})
            raise case.wrong("Your tour is longer than the one that you were given.", both)
        for first, end in combinations(range(len(tour) + 1), 2):
            other = yours[:first] + yours[first:end][::-1] + yours[end:]
            if _length(other) < _length(yours) - 1e-6:
                both = partial(_tours, {"Yours": yours, "A neighbour": other})
                raise case.wrong(f"Reversing `[{first}:{end}]` of your tour shortens it.", both)
    return "No reversal helps, so none of your tours crosses itself."


@exercise(
    _judge_shorten,
    hints=(
        "First list the neighbours, with one loop for where the stretch begins and another for "
        "where it ends: `tour[:i] + tour[i:j][::-1] + tour[j:]`.",
        "Then follow `climb`, but downhill: take the neighbour of least `length`, and stop when "
        "that is no shorter than the tour that you have.",
    ),
    why="This move is called 2-opt, since it replaces two roads. Only the neighbours and the "
    "score are new: the climbing is the same.",
)
def shorten(tour: list[Point], length: Callable[[list[Point]], float]) -> list[Point]:
    while True:
        others = []
        for i in range(len(tour)):
            for j in range(i + 2, len(tour) + 1):
                others.append(tour[:i] + tour[i:j][::-1] + tour[j:])
        best = min(others, key=length)
        if length(best) >= length(tour):
            return tour
        tour = best


def _judge_pick_best(attempt: Attempt) -> str:
    dice, right = Random(21), 0
    draw = partial(columns, dict(enumerate(CHANCES)), "Bot", "The true chances, before a shuffle")
    case, bots = Case(f"For 16 bots and {GAMES} games:", draw), list("ABCDEFGHIJKLMNOP")
    for _ in range(TRIALS):
        chances = dict(zip(bots, dice.sample(CHANCES, len(bots)), strict=True))
        play = Counted(lambda bot, chances=chances: int(dice.random() < chances[bot]))
        picked = case.run(attempt, bots, play, GAMES)
        case.require(picked in bots, "one of the bots", picked, such_as="A")
        if play.calls > GAMES:
            raise case.wrong(f"You played {play.calls:,} games, which is over the budget.")
        right += chances[picked] == max(CHANCES)
    result = f"You picked the best bot in {right / TRIALS:.0%} of {TRIALS} trials"
    if right < PASS_MARK * TRIALS:
        raise case.wrong(f"{result}, and need {PASS_MARK:.0%}. Spend less on the losers.")
    return f"{result}."


@exercise(
    _judge_pick_best,
    hints=(
        "A few games are enough to show that a bot is probably not the best. Play in rounds, and "
        "keep a dict of each bot's wins so far.",
        "Halving 16 bots takes four rounds. Give each round a quarter of the budget, shared among "
        "the bots that are left, and then keep the half with the most wins.",
    ),
    why="This is called successive halving. The last two bots get 90 games each, where equal "
    "shares would give them 24.",
)
def pick_best(bots: list[str], play: Callable[[str], int], budget: int) -> str:
    wins = dict.fromkeys(bots, 0)
    while len(bots) > 1:
        for bot in bots:
            for _ in range(budget // 4 // len(bots)):
                wins[bot] += play(bot)
        bots = sorted(bots, key=lambda bot: wins[bot], reverse=True)[: len(bots) // 2]
    return bots[0]
