"""A table of payoffs and a triangle of strategies, as pictures and as games."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from math import floor
from random import Random
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from gridlib.course.chapter27.duel import Duel, Payoffs, Strategy, exact
from gridlib.pacman import Game, draw
from gridlib.ui import Sentence, plural
from gridlib.ui.playable import Playable
from gridlib.ui.scene import Disc, Label, Line, Point, Polygon, Scene, Shape, Sprite, scaled
from gridlib.ui.tables import HIGH, WIDE, table_scene
from gridlib.ui.theme import BLUE, INK, MUTED, ORANGE, PAPER, SKY, YELLOW, mix
from gridlib.ui.words import signed
from gridlib.ui.workbench import Function

Pair = tuple[int, int]  # a row and a column

CORNERS = np.array([(0, 6.06), (3.5, 0), (7, 6.06)])
BANDS = 8
NEEDS_THREE = Sentence("A triangle can show only a duel in which Blue has three choices.")


def middle(row: int, column: int) -> Point:
    return (column + 0.5) * WIDE, (row + 0.5) * HIGH


def table(
    payoffs: Payoffs,
    rows: Sequence[object],
    columns: Sequence[object],
    marked: Collection[Pair] = (),
) -> Scene:
    """Blue's choices down the side and Orange's along the top. `marked` cells get a frame."""
    largest = max(abs(payoff) for line in payoffs for payoff in line) or 1

    def cell(payoff: float) -> tuple[str, str]:
        colour = SKY if payoff > 0 else ORANGE
        return signed(payoff, 0), mix(PAPER, colour, 0.85 * abs(payoff) / largest)

    cells = [list(map(cell, line)) for line in payoffs]
    return table_scene(rows, columns, cells, ("Blue", "Orange chooses"), marked)


def with_maze(duel: Duel, game: Game, marked: Collection[Pair], title: str, caption: str) -> Scene:
    """A position, to the left of the duel's table."""
    grid, maze = table(duel.payoffs, duel.rows, duel.columns, marked), draw.scene(game, names=None)
    by = min(10 / maze.width, 4.8 / maze.height)
    left = grid.left - by * maze.width - 0.2
    moved = Sprite("maze", left, -1.1, tuple(scaled(shape, by) for shape in maze.shapes))
    size = grid.width + grid.left - left, max(grid.height, 5.3)
    return Scene(*size, [moved, *grid.shapes], title, caption, left, grid.top)


def play(duel: Duel, opponent: Function, seed: int = 0) -> Playable[tuple[Pair, ...]]:
    """You are Blue. `opponent(payoffs, past)` sees your earlier choices, but not this one."""
    dice = Random(seed)

    def choose(rounds: tuple[Pair, ...], row: int) -> tuple[Pair, ...]:
        if row not in range(len(duel.rows)):
            return rounds
        strategy = duel.strategy(1, opponent(duel.payoffs, [earlier for earlier, _ in rounds]))
        return (*rounds, (row, dice.choices(range(len(duel.columns)), strategy)[0]))

    def show(rounds: tuple[Pair, ...]) -> Scene:
        if not rounds:
            return with_maze(duel, duel.game, [], "You are Blue. Choose a row.", "No rounds yet.")
        names = duel.rows[rounds[-1][0]], duel.columns[rounds[-1][1]]
        results = [duel.payoffs[row][column] for row, column in rounds]
        title = f"You: {names[0]}. Orange: {names[1]}. Payoff: {signed(results[-1], 0)}."
        caption = f"Your average after {plural(len(rounds), 'round')}: {signed(fmean(results))}."
        return with_maze(duel, duel.film(*names)[1], rounds[-1:], title, caption)

    return Playable(
        tuple,
        show,
        alt="The duel and its table of payoffs, to play round after round by clicks or keys.",
        on_key=lambda rounds, key: choose(rounds, int(key) - 1),
        on_click=lambda rounds, x, y: choose(rounds, floor(y / HIGH)) if x > -2.6 else rounds,
        keys={str(number): name for number, name in enumerate(duel.rows, 1)},
        instructions=f"Click a row, or press 1 to {len(duel.rows)}. The maze shows the first turn.",
    )


def place(strategy: ArrayLike) -> Point:
    x, y = np.array(strategy) @ CORNERS
    return float(x), float(y)


def _at_least(payoffs: Payoffs, level: float) -> tuple[Point, ...]:
    """The strategies that are sure of `level`: each column cuts a piece off the triangle."""
    corners = list(np.eye(3))
    for column in np.array(payoffs).T:
        kept = []
        for a, b in pairwise(corners + corners[:1]):
            over_a, over_b = a @ column - level, b @ column - level
            if over_a >= 0:
                kept.append(a)
            if over_a * over_b < 0:
                kept.append(a + (b - a) * over_a / (over_a - over_b))
        corners = kept
    return tuple(map(place, corners))


def triangle(duel: Duel, marks: Sequence[Shape], title: str, caption: str = "") -> Scene:
    """All of Blue's strategies, bluer as their guarantee is higher."""
    low, high = min(map(min, duel.payoffs)), exact(duel.payoffs).value
    shapes: list[Shape] = []
    for band in range(BANDS):  # narrower near the top, which is the part that matters
        if points := _at_least(duel.payoffs, high - (high - low) * (1 - band / BANDS) ** 2 - 1e-9):
            fill = mix(PAPER, mix(SKY, BLUE, 0.3), band / BANDS)
            shapes.append(Polygon(points, fill=fill, stroke=MUTED, thickness=0.015))
    shapes.append(Polygon(tuple(map(place, np.eye(3))), stroke=INK))
    for name, (x, y) in zip(duel.rows, CORNERS.tolist(), strict=True):
        shapes.append(Label(x, y + (0.45 if y else -0.45), name, 0.38, bold=True))
    return Scene(9, 7.7, [*shapes, *marks], title, caption, left=-1, top=-0.85)


def spot(strategy: Strategy) -> Shape:
    return Disc(*place(strategy), 0.15, fill=YELLOW, stroke=INK, thickness=0.06)


def trail(strategies: Sequence[Strategy]) -> Shape:
    return Line(tuple(map(place, strategies)), stroke=INK, thickness=0.035)


def try_mixing(duel: Duel, column_values: Function) -> Playable[list[float]] | Sentence:
    """Move a dot about the triangle, and see what each of Orange's replies then pays."""
    if len(duel.rows) != 3:
        return NEEDS_THREE

    def at(x: float, y: float) -> list[float]:
        weights = np.linalg.solve(np.vstack([CORNERS.T, np.ones(3)]), [x, y, 1]).clip(0)
        return list(weights / weights.sum())

    def toward(mixed: list[float], key: str) -> list[float]:
        return [0.97 * p + 0.03 * (n == int(key)) for n, p in enumerate(mixed, 1)]

    def show(mixed: list[float]) -> Scene:
        values = column_values(duel.payoffs, mixed)
        marks = [spot(mixed), Label(8, 0.6, "If Orange plays", 0.38, MUTED, align="left")]
        for n, (name, value) in enumerate(zip(duel.columns, values, strict=True)):
            text, worst = f"{name}: {signed(value)}", value == min(values)
            marks.append(Label(8, 1.3 + 0.65 * n, text, 0.38, bold=worst, align="left"))
        shares = ", ".join(f"{name} {p:.0%}" for name, p in zip(duel.rows, mixed, strict=True))
        return replace(triangle(duel, marks, f"Guarantee: {signed(min(values))}", shares), width=13)

    return Playable(
        lambda: [1 / 3] * 3,
        show,
        alt="A triangle of Blue's strategies, with a dot to move. The best guarantee is on a hill.",
        on_key=toward,
        on_drag=lambda _, points, __: at(*points[-1]),
        keys={str(number): f"more {name}" for number, name in enumerate(duel.rows, 1)},
        instructions="Click or drag in the triangle. Keys 1, 2 and 3 move the dot toward a corner.",
    )
