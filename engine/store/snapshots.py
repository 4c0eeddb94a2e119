"""How a live table is saved. An older format is upgraded as it is read, so games know only one."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.games.game import Game, News
from engine.games.registry import ANY_GAME
from engine.store import snapshot_format_1
from engine.store.clocks import Clock
from engine.store.members import Member
from engine.text.languages import ENGLISH_LOCALE

FORMAT = 2

# What a table tells its members about itself, until a move is made after they have seen it.
Notice = Literal["paused", "restored", "called off"]  # "restored" is for any restart


class Damaged(Exception):
    """A saved table cannot be read."""


class Unposted(Struct, frozen=True):
    news: News
    version: int  # the table's, when it came about
    at: float


class Snapshot(Struct, kw_only=True, omit_defaults=True):
    """A field can be added with a default. Any other change, a game's too, needs a new format."""

    game: Game
    members: dict[int, Member]  # by player
    next_player: int
    clocks: list[Clock]
    moved_at: float  # when its latest step was made
    carried_out: tuple[int, ...] = ()  # to catch a repeat of a click that leaves `turn` alone
    notice: Notice | None = None
    unposted: tuple[Unposted, ...] = ()  # the oldest first
    dm_locale: str = ENGLISH_LOCALE  # the host's, where no server has a language
    league_id: int = 0  # whose evening it is
    season: int = 1  # that its stakes are from
    started_at: float = 0  # the latest start of the bot that it has been made safe for
    resumed: bool = False  # its present round began before that start
    unreached_since: float = 0  # its clocks are held, as no message can be changed; 0 if one can
    barred: dict[str, int] = {}  # those who may not return, and deleted their data, by keyed hash


_FIELDS = Snapshot.__struct_fields__
# msgspec must be told every game that `game` can be.
_Saved = msgspec.defstruct(
    "_Saved", [("game", ANY_GAME)], bases=(Snapshot,), kw_only=True, tag_field="format", tag=FORMAT
)
_DECODER = msgspec.json.Decoder(_Saved)


def encode(snapshot: Snapshot) -> bytes:
    return msgspec.json.encode(_Saved(**{name: getattr(snapshot, name) for name in _FIELDS}))


def decode(data: bytes, version: int) -> dict[str, Any]:
    """The fields of a `Snapshot`, from a row that is at this version."""
    try:
        try:
            return msgspec.structs.asdict(_DECODER.decode(data))
        except msgspec.ValidationError:
            saved = msgspec.json.decode(data)
            if saved["format"] != 1:
                raise
        upgraded = msgspec.json.encode(snapshot_format_1.upgrade(saved, version))
        return msgspec.structs.asdict(_DECODER.decode(upgraded))
    except (ValueError, TypeError, LookupError, AttributeError, msgspec.DecodeError) as error:
        raise Damaged(str(error)) from None
