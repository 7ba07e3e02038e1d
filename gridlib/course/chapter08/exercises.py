"""The exercises of chapter 08: adding up moves, cutting loops, a beam, and what to hand in."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from gridlib.course.case import Case
from gridlib.course.chapter08.charts import spending
from gridlib.course.chapter08.roads import Roads, draw, trips
from gridlib.course.exercise import Attempt, exercise
from gridlib.sliding import Board
from gridlib.sliding.budgets import Budgets, fits
from gridlib.sliding.draw import watch

# The most answers that fit in each of `contests()`. A test proves these by integer programming.
BEST_SCORES = (1, 2, 2, 25, 26, 25)


def _judge_within_budgets(attempt: Attempt) -> str:
    lists = [[], ["L"], ["D"], ["R", "R"], ["UU", ""], ["LURD", "DR"], ["LRL", "UDU", "RD"]]
    for answers, limits in product(lists, product((2, 1, 0), repeat=4)):
        budgets = dict(zip("LRUD", limits, strict=True))
        case = Case(f"`within_budgets({answers}, {budgets})`", partial(spending, answers, budgets))
        case.compare(attempt, fits, answers, budgets)
    return "Every direction is kept to its own budget."


@exercise(
    _judge_within_budgets,
    hints=(
        "The budgets are for all the answers together, so start with `''.join(answers)`.",
        "Compare each direction with its own budget. Using a budget up exactly is allowed.",
    ),
    why="Spare R moves cannot pay for L moves, so the total length is not enough to go on.",
)
def within_budgets(answers: list[str], budgets: Budgets) -> bool:
    everything = "".join(answers)
    return all(everything.count(move) <= budgets[move] for move in "LRUD")


def _walks() -> Iterator[tuple[Board, str]]:
    goal = Board.parse("3,3,123456780")
    for moves in ("", "L", "LR", "ULDR", "ULRD", "LULRUDDR", "ULDR" * 3, "L" + "ULDR" * 4 + "R"):
        yield goal, moves
    random = Random(8)
    for _ in range(20):
        moves = ""
        for _ in range(30):
            moves += random.choice([move for move, _ in goal.replay(moves).neighbours()])
        yield goal, moves


def _judge_without_loops(attempt: Attempt) -> str:
    for board, moves in _walks():
        case = Case(f"The moves `{moves!r}` from `{board}`", partial(watch, board, moves))
        expected, actual = without_loops.answer(board, moves), case.run(attempt, board, moves)
        case.require(isinstance(actual, str), "a string of moves", actual, such_as=expected)
        visited, yours = list(board.history(actual)), partial(watch, board, actual[:200])
        if visited[-1] != board.replay(moves):
            raise case.saying("Your moves end on another board.").mismatch(expected, actual, yours)
        if len(set(visited)) < len(visited) or len(actual) > len(moves):
            raise case.saying("Your moves can be cut shorter.").mismatch(expected, actual, yours)
    return "It ends on the same board, and visits no board twice."


@exercise(
    _judge_without_loops,
    hints=(
        "Cancelling LR and UD is not enough: three laps of a small square also change nothing. "
        "And the blank coming back to a cell is not a loop unless the tiles have come back too.",
        "Keep the list of boards on the route so far. When a move leads to one of them, "
        "cut the list and the moves back to that point.",
    ),
    why="Whatever happened between two visits to the same board achieved nothing. gridlib goes "
    "further: it takes a stretch of a long answer and searches for a shorter way between its ends.",
)
def without_loops(board: Board, moves: str) -> str:
    route, kept = [board], ""
    for move in moves:
        there = route[-1].replay(move)
        if there in route:
            first_visit = route.index(there)
            route, kept = route[: first_visit + 1], kept[:first_visit]
        else:
            route, kept = [*route, there], kept + move
    return kept


def _judge_beam_route(attempt: Attempt) -> str:
    for trip in trips():
        start, goal, last = trip.layers[0], trip.layers[-1], (trip.beams() or [[]])[-1]
        name = f"From `{start}` to `{goal}` at width {trip.width}, on this map"
        case, expected = Case(name, partial(draw, trip)), list(last[0]) if last else None
        actual = case.run(attempt, start, goal, trip.roads, trip.h, trip.width)
        case.expect(expected, list(actual) if isinstance(actual, tuple) else actual)
    return "That is beam search, for any costs. With room for every town, it is exact here."


@exercise(
    _judge_beam_route,
    hints=(
        "Let a layer be a dict from each town to its cost so far, g, and the route to it. Rank the "
        "next layer by `g + h[town]`: on a board g was the same all along a layer, but not here.",
        "When a second road reaches a town of the next layer, keep the cheaper of the two routes. "
        "So finish the whole layer before you look for the goal in it.",
    ),
    why="The chapter's beam could rank by h alone, and keep the first route to each board, only "
    "because every move costs 1. With other costs, neither is safe.",
)
def beam_route(
    start: str, goal: str, roads: Roads, h: dict[str, int], width: int
) -> list[str] | None:
    layer = {start: (0, [start])}
    while layer and goal not in layer:
        children: dict[str, tuple[int, list[str]]] = {}
        for town, (g, route) in layer.items():
            for there, cost in roads[town].items():
                if there not in children or g + cost < children[there][0]:
                    children[there] = (g + cost, [*route, there])
        best = sorted(children, key=lambda town: children[town][0] + h[town])[:width]
        layer = {town: children[town] for town in best}
    return layer[goal][1] if layer else None


def contests() -> list[tuple[list[str], Budgets]]:
    """Three tiny contests, then three in which one direction or another is scarce."""
    cases = [
        (["R", "LU", "DD"], {"L": 1, "R": 0, "U": 1, "D": 1}),
        (["RRRR", "RR", "RR"], {"L": 4, "R": 4, "U": 4, "D": 4}),
        (["LL", "LLL", "RDRD"], {"L": 2, "R": 4, "U": 4, "D": 4}),
    ]
    random = Random(2011)
    for limits in [(150, 450, 450, 450), (420, 420, 420, 180), (200, 500, 220, 500)]:
        lengths = [[random.randint(1, 20) for _ in "LRUD"] for _ in range(60)]
        answers = ["".join(m * n for m, n in zip("LRUD", ns, strict=True)) for ns in lengths]
        cases.append((answers, dict(zip("LRUD", limits, strict=True))))
    return cases


def _judge_hand_in(attempt: Attempt) -> str:
    score = 0
    for (answers, budgets), best in zip(contests(), BEST_SCORES, strict=True):
        name = f"{f'`{answers}`' if len(answers) < 5 else '60 answers'} with budgets `{budgets}`"
        case = Case(name, partial(spending, answers, budgets, "All the answers"))
        chosen = case.run(attempt, answers, budgets)
        case.require(isinstance(chosen, list | tuple), "a list of answers", chosen)
        on_offer = all(chosen.count(moves) <= answers.count(moves) for moves in chosen)
        case.require(on_offer, "some of these answers", chosen)
        yours = partial(spending, chosen, budgets)
        if not fits(chosen, budgets):
            raise case.wrong("That goes over budget.", yours)
        if len(chosen) < (best if len(answers) < 5 else 0.6 * best):
            raise case.wrong(f"You handed in {len(chosen)}, but more would fit: {best}.", yours)
        score += len(chosen)
    best = sum(BEST_SCORES)
    silver, gold = best - 6, best - 1
    won = "Gold" if score >= gold else "Silver" if score >= silver else "Bronze"
    return f"{won}! You score {score} of a possible {best}. Silver is {silver}, and gold {gold}."


@exercise(
    _judge_hand_in,
    hints=(
        "Shortest first, skipping what does not fit, wins bronze. But a move is costly only if its "
        "direction is scarce. Give each direction a price, and take the cheapest answers first.",
        "Find the prices by trying: after each try, raise the price of the direction whose "
        "budget came nearest to running out. Keep the best try.",
    ),
    why="Prices turn four budgets into one. They end up high for the directions that limit the "
    "score, and near zero for those with moves to spare.",
)
def hand_in(answers: list[str], budgets: Budgets) -> list[str]:
    price = dict.fromkeys("LRUD", 1.0)
    best: list[str] = []
    for _ in range(60):
        left, chosen = dict(budgets), []
        for moves in sorted(answers, key=lambda moves: sum(price[move] for move in moves)):
            if all(moves.count(move) <= left[move] for move in left):
                left = {move: left[move] - moves.count(move) for move in left}
                chosen.append(moves)
        best = max(best, chosen, key=len)
        price[min(left, key=lambda move: left[move] / (budgets[move] + 1))] *= 1.2
    return best
