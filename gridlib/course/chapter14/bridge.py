"""The bridge at night: who is to cross it, and a picture of how they do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf

from gridlib.common.errors import InputError
from gridlib.ui import picture, plural, theme
from gridlib.ui.figures import Picture
from gridlib.ui.scene import Disc, Label, Scene, Shape, arrow, labelled

Bank = tuple[tuple[float, ...], str]

MOST_WALKERS = 10


def people(*minutes: float) -> tuple[float, ...]:
    """The walkers' times in order, if a search can be expected to finish with them."""
    if len(minutes) > MOST_WALKERS:
        raise InputError(f"each walker doubles the states, so please keep to {MOST_WALKERS}")
    for each in minutes:
        if not isinstance(each, int | float) or not 0 <= each < inf:
            raise InputError(f"a walker's time is a number from 0 up, not {each!r}")
    return tuple(sorted(minutes))


def crossings(plans: Mapping[str, Sequence[Bank] | None]) -> Picture:
    """Each plan for the bridge as a ladder of trips, whose states are (near bank, torch's side)."""
    scenes = []
    trips = max(len(plan or ()) - 1 for plan in plans.values())
    for name, plan in plans.items():
        shapes: list[Shape] = [Label(0.9, 0.3, "near bank", 0.3), Label(6.1, 0.3, "far bank", 0.3)]
        total: float = 0
        for row, ((before, torch), (after, _)) in enumerate(pairwise(plan or ())):
            over, y = torch == "near", row + 1.1
            fuller, emptier = (before, after) if over else (after, before)
            party = list((Counter(fuller) - Counter(emptier)).elements())
            total += max(party, default=0)
            ends = [(0.9, y), (6.1, y)]
            shapes += arrow(ends if over else ends[::-1], theme.BLUE if over else theme.MUTED)
            for place, minutes in enumerate(party):
                x = 3.5 + 0.9 * (place - (len(party) - 1) / 2)
                walker = Disc(x, y, 0.38, fill=theme.FLOOR, stroke=theme.INK)
                shapes += labelled(walker, f"{minutes:g}", 0.36, bold=True)
        caption = (
            f"{plural(len(plan) - 1, 'trip')}, {plural(total, 'minute')}" if plan else "no plan"
        )
        scenes.append(Scene(7, max(0, trips) + 0.7, shapes, name, caption))
    return picture(*scenes, alt=" ".join(f"{s.title}: {s.caption}." for s in scenes), cell=48)
