"""The path along which the referee sends a pac.

Which of several shortest paths it picks depends on the inner workings of its binary heap.
Python's `heapq` orders equal entries differently, so the heap is spelled out here.
"""

from gridlib.pacman.maze import Cell, Maze

Entry = tuple[int, Cell, Cell]  # path length, cell, the cell before it


def referee_route(maze: Maze, start: Cell, target: Cell, moves: int) -> list[Cell]:
    """`start`, then the first `moves` cells of the referee's path to `target`."""
    if target == start:
        return [start]
    if target in maze.neighbours[start]:
        return [start, target]
    return _forced_route(maze, start, target, moves) or _heap_path(maze, start, target)[: moves + 1]


def _forced_route(maze: Maze, start: Cell, target: Cell, moves: int) -> list[Cell] | None:
    """The route if all shortest paths begin alike, which spares most of the heap searches."""
    if not maze.is_floor(target) or start not in (to_target := maze.distances(target)):
        return None
    route = [start]
    for left in reversed(range(max(0, to_target[start] - moves), to_target[start])):
        closer = [near for near in maze.neighbours[route[-1]] if to_target[near] == left]
        if len(closer) > 1:
            return None
        route += closer
    return route


def _heap_path(maze: Maze, start: Cell, target: Cell) -> list[Cell]:
    came_from: dict[Cell, Cell] = {}
    heap: list[Entry] = [(0, start, start)]
    while heap and target not in came_from:
        length, cell, before = _take(heap)
        if cell not in came_from:
            came_from[cell] = before
            for near in maze.neighbours[cell]:
                if near not in came_from:
                    # No entry in the heap is longer than this one, so it stays in the last slot.
                    heap.append((length + 1, near, cell))
    if target not in came_from:  # a wall, or cut off: go as near as can be
        target = min(came_from, key=lambda cell: maze.flat_distance(cell, target))
    path = [target]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


def _take(heap: list[Entry]) -> Entry:
    """Remove the top entry, then sink the last one from the top to its place."""
    top, sinking = heap[0], heap.pop()
    size, slot, child = len(heap), 0, 1
    while child < size:
        if child + 1 < size and heap[child + 1][0] < heap[child][0]:
            child += 1
        if heap[child][0] >= sinking[0]:
            break
        heap[slot] = heap[child]
        slot, child = child, 2 * child + 1
    if heap:
        heap[slot] = sinking
    return top
