"""Figures about IDA* and pattern databases."""

from collections.abc import Mapping, Sequence

from gridlib.sliding.board import Board
from gridlib.sliding.draw.boards import board_scene
from gridlib.ui import theme
from gridlib.ui.charts import log_counts, whole_numbers
from gridlib.ui.figures import Picture, new_chart, picture, snapshot
from gridlib.ui.painter import paint


def memory(board: Board, held: Mapping[str, int]) -> Picture:
    """A board, and how many boards each search holds at once while solving it."""
    figure, (left, axes) = new_chart(1, 2.2, height=220)
    paint(left, board_scene(board))
    bars = axes.barh(list(held), list(held.values()), 0.55, color=[theme.ORANGE, theme.BLUE])
    axes.bar_label(bars, [f"{count:,}" for count in held.values()], padding=5)
    axes.invert_yaxis()
    axes.set(title="Boards in memory, for the same answer", xlim=(0, 1.2 * max(held.values())))
    axes.xaxis.set_visible(False)
    axes.spines["bottom"].set_visible(False)
    axes.grid(False)
    counts = ", ".join(f"{name} holds {count:,}" for name, count in held.items())
    return snapshot(figure, f"Boards in memory while solving {board}: {counts}.")


def tree(routes: Sequence[str], bound: int, answer: str | None) -> Picture:
    """The routes that one depth-first probe expanded, in order, as a tree that grows downward."""
    figure, (axes,) = new_chart(height=330)
    routes = [*routes, answer] if answer is not None else routes
    column: dict[str, int] = {}
    columns = 0
    for place, route in enumerate(routes):
        # In depth-first order, a route that does not extend the last one opens a new branch.
        columns += place > 0 and route[:-1] != routes[place - 1]
        column[route] = columns
    across: list[float] = []
    down: list[float] = []
    for route in filter(None, routes):
        across += [column[route[:-1]], column[route], column[route], float("nan")]
        down += [len(route) - 1, len(route) - 1, len(route), float("nan")]
    axes.plot(across, down, color=theme.MUTED, linewidth=0.8)
    size = 4 if columns < 60 else 2
    axes.plot(list(column.values()), list(map(len, column)), "o", color=theme.BLUE, markersize=size)
    verdict = f"Bound {bound}: no answer in {len(routes):,} nodes"
    if answer is not None:
        way = [answer[:length] for length in range(len(answer) + 1)]
        steps = [column[route] for route in way]
        axes.step(steps, range(len(way)), where="post", color=theme.GREEN, linewidth=2.6)
        axes.plot(steps[-1], len(answer), "*", color=theme.GREEN, markersize=18)
        verdict = f"Bound {bound}: {len(answer)} moves, found in {len(routes) - 1:,} nodes"
    axes.set(title=verdict, ylabel="moves from the start", xlabel="branches, in the order tried")
    axes.set(ylim=(max(bound, 24) + 2, -1), xlim=(-1, max(columns, 20) * 1.03 + 1), xticks=[])
    return snapshot(figure, f"The tree of routes that a depth-first probe explores. {verdict}.")


def rounds(nodes: Mapping[int, int]) -> Picture:
    """The nodes expanded under each bound."""
    figure, (axes,) = new_chart(height=280)
    bars = axes.bar(list(nodes), list(nodes.values()), 1.3, color=theme.BLUE)
    axes.bar_label(bars, [f"{count:,}" for count in nodes.values()], padding=2)
    whole_numbers(axes, "bound")
    axes.set(
        title="Each probe costs about as much as all those before it",
        ylabel="nodes",
        xticks=list(nodes),
    )
    axes.margins(y=0.12)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    return snapshot(figure, f"Nodes for each bound: {dict(nodes)}.")


def patterns(board: Board, values: Mapping[str, int], truth: int) -> Picture:
    """A board, and how it looks to the table of each group of tiles."""
    scenes = [board_scene(board, "The board", f"truth: {truth}")] + [
        board_scene(board, f"Tiles {group}", f"table: {value}", only=group)
        for group, value in values.items()
    ]
    alt = f"The true distance of {board} is {truth}. The tables of its groups say {dict(values)}."
    return picture(*scenes, alt=alt, cell=52)


def grouping(goal: Board, groups: Sequence[str], nodes: int, entries: int) -> Picture:
    """Where each group's tiles belong, and what those tables cost and save."""
    figure, panels = new_chart(*[1] * len(groups), height=230)
    for axes, group in zip(panels, groups, strict=True):
        paint(axes, board_scene(goal, only=group))
    verdict = f"{entries:,} entries: IDA* needs {nodes:,} nodes"
    figure.suptitle(verdict, fontweight="bold")
    return snapshot(figure, f"The tiles in groups {', '.join(groups)}. {verdict}.")


def savings(points: Mapping[str, tuple[int, int]]) -> Picture:
    """(entries, nodes) for tables of growing size."""
    figure, (axes,) = new_chart()
    axes.plot(*zip(*points.values(), strict=True), color=theme.BLUE, marker="o")
    for name, point in points.items():
        label = f"{name}\n{point[1]:,} nodes"
        axes.annotate(label, point, xytext=(8, 9), textcoords="offset points")
    log_counts(axes, "nodes expanded by IDA*")
    axes.set(xscale="log", xlabel="entries in the tables", title="Memory buys back time")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.minorticks_off()
    entries, nodes = zip(*points.values(), strict=True)
    axes.set(xlim=(min(entries) / 2, max(entries) * 6), ylim=(min(nodes) / 2.5, max(nodes) * 3))
    return snapshot(figure, f"As the tables grow the nodes fall. (Entries, nodes): {dict(points)}.")
