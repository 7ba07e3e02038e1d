"""Small mazes on which the pac chapters' exercises are checked, and how a case is drawn."""

from collections.abc import Callable, Collection
from typing import Any

from gridlib.course.exercise import Wrong, mismatch
from gridlib.pacman import Cell, Game, draw
from gridlib.ui.figures import Picture, picture

# Smallest first. Each has one pac of each player.
DUELS = (
    "#######\n#N...n#\n#######",
    "########\n#.N...n#\n########",
    "#######\n#N.#.n#\n#.##.##\n#.....#\n#######",
    "#########\n.N.....n.\n#########",
    "#########\n#...#...#\n.N#.#n#..\n#.......#\n#########",
    "###########\n#N..#.....#\n#.#.#.#.#.#\n..#...#n#..\n#.###.###.#\n#.........#\n###########",
)


def duels() -> list[Game]:
    return [Game.from_text(text) for text in DUELS]


def sketch(game: Game, **options: Any) -> Picture:
    """A case as a picture. `options` go to `draw.scene`."""
    options.setdefault("names", None)
    scene = draw.scene(game, **options)
    return picture(scene, alt="The position in which the function went wrong.", cell=44)


def expect(case: str, expected: object, actual: object, shown: Callable[[], Picture]) -> None:
    if actual != expected:
        raise mismatch(case, expected, actual, shown())


def expect_cells(case: str, game: Game, expected: Collection[Cell], actual: Any) -> None:
    """Accepts the right cells in any collection and order, and draws wrong ones beside them."""
    listed = isinstance(actual, Collection) and not isinstance(actual, str)
    if not listed or not all(cell in game.maze.floor for cell in actual):
        raise mismatch(f"{case} (Give floor cells.)", sorted(expected), actual, sketch(game))
    if set(actual) != set(expected):
        scenes = [
            draw.scene(game, heat=dict.fromkeys(cells, 1), names=None, title=title)
            for title, cells in (("Expected", expected), ("Actual", actual))
        ]
        shown = picture(*scenes, alt="The expected cells, shaded, beside the actual ones.", cell=44)
        cell = min(set(actual) ^ set(expected))
        with_it, without_it = f"cells that include `{cell}`", f"cells that leave out `{cell}`"
        wanted, given = (with_it, without_it) if cell in expected else (without_it, with_it)
        raise Wrong(f"{case}\nExpected: {wanted}\nActual: {given}", shown)
