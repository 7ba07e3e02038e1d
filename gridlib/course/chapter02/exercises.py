"""Exercises of chapter 02: an opponent, policies and states."""

from collections import deque
from functools import partial
from itertools import permutations

from gridlib import haunted
from gridlib.course.exercise import Attempt, exercise
from gridlib.course.haunted_cases import (
    at_start,
    in_house,
    judge_policy,
    varied_houses,
)
from gridlib.haunted import HOUSES, House, draw
from gridlib.haunted.rules import outcomes
from gridlib.haunted.simulation import Playthrough, new_game
from gridlib.ui.figures import Picture, picture

FAULTS = {
    "escaped": "gets out, but has more moves than it needs.",
    "caught": "gets him caught. Remember that this ghost takes the lowest-numbered best room.",
    "blocked": "walks into a wall.",
    "out of time": "stops while he is still in the house.",
}


def ghost_moves(house: House, stephan: int, ghost: int) -> list[int]:
    """Stands in for the chapter's own function of this name, which the solutions use."""
    return list(haunted.OFFICIAL.moves(house, stephan, ghost))


def _judge_safe_moves(attempt: Attempt) -> str:
    positions = [
        (house, *rooms) for house in varied_houses() for rooms in permutations(house.rooms, 2)
    ]
    # A ghost that cannot move is an exception to the second hint, so it comes last.
    for house, stephan, ghost in sorted(positions, key=lambda each: not each[0].doors(each[2])):
        name = f"With Stephan in room {stephan} and the ghost in room {ghost}:"
        case = in_house(name, house, stephan, ghost)
        if not house.doors(ghost):
            case = case.saying("This ghost has no open door, so it stays where it is.")
        actual = case.run(attempt, house, stephan, ghost)
        expected = safe_moves.answer(house, stephan, ghost)
        listed = isinstance(actual, str | list | tuple | set | dict)
        if not listed or sorted(actual, key=str) != sorted(expected):
            raise case.mismatch(expected, actual)
    return "You have found a move that `cautious` never makes: straight at the ghost."


@exercise(
    _judge_safe_moves,
    hints=(
        "For each door, ask `ghost_moves` where the ghost could go once Stephan has gone through.",
        "A move is safe if Stephan's new room is not among those. Do not rule out the ghost's "
        "present room: the ghost has to leave it.",
    ),
    why="`cautious` treats the ghost's own room as a wall. But the ghost must move, so its room is "
    "safe to enter, unless it has no open door.",
)
def safe_moves(house: House, stephan: int, ghost: int) -> list[str]:
    doors = house.doors(stephan)
    return [move for move in doors if doors[move] not in ghost_moves(house, doors[move], ghost)]


def _judge_house_2(attempt: Attempt) -> str:
    judge_policy(attempt, "house 2", HOUSES[2])
    return "It escapes house 2 however the ghost's coins fall."


@exercise(
    _judge_house_2,
    hints=(
        "Run the check, watch the lost game, and note both rooms at the first bad decision. Add an "
        "`if` for that position, and run the check again.",
        "Lead the ghost down the west side by stepping between rooms 16 and 15. "
        "Run north only when it has turned the corner into room 14.",
    ),
    why="Stephan steps between rooms 16 and 15 until the ghost is right behind him, then "
    "runs up the east side. A few special cases are enough for one house, but not for any other.",
)
def escape_house_2(house: House, stephan: int, ghost: int) -> str | dict[str, float]:
    if stephan == 16:
        return "N" if ghost == 14 else "W"
    if stephan == 15:
        return "E"
    return haunted.blind(house, stephan, ghost)


def _against_the_predictable_ghost(house: House, moves: str) -> Playthrough:
    game = new_game(house, turns=min(len(moves), 300))
    for move in moves:
        if game.ending:
            break
        branches = outcomes(house, game.states[-1], move)
        game = game.then(move, min(outcome for _, outcome in branches))
    return game


def _draw_plan(game: Playthrough) -> Picture:
    return picture(draw.story(game, "Your plan"), alt="How the plan turns out.")


def _judge_escape_plan(attempt: Attempt) -> str:
    for house in varied_houses():
        case = at_start("In this house:", house)
        best, actual = escape_plan.answer(house), case.run(attempt, house)
        if actual is None and best is None:
            continue
        wanted = f"a shortest escape, such as `{best}`" if best else "`None`: there is no way"
        moves = set(map(str, actual)) if isinstance(actual, str | list | tuple) else set()
        case.require(moves and moves <= set("NSEW"), wanted, actual)
        plan = "".join(actual)
        game = _against_the_predictable_ghost(house, plan)
        if not game.escaped or len(plan) != len(best):
            complaint = f"Expected: {wanted}\nActual: `{plan[:60]}`, which {FAULTS[game.ending]}"
            raise case.wrong(complaint, partial(_draw_plan, game))
    return "The same search as in chapter 01, over states, and it invents the lure by itself."


@exercise(
    _judge_escape_plan,
    hints=(
        "Run breadth-first search in which each thing in the frontier is a pair, "
        "`(stephan, ghost)`. Stephan may well visit a room twice; he never needs a pair twice.",
        "Keep a dict from each pair to the moves that reached it. After Stephan enters `room`, the "
        "ghost goes to `min(ghost_moves(house, room, ghost))`; drop the move if that is a catch.",
    ),
    why="Nothing in breadth-first search cares that it was walking through rooms. Give it states "
    "and it finds the shortest plan, lures included.",
)
def escape_plan(house: House) -> str | None:
    moves_to = {(house.start, 1): ""}
    frontier = deque(moves_to)
    while frontier:
        stephan, ghost = frontier.popleft()
        if stephan == 1:
            return moves_to[stephan, ghost] + "N"
        for move, room in house.doors(stephan).items():
            reply = min(ghost_moves(house, room, ghost))
            if reply != room and (room, reply) not in moves_to:
                moves_to[room, reply] = moves_to[stephan, ghost] + move
                frontier.append((room, reply))
    return None
