"""Public reference data, which is kept beside the project and not in it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
DATA = ROOT.parent / "shared" / "data"


def reference(name):
    """The path of a reference file or folder. Skips the test where it is absent."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"the reference data ../shared/data/{name} is absent")
    return path
