"""The pictures and widgets of chapter 19. They draw what the notebook's own functions do."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import log, sqrt
from statistics import fmean
from typing import Any

from gridlib import filters
from gridlib.course.chapter19.radar import Chase, chase, scatter, scatter_teams
from gridlib.course.chapter19.scenes import (
    Belief,
    by_cell,
    cross,
    dots,
    enemy,
    error,
    heat,
    weighed,
)
from gridlib.pacman import Cell
from gridlib.pacman.draw import layers
from gridlib.pacman.maze import Maze
from gridlib.ui import Sentence, agreement, live, picture, plural, progress, slider, table, theme
from gridlib.ui.charts import bars
from gridlib.ui.figures import Picture, Shown, in_words
from gridlib.ui.plot import Axis, new_plot
from gridlib.ui.scene import Box, Disc, Label, Line, Scene, Shape, arrow
from gridlib.ui.tables import Table
from gridlib.ui.widgets import Live
from gridlib.ui.workbench import Function, a_list, whole_number, whole_numbers

KEY = "Ring: the enemy. Cross: the blip. Box: the cells that could have made it."
MOST_STATES = 20_000  # for the exact filter


def _impossible(beliefs: Sequence[Belief]) -> Sentence:
    return Sentence(f"The exact filter finds the blip of turn {len(beliefs) + 1} impossible.")


def _within(turn: int, history: Sequence[object]) -> int:
    return min(max(turn, 1), len(history))


def _pictured(*scenes: Scene) -> Picture:
    return picture(*scenes, alt=in_words(*scenes).replace(f" {KEY}", ""), columns=2, cell=30)


def _exact(hunt: Chase, turn: int, belief: Belief, caption: str = "") -> Scene:
    return heat(hunt, turn, belief, f"Turn {turn}: the exact belief", caption)


def _on_target(hunt: Chase, turn: int, belief: Belief) -> str:
    return f"{belief.get(hunt.teams[turn - 1][0], 0):.0%}"


def pursuit(hunt: Chase) -> Picture:
    """What the radar showed, beside what happened."""
    maze, walk = hunt.maze, [cell for (cell,) in hunt.teams]
    ground = layers.ground(maze, theme.FLOOR)
    crosses = [shape for blip in hunt.blips for shape in cross(hunt, blip)]
    trail = [Disc(*layers.centre(cell), 0.22, fill=theme.ORANGE) for cell in sorted(set(walk))]
    right = sum(blip == cell for blip, cell in zip(hunt.blips, walk, strict=True))
    seen = f"What we saw: {plural(len(walk), 'blip')}", f"{right} of them landed on the enemy."
    true = "Where it went", "Dots: the cells that it visited."
    return _pictured(
        Scene(maze.width, maze.height, [ground, *crosses], *seen),
        Scene(maze.width, maze.height, [ground, *trail, enemy(walk[-1])], *true),
    )


def chain(hunt: Chase) -> Picture:
    """The first turns as a hidden Markov model."""
    cells = [cell for (cell,) in hunt.teams[:4]]
    shapes: list[Shape] = [Box(0, 0, 13, 1.75, 0.2, fill=layers.FOG, opacity=0.4)]
    shapes += [Label(0.3, 1, "hidden", align="left"), Label(0.3, 3.1, "seen", align="left")]
    for turn, (cell, blip) in enumerate(zip(cells, hunt.blips, strict=False)):
        x = 2.7 + 3 * turn
        for y, (column, row), colour in ((1, cell, theme.ORANGE), (3.1, blip, theme.RED)):
            shapes.append(Box(x - 0.7, y - 0.35, 1.4, 0.7, 0.2, fill=theme.PAPER, stroke=colour))
            shapes.append(Label(x, y, f"({column}, {row})", 0.28))
        shapes += [Label(x, 0.33, f"turn {turn + 1}", 0.26, bold=True)]
        shapes += arrow([(x, 1.4), (x, 2.7)], theme.INK, 0.06)
        shapes += [Label(x + 0.15, 2.1, "sensor", 0.26, align="left")]
        if turn:
            shapes += arrow([(x - 2.25, 1), (x - 0.75, 1)], theme.INK, 0.06)
            shapes += [Label(x - 1.55, 0.7, "motion", 0.26)]
    alt = "A chain of hidden cells, each leading to the next by motion, and to its blip by sensor."
    return picture(Scene(13, 3.6, shapes), alt=alt)


def memory(hunt: Chase, beliefs: Sequence[Belief], likelihood: Function, turn: int) -> Shown:
    """What one blip says, beside what it and all the earlier ones say."""
    if len(beliefs) < (turn := _within(turn, hunt.blips)):
        return _impossible(beliefs)
    floor, belief = hunt.maze.floor, beliefs[turn - 1]
    alone = weighed(floor, [likelihood(hunt.blips[turn - 1], cell) for cell in floor])
    share = partial(_on_target, hunt, turn)
    odds = f"{share(belief)} here, and {share(alone)} on the left"
    best = f"Larger is likelier. The enemy's cell has {odds}."
    return _pictured(
        heat(hunt, turn, alone, f"Turn {turn}: this blip alone", KEY),
        _exact(hunt, turn, belief, best),
    )


def point_estimates(hunts: Sequence[Chase], track: Function) -> Shown:
    """How often each estimator names the enemy's cell. `track(blips)` gives beliefs."""
    if not hunts:
        return Sentence("There are no chases to try it on.")

    def likeliest(beliefs: Sequence[Belief]) -> Any:
        return beliefs and max(beliefs[-1], key=lambda cell: round(beliefs[-1][cell], 9))

    estimators: dict[str, Function] = {
        "the last blip itself": lambda blips: blips[-1],
        "the filter, on the last blip": lambda blips: likeliest(track(blips[-1:])),
        "the filter, on every blip": lambda blips: likeliest(track(blips)),
    }
    odds = {
        name: fmean(estimate(hunt.blips) == hunt.teams[-1][0] for hunt in progress(hunts, name))
        for name, estimate in estimators.items()
    }
    label = f"Share of {plural(len(hunts), 'chase')} in which it names the enemy's last cell"
    return bars(odds, label)


def thinning(
    hunt: Chase, beliefs: Sequence[Belief], history: Sequence[Any], turns: Sequence[int]
) -> Shown:
    """Particles that are never resampled. `history` has their cells and weights at each turn."""
    a_list("turns", turns)
    if not beliefs or not turns:
        return Sentence("There is no turn to show.") if beliefs else _impossible(beliefs)
    scenes: list[Scene] = []
    for turn in sorted({_within(turn, beliefs) for turn in turns})[:6]:
        belief, (cells, weights) = beliefs[turn - 1], history[turn - 1]
        title = f"Alive: {sum(weight > 0 for weight in weights):,} of {len(cells):,}"
        wrong = f"Error: {error(belief, weighed(cells, weights)):.0%}."
        if not scenes:
            wrong += " Dots: living particles. Larger is heavier."
        scenes += [_exact(hunt, turn, belief), dots(hunt, turn, cells, title, wrong, weights)]
    return _pictured(*scenes)


def one_turn(
    hunt: Chase, beliefs: Sequence[Belief], run: Function, likelihood: Function, turn: int
) -> Shown:
    """The three steps of one turn. `run(blips, likelihood)` gives the crowds."""
    turn, weighings = _within(turn, hunt.blips), []

    def noting(blip: Cell, cell: Cell) -> float:
        weighings.append((cell, weight := likelihood(blip, cell)))
        return float(weight)

    crowds = run(hunt.blips[:turn], noting)
    if len(beliefs) < turn:
        return _impossible(beliefs)
    if len(crowds) < turn:
        return Sentence(f"Every particle died on turn {len(crowds) + 1}. Try more of them.")
    crowd, belief = crowds[-1], beliefs[turn - 1]
    cells, weights = zip(*weighings[-len(crowd) :], strict=True)
    dead, wrong = f"Dead: {weights.count(0):,}.", f"Error: {error(belief, weighed(crowd)):.0%}."
    return _pictured(
        dots(hunt, turn, cells, "1. Move", f"{plural(len(cells), 'particle')}, all alike."),
        dots(hunt, turn, cells, "2. Weigh", f"Larger is heavier. {dead}", weights),
        dots(hunt, turn, crowd, "3. Resample", f"{len(crowd):,} again. {wrong}"),
        _exact(hunt, turn, belief),
    )


def compare_with_gridlib(
    hunt: Chase,
    beliefs: Sequence[Belief],
    crowds: Sequence[Sequence[Cell]],
    particles: Sequence[Cell],
    models: tuple[Function, Function, Function],
    seed: int,
) -> Sentence:
    motion, move, likelihood = models
    prior, blips = weighed(hunt.maze.floor), hunt.blips
    exact = _until_impossible(filters.bayes_filter(prior, blips, motion, likelihood))
    sampled = _until_impossible(
        filters.particle_filter(particles, blips, move, likelihood, seed=seed)
    )
    if not (exact or beliefs) or not (sampled or crowds):
        return Sentence("A filter fails on the very first blip, so there is nothing to compare.")
    about = f"{plural(len(beliefs), 'exact belief')} and {plural(len(crowds), 'crowd')}"
    return agreement((beliefs, crowds), (exact, sampled), about, within=1e-9)


def _until_impossible(steps: Iterable[Any]) -> list[Any]:
    """gridlib's filters raise an error where the chapter's stop early."""
    found: list[Any] = []
    with suppress(filters.ImpossibleReadingError):
        found += steps
    return found


def try_particles(
    hunt: Chase, start: Cell, exactly: Function, roughly: Function, count: int, seed: int
) -> Live:
    """`exactly(blips, noise)` gives beliefs, and `roughly(particles, blips, noise)` crowds."""

    def show(noise: int, particles: int, turn: int) -> Shown:
        now = chase(hunt.maze, start, turn, noise, seed)
        if len(beliefs := exactly(now.blips, noise)) < turn:
            return _impossible(beliefs)
        crowds = roughly(scatter(now.maze, particles, seed), now.blips, noise)
        if len(crowds) < turn:
            crowd, words = [], f"All died on turn {len(crowds) + 1}."
        else:
            crowd, words = crowds[-1], f"Error: {error(beliefs[-1], weighed(crowds[-1])):.0%}."
        right = dots(now, turn, crowd, plural(particles, "particle"), words)
        return _pictured(_exact(now, turn, beliefs[-1], KEY), right)

    turns = len(hunt.blips)
    return live(
        show,
        noise=slider("Noise", range(7), start=hunt.noise),
        particles=slider("Particles", (3, 10, 30, 100, 200, 500, 1000, 2000), start=count),
        turn=slider("Turn", range(1, turns + 1), start=turns),
    )


def _errors(beliefs: Sequence[Belief], estimates: Sequence[Belief]) -> list[float]:
    """A filter that has died has all of its probability missing."""
    return [*map(error, beliefs, estimates), *[1] * (len(beliefs) - len(estimates))]


def errors(
    hunt: Chase,
    beliefs: Sequence[Belief],
    never_resampled: Function,
    resampled: Function,
    counts: Sequence[int],
    seeds: Sequence[int],
) -> Shown:
    """The mean error of both filters, which take `(particles, seed)`, for each size of crowd."""
    counts = whole_numbers("the numbers of particles", counts, 1, 20_000)
    a_list("seeds", seeds)
    if not beliefs or not counts or not seeds:
        return Sentence("There are no runs to measure.") if beliefs else _impossible(beliefs)
    methods: dict[str, Function] = {
        "resampled": lambda *run: [weighed(crowd) for crowd in resampled(*run)],
        "never resampled": lambda *run: [weighed(*both) for both in never_resampled(*run)],
    }
    plot, words = new_plot(), []
    for name, method in methods.items():
        means = [
            fmean(e for s in seeds for e in _errors(beliefs, method(scatter(hunt.maze, n, s), s)))
            for n in progress(counts, name)
        ]
        floored = [max(mean, 0.001) for mean in means]  # 0 has no place on this scale
        plot.curve(zip(counts, floored, strict=True), name)
        for count, mean, y in zip(counts, means, floored, strict=True):
            plot.note((count, y), f"{mean:.0%}", (4, 7))
        if name == "resampled":
            rule = {count: floored[-1] * sqrt(counts[-1] / count) for count in counts}
            plot.line(rule, "4 × the particles, ½ the error", theme.MUTED, linestyle=":")
        words.append(f"{name}: {', '.join(f'{mean:.0%}' for mean in means)}.")
    halvings = {share: f"{100 * share:g}%" for share in (0.025, 0.05, 0.1, 0.2, 0.4, 0.8)}
    mean_error = Axis("Mean error over the chase", "log", ticks=halvings)
    plot.label(Axis("Particles", "log", ticks=counts), mean_error)
    return plot.finish(f"Mean errors for {counts} particles. {' '.join(words)}", key="above")


def deaths(beliefs: Sequence[Belief], runs: Mapping[str, Sequence[Sequence[Cell]]]) -> Shown:
    """Each run's error at each turn, with a mark where it ends too soon."""
    if not beliefs:
        return _impossible(beliefs)
    plot = new_plot(height=300)
    words = []
    for index, (name, crowds) in enumerate(runs.items()):
        wrong = _errors(beliefs, [weighed(crowd) for crowd in crowds])[: len(crowds) + 1]
        plot.curve(enumerate(wrong, 1), name, zorder=9 - index)
        if len(wrong) > len(crowds):
            plot.note((len(wrong), 1), "all dead", (0, 8), ha="center")
            words.append(f"{name}: all dead on turn {len(wrong)}.")
        else:
            words.append(f"{name}: an error of {wrong[-1]:.0%} at the end.")
    plot.label(Axis("Turn", "whole"), Axis("Error", "percent", (0, 1.12)))
    return plot.finish(f"The error at each turn. {' '.join(words)}", key="above")


def false_blip(
    hunt: Chase, trusting: Sequence[Belief], forgiving: Sequence[Belief], turn: int
) -> Picture:
    """Two exact filters, at the turn of a false blip."""
    turn, scenes = _within(turn, hunt.blips), []
    for name, beliefs in (("Trusting", trusting), ("Forgiving", forgiving)):
        belief = beliefs[turn - 1] if len(beliefs) >= turn else {}
        on_target = f"The enemy's cell has {_on_target(hunt, turn, belief)}."
        caption = on_target if belief else "No belief is left: a blip was impossible."
        scenes.append(heat(hunt, turn, belief, f"{name}, on turn {turn}", caption))
    return _pictured(*scenes)


def explosion(maze: Maze, most_enemies: int) -> Table:
    whole_number("enemies", most_enemies, 1, 20)
    cells, steps = len(maze.floor), sum(1 + len(near) for near in maze.neighbours.values())
    rows = [(enemies, cells**enemies, steps**enemies) for enemies in range(1, most_enemies + 1)]
    return table(["Enemies", "States", "Moves to follow, in one turn"], rows)


def several(hunt: Chase, exactly: Function, roughly: Function, count: int, seed: int) -> Shown:
    """Particles beside the exact belief or, where that is too large, beside other particles."""
    turn, enemies = len(hunt.blips), len(hunt.teams[0])
    states, runs = len(hunt.maze.floor) ** enemies, []
    for each in progress([seed] if states <= MOST_STATES else [seed, seed + 1], "runs"):
        crowds = roughly(scatter_teams(hunt.maze, count, enemies, each), hunt.blips, each)
        if len(crowds) < turn:
            return Sentence(f"Every particle died on turn {len(crowds) + 1}. Try more of them.")
        runs.append(weighed(crowds[-1]))
    crowd = plural(count, "particle")
    if states > MOST_STATES:
        titles, verb = (crowd, "Again, with other dice"), "The two differ by"
        caption = f"{states:,} states are too many for the exact filter."
    else:
        titles = f"Exact: {plural(states, 'state')}", crowd
        verb, caption = "Error:", "Rings: the enemies."
        if len(beliefs := exactly(hunt.blips, enemies)) < turn:
            return _impossible(beliefs)
        runs.append(beliefs[-1])
    ours, other = map(by_cell, runs)
    words = f"{verb} {error(ours, other):.0%} on this map, and {error(*runs):.0%} on whole teams."
    return _pictured(
        heat(hunt, turn, other, titles[0], caption),
        heat(hunt, turn, ours, titles[1], words),
    )


def paths(hunt: Chase, beliefs: Sequence[Belief], viterbi: Function) -> Shown:
    """Each turn's likeliest cell, joined up, beside the likeliest path."""
    if len(beliefs) < len(hunt.blips):
        return _impossible(beliefs)
    maze, walk, scenes = hunt.maze, [cell for (cell,) in hunt.teams], []
    ground: list[Shape] = [layers.ground(maze, theme.FLOOR)]
    ground += [Disc(*layers.centre(cell), 0.3, fill=theme.ORANGE) for cell in sorted(set(walk))]
    guesses = {
        "Each turn's likeliest cell": [max(b, key=lambda c: round(b[c], 9)) for b in beliefs],
        "Viterbi's path": viterbi(beliefs[0], hunt.blips[1:]),
    }
    for (title, path), key in zip(
        guesses.items(), ("Dashed: a leap", "Dots: the truth"), strict=True
    ):
        shapes, leaps = list(ground), 0
        for cell, after in pairwise(path):
            leaps += (is_leap := after not in (cell, *maze.neighbours[cell]))
            ends, colour = (
                (layers.centre(cell), layers.centre(after)),
                theme.RED if is_leap else theme.BLUE,
            )
            shapes.append(Line(ends, is_leap, stroke=colour, thickness=0.15))
        right = sum(guess == cell for guess, cell in zip(path, walk, strict=False))
        score = f"Right on {right} of {plural(len(walk), 'turn')}"
        caption = f"{plural(leaps, 'impossible leap')}. {score}.\n{key}."
        scenes.append(Scene(maze.width, maze.height, shapes, title, caption))
    return _pictured(*scenes)


def compare_paths(
    hunt: Chase,
    beliefs: Sequence[Belief],
    viterbi: Function,
    motion: Function,
    likelihood: Function,
) -> Sentence:
    """Paths often tie, so it is their probabilities that must agree."""
    if len(beliefs) < len(hunt.blips):
        return _impossible(beliefs)
    prior, path = weighed(hunt.maze.floor), viterbi(beliefs[0], hunt.blips[1:])
    befores: list[Belief] = [prior, *({cell: 1} for cell in path)]
    chances = [
        filters.predict(before, motion).get(cell, 0) * likelihood(blip, cell)
        for before, cell, blip in zip(befores, path, hunt.blips, strict=False)
    ]
    ours = sum(map(log, chances)) if all(chances) else None
    theirs = filters.viterbi(prior, hunt.blips, motion, likelihood).log_probability
    return agreement(ours, theirs, "the probability of the likeliest path", within=1e-6)
