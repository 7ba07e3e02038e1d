"""The wheelbarrow and the stepping stones: other right answers pass, and likely slips fail."""

from functools import cache
from itertools import product
from math import inf

import numpy as np
import pytest

from gridlib import games, mdp, search
from gridlib.course.chapter14.land import Land
from gridlib.teach.homework.assignment import solutions_of
from tests.support.hidden_cases import assert_wrong, mark

SEEDS = [1, 2, 904_417_263]
BARROW, RIVER = solutions_of("barrow"), solutions_of("river")
TASKS = {
    **dict.fromkeys(["barrow_minutes", "astar_work", "share_out", "expected_score"], "barrow"),
    **dict.fromkeys(["policy_values", "best_values", "sarsa", "expected_sarsa"], "river"),
}
# For each task, edits that turn the solutions into a plausible mistake.
SLIPS = {
    "barrow_minutes": [
        ("return steps + [", 'return steps + [("", (cell, LEFT[LEFT[facing]]), turn), '),
        (', ("right", (cell, RIGHT[facing]), turn)', ""),
        ("(ahead, facing), cost)", '(ahead, facing), 5 if marsh[cell[1]][cell[0]] == "~" else 1)'),
        ("(ahead, facing), cost)", "(ahead, facing), 1)"),
        ("[(h(start, facing), 0, (start, facing))]", "[(0, 0, (start, w)) for w in sorted(LEFT)]"),
    ],
    "astar_work": [
        (" + turn * turns", ""),
        ("f < cost", "f <= cost"),
        ("angle.get(way, 2)", "angle.get(way, 1)"),
        ("min(angle", "max(angle"),
        ("if far > 0]", "if far >= 0][:2]"),
        ('"S": dy, "N": -dy', '"N": dy, "S": -dy'),
        ("f < cost for f in expanded", "f < cost for f in expanded[1:]"),
    ],
    "share_out": [
        ("his_clock <= its_clock", "(len(sacks) - len(row)) % 2 == 0"),
        ("his_clock <= its_clock", "his_clock < its_clock"),
        ("value(sacks, late,", "value(sacks, 0,"),
        ("alpha >= beta", "alpha > beta"),
        ("alpha >= beta", "False"),
        ("max(alpha, value(*after, alpha, beta))", "max(alpha, value(*after, alpha, inf))"),
        ("in ends(row)", "in ends(row)[::-1]"),
        ("[: len(row)]", ""),
    ],
    "expected_score": [
        ("behind - 2 * minutes", "behind - minutes"),
        ("behind - 2 * minutes", "behind - minutes - 1"),
        ("2 * minutes", "minutes * (1 + spill)"),
        ("if behind < 0", "if behind <= 0"),
        ("value(sacks, -late)", "value(sacks, late)"),
        ("return min(", "return max("),
        ("    return value(sacks, -late)", "    spill = 1 - spill\n    return value(sacks, -late)"),
    ],
    "policy_values": [
        ("discount**minutes", "discount"),
        ("discount**minutes", "discount * minutes / 4"),
        ("discount**minutes", 'discount ** (4 if action == "creep" else 1)'),
        ("(reward + discount**minutes * values", "discount**minutes * (reward + values"),
        ("[policy[place]]", "actions(river, place)"),
        ("1e-10", "inf"),
    ],
    "best_values": [
        ("discount**minutes", "discount"),
        ("discount**minutes", 'discount ** (4 if action == "creep" else 1)'),
        ("(reward + discount**minutes * values", "discount**minutes * (reward + values"),
        ("place: actions(river, place)", "place: actions(river, place)[:2]"),
        ("place: actions(river, place)", "place: actions(river, place)[-2:]"),
    ],
    "sarsa": [
        ("discount**minutes * ahead", "discount * ahead"),
        (
            "q.get(following[:2], 0)",
            "max(q.get((step[-1], a), 0) for a in ['creep', 'hop', 'leap', 'climb'])",
        ),
        ("q.get(following[:2], 0)", "q.get((step[-1], step[1]), 0)"),
        ("if following else 0", "if following else q.get(diary[0][0][:2], 0)"),
        ("zip(episode, [*episode[1:], None])", "zip(episode, episode[1:])"),
        ("zip(episode, [*episode[1:], None])", "[*zip(episode, [*episode[1:], None])][::-1]"),
        (" * ahead - old)", " * ahead)"),
    ],
    "expected_sarsa": [
        ("discount**minutes * ahead", "discount * ahead"),
        ("    q = {}", "    q, exploration = {}, 0"),
        ("/ len(options)", "/ 3"),
        ("in actions(river, after)]", "in actions(river, after) if (after, action) in q]"),
        (
            "sum(options) / len(options)",
            "(sum(sorted(options)[:-1] or options) / max(1, len(options) - 1))",
        ),
    ],
}


def quickest(marsh, start, facing, is_goal, turn):
    land = Land(tuple(marsh), start, start, mud=5)

    def successors(state):
        cell, way = state
        steps = [(to, (other, to), cost) for to, other, cost in land.successors(cell) if to == way]
        return steps + [(to, (cell, to), turn) for to in ("EW" if way in "NS" else "NS")]

    return search.uniform_cost((start, facing), successors, is_goal)


def barrow_minutes(marsh, start, facing, goal, turn):
    return quickest(marsh, start, facing, lambda state: state[0] == goal, turn).cost


@cache
def lawn_turns(dx, dy, facing):
    """The turns that a search of a small lawn needs, for a goal in this direction."""
    return barrow_minutes(["..."] * 3, (1, 1), facing, (1 + dx, 1 + dy), 1) - abs(dx) - abs(dy)


def astar_work(marsh, start, facing, goal, turn):
    """No A* and no heap: relax every step until g stands still, then count."""

    def h(cell, way):
        dx, dy = goal[0] - cell[0], goal[1] - cell[1]
        signs = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
        return abs(dx) + abs(dy) + turn * lawn_turns(*signs, way)

    g, changed = {(start, facing): 0}, [(start, facing)]
    for state in changed:
        for _, after, cost in BARROW["barrow_steps"](marsh, state, turn):
            if g[state] + cost < g.get(after, inf):
                g[after] = g[state] + cost
                changed.append(after)
    cost = min(g[goal, way] for way in "NESW")
    return {"h": h(start, facing), "below": sum(g[state] + h(*state) < cost for state in g)}


def sack_moves(state):
    row, clocks, score, _ = state
    for end in sorted({0, len(row) - 1}) if row else []:
        (coins, minutes), rest = row[end], row[:end] + row[end + 1 :]
        if his_move(state):
            yield end, (rest, (clocks[0] + minutes, clocks[1]), score + coins, minutes)
        else:
            yield end, (rest, (clocks[0], clocks[1] + minutes), score - coins, 0)


def his_move(state):
    return state[1][0] <= state[1][1]


def share_out(sacks, late):
    leaves = []

    def evaluate(state):
        leaves.append(state)
        return state[2]

    result = games.alpha_beta((sacks, (late, 0), 0, 0), sack_moves, evaluate, his_move)
    return {"score": result.value, "leaves": len(leaves)}


def expected_score(sacks, late, spill):
    def chances(state):
        row, (his, its), score, trip = state
        delays = [(1 - spill, 0), (spill, trip)] if trip else []
        return [(chance, (row, (his + delay, its), score, 0)) for chance, delay in delays]

    start = sacks, (late, 0), 0, 0
    return games.expectiminimax(start, sack_moves, lambda state: state[2], his_move, chances).value


def policy_values(river, policy, discount):
    """By linear algebra, and with the far bank left in."""
    equations, rewards = np.eye(len(river) + 1), np.zeros(len(river) + 1)
    for place, action in policy.items():
        for chance, after, reward, minutes in RIVER["outcomes"](river, place, action):
            equations[place, after] -= chance * discount**minutes
            rewards[place] += chance * reward
    return dict(enumerate(np.linalg.solve(equations, rewards)))


def best_values(river, discount):
    """An extra minute's discount is the same as a chance that the process ends."""

    def outcomes(place, action):
        for chance, after, reward, minutes in RIVER["outcomes"](river, place, action):
            goes_on = discount ** (minutes - 1)
            yield chance * goes_on, after, reward
            yield chance * (1 - goes_on), len(river), reward

    return solved_by_gridlib(river, outcomes, discount)


def solved_by_gridlib(river, outcomes, discount):
    def actions(place):
        return RIVER["actions"](river, place)

    return mdp.policy_iteration(range(len(river) + 1), actions, outcomes, discount).values


def learned(diary, discount, rate, chances_after):
    """A full table, zeros and all. `chances_after` gives the chance of each next action."""
    q = dict.fromkeys(product(range(9), ["creep", "hop", "leap", "climb"]), 0.0)
    for episode in diary:
        for time, (place, action, reward, minutes, after) in enumerate(episode, 1):
            chances = chances_after(q, *episode[time][:2]) if time < len(episode) else []
            target = reward + discount**minutes * sum(p * q[after, a] for p, a in chances)
            q[place, action] = (1 - rate) * q[place, action] + rate * target
    return q


def sarsa(diary, discount, rate):
    return learned(diary, discount, rate, lambda q, place, taken: [(1, taken)])


def expected_sarsa(river, diary, discount, rate, exploration):
    def chances(q, place, taken):
        options = RIVER["actions"](river, place)
        best = max(reversed(options), key=lambda action: q[place, action])
        return [(1 - exploration, best), *((exploration / len(options), a) for a in options)]

    return learned(diary, discount, rate, chances)


def on_foot(marsh, start, facing, goal, turn):
    land = Land(tuple(marsh), start, goal, mud=5)
    return search.uniform_cost(start, land.successors, land.is_goal).cost


def on_foot_then_turns(marsh, start, facing, goal, turn):
    pushing, turns = divmod(barrow_minutes(marsh, start, facing, goal, 1 / 64), 1)
    return pushing + turn * turns * 64


def once_to_each_cell(marsh, start, facing, goal, turn):
    """Turns are paid for, but the first way to a cell is taken to be the best."""
    frontier, done = [(0, start, facing)], set()
    while True:
        frontier.sort(reverse=True)
        g, cell, way = frontier.pop()
        if cell == goal:
            return g
        for to in "NESW" if cell not in done else "":
            turns = 0 if to == way else 1 if (to in "NS") != (way in "NS") else 2
            for ahead, cost in BARROW["pushes"](marsh, cell, to):
                frontier.append((g + turn * turns + cost, ahead, to))
        done.add(cell)


def one_discount_a_step(river, discount):
    def outcomes(place, action):
        return [outcome[:3] for outcome in RIVER["outcomes"](river, place, action)]

    return solved_by_gridlib(river, outcomes, discount)


def blend_of_two_games(sacks, late, spill):
    return (1 - spill) * expected_score(sacks, late, 0) + spill * expected_score(sacks, late, 1)


RIGHT = [barrow_minutes, astar_work, share_out, expected_score]
RIGHT += [policy_values, best_values, sarsa, expected_sarsa]
WRONG = [
    ("barrow_minutes", on_foot),
    ("barrow_minutes", on_foot_then_turns),
    ("barrow_minutes", once_to_each_cell),
    ("expected_score", blend_of_two_games),
    ("best_values", one_discount_a_step),
    ("expected_sarsa", lambda river, *learning: sarsa(*learning[:-1])),
]


@pytest.mark.parametrize("answer", RIGHT)
def test_the_solution_passes_and_so_does_an_answer_found_another_way(answer):
    task = answer.__name__
    for seed, test in product(SEEDS, ["visible", "hidden"]):
        mark(TASKS[task], task, seed, test=test)
        mark(TASKS[task], task, seed, test=test, answer=answer)


@pytest.mark.parametrize(("task", "answer"), WRONG)
def test_hidden_cases_fail_an_answer_that_misses_the_twist(task, answer):
    assert_wrong(TASKS[task], task, SEEDS, answer=answer)


@pytest.mark.parametrize(("task", "slip"), [(task, s) for task in SLIPS for s in SLIPS[task]])
def test_hidden_cases_fail_a_slip(task, slip):
    assert_wrong(TASKS[task], task, SEEDS, slip=slip)


def test_the_examples_in_the_text():
    lawn = ["...."] * 3
    estimates = [BARROW["astar_work"](lawn, (0, 0), way, (3, 2), 10)["h"] for way in "ESNW"]
    assert estimates == [15, 15, 25, 25]
    assert BARROW["share_out"]([(3, 1), (2, 1), (4, 3)], 0) == {"score": 1, "leaves": 3}
    assert BARROW["expected_score"]([(1, 1)] * 3, 0, 0.25) == 0.5
    values = RIVER["policy_values"]([0, 0.2], {0: "creep", 1: "climb"}, 0.9)
    assert values == pytest.approx({0: 6.561, 1: 10})
    q = RIVER["sarsa"]([[(0, "creep", 0, 4, 1), (1, "climb", 10, 1, 2)]] * 2, 0.9, 0.5)
    assert q == pytest.approx({(0, "creep"): 1.64025, (1, "climb"): 7.5})
