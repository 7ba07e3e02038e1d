from random import Random

import pytest

from gridlib.sliding import Board

SMALL_GOALS = {
    "square": "2,2,1230",
    "line": "1,5,12340",
    "ring": "3,3,1234=6780",
    "symmetric": "3,3,=23456780",
    "lopsided": "3,3,123456=80",
    "tall": "2,4,12345670",
    "cut cell": "3,3,12=456=80",
    "dead end": "4,3,1===5678=AB0",
    "sealed cell": "4,3,1=34==78=AB0",
}


@pytest.fixture(scope="session", params=SMALL_GOALS)
def known(request, true_distances):
    """Boards with one goal, each with its true distance: the farthest, the goal and some others."""
    goal = Board.parse(SMALL_GOALS[request.param])
    everything = list(true_distances(goal).items())
    chosen = [everything[0], everything[-1], *Random(0).choices(everything, k=20)]
    return {Board(goal.width, goal.height, cells): distance for cells, distance in chosen}
