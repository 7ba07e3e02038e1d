"""Measuring a CheckiO solution as it stands: a file, run afresh for each game."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from io import StringIO
from math import fsum, isclose
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from gridlib.common.errors import InputError
from gridlib.common.files import read_text
from gridlib.common.intervals import Interval, wilson
from gridlib.common.limits import TooBig, TooSlow, run_limited
from gridlib.haunted.dice import seeded_dice
from gridlib.haunted.game_tree import finished_lines
from gridlib.haunted.ghosts import OFFICIAL
from gridlib.haunted.house import STEPS, House
from gridlib.haunted.memory import Memory, is_own
from gridlib.haunted.policies import Choice
from gridlib.haunted.rules import ESCAPED, State
from gridlib.haunted.simulation import Playthrough, new_game, play_out

MAX_BYTES = 2_000_000
MAX_GAMES = 1_000_000
MOST_MEMORIES = 64  # in one state on one turn; with more, sampling is quicker
SECONDS, MEGABYTES = 10, 2000  # for a sampled game, or a move of the exact search
MODULE = "checkio_solution"  # not __main__, so that the file's own tests do not run

Value = TypeVar("Value")
Answers = set[tuple[tuple[str, ...], State, int, str]]  # house, state, turns left and move


@dataclass(frozen=True)
class Measurement:
    """A solution's odds in one house. They are exact if `games`, the number sampled, is 0."""

    odds: Interval
    games: int
    lost: Playthrough | None
    fault: str  # its first crash, or answer that is no move


def check_games(games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"the number of games must be from 1 to {MAX_GAMES:,}, not {games}")


class _NotExact(Exception):
    pass


class Solution:
    """A file that defines `checkio(house, stephan, ghost)`."""

    def __init__(self, path: Path) -> None:
        self.path, self._file = path, str(path.absolute())
        self._fault = ""
        self.answers: Answers = set()  # every move that it has made
        try:
            self._code = compile(read_text(path, MAX_BYTES), self._file, "exec", dont_inherit=True)
        except SyntaxError as error:
            raise InputError(f"{path}, line {error.lineno or 1}: {error.msg}") from error

    def measure(
        self,
        rooms: list[str],
        games: int = 2000,
        seed: int = 0,
        on_game: Callable[[], object] = lambda: None,
    ) -> Measurement:
        """Exact odds if every line of play can be followed, or else those of `games` games."""
        check_games(games)
        self._fault = ""
        with suppress(_NotExact):
            return self._exact(rooms, new_game(House(rooms)))
        return self.sample(rooms, games, seed, on_game)

    def sample(
        self, rooms: list[str], games: int, seed: int, on_game: Callable[[], object]
    ) -> Measurement:
        opening, self._fault = new_game(House(rooms)), ""
        dice, wins, lost = Random(seed), 0, None

        def play_one() -> Playthrough:
            with self._started() as checkio:
                return play_out(opening, partial(self._ask, checkio, rooms), dice)

        with seeded_dice(seed):
            for _ in range(games):
                game = self._limited(play_one)
                wins += game.escaped
                lost = lost or (None if game.escaped else game)
                on_game()
        return Measurement(wilson(wins, games), games, lost, self._fault)

    def _exact(self, rooms: list[str], opening: Playthrough) -> Measurement:
        with seeded_dice(0) as rolled, ExitStack() as running:
            checkio = self._limited(partial(running.enter_context, self._started()))

            def ask(state: State, turns_left: int) -> Choice:
                choice = self._limited(partial(self._ask, checkio, rooms, state, turns_left))
                # The solution's own dice and iterators cannot be wound back for another line.
                memory = Memory(checkio)
                if rolled() or memory.dice or memory.has_iterator:
                    raise _NotExact
                return choice

            start, turns = opening.states[0], opening.turns
            lines = list(
                finished_lines(opening.house, checkio, ask, start, turns, OFFICIAL, MOST_MEMORIES)
            )
        if not isclose(fsum(line.chance for line in lines), 1, rel_tol=1e-14):
            raise _NotExact
        lost = [line for line in lines if line.steps[-1][1] != ESCAPED]
        odds = fsum(line.chance for line in lines if line.steps[-1][1] == ESCAPED) if lost else 1.0
        game = opening
        for move, outcome in max(lost, key=lambda line: line.chance).steps if lost else ():
            game = game.then(move, outcome)
        return Measurement(Interval(odds, odds, odds), 0, game if lost else None, self._fault)

    def _limited(self, work: Callable[[], Value]) -> Value:
        try:
            return run_limited(work, SECONDS, MEGABYTES)
        except TooSlow as error:
            limit = f"{MEGABYTES} MB" if isinstance(error, TooBig) else f"{SECONDS} seconds"
            raise InputError(f"{self._where(error)}: stopped after {limit}") from None

    @contextmanager
    def _started(self) -> Iterator[Callable[..., Any]]:
        """The solution's function, as in a new process. What it prints is dropped."""
        module, folder = ModuleType(MODULE), str(Path(self._file).parent)
        module.__file__ = self._file
        with ExitStack() as afterwards:
            nowhere = afterwards.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
            afterwards.enter_context(redirect_stdout(nowhere))
            afterwards.enter_context(redirect_stderr(nowhere))
            afterwards.callback(setattr, sys, "stdin", sys.stdin)
            afterwards.callback(setattr, sys, "path", sys.path)
            afterwards.callback(_forget_modules, set(sys.modules))
            sys.stdin, sys.path, sys.modules[MODULE] = StringIO(), [*sys.path, folder], module
            try:
                exec(self._code, vars(module))
            except (Exception, SystemExit) as error:
                raise InputError(self._described(error)) from error
            if not callable(checkio := getattr(module, "checkio", None)):
                raise InputError(f"{self.path} has no function checkio(house, stephan, ghost)")
            yield checkio

    def _ask(
        self, checkio: Callable[..., Any], rooms: list[str], state: State, turns_left: int
    ) -> Choice:
        """As on CheckiO, each call gets a list of its own, and a crash or a bad answer loses."""
        try:
            answer = checkio(list(rooms), *state)
            if isinstance(answer, str) and answer in STEPS:
                self.answers.add((tuple(rooms), state, turns_left, str(answer)))
                return {str(answer): 1.0}
            fault = f"checkio returned {answer!r:.60}, which is not 'N', 'S', 'E' or 'W'"
        except (Exception, SystemExit) as error:
            fault = self._described(error)
        self._fault = self._fault or f"{fault} (Stephan in room {state[0]}, ghost in {state[1]})"
        return {}

    def _described(self, error: BaseException) -> str:
        return f"{self._where(error)}: {type(error).__name__}: {error!s:.200}"

    def _where(self, error: BaseException) -> str:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._file]
        return f"{self.path}, line {lines[-1]}" if lines else str(self.path)


def _forget_modules(earlier: set[str]) -> None:
    """The solution's own modules may hold a memory too."""
    for name in sys.modules.keys() - earlier:
        if is_own(sys.modules[name]):
            del sys.modules[name]
