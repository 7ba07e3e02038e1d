"""Chapter 23's checks must pass every right answer, and fail every wrong mutant."""

from itertools import combinations
from random import Random

from gridlib.course.chapter23 import exercises
from gridlib.course.chapter23.exercises import assume, opposite
from gridlib.course.chapter23.figures import rooms_in

ROOMS = ["P1", "P2", "P3", "P4"]
WORLDS = [set(some) for size in range(5) for some in combinations(ROOMS, size)]


def random_clauses(seed):
    dice = Random(seed)
    picks = [dice.sample(ROOMS, dice.randint(1, 3)) for _ in range(seed % 6)]
    return [frozenset(dice.choice([room, opposite(room)]) for room in rooms) for rooms in picks]


def by_sets(world, clauses):
    true = world | {f"not {room}" for room in rooms_in(clauses) if room not in world}
    return all(clause & true for clause in clauses)


def by_room(clauses, rooms):
    if frozenset() in clauses or not clauses:
        return 0 if clauses else 2 ** len(rooms)
    return sum(by_room(assume(clauses, each), rooms[1:]) for each in (rooms[0], opposite(rooms[0])))


def by_every_world(clauses, rooms):
    worlds = (set(some) for size in range(len(rooms) + 1) for some in combinations(rooms, size))
    return sum(by_sets(world, clauses) for world in worlds)


def in_rounds(clauses, rounds=9):
    found = []
    for _ in range(rounds):
        for unit in [min(clause) for clause in clauses if len(clause) == 1]:
            clauses, found = assume(clauses, unit), [*found, unit]
    return None if frozenset() in clauses else found


def test_other_right_answers_pass():
    assert exercises.is_model.check(by_sets).passed
    assert exercises.forced.check(in_rounds).passed
    assert exercises.count_models.check(by_room).passed
    for clauses in map(random_clauses, range(30)):
        assert exercises.count_models.answer(clauses, ROOMS) == by_every_world(clauses, ROOMS)


def test_tempting_wrong_answers_fail():
    assert "not A1 or B1" in exercises.forced.check(lambda c: in_rounds(c, 1)).message
    no_spare_rooms = exercises.count_models.check(lambda c, _: by_room(c, rooms_in(c)))
    assert "F1" in no_spare_rooms.message


def test_wrong_mutants_fail(assert_wrong_mutants_fail):
    cases = [random_clauses(seed) for seed in range(40)]
    assert_wrong_mutants_fail(exercises.is_model, [(w, c) for c in cases for w in WORLDS[::3]])
    assert_wrong_mutants_fail(exercises.forced, [(clauses,) for clauses in cases])
    assert_wrong_mutants_fail(exercises.count_models, [(clauses, ROOMS) for clauses in cases])
