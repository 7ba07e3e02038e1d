"""Learn the compiled beam's weights from nothing, and store them in data/weights/.

    python scripts/learn_rankings.py [small large square5 square6 square7] [--share 0.1]

It sees only boards that it scrambles itself. Each set takes one core; data/weights/README.md has
the times.
"""

import argparse
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np
from fitted_values import Recipe
from shared_weights import large_floors, shared, small_floors
from square_weights import square

from gridlib.common.files import write_atomically
from gridlib.sliding.fast.square_tables import SquareTables
from gridlib.sliding.fast.value_network import WEIGHTS, Tables

RECIPES: dict[str, tuple[Callable[[Recipe], Tables | SquareTables], Recipe]] = {
    "small": (partial(shared, small_floors), Recipe(40_000, 384, 300, width=4, hope=0.8)),
    "large": (partial(shared, large_floors), Recipe(12_000, 1024, 5000, width=4, hope=0.8)),
    "square5": (partial(square, 5), Recipe(8_000, 2048, scramble=800)),
    "square6": (partial(square, 6), Recipe(30_000, 2048, scramble=1500)),
    "square7": (partial(square, 7), Recipe(20_000, 3072, scramble=5000)),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="the sets to learn; all, if none is named")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of steps")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS, help="the folder to write to")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(RECIPES):
        parser.error(f"there is no set called {min(unknown)}: choose from {', '.join(RECIPES)}")
    for name in arguments.names or RECIPES:
        (learn, recipe), content = RECIPES[name], BytesIO()
        tables = learn(recipe._replace(steps=int(arguments.share * recipe.steps)))
        np.savez_compressed(content, **tables._asdict())
        write_atomically(arguments.output / f"{name}.npz", content.getvalue())


if __name__ == "__main__":
    main()
