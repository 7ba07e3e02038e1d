"""Exercises of chapter 10: what can be known under the fog, and a belief that uses it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product

from gridlib.course.chapter10.views import BELIEF_KEY
from gridlib.course.exercise import Attempt, exercise
from gridlib.course.pacman_cases import duels, expect_cells, in_game, side_by_side
from gridlib.pacman import Cell, Game, Maze, Observation
from gridlib.pacman.bots.simple import GreedyBot
from gridlib.ui.figures import Picture

FOGGY = (
    "#####\n#R..#\n###.#\n#####",
    "#####\n#R..#\n#_#.#\n#####",
    "######\n#.R.##\n#.####\n#.__.#\n####.#\n######",
    "#######\n#R.#.r#\n#..#..#\n#######",
    "#########\n#R..#..r#\n#.#.#.#.#\n#o.....o#\n#########",
    "###########\n#R..#r_o..#\n#.#.###.#.#\n#__.......#\n#.#########\n#..########\n###########",
)
RACETRACKS = (
    f"{'#' * 25}\n#r{'.' * 22}#\n{'#' * 25}",
    "#########\n#r..#...#\n..#.#.#..\n#.....#r#\n#########",
)


def _foggy_turns(text: str) -> Iterator[tuple[str, Game, int]]:
    """The first positions of a game between greedy bots, each described, and the total points."""
    game, bots = Game.from_text(text, fog=True), (GreedyBot(), GreedyBot())
    total = game.remaining
    while not game.over and game.turn < 12:
        yield f"On turn {game.turn} of a game that began with {total} points:", game, total
        game.step([bot(game.observe(player)) for player, bot in enumerate(bots)])


def _judge_hidden_points(attempt: Attempt) -> str:
    for text in FOGGY:
        for name, game, total in _foggy_turns(text):
            case, seen = in_game(name, game, viewer=0, names=("you", "")), game.observe(0)
            hidden = [value for cell, value in game.pellets.items() if cell not in seen.pellets]
            case.expect(sum(hidden), case.run(attempt, seen, total))
    return "The scoreboard sees through the fog: it tells you how many, though not where."


@exercise(
    _judge_hidden_points,
    hints=(
        "Every point is in one of four places: your score, their score, your view or the fog.",
        "`seen.pellets` maps cells to values. Add up the values; a super pellet is worth 10.",
    ),
    why="A calibrated belief about the hidden cells should add up to this number. The champion of "
    "chapter 13 adjusts its belief on every turn so that it does.",
)
def hidden_points(seen: Observation, total: int) -> int:
    return total - seen.my_score - seen.their_score - sum(seen.pellets.values())


def _draw_beliefs(game: Game, **beliefs: Mapping[Cell, float]) -> Picture:
    view = {"viewer": 0, "names": ("you", ""), "key": BELIEF_KEY}
    panels = {title: {"heat": belief, **view} for title, belief in beliefs.items()}
    return side_by_side(game, "The expected belief beside the actual one.", panels)


def _judge_believe_the_score(attempt: Attempt) -> str:
    for text in FOGGY:
        belief: dict[Cell, float] = {}
        for name, game, total in _foggy_turns(text):
            case = in_game(name, game, viewer=0, heat=belief, names=("you", ""))
            actual = case.run(attempt, belief, game.observe(0), total)
            belief = believe_the_score.answer(belief, game.observe(0), total)
            on_floor = isinstance(actual, Mapping) and actual.keys() <= belief.keys()
            case.require(on_floor, "a dict of floor cells", actual, such_as=belief)
            both = partial(_draw_beliefs, game, Expected=belief, Actual=actual)
            case.expect_numbers(belief, actual, 1e-6, both)
    return "Now the opponent's score sets the doubt, and there is no decay left to tune."


@exercise(
    _judge_believe_the_score,
    hints=(
        "Go through the floor as `believe` does. Write down the cells that need no doubt, and keep "
        "the others, with last turn's belief in them, in a dict of their own.",
        "The factor is exercise 1's hidden points divided by the sum of that second dict. Take "
        "care when the sum is 0, and use `min` to keep each result from passing 1.",
    ),
    why="Scaling a belief so that it adds up to what you know is called normalising. Chapter 11 "
    "does it on every turn. An empty corridor is good news for all the corridors still unseen.",
)
def believe_the_score(
    belief: Mapping[Cell, float], seen: Observation, total: int
) -> dict[Cell, float]:
    new: dict[Cell, float] = {}
    doubted = {}
    for cell in seen.maze.floor:
        before = belief.get(cell, 1)
        if cell in seen.visible or cell in seen.pellets or before == 10:
            new[cell] = seen.pellets.get(cell, 0)
        else:
            doubted[cell] = before
    hidden = total - seen.my_score - seen.their_score - sum(seen.pellets.values())
    expected = sum(doubted.values())
    for cell, before in doubted.items():
        new[cell] = min(1, before * hidden / expected) if expected else 0
    return new


def _judge_sight(attempt: Attempt) -> str:
    for game in duels():
        for cell in game.maze.floor:
            game.pacs[0].cell, game.pacs[1:] = cell, []
            case = in_game(f"From {cell}:", game)
            expect_cells(case, game, game.maze.sight(cell), case.run(attempt, game.maze, cell))
    return "You can see through a tunnel, and you know when to stop looking."


@exercise(
    _judge_sight,
    hints=(
        "Walk in each of the four directions while `maze.is_floor((x, y))`. "
        "`(x + dx) % maze.width` wraps round the edge.",
        "In a row with no wall at all, the walk comes back to the pac. Stop there.",
    ),
    why="Sight wraps just as movement does, so a row without walls has to be stopped by hand.",
)
def sight(maze: Maze, cell: Cell) -> set[Cell]:
    visible = {cell}
    for dx, dy in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
        x, y = (cell[0] + dx) % maze.width, cell[1] + dy
        while maze.is_floor((x, y)) and (x, y) != cell:
            visible.add((x, y))
            x, y = (x + dx) % maze.width, y + dy
    return visible


def _judge_out_of_reach(attempt: Attempt) -> str:
    for game, turns in product(map(Game.from_text, RACETRACKS), range(17)):
        starts = [pac.cell for pac in game.pacs]
        case = in_game(f"With `turns` = {turns}, and enemies that started on {starts}:", game)
        arguments = game.maze, starts, turns
        expect_cells(case, game, out_of_reach.answer(*arguments), case.run(attempt, *arguments))
    return "Those pellets deserve a confidence of 1, whatever the decay says."


@exercise(
    _judge_out_of_reach,
    hints=(
        "First work out the most cells that a pac can cover in `turns` turns. Then keep the cells "
        "that are further than that from every start.",
        "Using SPEED whenever it is ready gives 0, 2, 2, 2, 2, 2, 1, 1, 1, 1 cells a turn, over "
        "and over. But a pac in a hurry would not spend its very last turn standing still.",
    ),
    why="SPEED costs a cell at once and repays it on the next turn, so it is worth using on any "
    "turn but the last. A fixed decay ignores all this, and doubts pellets that nobody can reach.",
)
def out_of_reach(maze: Maze, starts: Sequence[Cell], turns: int) -> list[Cell]:
    moves = [[0, 2, 2, 2, 2, 2, 1, 1, 1, 1][turn % 10] for turn in range(turns)]
    reach = sum(moves) + (1 if moves[-1:] == [0] else 0)
    return [cell for cell in maze.floor if all(maze.distances(s)[cell] > reach for s in starts)]
