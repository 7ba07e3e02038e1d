"""The champion's switches and dials. Costs and bonuses are in pellets."""

from dataclasses import dataclass

#: The switches in `Tuning`, whose worth is measured one at a time.
IDEAS = ("tracking", "duels", "teamwork")


@dataclass(frozen=True)
class Tuning:
    # Tracking the enemy, and what it has eaten
    tracking: bool = True  # off: pellets fade at a fixed rate, as in `team`
    histories: int = 40  # headings per enemy that keep their own account of what was eaten
    temperature: float = 0.7  # low: enemies are sure to take the richest way
    reversal: float = 0.06  # how much less an enemy likes turning back
    eagerness: float = 0.8  # the chance that an enemy uses SPEED on a turn when it can
    rivalry: float = 0.95  # trust in the forecast of what the enemy will eat first
    denial: float = 0.4  # extra worth of a pellet that the enemy would otherwise get

    # Routes
    teamwork: bool = True  # off: the pacs plan once, in order of id
    depth: int = 15
    discount: float = 0.93
    cluster: float = 0.3  # extra worth of a pellet that has many others around it
    territory: float = 0.25  # weight of the pellets that lie around a route's end
    reach: float = 0.85  # their discount for each cell of distance
    rounds: int = 2  # of each pac improving its route, given the others'
    bump_cost: float = 1.5  # for each turn in a row that a pac has been blocked

    # Duels
    duels: bool = True  # off: `team`'s danger map and its rules for abilities
    death: float = 1.0  # scales the price of losing a pac
    kill: float = 0.9  # and the prize for killing one
    chase: float = 0.6  # the chance that a hunter keeps up the chase for one more turn
    hunt: float = 0.75  # the chance that my own chase stays on course for one more turn
    hidden: float = 0.3  # the chance that an enemy out of sight gives chase
    corner: float = 1.0  # weight of running into an enemy that is out of sight
    feint: float = 0.6  # the chance that an enemy switches type to win a duel
    luck: float = 0.1  # weight of a kill that needs the enemy's help
    ambush: float = 0.3  # the chance that a hunter walks into my SWITCH
    pounce: float = 0.9  # weight of a kill round a corner
    speed_gain: float = 3.0  # of using SPEED now and not later
    switch_cost: float = 4.0
    pause_cost: float = 1.8  # for each step not taken

    #: The emergency stop, in milliseconds of this thread's CPU time per turn. None turns it off.
    clock_ms: float | None = 30


CHAMPION = Tuning()
