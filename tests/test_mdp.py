"""Value and policy iteration, against exact fractions, every policy, and chapter 04's odds."""

from fractions import Fraction
from itertools import product
from random import Random

import gymnasium
import numpy as np
import pytest

from gridlib import haunted
from gridlib.common.errors import InputError
from gridlib.haunted.rules import ESCAPED, outcomes
from gridlib.learning import q_learning, sampled
from gridlib.mdp import ENDED, from_gymnasium, policy_evaluation, policy_iteration, value_iteration

both = pytest.mark.parametrize("solve", [value_iteration, policy_iteration])


def process(table):
    """`table[state][action]` lists the outcomes."""
    return list(table), table.get, lambda state, action: table[state][action]


def random_table(seed, rewards=(-3, 0, 0, 1, 5)):
    dice = Random(seed)

    def chances():
        cut = dice.choice([0, Fraction(3, 10), Fraction(1, 2)])
        return [(p, dice.randrange(5), dice.choice(rewards)) for p in (cut, 1 - cut)]

    return {s: {a: chances() for a in "abc"[: dice.randint(1, 3) * (s > 0)]} for s in range(5)}


def scaled(table, scale):
    return {
        state: {a: [(p, after, r * scale) for p, after, r in each] for a, each in choices.items()}
        for state, choices in table.items()
    }


def by_algebra(table, policy, discount):
    """The policy's values as exact fractions, by Gauss-Jordan elimination."""
    rows = [[Fraction(i == j) for j in range(len(table) + 1)] for i in table]
    for state, action in policy.items():
        for p, after, reward in table[state][action]:
            rows[state][after] -= Fraction(discount) * p
            rows[state][-1] += p * Fraction(reward)
    for i in table:
        pivot = [x / rows[i][i] for x in rows[i]]
        for row in rows:
            if factor := row[i]:
                row[:] = [x - factor * y if y else x for x, y in zip(row, pivot, strict=True)]
        rows[i] = pivot
    return [row[-1] for row in rows]


BEST = {}  # both solvers are held against the same tables


def by_trying_every_policy(table, discount):
    if (key := (repr(table), discount)) not in BEST:
        policies = (dict(enumerate(each, 1)) for each in product(*list(table.values())[1:]))
        each = [by_algebra(table, policy, discount) for policy in policies]
        BEST[key] = [max(values) for values in zip(*each, strict=True)]
    return BEST[key]


def furthest(values, truth):
    return max(abs(Fraction(value) - exact) for value, exact in zip(values, truth, strict=True))


@both
@pytest.mark.parametrize("discount", [0, 0.5, 0.95, 0.999999])
def test_the_policy_is_the_best_and_the_error_is_true_on_any_scale(solve, discount):
    for seed in range(12 if discount < 0.99 or solve is policy_iteration else 3):
        scale = 2.0 ** [0, -600, 50, -40, 600, -10][seed % 6]
        table = scaled(random_table(seed), scale)
        found, best = solve(*process(table), discount), by_trying_every_policy(table, discount)
        assert furthest(found.values.values(), best) <= found.error
        assert found.error <= max(1e-9, 1e-13 * scale / (1 - discount) ** 2)
        assert by_algebra(table, found.policy, discount) == best


@both
@pytest.mark.parametrize("tolerance", [1, 0.01])
def test_a_loose_tolerance_loosens_the_values_but_not_the_policy(solve, tolerance):
    for table in map(random_table, range(15)):
        found = solve(*process(table), 0.9, tolerance=tolerance)
        best = by_trying_every_policy(table, 0.9)
        assert furthest(found.values.values(), best) <= found.error <= tolerance
        assert by_algebra(table, found.policy, 0.9) == best


def test_a_policy_is_worth_what_algebra_says():
    for table in map(random_table, range(30)):
        states, _, chances = process(table)
        policy = {state: max(table[state]) for state in states[1:]}
        found = policy_evaluation(states, policy, chances, 0.9)
        assert furthest(found.values.values(), by_algebra(table, policy, 0.9)) <= found.error < 1e-9


def corridor(length, prize=1, cost=0, slip=0, ways=(-1, 0, 1)):
    def step(cell, way):
        after = max(cell + way, 0)
        return [(1 - slip, after, prize * (after == length) - cost), (slip, cell, -cost)]

    return range(length + 1), lambda cell: ways if cell < length else [], step


@both
@pytest.mark.parametrize(
    ("length", "discount", "rules"),
    [
        (40, 0.5, {}),
        (250, 0.9, {}),
        (40, 0.5, {"prize": 1e-300}),
        (40, 0.9, {"prize": 1e300, "slip": 0.3}),
        (200, 0.001, {}),  # the far values underflow
        (120, 0.5, {"cost": 1}),  # the far values all round to -2
        (120, 0.3, {"prize": 0, "cost": 1e-20, "slip": 0.2}),
        (40, 1, {"prize": 1e-30, "slip": 0.5}),
        (40, 1, {"prize": 0, "cost": 1e-30}),
    ],
)
def test_a_corridor_is_walked_toward_its_prize(solve, length, discount, rules):
    assert set(solve(*corridor(length, **rules), discount).policy.values()) == {1}


@both
def test_rounding_does_not_pass_for_a_way_to_the_prize(solve):
    def step(cell, way):  # it may slip the other way, so the far values differ in their last digit
        moves = [(0.8, max(cell + way, 0)), (0.2, max(cell - way, 0))]
        return [(p, after, 10 * (after == 150) + 0.1) for p, after in moves]

    states, actions, _ = corridor(150, ways=(-1, 1))
    assert set(solve(states, actions, step, 0.6).policy.values()) == {1}


@both
def test_a_prize_too_far_for_a_float_beats_a_near_ending_with_none(solve):
    states, actions, step = corridor(200)
    policy = solve(states, lambda cell: actions(cell) if cell else [], step, 0.001).policy
    assert set(policy.values()) == {1}


@both
@pytest.mark.parametrize("scale", [1, 1e-15, 1e15])
@pytest.mark.parametrize("waiting_room", ["A", "lobby"])
def test_waiting_for_nothing_does_not_put_off_a_loss(solve, scale, waiting_room):
    table = {
        "A": {"wait": [(1, waiting_room, 0)], "go": [(1, "toss", 0)]},
        "lobby": {"wait": [(1, "A", 0)]},
        "toss": {"throw": [(0.5, "end", 10), (0.5, "lost", 0)]},
        "lost": {"pay": [(1, "end", -4)]},
        "end": {},
    }
    found = solve(*process(scaled(table, scale)), 1)
    assert found.values["A"] / scale == pytest.approx(3) and found.policy["A"] == "go"
    table["lost"]["pay"] = [(1, "end", -40)]
    found = solve(*process(scaled(table, scale)), 1)
    assert found.values["A"] == 0 and found.policy["A"] == "wait"


@both
@pytest.mark.parametrize("rewards", [(-2, -1, 0, 0), (-1,), (-7, 0, 0, 0, 0, 3)])
def test_with_no_discount_it_is_the_limit_of_slight_ones(solve, rewards):
    refused, slight = 0, 1 - Fraction(1, 10**12)
    for table in (random_table(seed, rewards) for seed in range(40)):
        best = by_trying_every_policy(table, slight)
        if max(map(abs, best)) > 1e6:
            refused += 1
            with pytest.raises(InputError, match="not converge"):
                solve(*process(table), 1, max_sweeps=1000)
        else:
            found = solve(*process(table), 1)
            assert furthest(found.values.values(), best) < 1e-8
            assert furthest(by_algebra(table, found.policy, slight), best) < 1e-8
    assert 0 < refused < 30


@both
@pytest.mark.parametrize("one", [1, np.float32(1), np.uint8(1), np.float16(1), Fraction(1)])
def test_numbers_of_any_type_count_as_python_floats(solve, one):
    found = solve(["s"], lambda _: ["stay"], lambda *_: [(one, "s", one)], 0.999)
    assert type(found.values["s"]) is float
    assert furthest([found.values["s"]], [1 / (1 - Fraction(0.999))]) <= found.error <= 1e-9


@both
def test_a_discount_near_one_or_a_slow_leak_is_no_obstacle(solve):
    paying = solve(["s"], lambda _: ["stay"], lambda *_: [(1, "s", 1)], 0.9999)
    assert paying.values["s"] == pytest.approx(10_000, abs=1e-8)
    leaking = {"s": {"stay": [(1 - 1e-9, "s", -1), (1e-9, "end", -1)]}, "end": {}}
    assert solve(*process(leaking), 1).values["s"] == pytest.approx(-1e9, rel=1e-12)


def test_sweeps_gives_the_values_of_a_short_game_and_watch_sees_each():
    forever, steps = (["s"], lambda _: ["stay"], lambda *_: [(1, "s", 1)]), []
    found = value_iteration(*forever, 0.5, sweeps=2, watch=steps.append)
    assert [step.values["s"] for step in steps] == [1, 1.5]
    assert (found.values, found.sweeps) == ({"s": 1.5}, 2) and 0.5 <= found.error < 0.51
    assert [value_iteration(*forever, 1, sweeps=n).values["s"] for n in (0, 7)] == [0, 7]
    with pytest.raises(InputError, match="give value_iteration `sweeps`"):
        value_iteration(*forever, 0.5, max_sweeps=2)


def test_each_round_that_is_watched_is_a_policy_with_its_values_and_no_worse_than_the_last():
    for table in map(random_table, range(10)):
        steps = []
        policy_iteration(*process(table), 0.9, watch=steps.append)
        worth = [by_algebra(table, step.policy, 0.9) for step in steps]
        assert worth == sorted(worth) and worth[-1] == by_trying_every_policy(table, 0.9)
        assert furthest(steps[0].values.values(), worth[0]) < 1e-12


@both
def test_taxi_ends_when_gymnasium_says_so(solve):
    taxi = gymnasium.make(next(name for name in gymnasium.registry if name.startswith("Taxi")))
    values = solve(*from_gymnasium(taxi), 0.9).values
    assert values[ENDED] == 0 and max(values.values()) == 20
    # From state 314 it takes 14 steps at -1 each, and then the drop-off pays 20.
    assert values[314] == pytest.approx(-10 + 30 * 0.9**14) == pytest.approx(-3.14, abs=0.005)


def test_an_environment_with_no_table_is_sent_to_learning():
    with pytest.raises(InputError, match=r"learning\.from_gymnasium"):
        from_gymnasium(gymnasium.make("Blackjack-v1"))


@both
@pytest.mark.parametrize("number", haunted.HOUSES)
def test_the_haunted_house_has_chapter_04s_odds_and_the_policy_does_not_dawdle(solve, number):
    house, ghost = haunted.HOUSES[number], haunted.noisy(0.5)
    states = [*product(house.rooms, repeat=2), "over"]

    def chances(state, move):
        for p, after in outcomes(house, state, move, ghost):
            yield p, "over" if isinstance(after, str) else after, after == ESCAPED

    def moves(state):
        return [] if state == "over" else sorted({*house.doors(state[0]), "N"})

    found = solve(states, moves, chances, 1)
    best = haunted.escape_probability(house, 300, ghost)
    earned = haunted.evaluate(house, lambda _, *state: found.policy[state], 1000, ghost)
    assert [found.values[16, 1], earned] == pytest.approx([best, best], abs=1e-5)


@both
@pytest.mark.parametrize(
    ("chances", "discount", "complaint"),
    [
        ([(0.5, "end", 0), (0.4, "end", 0)], 0.9, "of 'go' in 'here' must add up to 1, not 0.9"),
        ([], 0.9, "add up to 1, not 0"),
        ([(2, "end", 0), (-1, "end", 0)], 0.9, "negative"),
        ([(1, "there", 0)], 0.9, "'go' in 'here' leads to 'there', an unknown state"),
        ([(1, "end", float("nan"))], 0.9, "not finite"),
        ([(1, "end", 0, True)], 0.9, "use mdp.from_gymnasium"),
        ([(1, "here", 1e308)], 0.9, "too large"),
        ([(1, "end", 0)], 1.1, "discount is from 0 to 1"),
        ([(1, "here", 1)], 1, "did not converge"),
    ],
)
def test_an_unusable_process_is_refused_with_the_cause(solve, chances, discount, complaint):
    table = {"here": {"stop": [(1, "end", 0)], "go": chances}, "end": {}}
    with pytest.raises(InputError, match=complaint):
        solve(*process(table), discount, max_sweeps=1000)


def test_q_learning_comes_to_the_same_values_from_samples_alone():
    for seed in range(4):
        states, actions, chances = process(random_table(seed))
        q = q_learning(
            lambda dice: dice.randint(1, 4),
            actions,
            sampled(chances),
            discount=0.6,
            episodes=5000,
            learning_rate=lambda episode: 10 / (20 + episode),
            exploration=1,
            max_steps=4,
        )
        best = value_iteration(states, actions, chances, 0.6).values
        assert {state: q.value(state) for state in states} == pytest.approx(best, abs=0.3)
