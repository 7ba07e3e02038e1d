"""The pictures and widgets of chapter 23. They draw what the notebook's own functions do."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

from gridlib import logic
from gridlib.course.chapter23 import scenes
from gridlib.course.chapter23.house import Clues, DarkHouse, frontier, gallery, possible_worlds
from gridlib.course.chapter23.scenes import SAFE, TRAPDOOR, UNKNOWN, Marks, Walk, house_scene
from gridlib.course.room_names import place
from gridlib.ui import Sentence, agreement, picture, plural, table
from gridlib.ui.figures import PAGE_WIDTH, Picture, Shown
from gridlib.ui.playable import Playable
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.scene import Box, Label, Line, Scene, Shape, labelled
from gridlib.ui.tables import Table
from gridlib.ui.theme import FAINT, FLOOR, GREEN, INK, MUTED, PAPER, RED, mix
from gridlib.ui.workbench import Function, NothingToShow, a_list, or_sentence

Clause = frozenset[str]
MARKS = {"safe": SAFE, "trapdoor": TRAPDOOR, "unknown": UNKNOWN}
KEY = "✓ proved safe, ✗ a proved trapdoor, ? unknown."
MOST_WORLDS, MOST_PANELS, MOST_LINES = 64, 6, 40  # that a picture or a table has room for


def written(clause: Collection[str]) -> str:
    return " or ".join(sorted(clause, key=lambda literal: literal.split()[-1])) or "False"


def rooms_in(clauses: Sequence[Clause]) -> list[str]:
    return sorted({literal.split()[-1] for clause in clauses for literal in clause})


def dark_rooms(clues: Clues, task: str = "prove") -> list[str]:
    if not clues:
        raise NothingToShow(f"No room is left in the dark, so there is nothing to {task}.")
    return frontier(clues)


def question(house: DarkHouse, visited: Sequence[str]) -> Picture:
    marks = dict.fromkeys(frontier(house.clues(visited)), UNKNOWN)
    title = f"{plural(len(visited), 'room')} visited, and {len(marks)} to choose from"
    caption = "A number counts the draughts in a visited room."
    return picture(house_scene(house, visited, marks, title, caption))


def truth_table(*formulas: str) -> Table | Sentence:
    names = logic.symbols(formulas)
    if 2 ** len(names) > MOST_WORLDS:
        return Sentence(f"That table would have {2 ** len(names):,} rows: too many to show.")
    models = [model for model, _ in logic.truth_table(formulas)]
    rows = [[*each.values(), *(logic.holds(f, each) for f in formulas)] for each in models]
    return table([*names, *formulas], rows, worded=len(names) + len(formulas))


@or_sentence
def worlds(clues: Clues, listed: Sequence[set[str]], fits: Function) -> Picture:
    """Each world in small, struck out if `fits` says that it breaks a clue."""
    rooms = dark_rooms(clues)
    if len(listed) > MOST_WORLDS:
        left = sum(bool(fits(world, clues)) for world in listed)
        raise NothingToShow(f"{len(listed):,} worlds are too many to draw. Not struck out: {left}.")
    width, height = (max(place(room)[axis] for room in [*rooms, *clues]) + 1 for axis in (0, 1))
    columns, left = max(1, min(len(listed), max(8, 30 // (width + 0.6)))), 0
    shapes: list[Shape] = []
    for number, world in enumerate(listed):
        x, y = number % columns * (width + 0.6), number // columns * (height + 1.2)
        broken = [room for room in clues if not fits(world, {room: clues[room]})]
        for room in [*rooms, *clues]:
            across, down = x + place(room)[0], y + place(room)[1]
            text, fill = (str(clues[room][1]), FLOOR) if room in clues else ("", FAINT)
            shapes += labelled(Box(across, down, fill=fill, stroke=MUTED), text, 0.6)
            shapes += scenes.trapdoor(across, down) if room in world else []
        if broken:
            veil = Box(x - 0.05, y - 0.05, width + 0.1, height + 0.1, fill=PAPER, opacity=0.55)
            shapes += [veil, Line(((x, y + height), (x + width, y)), stroke=MUTED, thickness=0.07)]
        else:
            shapes.append(Box(x, y, width, height, stroke=GREEN, thickness=0.2))
        words, left = f"breaks {broken[0]}" if broken else "fits", left + (not broken)
        shapes.append(Label(x + width / 2, y + height + 0.5, words, 0.56, bold=not broken))
    size = columns * (width + 0.6), ceil(len(listed) / columns) * (height + 1.2)
    title = f"The clues leave {left} of the {len(listed)} worlds"
    caption = "A black square is a trapdoor. Under each world: a clue that it breaks."
    return picture(Scene(*size, shapes, title, caption, -0.3, -0.2), most_height=PAGE_WIDTH)


def explore(house: DarkHouse, visited: Sequence[str]) -> Playable[Walk]:
    def advise(clues: Clues) -> tuple[Marks, str, str]:
        possible, marks = possible_worlds(clues), {}
        for room in frontier(clues):
            count = sum(room in world for world in possible)
            marks[room] = SAFE if not count else TRAPDOOR if count == len(possible) else UNKNOWN
        safe = list(marks.values()).count(SAFE)
        proved = f"{plural(safe, 'room')} proved safe" if safe else "No room is proved safe"
        return marks, f"{plural(len(possible), 'world')} left. {proved}", KEY

    return scenes.game(house, visited, advise)


@or_sentence
def proof(
    start: Sequence[Clause], denial: Clause, made_from: Mapping[Clause, tuple[Clause, ...]]
) -> Table:
    """The steps of resolution that led to the empty clause, and no others."""
    if strange := set(rooms_in([denial])) - set(rooms_in(start)):
        raise NothingToShow(f"No clue speaks of {min(strange)}. Choose a room on the frontier.")
    if Clause() not in made_from:
        raise NothingToShow(f"Resolution found no contradiction in supposing {written(denial)}.")
    lines: dict[Clause, int] = {}

    def list_up_to(clause: Clause) -> None:
        for parent in made_from[clause]:
            list_up_to(parent)
        lines.setdefault(clause, len(lines) + 1)

    def reason(clause: Clause) -> str:
        if made_from[clause]:
            return "resolve {} and {}".format(*sorted(lines[each] for each in made_from[clause]))
        return "from a clue" if clause in start else "supposed"

    list_up_to(Clause())
    rows = [(number, written(clause), reason(clause)) for clause, number in lines.items()]
    return table(["Line", "Clause", "Why"], rows, worded=3)


@or_sentence
def search_tree(log: Sequence[tuple[list[str], int | None]], title: str) -> Picture:
    """`log` has, for each call of `dpll`, the literals chosen and its shortest clause's length."""
    if len(log) > MOST_LINES:
        raise NothingToShow(f"The search made {len(log):,} calls: too many to draw.")
    shapes: list[Shape] = []
    rows: dict[tuple[str, ...], int] = {}
    shortest, row = {tuple(chosen): length for chosen, length in log}, 0
    for chosen, length in shortest.items():
        x, rows[chosen] = 2.6 * len(chosen), row
        if chosen:
            is_guess, y = shortest[chosen[:-1]] != 1, rows[chosen[:-1]] + 0.5
            path = ((x - 0.95, y), (x - 0.55, y), (x - 0.55, row + 0.5), (x, row + 0.5))
            shapes.append(Line(path, is_guess, stroke=INK, thickness=0.05))
        fill = mix(RED, PAPER, 0.6) if length == 0 else SAFE[1] if length is None else FLOOR
        shapes.append(Box(x, row + 0.15, 1.65, 0.7, 0.15, fill=fill, stroke=MUTED))
        shapes.append(Label(x + 0.825, row + 0.5, chosen[-1] if chosen else "start", 0.34))
        if not length:
            ending = "✗ contradiction" if length == 0 else "✓ a model"
            shapes.append(Label(x + 1.8, row + 0.5, ending, 0.34, align="left"))
            row += 1
    width = 2.6 * max(map(len, shortest)) + 4.8
    caption = "Dashed: a guess. Solid: forced by a unit clause."
    title = f"{title}: {plural(len(log), 'call')}"
    return picture(Scene(width, max(row, 1), shapes, title, caption, -0.1), cell=48)


def a_gallery() -> Picture:
    house = DarkHouse(7, 2, frozenset(["B1", "E1"]))
    visited = [room for room in house.rooms if room.endswith("2")]
    marks = dict.fromkeys(frontier(house.clues(visited)), UNKNOWN)
    return picture(house_scene(house, visited, marks, "A gallery with 7 dark rooms. Is A1 safe?"))


@or_sentence
def work(lengths: Sequence[int], clauses_of: Function, dpll: Function) -> Picture:
    a_list("the lengths", lengths)
    calls = {}
    for length in sorted(lengths):
        clues = gallery(length)
        log: list[object] = []
        dpll([*clauses_of(clues), Clause([frontier(clues)[0]])], log)
        calls[length] = len(log)
    plot = new_plot(height=300)
    plot.curve({length: 2.0**length for length in calls}, "worlds to check")
    plot.curve(calls, "calls of dpll")
    for length in list(calls)[-1:]:
        plot.note((length, calls[length]), f"{calls[length]:,}", (0, 8), ha="center")
    thousands = [1000**power for power in range(max(calls, default=0) // 10 + 1)]
    work = Axis("Work for one question", "log", ticks=thousands if thousands[2:] else None)
    plot.label(Axis("Dark rooms in the gallery", "whole"), work)
    listed = ", ".join(f"{count} for {length}" for length, count in calls.items())
    return plot.finish(f"Each room doubles the worlds. Calls of dpll, by rooms: {listed}.", "above")


@or_sentence
def compare_with_gridlib(clues: Clues, clauses: Sequence[Clause], *provers: Function) -> Sentence:
    rooms, formulas = dark_rooms(clues), [written(clause) for clause in clauses]
    theirs = {room: logic.entails(formulas, f"not {room}") for room in rooms}
    ours = [{room: bool(is_safe(clues, room)) for room in rooms} for is_safe in provers]
    about = f"whether a room is proved safe, for {plural(len(rooms), 'room')} and each method"
    return agreement(ours, [theirs] * len(provers), about)


@or_sentence
def stuck(house: DarkHouse, visited: Sequence[str], verdict: Function) -> Picture:
    clues = house.clues(visited)
    marks = {room: MARKS[verdict(clues, room)] for room in dark_rooms(clues)}
    safe = list(marks.values()).count(SAFE)
    title = f"{plural(len(visited), 'room')} visited. Proved safe next: {safe or 'none'}"
    return picture(house_scene(house, visited, marks, title, KEY))


def world_scenes(
    house: DarkHouse, visited: Sequence[str], captions: Mapping[frozenset[str], str]
) -> Picture:
    blank = dict.fromkeys(frontier(house.clues(visited)), ("", FAINT))
    panels = [
        house_scene(house, visited, blank, f"World {number} of {len(captions)}", caption, world)
        for number, (world, caption) in enumerate(list(captions.items())[:MOST_PANELS], 1)
    ]
    return picture(*panels, columns=3)


@or_sentence
def worlds_left(house: DarkHouse, visited: Sequence[str]) -> Shown:
    dark_rooms(clues := house.clues(visited))
    possible = possible_worlds(clues)
    certain = frozenset.intersection(*possible)
    doubtful = {world: " and ".join(sorted(world - certain)) for world in possible}
    captions = {w: f"Of the ? rooms: {rooms or 'none'}" for w, rooms in doubtful.items()}
    return world_scenes(house, visited, captions)
