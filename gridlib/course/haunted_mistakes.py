"""Finding where a policy goes wrong, by holding its decisions against the exact odds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gridlib.haunted.draw import keys, parts, scenes
from gridlib.haunted.draw.interactive import frames_of, moment
from gridlib.haunted.exact import steady_choices
from gridlib.haunted.optimal import Plan
from gridlib.haunted.policies import Choice, Policy
from gridlib.haunted.rules import GAVE_UP, outcomes
from gridlib.haunted.simulation import Playthrough, new_game
from gridlib.ui.replay import Replay, replay
from gridlib.ui.theme import BLUE, RED

ROUNDING = 1e-11


@dataclass(frozen=True)
class Mistake:
    """A lost game and its first bad decision, made after `turn` moves."""

    game: Playthrough
    turn: int
    move_odds: dict[str, float]

    @property
    def move(self) -> str:
        """The bad move; empty if the policy gave up."""
        return self.game.moves[self.turn : self.turn + 1]

    @property
    def better(self) -> str:
        return max(self.move_odds, key=self.move_odds.__getitem__)


@dataclass(frozen=True)
class _Line:
    """One way that a game can go, and the turn of its first bad decision if it has had one."""

    chance: float
    game: Playthrough
    slip: int | None


def find_mistake(plan: Plan, policy: Policy) -> Mistake | None:
    """The likeliest lost game in which `policy` threw odds away; None if it never does."""
    opening = new_game(plan.house, plan.turns)
    choices = steady_choices(plan.house, policy, plan.turns, plan.ghost, opening.states[0])
    lines, lost = [_Line(1.0, opening, None)] if plan.turns else [], []
    while lines:
        likeliest: dict[object, _Line] = {}
        for line in lines:
            choice = choices[len(line.game.moves)][line.game.states[-1]]
            for longer in _branches(plan, line, choice):
                key = (longer.game.states[-1], longer.game.ending, longer.slip is None)
                if key not in likeliest or longer.chance > likeliest[key].chance:
                    likeliest[key] = longer
        lines = [line for line in likeliest.values() if not line.game.ending]
        lost += [
            (line.chance, line.game, line.slip)
            for line in likeliest.values()
            if line.game.ending and not line.game.escaped and line.slip is not None
        ]
    if not lost:
        return None
    _, game, turn = max(lost, key=lambda found: found[0])
    return Mistake(game, turn, plan.move_odds(game.states[turn], plan.turns - turn))


def _branches(plan: Plan, line: _Line, choice: Choice) -> Iterator[_Line]:
    game, state = line.game, line.game.states[-1]
    odds = plan.move_odds(state, game.turns_left)
    for move, share in (choice or {"": 1.0}).items():
        slips = line.slip is None and odds.get(move, 0) < max(odds.values()) - ROUNDING
        slip = len(game.moves) if slips else line.slip
        results = outcomes(plan.house, state, move, plan.ghost) if move else [(1.0, GAVE_UP)]
        for chance, outcome in results:
            yield _Line(line.chance * share * chance, game.then(move, outcome), slip)


def verdict(mistake: Mistake) -> str:
    """One sentence on a bad decision."""
    odds, (stephan, ghost) = mistake.move_odds, mistake.game.states[mistake.turn]
    did = (
        f"going {mistake.move} leaves odds of {odds[mistake.move]:.4g}"
        if mistake.move
        else "it gives up"
    )
    return (
        f"On move {mistake.turn + 1}, in room {stephan} with the ghost in {ghost}, {did}; "
        f"going {mistake.better} would keep {odds[mistake.better]:.4g}."
    )


def lost_game(mistake: Mistake) -> Replay:
    """The lost game, paused at its first bad decision."""
    game, turn = mistake.game, mistake.turn
    frames = frames_of(game, "Your policy")
    middle = parts.centre(game.house, game.states[turn][0])
    arrows = parts.pointer(middle, mistake.better, BLUE, 0.3, 0.95)
    if mistake.move:
        arrows += parts.pointer(middle, mistake.move, RED, 0.3, 0.95)
    marked = scenes.overlaid(moment(game, turn, trail=0), arrows)
    marked = keys.keyed(marked, (keys.step(RED), "yours"), (keys.step(BLUE), "better"))
    frames[turn] = replace(marked, title="The first bad decision", caption=verdict(mistake))
    return replay(frames, alt=f"A lost game. {verdict(mistake)}", start=turn)
