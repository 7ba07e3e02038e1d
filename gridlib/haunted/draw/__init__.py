"""Pictures of the haunted house."""

from gridlib.haunted.draw.charts import coverage, fates, funnel
from gridlib.haunted.draw.games import moment, playable, replay, story, wall_editor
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
    "best_play",
    "breadcrumbs",
    "chances",
    "coverage",
    "fates",
    "funnel",
    "house",
    "moment",
    "opening",
    "playable",
    "policy",
    "replay",
    "rings",
    "story",
    "wall_editor",
]
