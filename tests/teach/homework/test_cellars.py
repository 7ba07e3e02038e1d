"""The cellars: other right answers pass, and likely slips fail."""

from itertools import combinations, product
from math import prod

import pytest

from gridlib import bayes, csp
from gridlib.teach.homework.assignment import solutions_of
from gridlib.teach.homework.cellars import by_bounds
from tests.support.hidden_cases import assert_wrong, mark

SEEDS = [1, 904_417_263]
OURS = solutions_of("cellars")
# For each task, edits that turn the solutions into a plausible mistake.
SLIPS = {
    "narrowed": [
        ("        domains = fewer\n", "        return fewer\n"),
        ("sum(way) == total", "sum(way) <= total"),
        ("in enumerate(cellars)", "in enumerate(cellars[:1])"),
        ("in enumerate(cellars)", "in enumerate(cellars if len(cellars) == 2 else [])"),
    ],
    "best_fillings": [
        ("found += count", "found = found or count"),
        ("spare - broken", "spare - min(broken, 1)"),
        ("allowed = 0", "allowed = 1"),
        ("!= total", "> total"),
        ("max(cellars) == cellar", "max(cellars) == cellar < len(domains) - 1"),
    ],
    "ghost_chances": [
        ("(1 - leak) * prod", "prod"),
        ("return 1 - (1 - leak) * prod", "return 1 + leak - prod"),
        ("prod(1 - pull", "prod(pull"),
        ("in heard.items()", "in [(bell, True) for bell in heard if heard[bell]]"),
        ("in heard.items()", "in (dict.fromkeys(range(len(bells)), False) | heard).items()"),
        (" / total", ""),
    ],
    "by_hearsay": [
        ("asleep * if_asleep + (1 - asleep) * if_awake", "if_awake"),
        ("0.5 ** len(reports)", "0.5 ** len(bells)"),
        ("chance_of(answer, priors[cellar]) * 0.5", "0.5"),
        (" + (1 - rings) * mishear", ""),
        ("(1 - leak) * prod", "prod"),
        ("if max(bells[bell]) == here", "if max(bells[bell]) == here and cellar in bells[bell]"),
    ],
}


def constraints(notes):
    return [
        (cellars, lambda *values, total=total: sum(values) == total) for cellars, total in notes
    ]


def narrowed(domains, notes):
    return csp.arc_consistent(domains, constraints(notes))


def best_fillings(domains, notes):
    """Drop as few notes as will do. A filling then breaks all that were dropped."""
    for broken in range(len(notes)):
        kept = map(constraints, combinations(notes, len(notes) - broken))
        if fillings := sum(1 for each in kept for _ in csp.solutions(domains, each)):
            return {"broken": broken, "fillings": fillings}
    return None


def table(parents, chance):
    rows = product([True, False], repeat=len(parents))
    return parents, {row: {True: chance(*row), False: 1 - chance(*row)} for row in rows}


def night(priors, bells, leak):
    def rings(pulls, ghosts):
        """Add up every way in which the tries can turn out, with some success among them."""
        tries = [leak, *(pull * ghost for pull, ghost in zip(pulls, ghosts, strict=True))]
        ways = filter(any, product([True, False], repeat=len(tries)))
        return sum(prod(map(OURS["chance_of"], way, tries)) for way in ways)

    network = {cellar: table([], lambda p=prior: p) for cellar, prior in enumerate(priors)}
    for bell, wires in enumerate(bells):
        network["bell", bell] = table(list(wires), lambda *row, w=wires: rings(w.values(), row))
    return network


def ghost_chances(priors, bells, leak, heard):
    network, evidence = night(priors, bells, leak), {("bell", b): heard[b] for b in heard}
    return [bayes.variable_elimination(network, c, evidence)[True] for c in range(len(priors))]


def by_hearsay(priors, bells, leak, reports, mishear, asleep, cellar):
    network = night(priors, bells, leak) | {"asleep": table([], lambda: asleep)}
    for bell in reports:
        network["says", bell] = table(
            ["asleep", ("bell", bell)], lambda slept, rang: 0.5 if slept else abs(rang - mishear)
        )
    evidence = {("says", bell): said for bell, said in reports.items()}
    return bayes.variable_elimination(network, cellar, evidence)[True]


def by_search(domains, notes):
    found = list(csp.solutions(domains, constraints(notes)))
    return {cellar: sorted({each[cellar] for each in found}) for cellar in domains}


def dozing_at_each_bell(priors, bells, leak, reports, mishear, asleep, cellar):
    wrong = asleep / 2 + (1 - asleep) * mishear
    return OURS["by_hearsay"](priors, bells, leak, reports, wrong, 0, cellar)


def blend_of_two_nights(*case):
    *night, asleep, cellar = case
    awake, slept = (OURS["by_hearsay"](*night, sure, cellar) for sure in (0, 1))
    return (1 - asleep) * awake + asleep * slept


@pytest.mark.parametrize("answer", [narrowed, best_fillings, ghost_chances, by_hearsay])
def test_an_answer_found_by_gridlibs_solvers_is_right_but_refused(answer):
    mark("cellars", answer.__name__, SEEDS[0], answer=answer)
    with pytest.raises(AssertionError, match=r"a call of gridlib\.(csp|bayes)\."):
        mark("cellars", answer.__name__, SEEDS[0], answer=answer, strictly=True)


@pytest.mark.parametrize(
    ("task", "answer"),
    [
        ("narrowed", by_search),
        ("narrowed", by_bounds),
        ("by_hearsay", dozing_at_each_bell),
        ("by_hearsay", blend_of_two_nights),
    ],
)
def test_hidden_cases_fail_an_answer_that_misses_the_twist(task, answer):
    assert_wrong("cellars", task, SEEDS, answer=answer)


@pytest.mark.parametrize(("task", "slip"), [(task, s) for task in SLIPS for s in SLIPS[task]])
def test_hidden_cases_fail_a_slip(task, slip):
    assert_wrong("cellars", task, SEEDS, slip=slip)


def test_the_examples_in_the_text():
    left = OURS["narrowed"]({0: [0, 2], 1: [0, 2], 2: [0, 1, 2]}, [([0, 1, 2], 4)])
    assert left == {0: [0, 2], 1: [0, 2], 2: [0, 2]}
    best = OURS["best_fillings"]({0: [0, 1], 1: [0, 1]}, [([0, 1], 1), ([0, 1], 2)])
    assert best == {"broken": 1, "fillings": 3}
    assert OURS["ring_chance"]({0: 0.8, 1: 0.5}, 0.1, [True, True]) == pytest.approx(1 - 0.09)
    one_bell = [0.5], [{0: 0.8}], 0.1, {0: True}
    assert OURS["ghost_chances"](*one_bell) == pytest.approx([0.82 / (0.82 + 0.1)])
    assert OURS["by_hearsay"](*one_bell, 0.1, 0.2, 0) == pytest.approx(0.7048 / (0.7048 + 0.244))
