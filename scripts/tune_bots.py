"""Find out which way to turn a bot's dials, many at once.

    python scripts/tune_bots.py champion --games 600 discount=0.88:0.94 denial=0.2:0.8

The bot plays itself. In each game one side gets, for every dial, the first or the second value at
random, and the other side gets the remaining one. So every game measures every dial, the others
being noise that averages out. The measure is the margin of points, which is steadier than wins.
"""

import argparse
import ast
import os
from dataclasses import replace
from random import Random
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from tqdm import tqdm

from gridlib.pacman import Game
from gridlib.pacman.bots import CHAMPION, TEAM, Champion, RecipeBot
from gridlib.pacman.view import Bot

TUNING_SEEDS = 100_000  # every seed below this is for tuning; the benchmark's lie above
ROUT = 40  # margins are cut off here, because a wipe-out awards all that is left

Dials = dict[str, tuple[Any, Any]]


def make_bot(name: str, changes: dict[str, Any]) -> Bot:
    if name == "team":
        return RecipeBot(replace(TEAM, **changes))
    return Champion(replace(CHAMPION, clock_ms=None, **changes))


def trial(name: str, dials: Dials, seed: int) -> tuple[list[int], int]:
    """Play one game. Returns which value player 0 had for each dial, and its margin."""
    random = Random(seed)
    picks = {dial: random.randrange(2) for dial in dials}
    bots = [
        make_bot(name, {dial: values[picks[dial] ^ player] for dial, values in dials.items()})
        for player in (0, 1)
    ]
    game = Game.from_seed(seed)
    while not game.over:
        game.step([bot(game.observe(player)) for player, bot in enumerate(bots)])
    return list(picks.values()), max(-ROUT, min(game.scores[0] - game.scores[1], ROUT))


def report(dials: Dials, trials: list[tuple[list[int], int]]) -> None:
    """Fit the margins by least squares, and print what each second value gains over the first."""
    signs = 2.0 * np.array([picks for picks, _ in trials]) - 1
    margins = np.array([margin for _, margin in trials], dtype=float)
    gains = np.linalg.lstsq(signs, margins)[0]
    noise = np.std(margins - signs @ gains) / np.sqrt(max(len(trials) - len(dials), 1))
    print(f"{len(trials)} games; points a game, each give or take {1.96 * noise:.1f} (95%)")
    for (dial, (first, second)), gain in zip(dials.items(), gains, strict=True):
        print(f"{gain:+6.1f}  {dial}: {first} -> {second}")


def parse_dial(text: str) -> tuple[str, tuple[Any, Any]]:
    name, values = text.split("=")
    try:
        first, second = map(ast.literal_eval, values.split(":"))
    except SyntaxError as error:
        raise ValueError(text) from error
    return name, (first, second)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bot", choices=["team", "champion"])
    parser.add_argument("dials", nargs="+", type=parse_dial, metavar="DIAL=FIRST:SECOND")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    dials, seeds = dict(arguments.dials), range(arguments.seed, arguments.seed + arguments.games)
    if not seeds or seeds[0] < 0 or seeds[-1] >= TUNING_SEEDS:
        parser.error(f"play at least one game, on seeds from 0 to {TUNING_SEEDS - 1}")
    if unknown := dials.keys() - vars(TEAM if arguments.bot == "team" else CHAMPION):
        parser.error(f"{arguments.bot} has no dial called {', '.join(sorted(unknown))}")
    trials = []
    try:
        for seed in tqdm(seeds, unit="game", leave=False):
            trials.append(trial(arguments.bot, dials, seed))
    finally:  # Ctrl-C still reports the games played so far
        if trials:
            report(dials, trials)


if __name__ == "__main__":
    main()
