"""Each member's running tally of poker hands, by variant, with tournaments kept apart."""

from msgspec.structs import asdict
from sqlalchemy import bindparam, select

from engine.games.poker.table.tally import Tallies, Tally
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import poker_stats as rows

_TOURNAMENT = " tournament"  # after the variant's name
_OWNER = given("user_id", "guild_id")
_COUNTS = Tally.__struct_fields__
_ADD = (
    rows.update()
    .filter_by(**_OWNER, **given("game"))
    .values({name: rows.c[name] + bindparam(name) for name in _COUNTS})
)
_INSERT = insert_into(rows)
_SELECT = select(rows.c.game, *rows.c[_COUNTS]).filter_by(**_OWNER).order_by(rows.c.game)


def add(
    db: Connection, guild_id: int, user_id: int, variant: str, tally: Tally, *, in_tournament: bool
) -> None:
    owner = {"user_id": user_id, "guild_id": guild_id}
    game = variant + _TOURNAMENT * in_tournament
    db.update_or_insert(_ADD, _INSERT, **owner, game=game, **asdict(tally))


def by_variant(db: Connection, guild_id: int, user_id: int) -> dict[str, Tallies]:
    found = db.rows(_SELECT, user_id=user_id, guild_id=guild_id)
    games = {game: Tally(*counts) for game, *counts in found}
    variants = (game.removesuffix(_TOURNAMENT) for game in games)
    return {name: Tallies(games.get(name), games.get(name + _TOURNAMENT)) for name in variants}
