"""Graded assignments for nbgrader: the text is in `templates/`, the cases come from a seed."""

from gridlib.course.homework.checking import check

__all__ = ["check"]
