"""Sliding puzzles with walls."""

from gridlib.sliding.board import Board
from gridlib.sliding.result import Result, Stop

__all__ = ["Board", "Result", "Stop"]
