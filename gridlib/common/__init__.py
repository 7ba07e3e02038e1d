"""Helpers that belong to no one game. This package imports nothing else of ours."""
