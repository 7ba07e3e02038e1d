"""Figures about searching with no guess: how many boards there are, and which can be reached."""

from collections.abc import Sequence
from math import cos, sin, tau

from gridlib.sliding.board import Board
from gridlib.sliding.draw.boards import board_scene
from gridlib.ui import theme
from gridlib.ui.charts import log_counts, whole_numbers
from gridlib.ui.figures import Picture, new_chart, picture, snapshot
from gridlib.ui.painter import paint
from gridlib.ui.scene import Disc, Label, Scene, Shape, Sprite


def layers_of(goal: Board, sizes: Sequence[int], cap: int) -> Picture:
    """A goal beside the layers of a search from it, which stopped after `cap` boards."""
    figure, (left, axes) = new_chart(1, 2.6, height=300)
    paint(left, board_scene(goal))
    complete = sum(sizes) < cap
    axes.bar(range(len(sizes)), sizes, color=theme.BLUE if complete else theme.RED)
    log_counts(axes, "boards in the layer")
    whole_numbers(axes, "moves from the goal")
    axes.set(xlim=(-1, max(50, len(sizes))), ylim=(0.6, 2 * cap))
    verdict = (
        f"Saw all {sum(sizes):,} boards; the farthest needs {len(sizes) - 1} moves"
        if complete
        else f"Drowned: over {cap:,} boards within {len(sizes) - 1} moves"
    )
    axes.set_title(verdict)
    return snapshot(figure, f"Bars for the layers of a search from {goal}. {verdict}.")


def two_worlds(first: Board, second: Board) -> Picture:
    """Every board that each of two 2x2 boards can reach, as two circles."""
    return picture(
        _world(first, "Boards that reach the goal"),
        _world(second, "Boards that never will"),
        alt="All 24 two-by-two boards. Moves join them into two separate circles of twelve.",
    )


def _world(start: Board, title: str) -> Scene:
    boards = list(start.history("ULDR" * 3))[:-1]
    radius, margin = 6.2, 1.3
    shapes: list[Shape] = [Disc(0, 0, radius, stroke=theme.MUTED, thickness=0.12)]
    for place, board in enumerate(boards):
        angle = tau * place / len(boards)
        x, y = radius * sin(angle) - 1, -radius * cos(angle) - 1
        shapes.append(Sprite(board.cells, x, y, tuple(board_scene(board).shapes)))
    shapes.append(Label(0, -3.6, "the goal" if start.is_solved() else "1 and 2 swapped", 0.55))
    reach = radius + margin
    return Scene(2 * reach, 2 * reach, shapes, title, left=-reach, top=-reach)
