"""The pictures and widgets of chapter 27. They draw what the notebook's own functions do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist
from random import Random
from textwrap import dedent

import numpy as np

from gridlib import games
from gridlib.course.chapter27 import scenes
from gridlib.course.chapter27.duel import SIDES, Duel, Strategy, exact
from gridlib.course.chapter27.scenes import play, try_mixing
from gridlib.matrix_games import Round
from gridlib.pacman import Game, draw
from gridlib.ui import Sentence, agreement, picture, plural, progress, table
from gridlib.ui.charts import lines
from gridlib.ui.figures import Picture, Shown
from gridlib.ui.plot import Axis, new_plots, same_heights
from gridlib.ui.replay import Replay, replay
from gridlib.ui.scene import arrow
from gridlib.ui.tables import Table
from gridlib.ui.theme import BLUE, GREEN, INK, ORANGE, RED, mix
from gridlib.ui.words import listed, signed
from gridlib.ui.workbench import Function, a_list, or_sentence, whole_number

__all__ = ["play", "try_mixing"]

History = Sequence[tuple[Strategy, Strategy]]  # Blue's and Orange's strategy in each round

MOST_DRAWN = 2_000  # rounds, beyond which a path in the triangle is only a blot
HABIT_ROUNDS = 300
NO_ROUNDS = "There are no rounds to show."


def meeting(duel: Duel) -> Picture:
    scene = scenes.with_maze(duel, duel.game, [], "", "Each number is Blue's final lead in points.")
    rows = "; ".join(f"{name}: {line}" for name, line in zip(duel.rows, duel.payoffs, strict=True))
    return picture(scene, alt=f"Two pacs, and the payoffs against {duel.columns}. {rows}.")


def games_after(duel: Duel, row: int) -> Replay | Sentence:
    """The games behind one row of the table."""
    if row not in range(len(duel.rows)):
        return Sentence(f"The rows are numbered from 0 to {len(duel.rows) - 1}.")
    name = duel.rows[int(row)]
    views = {
        f"{name} against {column}": [draw.scene(g, names=SIDES) for g in duel.film(name, column)]
        for column in duel.columns
    }
    return replay(views, alt=f"The games that follow if Blue chooses {name}.")


def chase(duel: Duel) -> Picture:
    """Each side in turn changes to its best reply, until a cell comes up again."""
    payoffs = np.array(duel.payoffs)
    cells: list[scenes.Pair] = [(0, int(payoffs[0].argmin()))]
    while cells[-1] not in cells[:-1]:
        row, column = cells[-1]
        if payoffs[row, column] < payoffs[:, column].max():
            row = int(payoffs[:, column].argmax())
        elif payoffs[row, column] > payoffs[row].min():
            column = int(payoffs[row].argmin())
        cells.append((row, column))
    loop = cells[cells.index(cells[-1]) :]
    settled = len(loop) == 2
    grid = scenes.table(duel.payoffs, duel.rows, duel.columns, loop[:1] * settled)
    shapes = list(grid.shapes)
    for before, after in pairwise(cells):
        start, end = (np.array(scenes.middle(*cell)) for cell in (before, after))
        if length := dist(start, end):
            way, by_blue = (end - start) / length, before[0] != after[0]
            gap, lane = (0.3 if by_blue else 0.6) * way, (0.62 if by_blue else 0.4) * way[::-1]
            ends = [tuple(start + gap + lane), tuple(end - gap + lane)]
            shapes += arrow(ends, BLUE if by_blue else mix(RED, INK, 0.2), 0.08, not by_blue)
    circle = f"A circle of {len(loop) - 1} best replies"
    title = "The replies stop at the frame" if settled else circle
    caption = "Solid: Blue changes row. Dashed: Orange changes column."
    return picture(replace(grid, shapes=shapes, title=title, caption=caption), cell=48)


def _average(duel: Duel, habit: Function, opponent: Function) -> float:
    """Blue's choices are drawn at random, and each round counts for its expected payoff."""
    payoffs, dice, past, total = np.array(duel.payoffs), Random(0), list[int](), 0.0
    for _ in range(HABIT_ROUNDS):
        blue = duel.strategy(0, habit(len(payoffs), past))
        total += blue @ payoffs @ duel.strategy(1, opponent(duel.payoffs, past))
        past += dice.choices(range(len(payoffs)), blue)
    return total / HABIT_ROUNDS


@or_sentence
def habits(duel: Duel, blues: Mapping[str, Function], oranges: Mapping[str, Function]) -> Shown:
    """The average payoff of each habit against each opponent."""
    if not blues or not oranges:
        return Sentence("This needs a habit and an opponent.")
    plots, said = new_plots(*[1] * len(oranges), height=110 + 36 * len(blues)), []
    results = [
        {name: _average(duel, habit, opponent) for name, habit in blues.items()}
        for opponent in oranges.values()
    ]
    reach = 1.7 * max(abs(value) for each in results for value in each.values()) or 1
    across = Axis("Blue's average payoff", limits=(-reach, reach))
    for plot, opponent, averages in zip(plots, oranges, results, strict=True):
        plot.bars(averages, "{:.1f}", [BLUE if mean > 0 else ORANGE for mean in averages.values()])
        plot.vertical(0)
        plot.label(across, title=f"Against {opponent}")
        plot.axes.tick_params(labelleft=plot is plots[0])
        said.append(f"Against {opponent}: {listed(averages, signed)}.")
    return plots[0].finish(" ".join(said))


def _averages(history: History, side: int) -> list[Strategy]:
    """The mean of one side's strategies, after each round."""
    totals = np.cumsum([strategies[side] for strategies in history], axis=0)
    return list((totals / totals.sum(axis=1, keepdims=True)).tolist())


def circling(duel: Duel, history: History) -> Shown:
    if len(duel.rows) != 3 or not history:
        return scenes.NEEDS_THREE if history else Sentence(NO_ROUNDS)
    history, best = history[:MOST_DRAWN], scenes.spot(exact(duel.payoffs).row)
    paths = {"Blue's strategy": [blue for blue, _ in history], "Its average": _averages(history, 0)}
    caption = f"Line: {plural(len(history), 'round')}.\nDot: the exact equilibrium."
    marks = {name: [scenes.trail(path), best] for name, path in paths.items()}
    return picture(*(scenes.triangle(duel, marks[name], name, caption) for name in paths))


def errors(duel: Duel, history: History) -> Shown:
    """What best replies would gain against the two sides, as the rounds go by."""
    if not history:
        return Sentence(NO_ROUNDS)
    rounds = np.unique(np.geomspace(1, len(history), 150).round().astype(int)).tolist()
    averages = list(zip(_averages(history, 0), _averages(history, 1), strict=True))
    curves = {
        name: {n: games.exploitability(duel.payoffs, *pairs[n - 1]) for n in rounds}
        for name, pairs in {"the latest strategies": history, "their averages": averages}.items()
    }
    ends = listed({name: curve[rounds[-1]] for name, curve in curves.items()}, "{:.1f}")
    alt = f"Exploitability after {plural(len(history), 'round')}: {ends}."
    above_0 = {name: {n: max(curve[n], 0.001) for n in rounds} for name, curve in curves.items()}
    axes = Axis("Round", "log"), Axis("Exploitability, in points", "log")
    return lines(above_0, *axes, alt, markevery=0.15)


def beside_the_truth(duel: Duel, blue: Strategy, orange: Strategy) -> Table | Sentence:
    if not blue:
        return Sentence(NO_ROUNDS)
    truth, rows = exact(duel.payoffs), []
    for side, names, ours, true in zip(SIDES, duel.choices, (blue, orange), truth[:2], strict=True):
        shares = zip(names, ours, true, strict=True)
        rows += [[f"{side}: {name}", f"{p:.1%}", f"{q:.1%}"] for name, p, q in shares]
    value = float(np.array(blue) @ duel.payoffs @ orange)
    rows.append(["Blue's average payoff", signed(value, 2), signed(truth.value, 2)])
    return table(["", "Regret matching", "Exact"], rows)


def same_rounds(duel: Duel, history: History) -> Sentence:
    theirs = list[Round]()
    if history:
        games.regret_matching(duel.payoffs, len(history), plus=False, watch=theirs.append)
    return agreement(history, theirs, "both strategies in every round", within=1e-6)


def _losses(duel: Duel, player: int) -> tuple[float, float]:
    """Against a best reply, how far below the value the champion's order and the safest one are."""
    payoffs, value = np.array(duel.payoffs), exact(duel.payoffs).value
    losses = payoffs.max(axis=0) - value if player else value - payoffs.min(axis=1)
    by_name = dict(zip(duel.choices[player], losses.clip(0).tolist(), strict=True))
    return by_name[str(duel.champions_choice(player))], min(by_name.values())


def champion(maze: str) -> Picture:
    """The table of every order, with a frame on the best reply to each of the champion's."""
    duel = Duel(maze)
    payoffs, names = np.array(duel.payoffs), [str(duel.champions_choice(side)) for side in (0, 1)]
    row, column = duel.rows.index(names[0]), duel.columns.index(names[1])
    replies = [(row, int(payoffs[row].argmin())), (int(payoffs[:, column].argmax()), column)]
    told = [
        f"As {SIDES[side]} it plays {names[side]}. The best reply (framed) leaves "
        f"{signed(payoffs[replies[side]], 0)}: exploitability {_losses(duel, side)[0]:.1f}."
        for side in (0, 1)
    ]
    title = f"With every order allowed, the value is {signed(exact(duel.payoffs).value)}"
    grid = scenes.table(duel.payoffs, duel.rows, duel.columns, replies)
    return picture(replace(grid, title=title, caption="\n".join(told)), cell=42)


@or_sentence
def champion_elsewhere(maze: str, cells: Sequence[tuple[int, int]]) -> Shown:
    """The same measure, with the maze's only super pellet on each of the cells in turn."""
    a_list("cells", cells)
    whole_number("the number of cells", len(cells), 1, 12)
    rows, duels = dedent(maze).replace("o", ".").strip("\n").splitlines(), {}
    for cell in progress(cells, "duels"):
        if cell not in list(Game.from_text(maze).pellets):
            return Sentence(f"Each cell must be the (x, y) of a pellet, unlike {cell!r}.")
        x, y = map(int, cell)
        changed = f"{rows[y][:x]}o{rows[y][x + 1 :]}"
        duels[str(cell)] = Duel("\n".join([*rows[:y], changed, *rows[y + 1 :]]))
    plots, said = new_plots(1, 1), []
    for player, plot in enumerate(plots):
        chosen, safest = zip(*(_losses(duel, player) for duel in duels.values()), strict=True)
        plot.axes.vlines(range(len(duels)), 0, chosen, color=INK, linewidth=1)
        plot.marks(enumerate(chosen), "o", RED, 14, "the champion's order", clip_on=False)
        plot.marks(enumerate(safest), "s", INK, 6, "the safest single order", clip_on=False)
        plot.horizontal(0, "the equilibrium", color=GREEN, linewidth=3)
        across = Axis("The super pellet's cell", ticks=dict(enumerate(duels)))
        plot.label(across, "Exploitability, in points", f"As {SIDES[player]}")
        said.append(f"As {SIDES[player]}: {', '.join(map(signed, chosen))}.")
    same_heights(plots)
    return plots[0].finish(f"The champion's exploitability. {' '.join(said)}", key="below")
