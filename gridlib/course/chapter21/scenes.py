"""Small houses, and a side view of all the houses, on which climbers can be dropped."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import sqrt

from gridlib.course.chapter21.landscapes import ALL_HOUSES, PLACES, Walls
from gridlib.ui.scene import Box, Disc, Label, Line, Point, Polygon, Scene, Shape
from gridlib.ui.theme import BLUE, FAINT, FLOOR, INK, MUTED, ORANGE, PAPER, RED, SKY, WALL, mix
from gridlib.ui.workbench import NothingToShow

Score = Callable[[Walls], float]
WIDTH, HEIGHT = 16, 5  # of the landscape, in cells
NARROW = 0.005  # the width of a lowest house; higher ones are wider, so that summits can be seen


def small_house(walls: Walls, x: float, y: float, text: str, before: Walls = ()) -> list[Shape]:
    """It is 1.5 cells square. A wall added since `before` is thick, and one removed is dots."""
    shapes: list[Shape] = [Box(x, y, 1.5, 1.5, fill=FLOOR)]
    places = zip(walls, before or walls, PLACES, strict=True)
    for wall, was, (room, way) in sorted(places):  # open doors first, so that walls cover them
        right, low = x + ((room - 1) % 3 + 1) / 2, y + ((room - 1) // 3 + 1) / 2
        ends = ((right, low - 0.5) if way == "E" else (right - 0.5, low), (right, low))
        colour = RED if wall != was else WALL if wall else FAINT
        thickness = 0.15 if wall > was else 0.08 if wall else 0.04 if was else 0.02
        shapes.append(Line(ends, was > wall, stroke=colour, thickness=thickness))
    outside = ((x, y), (x, y + 1.5), (x + 1.5, y + 1.5), (x + 1.5, y), (x + 0.45, y))
    return [*shapes, Line(outside, stroke=WALL, thickness=0.08), Label(x + 0.75, y + 1.85, text)]


class Landscape:
    """Each house has a point on the hill that a climber from it would go up."""

    def __init__(self, score: Score) -> None:
        self.scores = {walls: score(walls) for walls in ALL_HOUSES}
        heights = list(self.scores.values())
        self.low, self.top = min(heights), max(heights)
        if self.low == self.top:
            raise NothingToShow(f"Every house scores {self.top:g}, so there is no hill to climb.")
        # A house's number has its walls as binary digits. Paths that end alike share a slope.
        slopes: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        flips = [0, *(1 << digit for digit in reversed(range(len(PLACES))))]
        up = [max((n ^ f for f in flips), key=heights.__getitem__) for n in range(len(heights))]
        for number in range(len(heights)):
            last = number
            while up[up[last]] != up[last]:
                last = up[last]
            slopes[up[last] if heights[up[last]] > self.low else -1][last].append(number)
        hills = [_in_order(slopes[peak], heights) for peak in sorted(slopes)]
        widths = [sqrt(len(hill)) for hill in hills]
        self.points: dict[Walls, Point] = {}
        self.hills: list[Shape] = []
        left = 0.0
        for hill, share in zip(hills, widths, strict=True):
            width = WIDTH * share / sum(widths)
            edges = [0, *accumulate((HEIGHT - self.y(heights[n])) ** 1.5 + NARROW for n in hill)]
            for number, (start, end) in zip(hill, pairwise(edges), strict=True):
                x = left + width * (start + end) / 2 / edges[-1]
                self.points[ALL_HOUSES[number]] = x, self.y(heights[number])
            outline = [self.points[ALL_HOUSES[n]] for n in hill if heights[n] > self.low]
            corners = (left, HEIGHT), *outline, (left + width, HEIGHT)
            fill = mix(SKY, PAPER, 0.2 if max(heights[n] for n in hill) == self.top else 0.65)
            self.hills.append(Polygon(corners, fill=fill, stroke=BLUE, thickness=0.025))
            left += width

    def y(self, score: float) -> float:
        return (self.top - score) / (self.top - self.low) * HEIGHT

    def house_at(self, x: float) -> Walls:
        return min(self.points, key=lambda walls: abs(self.points[walls][0] - x))

    def scene(self, paths: Sequence[Sequence[Walls]], aim: float) -> Scene:
        """Where each climber stopped, and the whole path of the last one."""
        shapes: list[Shape] = [Line(((0, 0), (WIDTH, 0)), True, stroke=MUTED, thickness=0.02)]
        for score in self.low, (self.low + self.top) / 2, self.top:
            shapes.append(Label(-0.15, self.y(score), f"{score:.2f}", align="right"))
        shapes += [*self.hills, Box(0, HEIGHT, WIDTH, 0.12, fill=BLUE)]
        shapes.append(Label(aim, -0.95, "▼", 0.45, BLUE))
        trail = tuple(self.points[walls] for walls in paths[-1])
        shapes.append(Line(trail, stroke=INK, thickness=0.06))
        shapes += [Disc(x, y, 0.1, fill=INK) for x, y in trail]
        stops = Counter(self.points[path[-1]] for path in paths)
        for (x, y), count in stops.items():
            shapes.append(Disc(x, y - 0.14, 0.14, fill=ORANGE, stroke=INK))
            shapes += [Label(x, y - 0.52, str(count), bold=True)] if y < HEIGHT else []
        shown = list(enumerate(paths[-1]))[-8:]
        for place, (step, walls) in enumerate(shown):
            text, before = f"{self.scores[walls]:.3f}", paths[-1][max(0, step - 1)]
            shapes += small_house(walls, 2 * place + 0.2, HEIGHT + 0.6, text, before)
        ends = [self.scores[path[-1]] for path in paths]
        top, low = ends.count(self.top), ends.count(self.low)
        lower = len(ends) - top - low
        title = f"Climbers at the top: {top}. On a lower hill: {lower}. On the flat: {low}"
        caption = "Orange discs: where climbers stopped. Line and small houses: the last climb."
        return Scene(WIDTH + 1.3, HEIGHT + 4, shapes, title, caption, -1.1, -1.2)


def _in_order(slopes: dict[int, list[int]], heights: Sequence[float]) -> list[int]:
    """Up one side of a hill, and down the other."""
    sides: tuple[list[int], list[int]] = [], []
    for slope in sorted(slopes.values(), key=len, reverse=True):
        min(sides, key=len).extend(slope)
    rising, falling = (sorted(side, key=heights.__getitem__) for side in sides)
    return rising + falling[::-1]
