"""Exercises of chapter 18: the chance of each move, a diary of games, and playing oneself."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from gridlib.course.case import Case
from gridlib.course.exercise import Attempt, Wrong, exercise
from gridlib.ui import picture
from gridlib.ui.charts import bars
from gridlib.ui.figures import Picture
from gridlib.ui.scene import Disc, Label, Scene, Shape, arrow, labelled
from gridlib.ui.theme import FLOOR, INK, MUTED

Entry = tuple[Any, Any, Any, float]  # state, move, next state, reward

Q_VALUES: tuple[dict[str, float], ...] = (
    {"N": 0.2},
    {"N": 0.2, "W": 0.7},
    {"N": 0, "W": 0},
    {"N": -0.5, "S": -0.1, "E": -0.3},
    {"N": 0.4, "S": 0.1, "E": 0.4, "W": 0.39},
)
CLOSE = 0.001
ROLLING = 0.1  # the chance that a stone rolls away
SLACK = 0.3  # how much worse than the best a move may be


def _judge_move_chances(attempt: Attempt) -> str:
    for qs, exploration in product(Q_VALUES, (0.3, 0, 1)):
        expected = move_chances.answer(qs, exploration)
        shown = partial(bars, expected, "Chance of each move", "The right chance of each move.")
        case = Case(f"For `move_chances({qs}, {exploration})`:", shown)
        case.expect_numbers(expected, case.run(attempt, qs, exploration), CLOSE)
    return "So he makes a worse-looking move less often than `exploration` suggests."


@exercise(
    _judge_move_chances,
    hints=(
        "A move can be chosen in two ways: by exploring, or by being among the best.",
        "Share `exploration` among *all* the moves, and the rest among those that tie for best.",
    ),
    why="A random move may happen to be a best one, so the best moves get a part of both shares.",
)
def move_chances(qs: Mapping[str, float], exploration: float) -> dict[str, float]:
    chances = dict.fromkeys(qs, exploration / len(qs))
    best = [move for move in qs if qs[move] == max(qs.values())]
    for move in best:
        chances[move] += (1 - exploration) / len(best)
    return chances


def _diaries() -> Iterator[list[Entry]]:
    yield [("A", "N", "Z", 1)]
    yield [("A", "N", "B", 0), ("B", "N", "Z", 1)]
    yield [("A", "N", "Z", 1), ("A", "N", "Z", 0), ("A", "N", "Z", 0)]
    yield [("A", "N", "B", 0), ("B", "N", "Z", -1), ("B", "W", "Z", -2)]
    dice = Random(18)
    for length in (3, 4, 6, 8, 12, 12):
        yield [
            (dice.choice("ABC"), dice.choice("NW"), dice.choice("ABCZ"), dice.randint(-1, 2))
            for _ in range(length)
        ]


def _draw_diary(diary: Sequence[Entry]) -> Picture:
    shapes: list[Shape] = []
    for number, (state, move, after, reward) in enumerate(diary):
        row, column = divmod(number, 3)
        x, y = 4.4 * column + 0.5, row + 0.6
        shapes += arrow([(x + 0.4, y), (x + 2.6, y)], MUTED, 0.05)
        shapes.append(Label(x + 1.5, y - 0.25, f"{move}, reward {reward}"))
        for at, name in ((x, state), (x + 3, after)):
            shapes += labelled(Disc(at, y, 0.33, fill=FLOOR, stroke=INK), name, bold=True)
    scene = Scene(4.4 * min(3, len(diary)), y + 0.5, shapes)
    return picture(scene, alt=f"The entries of the diary: {diary}.", cell=50)


def _judge_from_diary(attempt: Attempt) -> str:
    for diary, discount in product(_diaries(), (0.5, 0.9)):
        case = Case(f"With this diary, and a discount of {discount}:", partial(_draw_diary, diary))
        case.compare(attempt, from_diary.answer, diary, discount, within=CLOSE)
    return "Every entry was used many times. That matters when experience is expensive."


@exercise(
    _judge_from_diary,
    hints=(
        "One pass will not do: a late entry can change what an early one was worth. First gather "
        "the `(after, reward)` pairs of each `(state, move)`.",
        "Then sweep, as in chapter 17. Each Q-value becomes the *mean* of its entries' targets, "
        "`reward + discount * ` the best Q-value of `after`. Repeat until nothing changes.",
    ),
    why="The diary stands in for `outcomes`, and the rest is value iteration. This is called "
    "model-based learning, where Q-learning is model-free.",
)
def from_diary(diary: Sequence[Entry], discount: float) -> dict[Any, float]:
    seen: dict[Any, list[tuple[Any, float]]] = {}
    for state, move, after, reward in diary:
        seen.setdefault((state, move), []).append((after, reward))
    q = dict.fromkeys(seen, 0.0)
    for _ in range(300):
        values: dict[Any, float] = {}
        for (state, _), worth in q.items():
            values[state] = max(worth, values.get(state, worth))
        for pair, entries in seen.items():
            targets = [reward + discount * values.get(after, 0) for after, reward in entries]
            q[pair] = sum(targets) / len(targets)
    return q


class Stones:
    """Take some stones. The last is worth `prize`, and while two are left one may roll away."""

    def __init__(self, takes: Sequence[int], prize: int, seed: int) -> None:
        self.takes, self.prize, self.dice = takes, prize, Random(seed)
        self.worth = cache(self._worth)

    def actions(self, pile: int) -> list[int]:
        return [take for take in self.takes if take <= pile]

    def step(self, pile: int, take: int) -> tuple[int, int]:
        if take not in self.actions(pile):
            raise Wrong(f"`step` was misused: there is no move `{take!r}` in the state `{pile!r}`.")
        left = pile - take
        return left - (left > 1 and self.dice.random() < ROLLING), 0 if left else self.prize

    def _worth(self, pile: int, take: int) -> float:
        """The exact Q-value, for the player who takes."""
        if not (left := pile - take):
            return self.prize
        chances = {left: 1 - ROLLING, left - 1: ROLLING} if left > 1 else {left: 1}
        return -sum(chance * self.value(after) for after, chance in chances.items())

    def best_move(self, pile: int) -> int:
        return max(self.actions(pile), key=partial(self.worth, pile))

    def value(self, pile: int) -> float:
        return max(self.worth(pile, take) for take in self.actions(pile))


def _draw_pile(game: Stones, pile: int) -> Picture:
    odds = {
        f"take {take} of {pile}": (1 + game.worth(pile, take)) / 2 for take in game.actions(pile)
    }
    return bars(odds, "Chance of winning, with the best play after it", "What each move is worth.")


def _judge_self_taught(attempt: Attempt) -> str:
    games = product([(3, (1, 2)), (7, (1, 2, 3)), (9, (1, 3, 4))], (1, -1))
    for seed, ((most, takes), prize) in enumerate(games):
        game = Stones(takes, prize, seed)
        rules = (
            f"In this game a move takes {' or '.join(map(str, takes))} of the stones, and whoever "
            f"takes the last {'wins' if prize > 0 else 'loses'}. Now and then one rolls away."
        )
        case = Case(rules, partial(_draw_pile, game, most))
        policy = case.run(attempt, list(range(most + 1)), game.actions, game.step)
        best = {pile: game.best_move(pile) for pile in range(1, most + 1)}
        is_policy = isinstance(policy, Mapping) and all(pile in policy for pile in best)
        case.require(is_policy, "a dict with a move for each state", policy, such_as=best)
        for pile in best:
            move = policy[pile]
            if move not in game.actions(pile) or game.worth(pile, move) < game.value(pile) - SLACK:
                case = case.saying(f"How many to take from a pile of {pile}:")
                raise case.mismatch(best[pile], move, partial(_draw_pile, game, pile))
    return "It has mastered six games of taking stones, and was never told the rules of one."


@exercise(
    _judge_self_taught,
    hints=(
        "One table can serve both players. Let Q be what a move is worth to whoever makes it. "
        "Whose is the best Q-value of the *next* state?",
        "It is the opponent's, so the target is `reward` *minus* that value. Any state can be "
        "tried at any time: 400 tries of every move, at a rate of 0.03, are plenty.",
    ),
    why="One sign turns Q-learning into minimax. Moves can be tried in any order, because the "
    "target supposes the best reply, whatever is really played next.",
    seconds=8,
)
def self_taught(
    states: Sequence[Any],
    actions: Callable[[Any], list[Any]],
    step: Callable[[Any, Any], tuple[Any, float]],
) -> dict[Any, Any]:
    q = {state: dict.fromkeys(actions(state), 0.0) for state in states}
    for _ in range(400):
        for state in states:
            for move in q[state]:
                after, reward = step(state, move)
                target = reward - max(q[after].values(), default=0)
                q[state][move] += 0.03 * (target - q[state][move])
    return {state: max(qs, key=lambda move: qs[move]) for state, qs in q.items() if qs}
