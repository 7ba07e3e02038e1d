"""Exercises of chapter 03: luck, and exact odds."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import product

from gridlib import haunted
from gridlib.course.case import ROUNDING, compare_calls, is_near
from gridlib.course.exercise import Attempt, exercise
from gridlib.course.haunted_cases import at_start, small_houses
from gridlib.haunted import HOUSES, House, draw
from gridlib.haunted.house import walled
from gridlib.haunted.policies import Choice, Policy
from gridlib.haunted.rules import Outcome, State
from gridlib.ui.charts import lines
from gridlib.ui.figures import Picture, picture
from gridlib.ui.words import plural

Chooser = Callable[[House, int, int], Choice]  # a policy that always answers with chances


def _at_random(house: House, stephan: int, ghost: int) -> Choice:
    ways = dict.fromkeys([*house.doors(stephan), "N"])
    return dict.fromkeys(ways, 1 / len(ways))


POLICIES: dict[str, tuple[Chooser, str]] = {
    "blind": (haunted.blind, "`haunted.blind`"),
    "cautious": (haunted.cautious, "`haunted.cautious`"),
    "random": (_at_random, "a policy that picks at random among north and the open doors"),
}


def _draw_streaks(rate: float) -> Picture:
    needed = streak_needed.answer(rate)
    streaks = range(max(1, needed - 5), needed + 3)
    curves = {
        "chance of such a streak": {float(wins): rate**wins for wins in streaks},
        "5%": {float(wins): 0.05 for wins in streaks},
    }
    return lines(curves, "wins in a row", "chance", "Where the chance falls to 5%.")


def _judge_streak_needed(attempt: Attempt) -> str:
    rates = 0.04, 0.1, 0.5, 0.8, 0.9, 0.99, 0.999
    compare_calls(attempt, streak_needed.answer, zip(rates), _draw_streaks)
    return f"To rule out a rate of 99% takes {streak_needed.answer(0.99)} wins in a row."


@exercise(
    _judge_streak_needed,
    hints=(
        "Games are independent, so the chance of `n` wins in a row is `rate ** n`.",
        "Count `n` up from 1 until that chance is below 0.05.",
    ),
    why="The answer is close to 3 / (1 - rate), the 'rule of three': after n games without a loss, "
    "the chance of a loss could still be as high as 3 in n.",
)
def streak_needed(rate: float) -> int:
    wins = 1
    while rate**wins >= 0.05:
        wins += 1
    return wins


def _draw_ghosts(house: House, expected: object, actual: object) -> Picture:
    scenes = []
    for title, distribution in (("Expected", expected), ("Actual", actual)):
        by_room: dict[int, float] = defaultdict(float)
        for state, share in distribution.items() if isinstance(distribution, dict) else ():
            match state, share:
                case (_, int(ghost)), float() if ghost in house.rooms:
                    by_room[ghost] += share
        scenes.append(draw.chances(house, by_room, title=title, caption="Where the ghost may be"))
    return picture(*scenes, alt="Where the ghost may be.")


def _judge_after_moves(attempt: Attempt) -> str:
    routes = "WEWENNN", "NSNSWWW", "WWWNNNN"
    for length, house, route in product(range(8), HOUSES.values(), routes):
        moves = route[:length]
        case = at_start(f"After the moves `{moves!r}`:", house)
        expected, actual = after_moves.answer(house, moves), case.run(attempt, house, moves)
        actual = dict(actual) if isinstance(actual, dict) else actual  # a defaultdict prints badly
        if not isinstance(actual, dict) or not all(
            is_near(actual.get(key, 0), expected.get(key, 0)) for key in expected | actual
        ):
            raise case.mismatch(expected, actual, partial(_draw_ghosts, house, expected, actual))
    return "No chance is lost now: it always adds up to 1."


@exercise(
    _judge_after_moves,
    hints=(
        "Add up the chances that it returns for the failing case. Where did the rest go?",
        "Two different states can lead to the same outcome. What happens to the first one's share "
        "when the second arrives?",
    ),
    why="Where branches of the game meet again, their chances add. Assigning keeps only the last.",
)
def after_moves(house: House, moves: str) -> dict[Outcome, float]:
    distribution: dict[Outcome, float] = {(house.start, 1): 1.0}
    for move in moves:
        new: dict[Outcome, float] = defaultdict(float)
        for state, share in distribution.items():
            if isinstance(state, str):
                new[state] += share
                continue
            for chance, outcome in haunted.outcomes(house, state, move):
                new[outcome] += share * chance
        distribution = new
    return dict(distribution)


@cache
def _average_moves(house: House, policy: Policy) -> float:
    return float(average_moves.answer(house, cache(policy)))


def _judge_average_moves(attempt: Attempt) -> str:
    cases = [*product(small_houses()[:24:3], ("blind", "cautious"))]
    # A random policy can escape on the last move, which is odd in one house and even in the other.
    cases += [(walled(2, 1), "random"), (walled(2, 2), "random")]
    cases += [(HOUSES[4], "blind"), (HOUSES[4], "cautious"), (HOUSES[1], "cautious")]
    for house, name in cases:
        policy, described = POLICIES[name]
        if haunted.evaluate(house, policy):
            case = at_start(f"For {described} in this house:", house)
            case.expect_near(_average_moves(house, policy), case.run(attempt, house, policy))
    wandering = _average_moves(HOUSES[1], haunted.cautious)
    return f"In house 1 the cautious policy takes {wandering:.1f} moves over a 7-move route."


@exercise(
    _judge_average_moves,
    hints=(
        "The chance of escaping on exactly move 9 is the chance of escaping within 9 moves, minus "
        "the chance of escaping within 8.",
        "Add up each move number times that chance. Then divide by the whole chance of escaping, "
        "because lost games do not count.",
    ),
    why="It is an ordinary average in which each move number counts as much as the chance of "
    "escaping on it. One pass with `pour`, noting what newly escapes each turn, is even quicker.",
    seconds=15,
)
def average_moves(house: House, policy: Policy) -> float:
    total = escaped = 0.0
    for turn in range(1, 31):
        by_now = haunted.evaluate(house, policy, turn)
        total += turn * (by_now - escaped)
        escaped = by_now
    return total / escaped


def _judge_odds_with_lives(attempt: Attempt) -> str:
    cases = [*product(small_houses()[:24:3], [(1, 0), (1, 3), (2, 6), (2, 7)])]
    # Here one life can end in a catch and the next in an escape, if there is time for both.
    cases += product([HOUSES[4]], [(1, 20), (2, 9), (2, 20), (3, 25)])
    for (house, (lives, turns)), (policy, described) in product(cases, POLICIES.values()):
        name = f"For {described}, {plural(lives, 'life', 'lives')} and {plural(turns, 'turn')}:"
        case, arguments = at_start(name, house), (house, policy, lives, turns)
        case.compare(attempt, odds_with_lives.answer, *arguments, within=ROUNDING)
    one, three = (odds_with_lives.answer(HOUSES[4], haunted.blind, n, 30) for n in (1, 3))
    return f"Three lives lift the blind policy's odds in house 4 from {one:.1%} to {three:.1%}."


@exercise(
    _judge_odds_with_lives,
    hints=(
        "Two games with the same rooms no longer have the same future, if one has more lives left. "
        "So the lives belong in the state: make the distribution's keys `(rooms, lives_left)`.",
        "Pour as before. A share that is `'caught'` goes to the opening rooms with one life fewer, "
        "unless that life was the last. Keep a running total of what has `'escaped'`.",
    ),
    why="A state must hold everything that the future depends on: that is the Markov property. "
    "Once the lives are in it, the same multiplying and adding is exact again.",
    seconds=10,
)
def odds_with_lives(house: House, policy: Chooser, lives: int, turns: int) -> float:
    opening = (house.start, 1)
    distribution, escaped = {(opening, lives): 1.0}, 0.0
    for _ in range(turns):
        new: dict[tuple[State, int], float] = defaultdict(float)
        for (rooms, lives_left), share in distribution.items():
            for move, move_chance in policy(house, *rooms).items():
                for chance, outcome in haunted.outcomes(house, rooms, move):
                    part = share * move_chance * chance
                    if outcome == "escaped":
                        escaped += part
                    elif outcome == "caught" and lives_left > 1:
                        new[opening, lives_left - 1] += part
                    elif not isinstance(outcome, str):
                        new[outcome, lives_left] += part
        distribution = new
    return escaped
