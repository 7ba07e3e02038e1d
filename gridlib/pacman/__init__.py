"""The pac duel of CodinGame's Spring Challenge 2020: engine, bots and arena."""

from gridlib.pacman.game import Game
from gridlib.pacman.maze import Cell, Maze
from gridlib.pacman.protocol import run_bot
from gridlib.pacman.view import Move, Observation, Pac, PacType, Speed, Switch, Thoughts, Wait

__all__ = [
    "Cell",
    "Game",
    "Maze",
    "Move",
    "Observation",
    "Pac",
    "PacType",
    "Speed",
    "Switch",
    "Thoughts",
    "Wait",
    "run_bot",
]
