"""Exercises of chapter 23: checking a model, unit propagation, and counting models with DPLL."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from random import Random

from gridlib.course.case import Case
from gridlib.course.chapter23.figures import Clause, rooms_in, written
from gridlib.course.exercise import Attempt, exercise
from gridlib.ui.tables import listing

ROOMS = ["A1", "B1", "C1", "D1", "E1"]
SMALL = [
    "A1",
    "not A1",
    "A1 or B1",
    "A1 or not B1",
    "A1, B1",
    "A1, not A1",
    "A1, not A1 or B1",
    "not B1 or not C1, not A1 or B1, A1",
    "A1, A1 or B1, not A1 or B1 or C1",
    "A1, not A1 or B1, not A1 or not B1",
    "A1 or B1, A1 or not B1",
    "",
    "False",
]


def opposite(literal: str) -> str:
    """The chapter has the same two functions, so the worked solutions may use them."""
    return literal[4:] if literal.startswith("not ") else "not " + literal


def assume(clauses: Sequence[Clause], literal: str) -> list[Clause]:
    return [clause - {opposite(literal)} for clause in clauses if literal not in clause]


def _cases() -> list[list[Clause]]:
    dice = Random(23)

    def random_clause() -> Clause:
        rooms = dice.sample(ROOMS, dice.choice([1, 2, 2, 3]))
        return Clause(dice.choice([room, opposite(room)]) for room in rooms)

    typed = [[Clause(c.split(" or ")) - {"False"} for c in text.split(", ") if c] for text in SMALL]
    return typed + [[random_clause() for _ in range(size)] for size in [3, 4, 5, 6, 7] * 4]


def _case(clauses: Sequence[Clause], more: str = "") -> Case:
    listed = ", ".join(f"`{written(clause)}`" for clause in clauses)
    name = f"the clauses {listed}" if 0 < len(clauses) < 9 else f"{len(clauses)} clauses"
    rows = [(n, written(c) if c else "(the empty clause)") for n, c in enumerate(clauses[:8], 1)]
    heading = f"The first 8 of {len(clauses)}" if clauses[8:] else "All of these must hold"
    draw = partial(listing, rows, heading if clauses else "No clauses at all")
    return Case(f"For {name}{more}:", draw)


def _judge_is_model(attempt: Attempt) -> str:
    for clauses in _cases():
        rooms = rooms_in(clauses)
        for size in range(len(rooms) + 1):
            for world in combinations(rooms, size):
                where = f"trapdoors in {' and '.join(world)}" if world else "no trapdoor"
                case = _case(clauses, f", in a world with {where}")
                case.compare(attempt, is_model.answer, set(world), clauses)
    return "Checking a model is quick. It is finding one that can be hard."


@exercise(
    _judge_is_model,
    hints=(
        'The literal `"A1"` is true if `"A1"` is in the world, and otherwise `"not A1"` is.',
        "A clause needs just one true literal. Return `False` as soon as you meet a clause with "
        "none, and `True` only after the loop.",
    ),
    why="CNF is an `and` of `or`s, which in Python is `all` of `any`s. With no clauses there is "
    "nothing to break, and an empty clause has no way to be true.",
)
def is_model(world: set[str], clauses: Sequence[Clause]) -> bool:
    def is_true(literal: str) -> bool:
        if literal.startswith("not "):
            return opposite(literal) not in world
        return literal in world

    return all(any(is_true(literal) for literal in clause) for clause in clauses)


def _judge_forced(attempt: Attempt) -> str:
    for clauses in _cases():
        case, expected = _case(clauses), forced.answer(clauses)
        actual = case.run(attempt, clauses)
        if expected is None:
            case.require(actual is None, "`None`, since the clauses lead to an empty one", actual)
        else:
            case.expect_members(expected, actual, "a set of literals")
    return "That is unit propagation, on which a fast SAT solver spends most of its time."


@exercise(
    _judge_forced,
    hints=(
        "Find a clause of length 1, remember its literal, and `assume` it. `min(clause)` gives the "
        "literal. That may make new unit clauses, even among those that you have passed.",
        "Loop until there is no unit clause. Each time round, first look for an empty clause.",
    ),
    why="One forced literal can force the next, like falling dominoes. But it is not complete: "
    "`A1 or B1` and `A1 or not B1` entail `A1`, and yet neither is a unit clause.",
)
def forced(clauses: Sequence[Clause]) -> set[str] | None:
    found: set[str] = set()
    while frozenset() not in clauses:
        units = [min(clause) for clause in clauses if len(clause) == 1]
        if not units:
            return found
        found.add(units[0])
        clauses = assume(clauses, units[0])
    return None


def _judge_count_models(attempt: Attempt) -> str:
    for spare in ([], ["F1"], ["F1", "F2", "F3"]):
        for clauses in _cases():
            rooms = rooms_in(clauses) + spare
            case = _case(clauses, f", and the rooms `{rooms}`")
            case.compare(attempt, count_models.answer, clauses, rooms)
    rooms = [f"G{number:02}" for number in range(40)]
    chain = [Clause([opposite(rooms[number]), rooms[number + 1]]) for number in range(29)]
    case = _case(chain, ", and 40 rooms, which are too many to try every world")
    case.compare(attempt, count_models.answer, chain, rooms)
    return "You counted among a million million worlds without listing them."


@exercise(
    _judge_count_models,
    hints=(
        "Follow `dpll`, but do not stop at the first model. Add the count for a literal to the "
        "count for its opposite. An empty clause counts 0.",
        "When no clause is left, the rooms not yet decided are free: 3 of them make `2 ** 3` "
        "models. So give each call the list of rooms without the one that was just decided.",
    ),
    why="The two branches share no world, so their counts add up. For a unit clause, the opposite "
    "branch dies at once. Counting models is the first step from logic to probability.",
)
def count_models(clauses: Sequence[Clause], rooms: Sequence[str]) -> int:
    def count(clauses: Sequence[Clause], undecided: int) -> int:
        if not clauses:
            return int(2**undecided)
        shortest = min(clauses, key=len)
        if not shortest:
            return 0
        literal = min(shortest)
        if_true = count(assume(clauses, literal), undecided - 1)
        return if_true + count(assume(clauses, opposite(literal)), undecided - 1)

    return count(clauses, len(rooms))
