"""Run first by every Python that the tests start: conftest.py puts this folder on its path."""

import gc

# At the usual 700, a tenth of the time goes on looking for garbage where there is none.
gc.set_threshold(100_000)
