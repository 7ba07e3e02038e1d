"""Games played with dice: one at a time, or many for a rate with its interval."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gridlib.common.errors import InputError
from gridlib.common.intervals import Interval, wilson
from gridlib.haunted.exact import policy_odds
from gridlib.haunted.ghosts import OFFICIAL, Ghost
from gridlib.haunted.house import House, HouseLike, as_house
from gridlib.haunted.policies import Policy, asker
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
class Game:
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

    def then(self, move: str, outcome: Outcome) -> "Game":
        """The game after a move that had this outcome."""
        if isinstance(outcome, str):
            return Game(self.house, self.turns, self.states, self.moves + move, outcome)
        ending = OUT_OF_TIME if self.turns_left == 1 else ""
        return Game(self.house, self.turns, (*self.states, outcome), self.moves + move, ending)


def new_game(house: HouseLike, turns: int = TURNS, start: State | None = None) -> Game:
    house = as_house(house)
    check_turns(turns)
    return Game(house, turns, (first_state(house, start),), ending="" if turns else OUT_OF_TIME)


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
) -> Game:
    """One game. The same seed gives the same game."""
    return _player(new_game(house, turns, start), policy, ghost)(Random(seed))


def simulate(
    house: HouseLike,
    policy: Policy,
    trials: int = 1000,
    seed: int = 0,
    turns: int = TURNS,
    ghost: Ghost = OFFICIAL,
) -> Interval:
    """The share of `trials` games that end in escape, with its 95% confidence interval."""
    if trials < 1:
        raise InputError(f"a simulation needs at least one trial, not {trials}")
    play_one, dice = _player(new_game(house, turns), policy, ghost), Random(seed)
    return wilson(sum(play_one(dice).escaped for _ in range(trials)), trials)


def _player(opening: Game, policy: Policy, ghost: Ghost) -> Callable[[Random], Game]:
    house, ask = opening.house, asker(opening.house, policy)
    # A spiteful ghost must know what each outcome is worth to this very policy.
    odds = ghost.spiteful and policy_odds(house, policy, opening.turns, ghost, opening.states[0])

    def play_one(dice: Random) -> Game:
        game = opening
        while not game.ending:
            choice = ask(game.states[-1], game.turns_left)
            if not choice:
                return game.then("", GAVE_UP)
            move = dice.choices(list(choice), list(choice.values()))[0]
            branches = outcomes(house, game.states[-1], move, ghost)
            if odds:
                later = odds[game.turns_left - 1]
                branches = [min(branches, key=lambda branch: later.get(branch[1], 0))]
            game = game.then(move, roll(branches, dice))
        return game

    return play_one
