import subprocess
import sys

from tests.support.reference import ROOT

SLIPS = """
from msgspec import Struct
from engine.structs import replace

class Seat(Struct, frozen=True):
    stack: int

replace(Seat(1), stack=2)
replace(Seat(1), stak=2)
replace(Seat(1), stack="2")
"""


def test_a_misspelt_or_mistyped_field_fails_the_type_check(tmp_path):
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        f"--cache-dir={tmp_path}",
        "-c",
        SLIPS,
    ]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in said.splitlines() if ": error:" in line] == ["9", "10"]
