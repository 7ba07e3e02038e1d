"""Exercises of chapter 16: random play's exact mean, a frugal gambler, and a search for three."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from gridlib.course.case import Case, medal
from gridlib.course.chapter16.endgame import PAC_RULES, Rules, start
from gridlib.course.chapter16.figures import position
from gridlib.course.exercise import Attempt, exercise
from gridlib.games import ucb
from gridlib.ui import picture, theme
from gridlib.ui.charts import bars
from gridlib.ui.figures import Picture
from gridlib.ui.scene import Disc, Label, Line, Scene, Shape

Scores = Sequence[float]

ENDGAMES = (
    "#####\n#N.n#\n#####",
    "######\n#_N.n#\n######",
    "########\n#.N__.n#\n########",
    "#######\n#._N_.#\n###.n_#\n#######",
)
CASINOS, GAP, MOST_PULLS = 60, 0.2, 10_000
SILVER, GOLD = 1000, 400  # pulls in a casino, on average
WAYS, EXTRA_MOVES, ROLLOUTS = ("left", "right"), 7, 400


def _judge_random_mean(attempt: Attempt) -> str:
    for turns, text in product(range(4), ENDGAMES):
        state = start(text, turns)
        case = Case("In this endgame:", partial(position, state))
        case.expect_near(random_mean.answer(state, PAC_RULES), case.run(attempt, state, PAC_RULES))
    return "That is where the mean of the rollouts is heading, whatever the exact value may be."


@exercise(
    _judge_random_mean,
    hints=(
        "It has the shape of minimax. With no moves, the answer is `rules.evaluate(state)`.",
        "Otherwise call `random_mean` on the state after each move. Both sides choose at random, "
        "so take the mean of those in place of their maximum or minimum.",
    ),
    why="Each move is as likely as the next, so a state is worth the mean of those that follow. "
    "The mean of all the endings would be wrong: one with few forks on the way is more likely.",
)
def random_mean(state: Any, rules: Rules) -> float:
    def mean_from(state: Any) -> float:
        means = [mean_from(after) for _, after in rules.moves(state)]
        return sum(means) / len(means) if means else rules.evaluate(state)

    return mean_from(state)


def _judge_best_machine(attempt: Attempt) -> str:
    dice, pulls = Random(16), 0
    for number in range(CASINOS):
        machines, top = 1 + number * 8 // CASINOS, dice.uniform(0.3, 0.9)
        chances = [top, top - GAP, *(dice.uniform(0, top - GAP) for _ in range(6))][:machines]
        dice.shuffle(chances)
        pulls += _pulls_to_find(attempt, chances, Random(number))
    mean = round(pulls / CASINOS)
    praise = f"Right in all {CASINOS} casinos, with {mean:,} pulls on average."
    return medal(mean, SILVER, GOLD, praise)


def _pulls_to_find(attempt: Attempt, chances: list[float], dice: Random) -> int:
    pulls, machines = [0] * len(chances), range(len(chances))

    def draw() -> Picture:
        odds = {f"machine {m} (pulls: {pulls[m]:,})": chances[m] for m in machines}
        return bars(odds, "Chance of paying", "Each machine's true chance, and its pulls.")

    def pull(machine: int) -> int:
        if machine not in machines:
            raise case.wrong(f"There is no machine `{machine!r}`. They count from 0.")
        if sum(pulls) == MOST_PULLS:
            raise case.wrong(f"The casino closes after {MOST_PULLS:,} pulls.")
        pulls[machine] += 1
        return int(dice.random() < chances[machine])

    case = Case(f"With `machines` = {len(machines)}:", draw)
    best, actual = chances.index(max(chances)), case.run(attempt, pull, len(machines))
    if actual != best and actual in machines:
        case = case.saying("That is not the best machine. Did you pull enough to rule out luck?")
    case.expect(best, actual)
    return sum(pulls)


@exercise(
    _judge_best_machine,
    hints=(
        "For bronze, pull each machine 500 times and count. Then ask which of those pulls could "
        "not have changed your mind.",
        "Go in rounds, pulling once each machine that may still be the best. Drop any that has "
        "fallen far behind the leader, and stop when one is left.",
    ),
    why="This is successive elimination. A hopeless machine is soon dropped, so the pulls go to "
    "the best few. Unlike UCB it does not care what it wins on the way, only what it learns.",
)
def best_machine(pull: Callable[[int], int], machines: int) -> int:
    wins = dict.fromkeys(range(machines), 0)
    while len(wins) > 1:
        for machine in wins:
            wins[machine] += pull(machine)
        most = max(wins.values())
        wins = {machine: won for machine, won in wins.items() if won > most - 12}
    return next(iter(wins))


@cache
def _game_for_three(depth: int, seed: int) -> tuple[dict[tuple[str, ...], Scores], str]:
    """The scores after each line of `depth` moves, and the best first move. No choice is a tie."""
    dice = Random(seed)

    def outcome(line: tuple[str, ...], endings: dict[tuple[str, ...], Scores]) -> Scores:
        if len(line) == depth:
            endings[line] = tuple(dice.choice((0, 0.5, 1)) for _ in range(3))
            return endings[line]
        while True:
            left, right = (outcome((*line, way), endings) for way in WAYS)
            if abs(lead := left[len(line) % 3] - right[len(line) % 3]) > 0:
                chosen[line] = WAYS[lead < 0]
                return left if lead > 0 else right

    endings: dict[tuple[str, ...], Scores] = {}
    chosen: dict[tuple[str, ...], str] = {}
    outcome((), endings)
    return endings, chosen[()]


def _draw_game(endings: dict[tuple[str, ...], Scores]) -> Picture:
    depth, shapes = len(next(iter(endings))), list[Shape]()

    def draw(line: tuple[str, ...], x: float, spread: float) -> None:
        y = len(line) + 0.5
        if line in endings:
            for player, score in enumerate(endings[line]):
                shapes.append(Label(x, y + 0.3 + 0.45 * player, f"{score:g}", 0.38))
            return
        for way, there in zip(WAYS, (x - spread, x + spread), strict=True):
            shapes.append(Line(((x, y), (there, y + 1)), stroke=theme.MUTED))
            draw((*line, way), there, spread / 2)
        shapes.append(Disc(x, y, 0.32, fill=theme.FLOOR, stroke=theme.INK))
        shapes.append(Label(x, y, str(len(line) % 3), 0.38, bold=True))

    draw((), len(endings) / 2, len(endings) / 4)
    key = "In a circle: whose turn it is. Below: the scores of players 0, 1 and 2."
    return picture(Scene(len(endings), depth + 2, shapes, caption=key), alt=key, cell=44)


def _judge_three_way(attempt: Attempt) -> str:
    for depth, seed in [*product((1, 2), range(2)), *product((3, 4), range(6))]:
        _try_three_way(attempt, depth, seed)
    return "Each player is a bandit with its own winnings. The rest of the search is unchanged."


def _try_three_way(attempt: Attempt, depth: int, seed: int) -> None:
    (endings, best), asked = _game_for_three(depth, seed), set()
    name = (
        f"Each fork in this game is `'left'` or `'right'`. It goes on for {EXTRA_MOVES} more moves "
        "than are drawn, which do not change the scores."
    )
    case = Case(name, partial(_draw_game, endings))

    def moves(line: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
        return [(way, (*line, way)) for way in WAYS] if len(line) < depth + EXTRA_MOVES else []

    def scores(line: tuple[str, ...]) -> Scores:
        if len(line) < depth + EXTRA_MOVES:
            raise case.wrong("`scores` was asked about a game that is not over.")
        asked.add(line)
        if len(asked) > ROLLOUTS:
            raise case.wrong("`scores` saw more than `rollouts` endings.")
        return endings[line[:depth]]

    case.expect(best, case.run(attempt, (), moves, scores, lambda line: len(line) % 3, ROLLOUTS))


@exercise(
    _judge_three_way,
    hints=(
        "Select, expand, simulate, back up. Only the first and the last change: what should a "
        "node's total count, now that one side's loss is not simply the other's gain? To "
        "reuse `Node` and `rollout`, hand them `PAC_RULES._replace(moves=moves, evaluate=scores)`.",
        "Let each node total the scores of the player who chose it, `player(parent.state)`. Then "
        "everybody maximises, and there is no sign to flip. An exploration of 1 does well.",
    ),
    why="A node keeps the winnings of whoever chose it. Here a node is its line of moves, and two "
    "dicts hold the counts; the chapter's `Node` would do as well.",
    seconds=10,
)
def three_way(
    state: Any,
    moves: Callable[[Any], list[tuple[Any, Any]]],
    scores: Callable[[Any], Scores],
    player: Callable[[Any], int],
    rollouts: int,
) -> Any:
    dice = Random(0)
    visits: dict[tuple[Any, ...], int] = {}
    totals: dict[tuple[Any, ...], float] = {}
    for _ in range(rollouts):
        now, in_tree = state, True
        line: tuple[Any, ...] = ()
        path = []
        while in_tree and moves(now):
            children = {(*line, move): after for move, after in moves(now)}
            untried = [child for child in children if child not in visits]
            if untried:  # expand
                line, in_tree = dice.choice(untried), False
                visits[line] = totals[line] = 0
            else:  # select
                tries = sum(visits[child] for child in children)
                line = max(children, key=lambda c: ucb(totals[c] / visits[c], visits[c], tries, 1))
            path.append((line, player(now)))
            now = children[line]
        while moves(now):  # simulate
            _, now = dice.choice(moves(now))
        result = scores(now)
        for line, chooser in path:  # back up
            visits[line] += 1
            totals[line] += result[chooser]
    return max((move for move, _ in moves(state)), key=lambda move: visits[(move,)])
