"""Bradley-Terry ratings with intervals, fitted by choix and shown on the Elo scale."""

from collections.abc import Mapping
from math import log, sqrt
from types import ModuleType
from typing import NamedTuple

import numpy as np

from gridlib.common.errors import InputError

AVERAGE = 1500
ELO = 400 / log(10)
PRIOR_SPREAD = 550  # in Elo points; it keeps the rating of an unbeaten bot finite
# 95%, widened as if the two games on a maze were one, since they often end alike.
DEVIATIONS = 1.96 * sqrt(2)


class Rating(NamedTuple):
    value: int
    low: int
    high: int


def load_choix() -> ModuleType:
    try:
        import choix
    except ImportError as error:
        raise InputError(
            'a tournament needs choix: in the project\'s folder, run  pip install ".[teach]"'
        ) from error
    module: ModuleType = choix
    return module


def rate(bots: int, points: Mapping[tuple[int, int], float]) -> list[Rating]:
    """Ratings from `points[a, b]`, what bot a took from bot b. Two draws are a win for each."""
    wins = [
        (a, b)
        for (a, b), taken in sorted(points.items())
        for _ in range(int(taken))  # both sides drop the half point of an odd draw
    ]
    state = np.random.get_state()
    np.random.seed(0)  # choix shuffles with numpy's shared generator
    try:
        mean, covariance = load_choix().ep_pairwise(bots, wins, alpha=(ELO / PRIOR_SPREAD) ** 2)
    finally:
        np.random.set_state(state)
    centring = np.eye(bots) - 1 / bots  # only differences are measured, so fix the average
    values = AVERAGE + ELO * centring @ mean
    margins = DEVIATIONS * ELO * np.sqrt(np.diag(centring @ covariance @ centring))
    return [
        Rating(round(value), round(value - margin), round(value + margin))
        for value, margin in zip(values, margins, strict=True)
    ]
