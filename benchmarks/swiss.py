"""How well a Swiss tournament finds the true order, with simulated games between known strengths.

python benchmarks/swiss.py                        the table in docs/benchmarks.md
python benchmarks/swiss.py --bots 30 --games 2    for another class
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from gridlib.pacman.arena.ratings import AVERAGE, rate_named
from gridlib.pacman.arena.swiss import Pair, Points, swiss

ROUNDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)
TOP = 10
HEADING = "| Rounds | Games | Rank correlation | Places off, mean | 95% are within | True top 10 found | Intervals that hold |"  # noqa: E501


class Class:
    """Bots of known strength. A maze's second game copies its first with chance `alike`."""

    def __init__(self, bots: int, spread: float, games: int, alike: float, seed: int) -> None:
        self.dice, self.games, self.alike = np.random.default_rng(seed), games, alike
        strengths = np.sort(self.dice.normal(0, spread, bots))[::-1]
        names = [f"Bot {number}" for number in self.dice.permutation(bots)]
        self.truth = dict(zip(names, AVERAGE + strengths - strengths.mean(), strict=True))

    def play(self, pairs: Sequence[Pair]) -> Points:
        leads = np.array([self.truth[a] - self.truth[b] for a, b in pairs])
        won = self.dice.random((self.games, len(pairs))) < 1 / (1 + 10 ** (-leads / 400))
        copied = self.dice.random(won[1::2].shape) < self.alike
        won[1::2] = np.where(copied, won[:-1:2], won[1::2])
        taken = dict(zip(pairs, won.sum(axis=0).tolist(), strict=True))
        return taken | {(b, a): self.games - points for (a, b), points in taken.items()}

    def judge(self, points: Points) -> list[float]:
        """The figures of a row of the table. `truth` is in the true order."""
        ratings = rate_named(list(self.truth), points)
        found = sorted(ratings, key=lambda name: -ratings[name].value)
        places = np.array([found.index(name) for name in self.truth])
        off = abs(places - np.arange(len(places)))
        held = [
            ratings[name].low <= true <= ratings[name].high for name, true in self.truth.items()
        ]
        correlation = np.corrcoef(places, np.arange(len(places)))[0, 1]
        top = (places[:TOP] < TOP).sum()
        figures = [correlation, off.mean(), np.percentile(off, 95), top, np.mean(held)]
        return [sum(points.values()), *map(float, figures)]


def rows(bots: Class, rounds: Sequence[int], seed: int) -> Iterator[list[float]]:
    """A row after each of these rounds, and one for a round robin."""
    points: dict[tuple[str, str], float] = {}
    judged = []

    def play(number: int, pairs: list[Pair]) -> Points:
        points.update(played := bots.play(pairs))
        if number in rounds:
            judged.append(bots.judge(points))
        return played

    swiss(list(bots.truth), max(rounds), seed, play)
    yield from judged
    yield bots.judge(bots.play(list(combinations(bots.truth, 2))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bots", type=int, default=120)
    parser.add_argument("--games", type=int, default=10, help="in a pairing")
    parser.add_argument("--spread", type=float, default=300, help="of true ratings, in Elo points")
    parser.add_argument("--alike", type=float, default=0.5, help="chance that a maze decides both")
    parser.add_argument("--classes", type=int, default=40, help="to average over")
    given = parser.parse_args()
    rounds = [number for number in ROUNDS if number < given.bots]
    classes = [
        Class(given.bots, given.spread, given.games, given.alike, seed)
        for seed in range(given.classes)
    ]
    means = np.mean([list(rows(bots, rounds, seed)) for seed, bots in enumerate(classes)], axis=0)
    print(HEADING, "|---" * 7 + "|", sep="\n")
    for label, row in zip([*rounds, "round robin"], means, strict=True):
        print("| {} | {:,.0f} | {:.3f} | {:.1f} | {:.0f} | {:.1f} | {:.1%} |".format(label, *row))
    points = classes[0].play(list(combinations(classes[0].truth, 2)))
    began = time.process_time()
    rate_named(list(classes[0].truth), points)
    print(f"\nRating the round robin took {time.process_time() - began:.3f} CPU-seconds.")


if __name__ == "__main__":
    main()
