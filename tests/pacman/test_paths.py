from itertools import product

import pytest

from gridlib.pacman import Game, Maze
from gridlib.pacman.paths import referee_route


def settle_all(maze, start):
    """The referee's search in full, with none of the engine's short cuts."""
    heap, paths = [[start]], {}
    while heap:
        path, last = heap[0], heap.pop()
        if heap:
            heap[0], slot = last, 0
            while children := [k for k in (2 * slot + 1, 2 * slot + 2) if k < len(heap)]:
                child = min(children, key=lambda k: len(heap[k]))
                if len(heap[child]) >= len(last):
                    break
                heap[slot], heap[child], slot = heap[child], last, child
        if path[-1] not in paths:
            paths[path[-1]] = path
            for near in maze.neighbours[path[-1]]:
                if near not in paths:
                    heap.append([*path, near])
                    slot = len(heap) - 1
                    while slot and len(heap[slot]) < len(heap[parent := (slot - 1) // 2]):
                        heap[slot], heap[parent], slot = heap[parent], heap[slot], parent
    return paths


@pytest.mark.parametrize("seed", [1, 2])
def test_short_cuts_give_the_route_of_the_full_search(seed):
    maze = Game.from_seed(seed).maze
    for start in maze.floor[::80]:
        paths = settle_all(maze, start)
        for target in product(range(maze.width), range(maze.height)):
            nearest = min(paths, key=lambda cell: maze.flat_distance(cell, target))
            assert referee_route(maze, start, target, 2) == paths[nearest][:3]


def test_no_fixed_preference_of_directions_explains_the_ties():
    maze = Maze(["#########", *["#       #"] * 7, "#########"])
    down_and_right = product(range(5, 8), repeat=2)
    assert {referee_route(maze, (4, 4), goal, 1)[1] for goal in down_and_right} == {(5, 4), (4, 5)}


def test_an_unreachable_target_is_approached_only_if_that_gets_nearer():
    maze = Maze(["#######", "#   # #", "#######"])
    assert referee_route(maze, (2, 1), (5, 1), 2) == [(2, 1), (3, 1)]
    assert referee_route(maze, (2, 1), (2, 0), 2) == [(2, 1)]
