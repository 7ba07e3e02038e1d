"""Fitted value iteration for the compiled beam's estimate, as in chapter 20 but compiled.

A narrow beam looks a few moves ahead of a board. The moves that it made, and the estimate of the
best board that it reached, are the target for the first board's estimate.

A wide beam needs only one of its boards to turn out well, so it should keep those that may be
lucky, and not those that are good on average. The loss therefore grows exponentially with an
estimate that was too high, and only linearly with one that was too low (Varian's LINEX loss).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy import float32, uint64
from numpy.typing import NDArray
from tqdm import trange

from gridlib.sliding.fast import beam_layers
from gridlib.sliding.fast.beam_layers import POINTS, Beam
from gridlib.sliding.fast.beam_search import empty_beam
from gridlib.sliding.fast.puzzle import NO_MOVE, Bytes, Records
from gridlib.sliding.fast.value_network import Network

Floats = NDArray[float32]
Places = NDArray[np.unsignedinteger[Any]]  # [sum, term]: each sum adds up the numbers at its places

SLIPS = 4  # at most, between one board and the next, since a wide beam also holds poor boards
NEAR_GOAL = 0.12  # the share of boards from near the goal, without which all values drift upwards
DOUBT = 0.3  # at first, the weight of a target above the estimate: the beam may just have got lost
STEEPEST = 2.5  # the largest exponent in the loss, or one wild error would drown the others

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, **more: Any) -> Function:
    options = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True, **more}
    return cast(Function, numba.njit(**options)(function))


def inner(function: Function) -> Function:
    """For what only compiled code calls: an entrance for Python is slow to compile."""
    return compiled(function, no_cpython_wrapper=True)


# The solver's own loops, compiled again so that the loops below can call them.
begin = inner(vars(beam_layers.begin)["__wrapped__"])
advance = inner(vars(beam_layers.advance)["__wrapped__"])


class Recipe(NamedTuple):
    steps: int
    batch: int  # boards in a step
    scramble: int  # moves, at most
    look_ahead: int = 6  # moves
    width: int = 3  # of the beam that looks ahead
    hope: float = 1.7  # the loss's exponent for each move of error; near 0, it is the squared error


@dataclass
class World:
    """A floor to practise on. Weights add up to its entries, and entries to a board's estimate."""

    blank_homes: Bytes
    places: list[Places]  # of the weights in the entries, for each of its tables
    terms: Callable[[Bytes, Bytes], Places]  # of the entries in boards, given the blank's homes
    network: Callable[[NDArray[np.int16]], Network]  # given the entries in points

    def entries(self, weights: Floats) -> Floats:
        """All the tables in one list, after an entry that is always 0."""
        sums = [_gather(places, weights) for places in self.places]
        return np.concatenate([np.zeros(1, float32), *sums])


def in_points(moves: Floats) -> NDArray[np.int16]:
    return np.rint(POINTS * moves).astype(np.int16)


def learn(worlds: Sequence[World], weights: Floats, rates: Floats, recipe: Recipe) -> None:
    """Improve the weights in place by Adam (Kingma and Ba, 2015), each at its own rate."""
    random, steps = np.random.default_rng(0), recipe.steps
    _seed(0)
    slope, mean, square = (np.zeros_like(weights) for _ in range(3))
    for step in trange(steps, mininterval=10):
        world = worlds[int(random.integers(len(worlds)))]
        entries = world.entries(weights)
        network = world.network(in_points(entries))
        beam = empty_beam(network, recipe.width, recipe.look_ahead)
        # It is cleared for every board, so it is only as large as a look ahead needs.
        beam = beam._replace(seen=beam.seen[: 4 << (recipe.width * recipe.look_ahead).bit_length()])
        boards, homes, gains, least = _practise(
            network.tiles, network.cells, beam, world.blank_homes, recipe
        )
        terms = world.terms(boards, homes)
        estimates = _gather(terms, entries)
        errors = estimates - np.maximum(estimates + gains, least)
        trust = min(1, DOUBT + 1.5 * step / steps)
        slopes = np.expm1(np.minimum(recipe.hope * errors, STEEPEST)) / recipe.hope
        slopes[errors < 0] *= trust
        by_entry = np.zeros_like(entries)
        _scatter(terms, slopes.astype(float32), by_entry)
        by_entry = by_entry[1:]
        for places in world.places:
            _scatter(places, by_entry[: len(places)], slope)
            by_entry = by_entry[len(places) :]
        pace = min(1, (step + 1) / 50, 1.5 * (1 - step / steps))
        _adam(weights, slope, mean, square, rates, float32(pace))


@compiled
def _practise(
    tiles: Records, cells: Records, beam: Beam, blank_homes: Bytes, recipe: Recipe
) -> tuple[Bytes, Bytes, Floats, Floats]:
    """Boards, mostly met by following the beam home, and the blank's home in each.

    Then what the look ahead adds to each one's estimate, and the least that it needs that way.
    """
    _, batch, far, look_ahead, width, _ = recipe
    size, life, home = len(cells), 0, blank_homes[0]
    boards, homes = np.empty((batch, size), np.uint8), np.empty(batch, np.uint8)
    gains, least = np.empty(batch, float32), np.empty(batch, float32)
    latest = np.empty(size, np.uint8)
    for sample in range(batch):
        board, is_aside = boards[sample], sample < NEAR_GOAL * batch
        if life == 0:
            steps = 1 + int((60 if is_aside else far) * np.random.random() ** 2)
            life = 1 if is_aside else 1 + min(steps, 6 * size) // look_ahead
            home = blank_homes[np.random.randint(len(blank_homes))]
            _copy(np.arange(size).astype(np.uint8), board)
        else:
            steps = np.random.randint(SLIPS + 1)
            _copy(latest, board)
        homes[sample] = home
        beam.seen.fill(0)
        begin(tiles, beam, board, _scramble(cells, board, home, steps))
        depth, waiting, _, _ = advance(tiles, cells, beam, width, 0, 1, look_ahead, 9999)
        child = beam.children[depth % 2, np.argmin(beam.scores[: max(waiting, 1)])]
        if waiting and child.distance:
            gains[sample], least[sample] = depth + child.points / POINTS, depth + child.distance
            _copy(beam.nodes[1 - depth % 2, child.parent].tile_at, latest)
            latest[cells[child.blank].exits[child.back]] = latest[child.blank]
            latest[child.blank], life = home, life - 1
        else:  # it saw the goal, so the estimate has no say
            gains[sample], least[sample], life = -9999, depth, 0
    return boards, homes, gains, least


@inner
def _copy(source: Bytes, board: Bytes) -> None:
    for cell in range(uint64(len(board))):
        board[cell] = source[cell]


@inner
def _scramble(cells: Records, board: Bytes, home: int, steps: int) -> int:
    blank, back = 0, NO_MOVE
    while board[blank] != home:
        blank += 1
    dice = np.random.randint(1 << 62)
    for _ in range(steps):
        dice = dice * 6364136223846793005 + 1  # Knuth's generator: numpy's would be the bottleneck
        cell = cells[blank]
        move = cell.moves[back, (dice >> 32 & 0xFFFF) * cell.count[back] >> 16]
        board[blank], board[cell.exits[move]] = board[cell.exits[move]], home
        blank, back = cell.exits[move], move ^ 1
    return blank


@compiled
def _gather(places: Places, weights: Floats) -> Floats:
    sums = np.empty(len(places), float32)
    for row in range(uint64(len(places))):
        total = float32(0)
        for term in range(uint64(places.shape[1])):
            total += weights[places[row, term]]
        sums[row] = total
    return sums


@compiled
def _scatter(places: Places, slopes: Floats, totals: Floats) -> None:
    for row in range(uint64(len(places))):
        for term in range(uint64(places.shape[1])):
            totals[places[row, term]] += slopes[row]


@compiled
def _adam(
    weights: Floats, slope: Floats, mean: Floats, square: Floats, rates: Floats, pace: float32
) -> None:
    for i in range(uint64(len(weights))):
        # The small constants keep both averages clear of subnormal numbers, which are slow.
        mean[i] = float32(0.8) * mean[i] + float32(0.2) * slope[i] + float32(1e-12)
        square[i] = float32(0.99) * square[i] + float32(0.01) * slope[i] * slope[i] + float32(1e-4)
        weights[i] -= pace * rates[i] * mean[i] / np.sqrt(square[i])
        slope[i] = 0


@compiled
def _seed(seed: int) -> None:
    np.random.seed(seed)
