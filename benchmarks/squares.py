"""Run `--improve` on DeepCubeA's test boards from an empty cache, and plot length against time.

    python benchmarks/squares.py FOLDER

FOLDER holds deepcubea24.csv, deepcubea35.csv and deepcubea48.csv, each with the columns `tiles` and
`deepcubea_moves`. It takes twenty minutes, and writes docs/sliding-lengths.png.
"""

import argparse
import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.sliding import ANSWERS, Run, measure, report
from gridlib.common.folders import DOCS
from gridlib.sliding.board import Board

RUNS = [(24, 100, 300), (35, 50, 450), (48, 25, 450)]  # tiles, boards, seconds


def run_on(rows: list[dict[str, str]], seconds: int) -> Run:
    with TemporaryDirectory() as name:
        path = Path(name) / "boards.txt"
        path.write_text("".join(f"{row['tiles']}\n" for row in rows), encoding="utf-8")
        solve = [sys.executable, "-m", "gridlib", "slide", "solve", str(path), "-o", ANSWERS]
        return measure([*solve, "--improve", str(seconds)])


def plot(axes: Axes, title: str, run: Run, theirs: int) -> None:
    seconds, totals = [*run.totals.values(), run.wall], [*run.totals, min(run.totals)]
    axes.step(seconds, totals, where="post", color="#0072b2", label="gridlib, on two cores")
    axes.axhline(theirs, color="black", linestyle="--", label="DeepCubeA's logged total")
    axes.set(title=title, xlabel="seconds since the command began", xscale="log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    for axes, (tiles, count, seconds) in zip(figure.subplots(1, len(RUNS)), RUNS, strict=True):
        lines = (folder / f"deepcubea{tiles}.csv").read_text(encoding="utf-8").splitlines()
        rows = list(csv.DictReader(lines))[:count]
        run, title = run_on(rows, seconds), f"{tiles}-puzzle, {count} boards"
        theirs = [int(row["deepcubea_moves"]) for row in rows]
        report(title, [Board.parse(row["tiles"]) for row in rows], run)
        signs = np.sign(np.subtract([len(moves) for moves in run.answers], theirs))
        counts = np.bincount(signs + 1, minlength=3)
        print(f"DeepCubeA: {sum(theirs):,}; ours are shorter, equal and longer on {counts}")
        print("ours by the second:", *map(_as_step, run.totals.items()))
        plot(axes, title, run, sum(theirs))
    figure.axes[0].set_ylabel("moves in all")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(DOCS / "sliding-lengths.png", dpi=110)


def _as_step(step: tuple[int, float]) -> str:
    return f"{step[1]:.0f}:{step[0]}"


if __name__ == "__main__":
    main()
