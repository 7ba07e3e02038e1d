"""Pictures, widgets and replays. Nothing here knows the rules of any game."""

from gridlib.ui.figures import new_chart, picture, snapshot
from gridlib.ui.tables import table
from gridlib.ui.waiting import progress
from gridlib.ui.widgets import live, menu, slider
from gridlib.ui.words import Sentence, agreement, plural

__all__ = [
    "Sentence",
    "agreement",
    "live",
    "menu",
    "new_chart",
    "picture",
    "plural",
    "progress",
    "slider",
    "snapshot",
    "table",
]
