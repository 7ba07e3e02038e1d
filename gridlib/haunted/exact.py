"""The exact odds of a policy, found by following every branch of the game."""

from collections.abc import Callable
from functools import cache

from gridlib.common.errors import InputError
from gridlib.haunted.ghosts import OFFICIAL, Ghost
from gridlib.haunted.house import House, HouseLike, as_house
from gridlib.haunted.policies import Choice, Policy, asker, watches_the_clock
from gridlib.haunted.rules import ESCAPED, TURNS, Outcome, State, check_turns, first_state, outcomes

# A policy that secretly rolls dice is asked this often, in the hope of catching it out.
REPEATED_QUESTIONS = 4


def evaluate(
    house: HouseLike,
    policy: Policy,
    turns: int = TURNS,
    ghost: Ghost = OFFICIAL,
    start: State | None = None,
) -> float:
    """The chance that `policy` escapes within `turns` moves."""
    house = as_house(house)
    state = first_state(house, start)
    return policy_odds(house, policy, turns, ghost, state)[turns][state]


def policy_odds(
    house: House, policy: Policy, turns: int, ghost: Ghost, start: State
) -> list[dict[Outcome, float]]:
    """`odds[turns_left][state]` for each state that can come up; any other outcome is worth 0."""
    check_turns(turns)
    choose = steady_asker(house, policy)
    branches = cache(lambda state, move: outcomes(house, state, move, ghost))

    # Forward, so that the policy is asked only about states that it can really meet.
    layers: list[dict[State, Choice]] = []
    states = {start}
    for turns_left in range(turns, 0, -1):
        layers.append({state: choose(state, turns_left) for state in sorted(states)})
        states = {
            outcome
            for state, choice in layers[-1].items()
            for move in choice
            for _, outcome in branches(state, move)
            if not isinstance(outcome, str)
        }

    def worth(state: State, move: str, later: dict[Outcome, float]) -> float:
        results = [(chance, later.get(outcome, 0.0)) for chance, outcome in branches(state, move)]
        if ghost.spiteful:
            return min(odds for _, odds in results)
        return float(sum(chance * odds for chance, odds in results))

    odds: list[dict[Outcome, float]] = [{ESCAPED: 1.0, start: 0.0}]
    for layer in reversed(layers):
        now: dict[Outcome, float] = {ESCAPED: 1.0}
        for state, choice in layer.items():
            now[state] = min(1.0, sum((choice[m] * worth(state, m, odds[-1]) for m in choice), 0.0))
        odds.append(now)
    return odds


def steady_asker(house: House, policy: Policy) -> Callable[[State, int], Choice]:
    """Like `asker`, but it remembers answers, and refuses a policy that changes its mind."""
    ask, timed = asker(house, policy), watches_the_clock(policy)

    @cache
    def ask_repeatedly(state: State, turns_left: int) -> Choice:
        choice = ask(state, turns_left)
        if any(ask(state, turns_left) != choice for _ in range(REPEATED_QUESTIONS - 1)):
            raise InputError(
                f"with Stephan in room {state[0]} and the ghost in room {state[1]} the policy gave "
                "different answers; it must not remember earlier turns, and to move at random it "
                'must return chances such as {"N": 0.5, "W": 0.5}'
            )
        return choice

    return lambda state, turns_left: ask_repeatedly(state, turns_left if timed else 0)
