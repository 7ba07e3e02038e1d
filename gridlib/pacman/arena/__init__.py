"""Matches and tournaments between bots of any kind, and export for CodinGame."""

from gridlib.pacman.arena.bundle import export
from gridlib.pacman.arena.matches import Match, match, play
from gridlib.pacman.arena.tournaments import Tournament, tournament
from gridlib.pacman.records import Record

__all__ = ["Match", "Record", "Tournament", "export", "match", "play", "tournament"]
