"""Each member's running tally of poker hands, by variant. Cash games and tournaments add up."""

from msgspec.structs import asdict
from sqlalchemy import bindparam, select

from engine.games.poker.table.tally import Tally
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import poker_stats as rows

_OWNER = given("user_id", "guild_id")
_COUNTS = Tally.__struct_fields__
_ADD = (
    rows.update()
    .filter_by(**_OWNER, **given("game"))
    .values({name: rows.c[name] + bindparam(name) for name in _COUNTS})
)
_INSERT = insert_into(rows)
_SELECT = select(rows.c.game, *rows.c[_COUNTS]).filter_by(**_OWNER).order_by(rows.c.game)


def add(db: Connection, guild_id: int, user_id: int, variant: str, tally: Tally) -> None:
    owner = {"user_id": user_id, "guild_id": guild_id, "game": variant}
    db.update_or_insert(_ADD, _INSERT, **owner, **asdict(tally))


def by_variant(db: Connection, guild_id: int, user_id: int) -> dict[str, Tally]:
    found = db.rows(_SELECT, user_id=user_id, guild_id=guild_id)
    return {variant: Tally(*counts) for variant, *counts in found}
