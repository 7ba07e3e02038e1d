import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's data, which is never committed."""
    default = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("GRIDLIB_REFERENCE_DIR", default))
    if not folder.is_dir():
        pytest.skip("no reference data: set GRIDLIB_REFERENCE_DIR to its folder")
    return folder
