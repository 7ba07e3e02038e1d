"""How a beam ranks boards: a sum of small tables, so that one move changes only a few terms."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gridlib.sliding.fast import patterns
from gridlib.sliding.fast.puzzle import Floor
from gridlib.sliding.fast.patterns import Group


@dataclass(frozen=True)
class Ranking:
    group_size: int = 2
    power: float = 1.4
    tangle: float = 1.0
    apart: float = 0.0
    remote: float = 0.0
    first: float = 0.0
    blank: float = 0.0
    reach: int = 1
    tpow: float = 1.0
    narrow: float = 0.0


POINTS = 8
TERM = np.dtype(
    [
        ("table", "u4"),
        ("stride", "u4"),
        ("stride_a", "u2"),
        ("stride_b", "u2"),
        ("a", "u1"),
        ("b", "u1"),
    ],
    align=True,
)


@dataclass(frozen=True)
class Scores:
    alone: NDArray[np.int64]
    together: NDArray[np.int16]
    terms: NDArray[np.void]
    first_term: NDArray[np.uint32]


@lru_cache(maxsize=64)
def scores(floor: Floor, blank_home: int, ranking: Ranking) -> Scores:
    groups, together = _group_tables(floor, ranking)
    d = floor.distances
    remoteness = d[blank_home] / max(d[blank_home].max(), 1) - 0.5
    degree = (floor.neighbours != 255).sum(axis=1)
    alone = (d**ranking.power + ranking.first * (d > 0)) * (
        1 + ranking.remote * remoteness + ranking.narrow * (3 - degree)
    )[:, None]
    alone[blank_home] = ranking.blank * d[blank_home]
    strides = patterns.strides(floor, ranking.group_size)
    terms = [[] for _ in range(floor.size)]
    for number, group in enumerate(groups):
        if blank_home not in group:
            for i, tile in enumerate(group):
                (a, sa), (b, sb) = (
                    [(group[j], strides[j]) for j in range(len(group)) if j != i] + [(0, 0)]
                )[:2]
                terms[tile].append(
                    (number * floor.size**ranking.group_size, strides[i], sa, sb, a, b)
                )
    return Scores(
        np.rint(POINTS * alone).astype(np.int64),
        together,
        np.array([t for ts in terms for t in ts], TERM),
        np.cumsum([0, *map(len, terms)]).astype(np.uint32),
    )


@lru_cache(maxsize=4000)
def _raw(floor, size, reach):
    d = floor.distances
    groups = [(a, b) for a, b in np.argwhere((d > 0) & (d <= reach)).tolist() if a < b]
    if size == 3:
        groups = [
            (a, m, b)
            for m in range(floor.size)
            for a, b in combinations(np.flatnonzero(d[m] == 1).tolist(), 2)
        ]
    return groups, patterns.build(floor, groups).reshape(-1, *[floor.size] * size)


@lru_cache(maxsize=32)
def _group_tables(floor: Floor, ranking: Ranking) -> tuple[list[Group], NDArray[np.int16]]:
    groups, t = _raw(floor, ranking.group_size, ranking.reach)
    d = floor.distances.astype(np.int16)
    g = np.array(groups)
    if ranking.group_size == 2:
        extra = t - d[g[:, 0], :, None] - d[g[:, 1], None, :]
        apart = np.abs(d - d[g[:, 0], g[:, 1], None, None])
    else:
        extra = (
            t - d[g[:, 0], :, None, None] - d[g[:, 1], None, :, None] - d[g[:, 2], None, None, :]
        )
        apart = d[:, :, None] + d[None] - 2
    lut = np.rint(POINTS * ranking.tangle * 2 * (np.arange(256) / 2) ** ranking.tpow).astype(
        np.int16
    )
    return groups, (lut[extra] + np.rint(POINTS * ranking.apart * apart).astype(np.int16)).ravel()
