"""The learned beam's inner loops: choose the best children, make them, and score their moves.

Indexes are unsigned wherever it counts, or numba would check each for being negative. The lengths
of a record's fields are known when compiling, so a loop over an empty field costs nothing.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy import int32, uint64
from numpy.typing import NDArray

from gridlib.sliding.fast.compiling import kernel
from gridlib.sliding.fast.prefetching import prefetch
from gridlib.sliding.fast.puzzle import NO_MOVE, Bytes, Integers, Records

POINTS = 32  # to a move
GOAL_SCORE = -(1 << 18)  # below any other
KEYS_AHEAD = uint64(32)  # about as many as are dealt with while memory answers once

# A move not yet made. Only the chosen ones are worth the copying of a whole node.
CHILD = np.dtype(
    [
        ("key", "i8"),
        ("points", "i4"),  # its estimate, counted from the start's
        ("parent", "u4"),
        ("distance", "i2"),
        ("blank", "u1"),
        ("back", "u1"),  # the move that would undo it
    ],
    align=True,
)


class Beam(NamedTuple):
    """A search's memory. Even and odd depths take turns with the two rows of the first two."""

    nodes: Records
    children: Records
    scores: NDArray[int32]  # of the children that are waiting
    chosen: NDArray[np.uint32]
    seen: Integers  # recent keys; a new one overwrites whatever had its slot
    trail: Bytes  # for every node of every layer, a bit for each of its moves that was kept
    starts: Integers  # where each layer begins in the trail


@kernel
def begin(tiles: Records, beam: Beam, tile_at: Bytes, blank: int) -> None:
    """Make a board the only node of layer 0."""
    node, child = beam.nodes[0, 0], beam.children[0, 0]
    child.key = child.points = child.distance = 0
    child.blank, child.back = blank, NO_MOVE
    for cell in range(len(tile_at)):
        node.tile_at[cell] = tile_at[cell]
        if len(node.cell_of):
            node.cell_of[tile_at[cell]] = cell
        if cell != blank:
            tile = tiles[tile_at[cell]]
            child.key ^= tile.key[cell]
            child.distance += tile.distance[cell]


@kernel
def advance(
    tiles: Records,
    cells: Records,
    beam: Beam,
    width: int,
    depth: int,
    waiting: int,
    until: int,
    longest: int,
) -> tuple[int, int, bool, int]:
    """Make the layers from `depth` to `until`, out of the `waiting` children and then theirs.

    Returns the depth reached, how many children wait there, whether any were left out for lack
    of room, and the place of the goal in that layer (or -1).
    """
    overflowed = False
    while depth < until and waiting:
        now, other = depth % 2, 1 - depth % 2
        layer, parents = beam.nodes[now], beam.nodes[other]
        children, grandchildren = beam.children[now], beam.children[other]
        overflowed |= waiting > width
        count = _choose(beam, children, uint64(waiting), width)
        before, start = uint64(beam.starts[depth - 1]), uint64(beam.starts[depth])
        beam.starts[depth + 1] = start + count
        made = uint64(0)
        for place in range(count):
            child, node = children[beam.chosen[place]], layer[place]
            key, points, distance, to = child.key, child.points, child.distance, child.blank
            back, here = child.back, cells[to]
            beam.trail[start + place] = 0
            if depth:
                beam.trail[before + child.parent] |= 1 << (back ^ 1)
                layer[place] = parents[child.parent]
                _slide(node, to, here.exits[back])
            if distance == 0:
                return depth, 0, overflowed, int(np.int64(place))
            for option in range(uint64(here.count[back])):
                move = here.moves[back, option]
                at = here.exits[move]
                name = node.tile_at[at]
                tile, there, next_one = tiles[name], cells[at], grandchildren[made]
                next_points = points + tile.alone[to] - tile.alone[at]
                next_points += _change_in_neighbours(node, name, tile, here, there, to, at)
                next_points += _change_in_pairs(node, tile, here.edges[move], to, at)
                next_distance = distance + tile.distance[to] - tile.distance[at]
                beam.scores[made] = next_points if next_distance else GOAL_SCORE
                next_one.key = key ^ tile.key[at] ^ tile.key[to]
                next_one.points, next_one.distance = next_points, next_distance
                next_one.parent, next_one.blank, next_one.back = place, at, move ^ 1
                made += uint64(depth + next_distance < longest)  # or it is written over
        depth, waiting = depth + 1, int(np.int64(made))
    return depth, waiting, overflowed, -1


@register_jitable
def _choose(beam: Beam, children: Records, waiting: Any, width: int) -> Any:
    """List the best `width` children, in the order they came, less those seen lately.

    Nothing is sorted, and no loop branches on a score: a processor cannot predict that.
    """
    scores, chosen, seen = beam.scores, beam.chosen, beam.seen
    low = cutoff = scores[0]
    for i in range(waiting):
        low, cutoff = min(low, scores[i]), max(cutoff, scores[i])
    ties_wanted = width
    while low < cutoff and np.int64(waiting) > width:  # bisect for the worst score to keep
        middle, enough = int32((low + cutoff) >> 1), int32(0)
        for i in range(waiting):
            enough = int32(enough + int32(scores[i] <= middle))
        if enough >= width:
            cutoff = middle
        else:
            low, ties_wanted = int32(middle + 1), width - int(enough)
    best = uint64(0)
    for i in range(waiting):
        is_tie = scores[i] == cutoff
        ties_wanted -= is_tie
        chosen[best] = i
        best += uint64((scores[i] < cutoff) | is_tie & (ties_wanted >= 0))
    new = uint64(0)
    for i in range(best):
        if i + KEYS_AHEAD < best:
            prefetch(seen, uint64(children[chosen[i + KEYS_AHEAD]].key & (len(seen) - 1)))
        key = children[chosen[i]].key
        slot = uint64(key & (len(seen) - 1))
        chosen[new] = chosen[i]
        new += uint64(seen[slot] != key)
        seen[slot] = key
    return new


@register_jitable(forceinline=True)
def _slide(node: Any, at: int, to: int) -> None:
    name = node.tile_at[at]
    node.tile_at[at], node.tile_at[to] = node.tile_at[to], name
    if len(node.cell_of):
        node.cell_of[name] = to


@register_jitable(forceinline=True)
def _change_in_neighbours(
    node: Any, name: int, tile: Any, here: Any, there: Any, to: int, at: int
) -> Any:
    """What the shared tables gain when a tile slides from `at`, or `there`, to the blank `here`."""
    change = 0
    for way in range(uint64(len(tile.partners))):
        partner_at = node.cell_of[tile.partners[way]]
        change += tile.together[way, partner_at, to] - tile.together[way, partner_at, at]
        change += here.beside[way, node.tile_at[here.exits[way]], name]
        change -= there.beside[way, node.tile_at[there.exits[way]], name]
    return change


@register_jitable(forceinline=True)
def _change_in_pairs(node: Any, tile: Any, edge: int, to: int, at: int) -> Any:
    """What a square's tables gain from that slide. They list it for one way along each edge."""
    change = 0
    for cell in range(uint64(tile.slides.shape[1])):
        change += tile.slides[edge, cell, node.tile_at[cell]]
    return change if at < to else -change


@kernel
def find_parent(kept_moves: Bytes, place: int) -> tuple[int, int]:
    """The parent and the move of a layer's node, from the trail of the layer before."""
    for parent in range(uint64(len(kept_moves))):
        kept = kept_moves[parent]
        count = (kept & 1) + (kept >> 1 & 1) + (kept >> 2 & 1) + (kept >> 3)
        if place < count:
            for move in range(4):
                place -= kept >> move & 1
                if place < 0:
                    return int(np.int64(parent)), move
        place -= count
    return -1, -1
