"""A bot's inner state as JSON, to cross a pipe or be saved with a game."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

from gridlib.pacman.maze import Cell
from gridlib.pacman.view import Bot, Thoughts


def thoughts_of(bot: Bot) -> Thoughts:
    """What a bot shows of its thinking, which for a plain function is nothing."""
    show = getattr(bot, "thoughts", None)
    return show() if callable(show) else Thoughts()


def encode_thoughts(thoughts: Thoughts) -> dict[str, Any]:
    """Overlay values keep three significant digits."""
    return {
        "overlays": {
            str(name): [
                [int(x), int(y), float(f"{value:.3g}")]
                for (x, y), value in cells.items()
                if isfinite(value)
            ]
            for name, cells in thoughts.overlays.items()
        },
        "routes": {str(pac): _cells(route) for pac, route in thoughts.routes.items()},
        "inferred": {
            str(pac): [_cells(route) for route in routes]
            for pac, routes in thoughts.inferred.items()
        },
        "claims": [[int(x), int(y), int(pac)] for (x, y), pac in thoughts.claims.items()],
    }


def decode_thoughts(data: dict[str, Any]) -> Thoughts:
    return Thoughts(
        {
            name: {(int(x), int(y)): float(value) for x, y, value in cells}
            for name, cells in data["overlays"].items()
        },
        {int(pac): _cells(route) for pac, route in data["routes"].items()},
        {int(pac): [_cells(route) for route in routes] for pac, routes in data["inferred"].items()},
        {(int(x), int(y)): int(pac) for x, y, pac in data["claims"]},
    )


def _cells(route: Iterable[Cell]) -> list[Cell]:
    return [(int(x), int(y)) for x, y in route]
