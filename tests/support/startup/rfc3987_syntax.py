"""Hides the real one, which takes two seconds to import in every Python that reads a notebook.

jsonschema does without it, as it checks only a format that none of Jupyter's schemas has.
"""

raise ImportError("hidden from the tests")
