"""The networks of chapter 24: checking one, making one from clues, and drawing one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise, product
from math import dist

from gridlib.common import networks
from gridlib.common.errors import InputError
from gridlib.common.networks import Evidence, Network
from gridlib.course.chapter23.house import Clues, frontier
from gridlib.ui.scene import Box, Label, Point, Scene, Shape, arrow
from gridlib.ui.theme import BLUE, FAINT, FLOOR, INK, MUTED, ORANGE, PAPER, mix
from gridlib.ui.workbench import from_0_to_1

MOST_VARIABLES = 10
WIDTH, HEIGHT, ACROSS, DOWN = 2.3, 1.0, 3.0, 1.75  # of a variable's box, and between two boxes


def yes(chance: float) -> dict[bool, float]:
    """A row of a table, for a variable that is true with this chance."""
    from_0_to_1("a probability", chance)
    return {True: chance, False: 1 - chance}


def checked(network: Network) -> Network:
    """The network with parents before children, if it is sound and the chapter can draw it."""
    if not 1 <= len(network) <= MOST_VARIABLES:
        raise InputError(f"a network here has from 1 to {MOST_VARIABLES} variables")
    networks.relevant_nodes(network, next(iter(network)), {})
    for variable, (_, table) in network.items():
        if any(set(row) != {True, False} for row in table.values()):
            raise InputError(f"make each row of {variable!r} with `yes`")
    depth = _depths(network)
    return {variable: network[variable] for variable in sorted(network, key=depth.__getitem__)}


def seen(network: Network, **evidence: bool) -> Evidence:
    """Evidence, checked against the network."""
    networks.relevant_nodes(network, next(iter(network)), evidence)
    return evidence


def house_net(clues: Clues, prior: float) -> tuple[Network, Evidence]:
    """A variable for each dark room, and one for each clue, which counts its parents."""
    rooms: Network = {room: ([], {(): yes(prior)}) for room in frontier(clues)}
    network, evidence = dict(rooms), {}
    for room, (around, count) in clues.items():
        counts = range(len(around) + 1)
        rows = product([True, False], repeat=len(around))
        table = {row: {each: float(each == sum(row)) for each in counts} for row in rows}
        network[f"draughts in {room}"], evidence[f"draughts in {room}"] = (around, table), count
    return network, evidence


def _depths(network: Network) -> dict[str, int]:
    depth: dict[str, int] = {}
    for variable, parents in networks.parents_in(network, []).items():
        depth[variable] = max((depth[parent] + 1 for parent in parents), default=0)
    return depth


def places(network: Network) -> dict[str, Point]:
    """The centre of each variable's box, a row below the lowest of its parents."""
    depth, rows = _depths(network), defaultdict(list)
    for variable in network:
        rows[depth[variable]].append(variable)
    widest = max(map(len, rows.values()))
    return {
        variable: ((number + (widest - len(row) + 1) / 2) * ACROSS, level * DOWN + 0.6)
        for level, row in rows.items()
        for number, variable in enumerate(row)
    }


def open_paths(network: Network, path: list[str], known: Collection[str]) -> Iterator[list[str]]:
    """The paths that begin like this one, end at an unknown variable, and are nowhere blocked."""
    parents, last = networks.parents_in(network, []), path[-1]
    openers = networks.with_ancestors(parents, known)  # a collider must be one of these
    if last not in known:
        yield path
    for other in network:
        if other not in path and (other in parents[last] or last in parents[other]):
            is_collider = len(path) > 1 and {path[-2], other} <= set(parents[last])
            if last in openers if is_collider else last not in known:
                yield from open_paths(network, [*path, other], known)


def net_scene(
    network: Network,
    known: Mapping[str, str],
    notes: Mapping[str, str],
    source: str = "",
    title: str = "",
    caption: str = "",
) -> Scene:
    """Known variables are dark. Thick arrows carry news from `source`, and dashed ones do not."""
    centres = places(network)
    paths = list(open_paths(network, [source], known.keys() - {source})) if source else []
    lit = {frozenset(pair) for path in paths for pair in pairwise(path)}
    reached = {path[-1] for path in paths}
    shapes: list[Shape] = []
    for child, (x, y) in centres.items():
        for parent in network[child][0]:
            from_x, from_y = centres[parent]
            lean = 0.5 * (x - from_x) / dist((x, y), centres[parent])
            ends = [(from_x + lean, from_y + HEIGHT / 2), (x - lean, y - HEIGHT / 2 - 0.04)]
            if frozenset([parent, child]) in lit:
                shapes += arrow(ends, BLUE, 0.12)
            else:
                shapes += arrow(ends, MUTED, 0.06, dashed=bool(source))
    for variable, (x, y) in centres.items():
        fill = INK if variable in known else mix(BLUE, PAPER, 0.8) if variable in reached else FLOOR
        ink, note = PAPER if variable in known else INK, known.get(variable) or notes.get(variable)
        edge = ORANGE if variable == source else FAINT if variable in known else MUTED
        place, line = (x - WIDTH / 2, y - HEIGHT / 2), 0.13 if variable == source else 0.03
        shapes.append(Box(*place, WIDTH, HEIGHT, 0.2, fill=fill, stroke=edge, thickness=line))
        size = min(0.33, 3.4 / max(1, len(str(variable))))  # so that a long name fits its box
        shapes.append(Label(x, y - 0.2 * bool(note), str(variable), size, ink, bold=True))
        shapes += [Label(x, y + 0.23, note, 0.29, ink)] if note else []
    width, height = (max(centre[axis] for centre in centres.values()) for axis in (0, 1))
    return Scene(width + ACROSS / 2, height + 0.6, shapes, title, caption)
