"""Games played with dice: one at a time, or many for a rate with its interval."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gridlib.common.errors import InputError
from gridlib.common.intervals import Interval, wilson
from gridlib.haunted.dice import seeded_dice
from gridlib.haunted.exact import NO_FRESH_START, policy_odds, steady_choices
from gridlib.haunted.ghosts import OFFICIAL, Ghost
from gridlib.haunted.house import House, HouseLike, as_house
from gridlib.haunted.memory import Memory
from gridlib.haunted.policies import Choice, Policy, asker
from gridlib.haunted.rules import (
    ESCAPED,
    GAVE_UP,
    OUT_OF_TIME,
    TURNS,
    Outcome,
    State,
    check_turns,
    first_state,
    outcomes,
)


@dataclass(frozen=True)
class Playthrough:
    """A game so far. `moves[i]` was made in `states[i]`; `ending` is empty until the end."""

    house: House
    turns: int
    states: tuple[State, ...]
    moves: str = ""
    ending: str = ""

    @property
    def escaped(self) -> bool:
        return self.ending == ESCAPED

    @property
    def turns_left(self) -> int:
        return self.turns - len(self.moves)

    def then(self, move: str, outcome: Outcome) -> "Playthrough":
        """The game after a move that had this outcome."""
        if isinstance(outcome, str):
            return Playthrough(self.house, self.turns, self.states, self.moves + move, outcome)
        ending = OUT_OF_TIME if self.turns_left == 1 else ""
        return Playthrough(
            self.house, self.turns, (*self.states, outcome), self.moves + move, ending
        )


def new_game(house: HouseLike, turns: int = TURNS, start: State | None = None) -> Playthrough:
    house = as_house(house)
    check_turns(turns)
    return Playthrough(
        house, turns, (first_state(house, start),), ending="" if turns else OUT_OF_TIME
    )


def roll(branches: list[tuple[float, Outcome]], dice: Random) -> Outcome:
    """One of the outcomes, each as often as its chance says."""
    return dice.choices(branches, [chance for chance, _ in branches])[0][1]


def play(
    house: HouseLike,
    policy: Policy,
    seed: int = 0,
    turns: int = TURNS,
    ghost: Ghost = OFFICIAL,
    start: State | None = None,
) -> Playthrough:
    """One game. The same seed gives the same game.

    >>> from gridlib.haunted import HOUSES, checkio
    >>> game = play(HOUSES[4], checkio)
    >>> game.moves, game.ending
    ('WNNNWWN', 'escaped')
    """
    [game] = _games(new_game(house, turns, start), policy, ghost, 1, seed)
    return game


def simulate(
    house: HouseLike,
    policy: Policy,
    trials: int = 1000,
    seed: int = 0,
    turns: int = TURNS,
    ghost: Ghost = OFFICIAL,
) -> Interval:
    """The share of `trials` games that end in escape, with its 95% confidence interval.

    Each game finds the policy's memory as it is now, and `seed` also decides the policy's dice.

    >>> from gridlib.haunted import HOUSES, cautious
    >>> print(simulate(HOUSES[1], cautious, trials=100))
    100.0% (96.3% to 100.0%)
    """
    if trials < 1:
        raise InputError(f"a simulation needs at least one trial, not {trials}")
    games = _games(new_game(house, turns), policy, ghost, trials, seed)
    return wilson(sum(game.escaped for game in games), trials)


def _games(
    opening: Playthrough, policy: Policy, ghost: Ghost, count: int, seed: int
) -> Iterator[Playthrough]:
    house, ask, dice = opening.house, asker(opening.house, policy), Random(seed)
    # A spiteful ghost must know what each outcome is worth to this very policy.
    start = opening.states[0]
    odds = policy_odds(house, policy, opening.turns, ghost, start) if ghost.spiteful else []
    fresh, must_forget = Memory(policy), None
    with seeded_dice(seed, fresh.dice):
        for number in range(count):
            if number and fresh.may_have_advanced():
                raise InputError(NO_FRESH_START)
            yield play_out(opening, ask, dice, ghost, odds)
            if must_forget is None and fresh.has_changed():
                must_forget = _memory_matters(opening, policy, ghost, fresh)
            if must_forget:
                fresh.restore()


def _memory_matters(opening: Playthrough, policy: Policy, ghost: Ghost, fresh: Memory) -> bool:
    """A cache or a log changes no answer, and the policy's owner will want it kept."""
    used = Memory(policy)
    fresh.restore()
    try:
        steady_choices(opening.house, policy, opening.turns, ghost, opening.states[0])
    except Exception:  # it may even crash, in a state that these games never come to
        return True
    finally:
        used.restore()
    return False


def play_out(
    game: Playthrough,
    ask: Callable[[State, int], Choice],
    dice: Random,
    ghost: Ghost = OFFICIAL,
    odds: Sequence[dict[Outcome, float]] = (),
) -> Playthrough:
    """The game played to its end. Given the policy's `odds`, the ghost does its worst."""
    while not game.ending:
        choice = ask(game.states[-1], game.turns_left)
        if not choice:
            return game.then("", GAVE_UP)
        move = dice.choices(list(choice), list(choice.values()))[0]
        branches = outcomes(game.house, game.states[-1], move, ghost)
        if odds:
            later = odds[game.turns_left - 1]
            branches = [min(branches, key=lambda branch: later.get(branch[1], 0))]
        game = game.then(move, roll(branches, dice))
    return game
