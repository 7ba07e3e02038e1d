"""Pictures of the haunted house."""

from gridlib.haunted.draw.charts import bars, coverage, fates, funnel, lines, scorecard
from gridlib.haunted.draw.games import moment, playable, replay, story, strip, wall_editor
from gridlib.haunted.draw.scenes import (
    best_play,
    breadcrumbs,
    chances,
    house,
    opening,
    policy,
    rings,
)

__all__ = [
    "bars",
    "best_play",
    "breadcrumbs",
    "chances",
    "coverage",
    "fates",
    "funnel",
    "house",
    "lines",
    "moment",
    "opening",
    "playable",
    "policy",
    "replay",
    "rings",
    "scorecard",
    "story",
    "strip",
    "wall_editor",
]
