"""A seat runs one player through its games, and turns whatever goes wrong into a BotFailure."""

import base64
import json
import sys
import time
import traceback
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gridlib.pacman.arena.players import Broken, BuiltIn, Command, Function, Player, Script
from gridlib.pacman.arena.process import TAIL_BYTES, BotFailure, BotProcess
from gridlib.pacman.bots import BOTS
from gridlib.pacman.maze import Maze
from gridlib.pacman.protocol import header_lines, observation_lines, order_line
from gridlib.pacman.thoughts import decode_thoughts, thoughts_of
from gridlib.pacman.view import Observation, Thoughts

MOST_OUTPUT = 65_536  # bytes a turn
MOST_FROM_HOST = 1_000_000  # room for a bot's thoughts
OFF_THE_CLOCK_MS = 30_000  # for loading a function and for fetching its thoughts
PYTHON = (sys.executable, "-X", "utf8")
# Runs a UTF-8 copy as if it were the original. The bot's folder comes last on the path, so that
# a bot named random.py does not hide the standard module.
LAUNCHER = """\
import os, sys
copy, __file__ = sys.argv[1:]
sys.argv = [__file__]
sys.path.append(os.path.dirname(os.path.abspath(__file__)))
with open(copy, encoding="utf-8") as copy:
    copy = compile(copy.read(), __file__, "exec")
exec(copy)
"""


class Seat:
    """One player's place at the board. This base is the seat of a player that cannot play."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.stderr = ""  # the tail from the latest game, once `finish` has been called
        self.extra_lines = 0

    def answer(self, seen: Observation, limit_ms: float, seed: int) -> tuple[str, float]:
        """The line of orders, and the milliseconds it took. Turn 1 begins a new game."""
        assert isinstance(self.player, Broken)
        raise BotFailure(self.player.reason)

    def thoughts(self) -> Thoughts:
        return Thoughts()

    def finish(self, forfeited: bool) -> None:
        """A game has ended."""

    def close(self) -> None:
        """There are no more games."""


class BuiltInSeat(Seat):
    """Built-in bots work to a budget of nodes. They are timed but never stopped, so that the
    same seed gives the same game on any machine."""

    def answer(self, seen: Observation, limit_ms: float, seed: int) -> tuple[str, float]:
        if seen.turn == 1:
            self._maze = Maze(seen.maze.rows)  # its own, or it would gain from the other's tables
        seen = replace(seen, maze=self._maze)
        started = time.thread_time()
        try:
            if seen.turn == 1:
                self._bot = BOTS[self.player.name]()
            return order_line(self._bot(seen)), (time.thread_time() - started) * 1000
        except Exception as error:
            self.stderr = traceback.format_exc()[-TAIL_BYTES:]
            raise BotFailure(f"crashed with {type(error).__name__}") from error

    def thoughts(self) -> Thoughts:
        return thoughts_of(self._bot)


class ProcessSeat(Seat):
    _process: BotProcess | None = None

    def close(self) -> None:
        if self._process:
            self._process.close()
            self.stderr, self.extra_lines = self._process.stderr, self._process.extra_lines
            self._process = None


class ProgramSeat(ProcessSeat):
    """A script or a command, started anew for each game. Its start-up is part of turn 1."""

    _folder: TemporaryDirectory[str] | None = None

    def answer(self, seen: Observation, limit_ms: float, seed: int) -> tuple[str, float]:
        if not self._process:
            self._process = self._start()
        return self._process.ask("\n".join(_input_lines(seen)) + "\n", limit_ms)

    def _start(self) -> BotProcess:
        if isinstance(self.player, Command):
            return BotProcess(self.player.words, MOST_OUTPUT)
        assert isinstance(self.player, Script)
        self._folder = TemporaryDirectory(prefix="gridlib-", ignore_cleanup_errors=True)
        copy = Path(self._folder.name, "bot.py")
        copy.write_text(self.player.source, encoding="utf-8")
        command = [*PYTHON, "-P", "-c", LAUNCHER, str(copy), self.player.home or copy.name]
        return BotProcess(command, MOST_OUTPUT, None if self.player.home else copy.parent)

    def finish(self, forfeited: bool) -> None:
        self.close()

    def close(self) -> None:
        super().close()
        if self._folder:
            self._folder.cleanup()


class FunctionSeat(ProcessSeat):
    """A learner's function, in a host process that is kept for the next game unless it failed."""

    def answer(self, seen: Observation, limit_ms: float, seed: int) -> tuple[str, float]:
        assert isinstance(self.player, Function)
        if seen.turn == 1:
            host = [*PYTHON, "-P", "-m", "gridlib.pacman.host"]
            self._process = self._process or BotProcess(host, MOST_FROM_HOST)
            pickled = base64.b64encode(self.player.pickled).decode("ascii")
            self._request(["begin", pickled, self.player.path, seed], OFF_THE_CLOCK_MS)
        return self._request(["turn", _input_lines(seen)], limit_ms)

    def thoughts(self) -> Thoughts:
        return decode_thoughts(self._request(["thoughts"], OFF_THE_CLOCK_MS)[0])

    def finish(self, forfeited: bool) -> None:
        if forfeited:
            self.close()

    def _request(self, request: list[Any], limit_ms: float) -> tuple[Any, float]:
        assert self._process is not None
        reply, took_ms = self._process.ask(json.dumps(request) + "\n", limit_ms)
        return json.loads(reply), took_ms


def seat_for(player: Player) -> Seat:
    match player:
        case BuiltIn():
            return BuiltInSeat(player)
        case Function():
            return FunctionSeat(player)
        case Script() | Command():
            return ProgramSeat(player)
    return Seat(player)


def _input_lines(seen: Observation) -> list[str]:
    return (header_lines(seen.maze) if seen.turn == 1 else []) + observation_lines(seen)
