"""The figures of chapter 14."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf

from gridlib import search
from gridlib.course.chapter14 import drawing
from gridlib.course.chapter14.drawing import Run, land_scene, search_shapes, verdict
from gridlib.course.chapter14.land import Cell, Land
from gridlib.ui import Sentence, picture, plural, theme
from gridlib.ui.figures import Picture, in_words
from gridlib.ui.replay import Replay, replay
from gridlib.ui.scene import Label, Scene, Shape, Sprite, scaled
from gridlib.ui.workbench import a_list

PANELS_WIDTH = 31  # of a sheet of panels, in the units of its lettering
MOST_FRAMES = 80


def _sheet(scenes: Sequence[Scene], key: Scene, alt: str, columns: int = 2) -> Picture:
    """Maps of one size in rows, each under its title and over its caption, and then one key."""
    room = (PANELS_WIDTH + 0.6) / columns
    by = min((room - 0.6) / scenes[0].width, 14 / scenes[0].height, 2.4)
    width, height = scenes[0].width * by, scenes[0].height * by
    pitch = height + (2.6 if any(scene.caption for scene in scenes) else 1.5)
    shapes: list[Shape] = []
    for index, scene in enumerate(scenes):
        row, column = divmod(index, columns)
        x, y = (column + 0.5) * room, row * pitch + 1.1
        parts = tuple(scaled(shape, by) for shape in scene.shapes)
        shapes.append(Sprite("", x - width / 2, y, parts))
        shapes.append(Label(x, y - 0.55, scene.title, 0.64, bold=True))
        shapes.append(Label(x, y + height + 0.6, scene.caption, 0.6))
    bottom = pitch * -(-len(scenes) // columns)
    fit = min(0.9, PANELS_WIDTH / key.width)
    small = tuple(scaled(shape, fit) for shape in key.shapes)
    shapes.append(Sprite("", (room * columns - fit * key.width) / 2, bottom + 0.1, small))
    return picture(Scene(room * columns, bottom + 1.1, shapes), alt=alt, most_height=inf)


def _rulers(land: Land, size: float) -> list[Shape]:
    """The columns' numbers above the map, and the rows' to its left."""
    across = [Label(x + 0.5, -size, str(x), size, theme.MUTED) for x in range(land.width)]
    down = [Label(-size, y + 0.5, str(y), size, theme.MUTED) for y in range(land.height)]
    return [*across, *down]


def _key(land: Land, runs: Iterable[Run], *more: str) -> Scene:
    """The key to these searches, which mentions reopening only if one of them did it."""
    reopened = any(drawing.moment(land, diary).reopened for _, diary in runs)
    return drawing.key(land, "expanded", "frontier", *["reopened"] * reopened, "route", *more)


def the_map(land: Land) -> Picture:
    alt = f"A map of {land.width} by {land.height} cells, from {land.start} to {land.goal}."
    ruled = Sprite("", 0.7, 0.2, tuple(land_scene(land, _rulers(land, 0.36)).shapes))
    scene = Scene(land.width + 1.4, land.height + 0.2, [ruled])
    return _sheet([scene], drawing.key(land), alt, columns=1)


def beside_the_cheapest(land: Land, name: str, run: Run) -> Picture:
    """A search's finish, and next to it the true answer."""
    best = search.uniform_cost(land.start, land.successors, land.is_goal)
    truth = f"cost {best.cost:g}, {plural(len(best.actions), 'step')}"
    line = [drawing.along(drawing.CHEAPEST, best.states)] if best.solved else []
    scenes = [
        land_scene(land, search_shapes(land, run), name, verdict(land, run)),
        land_scene(land, line, "A cheapest route", truth if best.solved else "there is none"),
    ]
    return _sheet(scenes, _key(land, [run], "cheapest"), in_words(*scenes))


def costs(land: Land, run: Run) -> Picture:
    """A search's finish, with the g of every cell that it reached."""
    shapes = search_shapes(land, run)
    if run[0]:
        shapes[-1] = drawing.along(replace(drawing.ROUTE, opacity=0.45), run[0])
    g = drawing.moment(land, run[1]).g
    shapes += [Label(x + 0.5, y + 0.48, f"{cost:g}", 0.42) for (x, y), cost in g.items()]
    scene = land_scene(land, shapes, "The cost of getting to each cell", verdict(land, run))
    return _sheet([scene], _key(land, [run]), in_words(scene), columns=1)


def finishes(land: Land, runs: Mapping[str, Run]) -> Picture:
    scenes = [
        land_scene(land, search_shapes(land, run), name, verdict(land, run))
        for name, run in runs.items()
    ]
    return _sheet(scenes or [land_scene(land)], _key(land, runs.values()), in_words(*scenes))


def spreading(land: Land, runs: Mapping[str, Run], after: Sequence[int]) -> Picture | Sentence:
    """A row for each search: as it stands `after` so many expansions, and at its finish."""
    a_list("after", after)
    scenes = []
    for name, run in runs.items():
        for count in after:
            when = "is already done" if count > len(run[1]) else f"after {max(0, count):,}"
            title = f"{name} {when}"
            scenes.append(land_scene(land, search_shapes(land, run, max(0, count)), title))
        ending = f"cost {drawing.cost_of(land, run[0]):g}" if run[0] else "no route"
        title = f"Done after {len(run[1]):,}: {ending}"
        scenes.append(land_scene(land, search_shapes(land, run), title))
    if not scenes:
        return Sentence("There is no search to draw.")
    alt = "Frontiers spreading over one map. " + ". ".join(scene.title for scene in scenes) + "."
    return _sheet(scenes, _key(land, runs.values()), alt, columns=len(after) + 1)


def step_by_step(
    land: Land, run: Run, heuristic: Callable[[Cell], float], signposts: Container[Cell] = ()
) -> Replay:
    """A replay of a small search, with g + h in each cell. It waits at the first reopening."""
    diary, frames, reopenings = run[1], [], []
    key = drawing.key(land, "expanded", "frontier", "reopened")
    small = min(0.4, land.width / key.width)
    legend = tuple(scaled(shape, small) for shape in key.shapes)
    for count in range(min(len(diary), MOST_FRAMES) + 1):
        now, before = (drawing.moment(land, diary[:n]) for n in (count, max(0, count - 1)))
        shapes = search_shapes(land, (None, diary), count)
        for x, y in land.cells:
            g, h = now.g.get((x, y)), heuristic((x, y))
            words = f"h = {h:g}" if g is None else f"{g:g} + {h:g}"
            shapes.append(Label(x + 0.5, y + 0.5, words, 0.17, bold=g is not None))
            if (x, y) in signposts:
                shapes.append(Label(x + 0.5, y + 0.25, "signpost", 0.16))
        caption = "Only the start is in the frontier."
        if count:
            cell, found = diary[count - 1]
            caption = f"Expanded {cell}, where f = {now.g[cell] + heuristic(cell):g}."
            for other in found:
                if before.marks.get(other) == "expanded":
                    reopenings.append(count)
                    fall = f"its g falls from {before.g[other]:g} to {now.g[other]:g}"
                    caption += f"\nThat reopens {other}: {fall}."
        if count == len(diary):
            caption += f"\nDone: {verdict(land, run)}."
        scene = land_scene(land, shapes, "g + h in each cell", caption)
        below = Sprite("key", (land.width - small * key.width) / 2, land.height + 0.15, legend)
        whole = [*scene.shapes, *_rulers(land, 0.18), below]
        width, height = land.width + 0.4, land.height + 0.95
        frames.append(
            replace(scene, width=width, height=height, left=-0.35, top=-0.35, shapes=whole)
        )
    start = min(reopenings, default=len(frames) - 1)
    alt = frames[start].caption.replace("\n", " ")
    return replay(frames, alt=alt, start=start, seconds_per_frame=1.2)
