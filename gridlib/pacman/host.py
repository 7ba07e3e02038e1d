"""The process in which the arena runs a learner's function or class.

Here it can hang, crash or print without harming the match. Each request and each reply is one
line of JSON. One host serves several games, and unpickles the bot afresh for each.
"""

import base64
import json
import os
import pickle
import random
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any, TextIO

from gridlib.pacman.protocol import order_line, read_observations
from gridlib.pacman.thoughts import encode_thoughts, thoughts_of
from gridlib.pacman.view import Bot, BotFactory, Observation


class Host:
    factory: BotFactory
    observations: Iterator[Observation]

    def begin(self, pickled: str, path: list[str], seed: int) -> str:
        sys.path += [folder for folder in path if folder not in sys.path]
        self.factory = pickle.loads(base64.b64decode(pickled))
        self.bot: Bot | None = None
        self.unread: deque[str] = deque()
        self.observations = read_observations(iter(self.unread.popleft, None))
        # Seeded, so that a match of a bot that calls random.choice can be repeated.
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed % 2**32)
        return "ready"

    def turn(self, lines: list[str]) -> str:
        self.unread += lines
        if self.bot is None:  # made now, so that its preparations count in the first turn
            self.bot = self.factory()
        return order_line(self.bot(next(self.observations)))

    def thoughts(self) -> dict[str, Any]:
        assert self.bot is not None
        return encode_thoughts(thoughts_of(self.bot))


def _private_channel() -> tuple[TextIO, TextIO]:
    """Keep stdin and stdout for the arena. The bot reads nothing, and prints to stderr."""
    requests = os.fdopen(os.dup(0), encoding="ascii")
    replies = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def main() -> None:
    requests, replies = _private_channel()
    host = Host()
    for request in requests:
        method, *arguments = json.loads(request)
        replies.write(json.dumps(getattr(host, method)(*arguments)) + "\n")
        replies.flush()


if __name__ == "__main__":
    main()
