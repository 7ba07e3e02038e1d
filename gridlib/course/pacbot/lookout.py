"""Chapter 11: a belief about each enemy, the danger map, SWITCH and path inference."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from math import exp

from gridlib.course.pacbot.routes import Numbers, Route
from gridlib.course.pacbot.scout import Scout
from gridlib.pacman.maze import Cell, Maze
from gridlib.pacman.view import PREDATOR, Observation, Order, Pac, Switch


def softmax(worth: Numbers, temperature: float) -> dict[Cell, float]:
    """Chances that add up to 1, and favour the options that are worth most."""
    best = max(worth.values())  # taking this off changes no chance, and keeps exp from overflowing
    liking = {option: exp((value - best) / temperature) for option, value in worth.items()}
    total = sum(liking.values())
    return {option: value / total for option, value in liking.items()}


def step_chances(maze: Maze, worth: Numbers, temperature: float) -> dict[Cell, Numbers]:
    """For each cell, the chance of each step that an enemy might take from it."""
    chances: dict[Cell, Numbers] = {}
    for cell, around in maze.neighbours.items():
        hunger = softmax({near: worth.get(near, 0) for near in around}, temperature)
        whim = 0.02 / (len(around) + 1)
        chances[cell] = {near: 0.98 * hunger.get(near, 0) + whim for near in [*around, cell]}
    return chances


def predict(belief: Numbers, chances: Mapping[Cell, Numbers]) -> dict[Cell, float]:
    """The belief one step later: each cell shares out its probability."""
    new: dict[Cell, float] = defaultdict(float)
    for cell, probability in belief.items():
        for near, chance in chances[cell].items():
            new[near] += probability * chance
    return dict(new)


def correct(belief: Numbers, visible: Collection[Cell]) -> dict[Cell, float]:
    """The belief after looking at the `visible` cells and seeing nobody."""
    left = {cell: belief[cell] for cell in belief if belief[cell] > 0 and cell not in visible}
    total = sum(left.values())
    return {cell: probability / total for cell, probability in left.items()}


def routes_between(maze: Maze, start: Cell, goal: Cell, moves: int) -> list[Route]:
    """Every route from `start` to `goal` of at most `moves` moves, with no cell twice."""
    to_goal = maze.distances(goal)
    routes, unfinished = [], [[start]]
    while unfinished:
        route = unfinished.pop()
        if route[-1] == goal:
            routes.append(route)
            continue
        for near in maze.neighbours[route[-1]]:
            if near not in route and len(route) + to_goal[near] <= moves:
                unfinished.append([*route, near])
    return routes


def surely_eaten(maze: Maze, before: Pac, now: Pac, turns: int) -> set[Cell]:
    """The cells on every route between two sightings of an enemy."""
    fast_turns = min(before.boost, turns) if before.cooldown >= turns else turns
    if turns + fast_turns > 14:  # too many routes to list, and they would share little
        return set()
    routes = routes_between(maze, before.cell, now.cell, turns + fast_turns)
    return set(routes[0]).intersection(*routes) if routes else set()


class Tracks:
    """What we believe about one enemy."""

    def __init__(self, pac: Pac, turn: int) -> None:
        self.pac, self.turn = pac, turn  # as last seen
        self.next: dict[Cell, float] = {pac.cell: 1}  # where we expect it at our next look

    def chance_fast(self, waited: int) -> float:
        """How likely it is to take two steps, so many turns after we saw it."""
        if waited < self.pac.boost:
            return 1
        if waited <= self.pac.cooldown:  # its boost is over, and it cannot have a new one yet
            return 0
        return 0.5  # a pac that keeps using SPEED is fast on five turns in ten

    def update(self, seen: Observation, chances: Mapping[Cell, Numbers]) -> None:
        waited = seen.turn - self.turn
        self.now = self.next if waited == 0 else correct(self.next, seen.visible)
        once = predict(self.now, chances)
        twice = predict(once, chances)
        fast = self.chance_fast(waited)
        self.next, self.threat = {}, {}
        for cell in twice:
            self.next[cell] = (1 - fast) * once.get(cell, 0) + fast * twice[cell]
            self.threat[cell] = max(self.now.get(cell, 0), once.get(cell, 0), self.next[cell])
        if waited == 0:  # it sees us too, so fear every cell that it can reach
            self.threat = dict.fromkeys(twice if fast else once, 1)


def note_sightings(enemies: dict[int, Tracks], seen: Observation) -> None:
    """Start afresh the tracks of each enemy whose place we know, and drop those of the dead."""
    if seen.turn == 1:
        for pac in seen.my_pacs:
            twin = replace(pac, mine=False, cell=seen.maze.mirror(pac.cell))
            if seen.maze.is_floor(twin.cell):  # a typed maze need not be a mirror image
                enemies[pac.id] = Tracks(twin, 1)
    for pac in seen.enemies:
        enemies[pac.id] = Tracks(pac, seen.turn)
    for pac in seen.pacs:
        if not pac.mine and not pac.alive:
            enemies.pop(pac.id, None)


class Lookout(Scout):
    def __init__(self, temperature: float = 0.5, threshold: float = 0.25) -> None:
        super().__init__()
        self.temperature, self.threshold = temperature, threshold
        self.enemies: dict[int, Tracks] = {}  # by id

    def look(self, seen: Observation) -> None:
        super().look(seen)
        self.infer(seen)
        note_sightings(self.enemies, seen)
        chances = step_chances(seen.maze, self.belief, self.temperature)
        for tracks in self.enemies.values():
            tracks.update(seen, chances)

    def infer(self, seen: Observation) -> None:
        for pac in seen.enemies:
            if pac.id in self.enemies:
                last = self.enemies[pac.id]
                for cell in surely_eaten(seen.maze, last.pac, pac, seen.turn - last.turn):
                    self.belief[cell] = seen.pellets.get(cell, 0)

    def worth(self, pac: Pac) -> dict[Cell, float]:
        worth = super().worth(pac)
        for cell in danger_map(pac, self.enemies.values(), self.threshold):
            worth[cell] -= 10
        return worth

    def ability(self, pac: Pac, seen: Observation) -> Order | None:
        for enemy in seen.enemies:
            gap = seen.maze.distances(pac.cell)[enemy.cell]
            if enemy.beats(pac) and pac.cooldown == 0 and gap <= 4:
                in_reach = gap <= (2 if enemy.boost else 1)
                return Switch(pac.id, PREDATOR[enemy.type]) if in_reach else None
        return super().ability(pac, seen)


def danger_map(pac: Pac, enemies: Collection[Tracks], threshold: float) -> list[Cell]:
    """The cells where something that beats `pac` is likelier than `threshold` to be this turn."""
    danger: dict[Cell, float] = defaultdict(float)
    for tracks in enemies:
        if tracks.pac.beats(pac):
            for cell, chance in tracks.threat.items():
                danger[cell] += chance
    return [cell for cell in danger if danger[cell] > threshold]
