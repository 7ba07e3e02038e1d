"""`gridlib haunted`: measure a solution to CheckiO's Haunted House."""

import argparse
import json
import sys
from math import prod
from pathlib import Path

from gridlib.cli.replays import check_replay_file
from gridlib.common.errors import InputError
from gridlib.haunted.houses import CHECKIO_LISTS
from gridlib.haunted.rules import GAVE_UP
from gridlib.haunted.set_order import measure_file
from gridlib.haunted.simulation import Playthrough
from gridlib.haunted.solutions import Measurement


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    summary = "a solution's odds in CheckiO's four houses; it runs with your rights"
    odds = actions.add_parser("odds", help=summary, description=summary)
    odds.add_argument("solution", type=Path, metavar="SOLUTION.py", help="it defines checkio()")
    odds.add_argument("--json", action="store_true", help="print the result as one JSON object")
    for flag, default, metavar, text in (
        ("--games", 2000, "N", "games to sample in a house whose odds cannot be exact"),
        ("--seed", 0, "S", "the seed of those games"),
    ):
        text += " (default: %(default)s)"
        odds.add_argument(flag, type=int, default=default, metavar=metavar, help=text)
    odds.add_argument(
        "--replay", type=Path, metavar="FILE", help="write the lost games as HTML, or one as .gif"
    )
    odds.set_defaults(run=run_odds)


def run_odds(arguments: argparse.Namespace) -> int:
    if arguments.replay and arguments.replay.suffix.lower() not in (".html", ".gif"):
        raise InputError(f"a replay is saved as .html or .gif, not as {arguments.replay}")
    if arguments.replay:
        check_replay_file(arguments.replay)
    measured = measure_file(
        arguments.solution, arguments.games, arguments.seed, sys.stderr.isatty()
    )
    found = dict(zip(CHECKIO_LISTS, measured, strict=True))
    for number, each in found.items():
        if each.fault:
            print(f"House {number}: counted as a loss: {each.fault}", file=sys.stderr)
    worst_first = sorted(found, key=lambda number: found[number].odds.rate)
    lost = {number: game for number in worst_first if (game := found[number].lost)}
    if arguments.json:
        print(json.dumps(_as_json(list(found.values()))))
    else:
        _print(found, lost)
    if arguments.replay and lost:
        from gridlib.haunted import draw  # matplotlib is slow to load

        draw.replay({f"House {n}": game for n, game in lost.items()}).save(arguments.replay)
        print(f"wrote {arguments.replay}", file=sys.stderr)
    elif arguments.replay:
        print("no game was lost, so no replay was written", file=sys.stderr)
    return 0


def _as_json(found: list[Measurement]) -> dict[str, object]:
    return {
        "odds": [each.odds.rate for each in found],
        "intervals": [[each.odds.low, each.odds.high] for each in found],
        "exact": [not each.games for each in found],
        "games": [each.games for each in found],
        "all_four": prod(each.odds.rate for each in found),
        "lost": [
            (game := each.lost)
            and {"states": game.states, "moves": game.moves, "ending": game.ending}
            for each in found
        ],
        "faults": [each.fault or None for each in found],
    }


def _print(found: dict[int, Measurement], lost: dict[int, Playthrough]) -> None:
    for number, each in found.items():
        sampled = f"{each.odds}, a 95% interval from {each.games:,} games"
        print(f"House {number}: {sampled if each.games else _percent(each.odds.rate) + ', exact'}")
    about = "about " if any(each.games for each in found.values()) else ""
    print(f"All four: {about}{_percent(prod(each.odds.rate for each in found.values()))}")
    if lost:
        number, game = next(iter(lost.items()))
        print(f"\nA game that it loses in house {number}:\nMove  Stephan  Ghost  Goes")
        for turn, (state, move) in enumerate(zip(game.states, game.moves + "-", strict=False), 1):
            print(f"{turn:4}  {state[0]:7}  {state[1]:5}  {move}")
        print(f"Ending: {'no legal answer' if game.ending == GAVE_UP else game.ending}")


def _percent(odds: float) -> str:
    """Only a sure thing reads as 100%."""
    return f"{100 * (odds if odds == 1 else min(odds, 0.999999)):.6g}%"
