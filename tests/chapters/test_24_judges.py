"""Chapter 24's checks must pass every right answer, and fail every wrong mutant."""

from functools import partial
from itertools import combinations
from random import Random

from gridlib import bayes
from gridlib.course.chapter24 import exercises
from gridlib.course.chapter24.exercises import joint, worlds_of

NETWORKS = list(exercises._networks(Random(1)))
CHAINS = [
    (exercises._network({"a": [], "b": ["a"], "c": ["b"], "d": ["c"]}, Random(seed)), evidence)
    for seed in range(8)
    for evidence in ({}, {"c": False}, {"a": True, "d": True})
]


def by_chain_rule(network, evidence):
    chance, known = 1, {}
    for name, value in evidence.items():
        chance *= bayes.variable_elimination(network, name, known)[value]
        known[name] = value
    return chance


def by_definition(network, variable):
    others = [name for name in network if name != variable]
    for known in (some for size in range(len(network)) for some in combinations(others, size)):
        if all(bayes.d_separated(network, variable, other, known) for other in others):
            return known
    return None


def by_every_world(network, evidence):
    """Ties go the other way from the worked solution's."""
    if len(network) > 6:
        return exercises.likeliest.answer(network, evidence)
    return max(reversed(worlds_of(network, list(network), evidence)), key=partial(joint, network))


def greedy(network, evidence):
    world = {}
    for name, (parents, table) in network.items():
        row = table[tuple(world[parent] for parent in parents)]
        world[name] = evidence.get(name, max(row, key=row.get))
    return world


def one_by_one(network, evidence):
    beliefs = {name: bayes.variable_elimination(network, name, evidence) for name in network}
    return {name: max(belief, key=belief.get) for name, belief in beliefs.items()}


def test_other_right_answers_pass():
    assert exercises.chance_of.check(by_chain_rule).passed
    assert exercises.blanket.check(by_definition).passed
    assert exercises.likeliest.check(by_every_world).passed


def test_tempting_wrong_answers_fail_on_a_small_case():
    def no_other_parents(network, variable):
        return {*network[variable][0], *(name for name in network if variable in network[name][0])}

    assert "with A → C, B → C:" in exercises.blanket.check(no_other_parents).message
    for wrong in greedy, one_by_one:
        assert "It is `{" in exercises.likeliest.check(wrong).message


def test_wrong_mutants_fail(assert_wrong_mutants_fail):
    def chance(function, network, evidence):
        world = function(network, evidence)
        return round(joint(network, world), 9), evidence.items() <= world.items()

    assert_wrong_mutants_fail(exercises.chance_of, CHAINS, lambda f, *case: round(f(*case), 9))
    assert_wrong_mutants_fail(exercises.blanket, [(net, v) for net in NETWORKS for v in net])
    assert_wrong_mutants_fail(exercises.likeliest, CHAINS, chance)
