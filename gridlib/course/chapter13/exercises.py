"""Exercises of chapter 13: judging a match, reading a game, and improving the bot."""

# `Duellist` extends the chapters' `Captain`, which has no annotations.
# mypy: disable-error-code="no-any-return, no-untyped-call"

import ast
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from textwrap import dedent

from gridlib.common.intervals import wilson
from gridlib.course.case import Case, compare_calls
from gridlib.course.chapter13.figures import match_scores
from gridlib.course.exercise import Attempt, Wrong, exercise
from gridlib.course.pacbot import Captain
from gridlib.course.pacman_cases import in_game
from gridlib.pacman import Game, Move, Observation, Pac, Switch, Wait, draw
from gridlib.pacman.view import PREDATOR, Bot, Order
from gridlib.ui.charts import bars, lines
from gridlib.ui.figures import Picture
from gridlib.ui.replay import Replay, replay
from gridlib.ui.words import plural

# Wins, draws and losses: every match of up to 12 games, the shortest first, and some long ones.
MATCHES = (
    *sorted((match for match in product(range(13), repeat=3) if 0 < sum(match) <= 12), key=sum),
    *((20, 0, 0), (0, 0, 20), (10, 80, 10), (50, 50, 0), (120, 0, 280)),
    *((219, 0, 181), (220, 0, 180), (181, 0, 219), (180, 0, 220)),
)
GAMES = (
    [(0, 0)],
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0)],
    [(0, 0), (1, 1), (1, 2)],
    [(0, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 5)],
    [(0, 0), (0, 10), (1, 11), (12, 11), (12, 13), (13, 13)],
    [(0, 0), (1, 0), (1, 10), (2, 11), (12, 13), (13, 20)],
)


def _draw_match(points: Sequence[float]) -> Picture:
    scores = {"this match": wilson(sum(points), len(points))}
    return match_scores(scores, "score", "The match's score and its interval.")


def _judge_verdict(attempt: Attempt) -> str:
    for wins, draws, losses in MATCHES:
        points = [1] * wins + [0.5] * draws + [0] * losses
        lost = plural(losses, "loss", "losses")
        name = f"For {plural(wins, 'win')}, {plural(draws, 'draw')} and {lost}:"
        Case(name, partial(_draw_match, points)).compare(attempt, verdict.answer, points)
    return "You are now harder to fool than most people with a new idea."


@exercise(
    _judge_verdict,
    hints=(
        "`wilson(sum(points), len(points))` gives an interval with a `low` and a `high`.",
        "Say better only if even `low` is above 0.5, and worse only if even `high` is below it.",
    ),
    why="The score alone decides nothing. 'Cannot tell' is a verdict on the match, not the bot: "
    "it does not mean that the two are equal.",
)
def verdict(points: Sequence[float]) -> str:
    interval = wilson(sum(points), len(points))
    if interval.low > 0.5:
        return "better"
    return "worse" if interval.high < 0.5 else "cannot tell"


def _draw_scores(scores: Sequence[tuple[int, int]]) -> Picture:
    shares = {float(turn): a / (a + b) if a + b else 0.5 for turn, (a, b) in enumerate(scores)}
    return lines({"us": shares}, "turns played", "share of the points", "The course of the game.")


def _judge_turning_point(attempt: Attempt) -> str:
    compare_calls(attempt, turning_point.answer, zip(GAMES), _draw_scores)
    return "Start each lost replay a few turns before that."


@exercise(
    _judge_turning_point,
    hints=(
        "Falling behind does not count if we caught up again later. Try working from the end.",
        "Find the last turn after which we were level or ahead. The answer is the turn after it, "
        "unless it was the last turn of all.",
    ),
    why="The mistake is usually a few turns before the turning point, as the score lags behind it.",
)
def turning_point(scores: Sequence[tuple[int, int]]) -> int | None:
    last_hope = max(turn for turn, (ours, theirs) in enumerate(scores) if ours >= theirs)
    return last_hope + 1 if last_hope + 1 < len(scores) else None


Results = Mapping[tuple[str, str, int], tuple[int, int]]  # by first seat, second seat and seed


def _leagues() -> Iterator[tuple[list[str], list[int], Results]]:
    yield ["a", "b"], [5], {("a", "b", 5): (9, 4), ("b", "a", 5): (6, 6)}
    dice = Random(13)
    for names, seeds in product(("ab", "cab", "badc"), ([7], [3, 0], [8, 2, 40])):
        games = [game for game in product(names, names, seeds) if game[0] != game[1]]
        yield list(names), seeds, {game: (dice.randrange(4), dice.randrange(4)) for game in games}


def _try_round_robin(
    attempt: Attempt, names: list[str], seeds: list[int], results: Results
) -> None:
    def play(first: str, second: str, seed: int) -> tuple[int, int]:
        if (first, second, seed) not in results:
            raise case.wrong(f"`play{first, second, seed}` is not a game of this round robin.")
        return results[first, second, seed]

    name = f"For the bots {names} and the seeds {seeds}"
    if len(results) <= 6:
        games = (f"`play{game}` gives `{scores}`" for game, scores in results.items())
        name += f", where {' and '.join(games)}"
    expected = round_robin.answer(names, seeds, play)
    shown = partial(bars, expected, "expected score", "Each bot's share of its games' points.")
    case = Case(f"{name}:", shown)
    actual = case.run(attempt, names, seeds, play)
    has_all = isinstance(actual, Mapping) and actual.keys() == expected.keys()
    case.require(has_all, "a dict with a score for each bot", actual, such_as=expected)
    case.expect_numbers(expected, actual)


def _judge_round_robin(attempt: Attempt) -> str:
    for league in _leagues():
        _try_round_robin(attempt, *league)
    return "That is how `gridlib pacman tournament` ranks a whole class."


@exercise(
    _judge_round_robin,
    hints=(
        "Loop over every `first` and every `second` other than it. Each two bots then meet in "
        "both orders, which swaps the seats for you.",
        "Keep a list of points for each bot. A game adds to two lists: what one bot gets, the "
        "other gets 1 minus. A bot's score is the mean of its list.",
    ),
    why="Everyone meets everyone on the same mazes and from both seats, so nobody has had an "
    "easier set of games. The price is a number of games that grows with the square of the bots.",
)
def round_robin(
    names: Sequence[str], seeds: Sequence[int], play: Callable[[str, str, int], tuple[int, int]]
) -> dict[str, float]:
    points: dict[str, list[float]] = {name: [] for name in names}
    for first in names:
        for second in names:
            if first != second:
                for seed in seeds:
                    ours, theirs = play(first, second, seed)
                    point = 0.5 if ours == theirs else int(ours > theirs)
                    points[first].append(point)
                    points[second].append(1 - point)
    return {name: sum(points[name]) / len(points[name]) for name in names}


@dataclass(frozen=True)
class _Trial:
    task: str
    maze: str
    turns: int
    passed: Callable[[Game], bool]
    enemy: Bot = lambda seen: []
    enemy_cooldown: int = 0


def _chase(seen: Observation) -> list[Order]:
    return [Move(0, pac.cell) for pac in seen.enemies]


def _switch_to_win(seen: Observation) -> list[Order]:
    return [Switch(0, PREDATOR[pac.type]) for pac in seen.enemies]


def _alive(game: Game) -> bool:
    return game.pacs[0].alive


def _killed(game: Game) -> bool:
    return not game.pacs[1].alive


def _has_eaten(game: Game) -> bool:
    return game.scores[0] > 0


def _trials() -> Iterator[_Trial]:
    for row in ("#R.p..#", "#..r.S#", "#P..s.#"):
        yield _Trial("survive a hunter that charges", row, 4, _alive, _chase, 9)
    for row in ("#sR...#", "#...Pr#"):
        yield _Trial("kill at once a cornered prey that cannot switch", row, 1, _killed, _chase, 9)
        yield _Trial("stay out of reach of a prey that switches", row, 1, _alive, _switch_to_win)
    for row in ("#p____R....#", "#....P_r#", "#s_S....#"):
        yield _Trial("go on eating when nothing can hurt it", row, 5, _has_eaten)
    yield _Trial("eat everything", "#..R.o.R..#", 20, lambda game: game.remaining == 0)


def _play(make_bot: Attempt, trial: _Trial, game: Game) -> list[Game]:
    """The position at the start, and after each turn."""
    bot, games = make_bot(), [game.copy()]
    while not game.over and len(game.history) < trial.turns:
        game.step([bot(game.observe(0)), trial.enemy(game.observe(1))])
        games.append(game.copy())
    return games


def _draw_trial(games: Sequence[Game]) -> Replay:
    frames = [
        draw.scene(game, names=None, title=f"After turn {turn}" if turn else "Start")
        for turn, game in enumerate(games)
    ]
    return replay(frames, alt="The trial that the bot failed.")


def _missing_returns(bot_class: Attempt) -> str:
    """A line on each method that should return something, and has no `return` that does."""
    notes = ""
    for method in ("worth", "plans", "ability", "__call__"):
        with suppress(AttributeError, OSError, SyntaxError, TypeError):  # it has no source to read
            nodes = ast.walk(ast.parse(dedent(inspect.getsource(getattr(bot_class, method)))))
            if not any(isinstance(node, ast.Return | ast.Lambda) for node in nodes):
                notes += f"\nYour method `{method}` has no `return`, so it always gives `None`."
    return notes


def _try_duellist(attempt: Attempt, trial: _Trial) -> None:
    wall = "#" * len(trial.maze)
    game = Game.from_text(f"{wall}\n{trial.maze}\n{wall}", fog=True)
    game.pacs[1].cooldown = trial.enemy_cooldown
    games = in_game(f"When it should {trial.task}:", game.copy()).run(_play, attempt, trial, game)
    if game.faults[0] or not trial.passed(game):
        actual = game.faults[0] or ("it did not" if _alive(game) else "it was eaten")
        complaint = f"Expected: the blue side should {trial.task}\nActual: {actual}"
        raise Wrong(complaint, partial(_draw_trial, games))


def _judge_duellist(attempt: Attempt) -> str:
    try:
        for trial in _trials():
            _try_duellist(attempt, trial)
    except Wrong as wrong:
        raise Wrong(f"{wrong}{_missing_returns(attempt)}", wrong.shown) from None
    return "It has passed its driving test. Only a long match can say whether it wins more games."


@exercise(
    _judge_duellist,
    hints=(
        "Replace the method `ability(self, pac, seen)`. It may return any order, and "
        "`super().ability(pac, seen)` gives the captain's choice when you have none.",
        "With a slow hunter two cells away and your ability ready, `Wait(pac.id)` lets it come "
        "within reach of your SWITCH. A prey is cornered if its cell has only one neighbour.",
    ),
    why="Every route of the captain's begins with a step, so it never thinks of standing still. "
    "And a prey is safe to attack only while its cooldown stops it from switching.",
)
class Duellist(Captain):
    def ability(self, pac: Pac, seen: Observation) -> Order | None:
        for enemy in seen.enemies:
            gap = seen.maze.distances(pac.cell)[enemy.cell]
            if enemy.beats(pac) and gap == 2 and pac.cooldown == 0 and not enemy.boost:
                return Wait(pac.id)
            cornered = len(seen.maze.neighbours[enemy.cell]) == 1
            if pac.beats(enemy) and gap == 1 and cornered and enemy.cooldown > 0:
                return Move(pac.id, enemy.cell)
        return super().ability(pac, seen)
