"""Change each chapter as a learner would, and report whatever goes wrong. It should report nothing.

python tests/support/sweep_chapters.py                    every edit of every chapter
python tests/support/sweep_chapters.py 03 --sample 10     ten edits of chapter 03
python tests/support/sweep_chapters.py 03 --only seed=    the edits whose line has this in it
"""

import argparse
import ast
import re
import symtable
import sys
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gridlib.common.errors import InputError
from gridlib.common.folders import NOTEBOOKS
from gridlib.common.limits import TooSlow, run_limited
from gridlib.ui import figures
from tests.support.chapter_edits import Edit, edits_of
from tests.support.chapter_runner import Chapter, unpainted, without_timings

SECONDS_FOR_A_CELL = 60
NONSENSE = re.compile(
    r"(?<![\d.,])0 moves\b(?! left)|(?<![\d.,])1 (moves|steps|turns|games|nodes|boards|pellets)\b"
    r"|\bnan\b|\bNone (moves|steps)|\w+Warning|does not agree"
)


def names_in(source: str) -> tuple[set[str], set[str]]:
    """The chapter's variables that a cell sets, and those that it or its functions use."""
    top = symtable.symtable(source, "cell", "exec")
    sets = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    uses, tables = set(), [top]
    for table in tables:
        uses |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
        tables += table.get_children()
    return sets, uses


def shared_names(sources: list[str]) -> set[str]:
    """Names that two cells set, though a later cell or a function relies on one of the values."""
    seen: set[str] = set()
    twice, relied_on = set(), set()
    for source in sources:
        sets, uses = names_in(source)
        twice |= seen & sets
        seen |= sets
        relied_on |= uses - sets
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                relied_on |= names_in(ast.unparse(node))[1]
    return twice & relied_on


def faults_when_run_again(chapter: Chapter, dice: Random) -> Iterator[str]:
    """Run every cell once more, in any order. Each must show what it showed before."""
    for cell in dice.sample(range(len(chapter.sources)), len(chapter.sources)):
        before = chapter.outputs[cell].text
        with unpainted():
            after = chapter.run(chapter.sources[cell]).text
        if without_timings(after) != without_timings(before):
            yield f"code cell {cell} showed\n{before}and when run again\n{after}"


def fault_after(edit: Edit, chapter: Chapter) -> str | None:
    """Run the edited cell and those that depend on it, then put the chapter back as it was."""
    original, changed = dict(chapter.variables), set[str]()
    try:
        for cell in range(edit.cell, len(chapter.sources)):
            source = edit.source if cell == edit.cell else chapter.sources[cell]
            sets, uses = names_in(source)
            if cell != edit.cell and not uses & changed:
                continue
            for name in sets:  # so that an old value cannot stand in for a missing one
                chapter.variables.pop(name, None)
            try:
                output = run_limited(lambda: chapter.run(source), SECONDS_FOR_A_CELL)  # noqa: B023
            except (Exception, TooSlow) as error:
                return _unless_fair(error, edit, cell, source)
            if found := NONSENSE.search(output.text):
                return f"code cell {cell} says {found.group()!r}:\n{output.text[:400]}"
            now = chapter.variables
            changed |= {n for n in sets if n not in original or now.get(n) is not original[n]}
    finally:
        chapter.variables.clear()
        chapter.variables.update(original)
    return None


def _unless_fair(error: BaseException, edit: Edit, cell: int, source: str) -> str | None:
    """The edited cell may refuse its value in a sentence, or lack the item that was asked for."""
    frames = traceback.extract_tb(error.__traceback__)
    no_such_item = edit.is_index and isinstance(error, LookupError) and frames[-1].line == edit.line
    if cell == edit.cell and (isinstance(error, InputError) or no_such_item):
        return None
    ours = [f for f in frames if "site-packages" not in f.filename and "support" not in f.filename]
    return f"code cell {cell} raised {error!r}\n{''.join(traceback.format_list(ours[-2:]))}"


def faults(chapter: Chapter, edits: list[Edit], dice: Random) -> Iterator[str]:
    if names := shared_names(chapter.sources):
        yield f"more than one cell sets {', '.join(sorted(names))}"
    for edit in edits:
        if fault := fault_after(edit, chapter):
            yield f"{edit}\n  -> {fault}"
    yield from faults_when_run_again(chapter, dice)


def sweep(path: Path, seed: int, sample: int | None, only: str) -> int:
    """Print the faults of one chapter, and count them."""
    figures.SHARPNESS = 0.4  # every picture is still drawn, but nobody will look at it
    began, dice, found = time.perf_counter(), Random(seed), 0
    with TemporaryDirectory() as folder:
        chapter = Chapter(path, Path(folder))
        edits = [edit for edit in edits_of(chapter.sources, dice) if only in str(edit)]
        if sample is not None:
            edits = dice.sample(edits, min(sample, len(edits)))
        for fault in faults(chapter, edits, dice):
            print(f"{path.name}, {fault}", flush=True)
            found += 1
    seconds = time.perf_counter() - began
    print(f"{path.name}: {len(edits)} edits, {found} faults, {seconds:.0f} s", flush=True)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description="Edit the chapters, and report what breaks.")
    parser.add_argument("chapters", nargs="*", help="beginnings of file names, such as 03")
    parser.add_argument("--seed", type=int, default=0, help="chooses the new values")
    parser.add_argument("--sample", type=int, metavar="N", help="try only N edits a chapter")
    parser.add_argument("--only", default="", metavar="TEXT", help="edits that mention TEXT")
    arguments = parser.parse_args()
    beginnings = tuple(arguments.chapters) or ("",)
    paths = [path for path in sorted(NOTEBOOKS.glob("*.ipynb")) if path.name.startswith(beginnings)]
    if not paths:
        parser.error(f"no chapter begins with {' or '.join(beginnings)}")
    work = partial(sweep, seed=arguments.seed, sample=arguments.sample, only=arguments.only)
    with ProcessPoolExecutor(max_tasks_per_child=1) as executor:
        return 1 if sum(executor.map(work, paths)) else 0


if __name__ == "__main__":
    sys.exit(main())
