"""The spots that come with the bot, which `python -m scripts.drills` finds.

They are worked out beforehand, so a deal costs nothing and a puzzle is the same on every machine.
"""

import zlib
from functools import cache
from importlib.resources import files
from typing import get_args

import msgspec

from engine.coach.drills.spot import HoldemSpot, Kind, Spot

KINDS: tuple[Kind, ...] = get_args(Kind)
PUZZLES = "puzzle"  # a file of their own, so that no drill gives one away

_SPOTS: msgspec.json.Decoder[Spot] = msgspec.json.Decoder(Spot)


def spot_ids(kind: str) -> list[str]:
    """In a shuffled order that never changes."""
    return list(_lines(kind))


def find(spot_id: str) -> Spot | None:
    """None for a spot of another release."""
    kind = kind_of(spot_id)
    line = _lines(kind).get(spot_id) if kind in (*KINDS, PUZZLES) else None
    return _SPOTS.decode(line) if line else None


def kind_of(spot_id: str) -> str:
    return spot_id.partition("-")[0]


def puzzle_of(day: int) -> HoldemSpot:
    ids = spot_ids(PUZZLES)
    spot = find(ids[day % len(ids)])
    assert isinstance(spot, HoldemSpot)
    return spot


@cache
def _lines(kind: str) -> dict[str, bytes]:
    """An id comes from the spot itself, so it never stands for another after an upgrade."""
    lines = (files(__package__) / "spots" / f"{kind}.jsonl").read_bytes().splitlines()
    return {f"{kind}-{zlib.crc32(line):08x}": line for line in lines}
