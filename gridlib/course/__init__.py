"""The chapters' exercises: their checks, hints and worked solutions."""
