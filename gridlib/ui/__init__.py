"""Pictures, widgets and replays. Nothing here knows the rules of any game."""

from gridlib.ui.figures import new_chart, picture, snapshot
from gridlib.ui.tables import table
from gridlib.ui.widgets import checkbox, live, menu, slider

__all__ = ["checkbox", "live", "menu", "new_chart", "picture", "slider", "snapshot", "table"]
