"""Beam search from the board to the goal, with the boards ranked by a learned estimate."""

from math import ceil, inf

import numpy as np

from gridlib.sliding.deadline import has_time
from gridlib.sliding.fast.beam_layers import CHILD, Beam, advance, begin, find_parent
from gridlib.sliding.fast.puzzle import MOVES, Puzzle
from gridlib.sliding.fast.value_network import Network, network_for
from gridlib.sliding.result import LONGEST, Found

MAX_BYTES = 1_400_000_000
NODES_PER_CALL = 1_000_000
SEEN_PER_NODE = 2  # slots: enough to remember about the last few layers
FEWEST_SEEN = 4096  # a narrow beam has to remember for longer, or it goes round in circles
# Shares of the width, from the first move to the last. Near the goal, the estimate is seldom wrong.
TAPER = (0.6, 0.7, 0.85, 1, 1, 1, 0.9, 0.7, 0.35, 0.08, 0.02)
TAPERED_LAYERS = 4  # at one width
PATIENCE = 60  # moves with no better board, before `nearest` stops


def search(
    puzzle: Puzzle, width: int, longest: int, max_nodes: float = inf, tapered: bool = False
) -> Found:
    """The first answer of at most `longest` moves that a beam of this width comes to.

    `optimal` says that no shorter answer exists; with no moves, that none is within `longest`.
    A `tapered` beam expects an answer of about that length, and is narrower towards both ends.
    """
    if puzzle.distance > longest or puzzle.distance == 0:
        return Found(None if puzzle.distance > longest else "", optimal=True)
    network = network_for(puzzle.floor, puzzle.blank_home)
    width = min(width, _widest(network, longest))
    beam = empty_beam(network, width, longest)
    begin(network.tiles, beam, np.array(puzzle.tiles, np.uint8), puzzle.blank)
    depth, waiting, nodes, is_complete = 0, 1, 0, True
    while waiting and nodes < max_nodes and has_time():
        room = int(min(width, max_nodes - nodes))
        until = depth + max(1, int(min(NODES_PER_CALL, max_nodes - nodes)) // room)
        if tapered:
            share = np.interp(depth, np.linspace(0, longest, len(TAPER)), TAPER)
            room, until = ceil(share * room), min(until, depth + TAPERED_LAYERS)
        depth, waiting, overflowed, goal = advance(
            network.tiles, network.cells, beam, room, depth, waiting, until, longest
        )
        nodes, is_complete = beam.starts.item(depth), is_complete and not overflowed
        if goal >= 0:
            return Found(_moves_to(beam, depth, goal), nodes, is_complete)
    return Found(None, nodes, is_complete and not waiting)


def nearest(puzzle: Puzzle, network: Network, width: int, max_nodes: float) -> tuple[str, int]:
    """The moves to the goal, or else to the best board that a beam comes to; and the nodes."""
    beam = empty_beam(network, width, LONGEST)
    begin(network.tiles, beam, np.array(puzzle.tiles, np.uint8), puzzle.blank)
    depth, waiting, nodes = 0, 1, 0
    best_score = best_depth = best_parent = best_move = 0
    while depth < min(best_depth + PATIENCE, LONGEST) and nodes < max_nodes and has_time():
        room = int(min(width, max_nodes - nodes))
        depth, waiting, _, goal = advance(
            network.tiles, network.cells, beam, room, depth, waiting, depth + 1, 2 * LONGEST
        )
        nodes = beam.starts.item(depth)
        if goal >= 0:
            return _moves_to(beam, depth, goal), nodes
        if not waiting:
            break
        child = beam.children[depth % 2, beam.scores[:waiting].argmin()]
        # Each move costs a point, or it would go any distance for the least gain.
        if (score := child["points"] + depth) < best_score:
            best_score, best_depth = score, depth
            best_parent, best_move = int(child["parent"]), child["back"] ^ 1
    if not best_depth:
        return "", nodes
    return _moves_to(beam, best_depth - 1, best_parent) + MOVES[best_move], nodes


def _widest(network: Network, longest: int) -> int:
    """The widest beam that can follow an answer this long within MAX_BYTES."""
    children, seen = 3 * (2 * CHILD.itemsize + 8), 2 * 8 * SEEN_PER_NODE
    return (MAX_BYTES - 16 * FEWEST_SEEN) // (2 * network.node.itemsize + children + seen + longest)


def empty_beam(network: Network, width: int, longest: int) -> Beam:
    most_children = 3 * width + 2  # only the start has four moves; one spare is written over
    return Beam(
        np.empty((2, width), network.node),
        np.empty((2, most_children), CHILD),
        np.zeros(most_children, np.int32),
        np.empty(most_children, np.uint32),
        np.zeros(1 << max(SEEN_PER_NODE * width, FEWEST_SEEN).bit_length(), np.int64),
        np.empty(width * (longest + 1), np.uint8),
        np.zeros(longest + 2, np.int64),
    )


def _moves_to(beam: Beam, depth: int, place: int) -> str:
    moves = []
    for start in reversed(beam.starts[:depth].tolist()):
        place, move = find_parent(beam.trail[start:], place)
        moves.append(MOVES[move])
    return "".join(reversed(moves))
