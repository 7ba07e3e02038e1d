"""The bot that chapters 09 to 12 write out, as each of them leaves it.

A chapter stands alone, so it imports its predecessor's bot from here. The code is the notebooks'
own, in plain Python; `gridlib.pacman.bots` has the same techniques in numpy, with more care.
"""

from gridlib.course.pacbot.captain import Captain
from gridlib.course.pacbot.lookout import Lookout
from gridlib.course.pacbot.routes import best_route, follow, forager, plan, routes_from, score
from gridlib.course.pacbot.scout import Scout

__all__ = [
    "Captain",
    "Lookout",
    "Scout",
    "best_route",
    "follow",
    "forager",
    "plan",
    "routes_from",
    "score",
]
