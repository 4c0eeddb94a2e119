"""Who sits where, and with what at stake: the part of a table that others must look up."""

from sqlalchemy import bindparam, select

from engine.store.db.connection import Conflict, Connection, given, insert_into
from engine.store.live_tables import Table
from engine.store.members import ERASED, Member
from engine.store.schema import seats, wallets
from engine.text.errors import Refused
from engine.text.messages import msg

# By user: the channel, if they hold a seat in it, and their stake.
Seating = dict[int, tuple[int | None, int]]

SITS_ELSEWHERE = msg(
    "You already have a game in this channel. /blackjack or /poker brings it back."
)

_SEAT = given("table_id", "user_id")
_HELD = select(seats.c.table_id).filter_by(**given("user_id", "channel_id"))
_NAMING = select(seats.c.table_id).filter_by(**given("user_id")).order_by(seats.c.table_id)
_IN_SERVER = _NAMING.filter_by(**given("guild_id"))
_STAKES = (
    select(seats.c.user_id, wallets.c.name, seats.c.stake, seats.c.season)
    .where(seats.c.table_id == bindparam("table_id"), seats.c.stake > 0)
    .where(wallets.c.user_id == seats.c.user_id, wallets.c.guild_id == seats.c.guild_id)
    .order_by(seats.c.user_id)
)
_STAKED_IN = (
    select(seats.c.table_id)
    .filter_by(**given("guild_id", "season"))
    .where(seats.c.stake > 0)
    .distinct()
    .order_by(seats.c.table_id)
)
_INSERT = insert_into(seats)
_UPDATE = seats.update().filter_by(**_SEAT).values(given("channel_id", "stake", "season"))
_UPDATE_STAKE = seats.update().filter_by(**_SEAT).values(given("stake", "season"))
_DELETE = seats.delete().filter_by(**_SEAT)


def table_in_channel(db: Connection, user_id: int, channel_id: int) -> int | None:
    table_id: int | None = db.value(_HELD, user_id=user_id, channel_id=channel_id)
    return table_id


def require_free(db: Connection, user_id: int, channel_id: int) -> None:
    """Asked before a deal, since a round that ends on the deal never writes a seat."""
    if table_in_channel(db, user_id, channel_id) is not None:
        raise Refused(SITS_ELSEWHERE)


def tables_naming(db: Connection, user_id: int) -> list[int]:
    return [table_id for (table_id,) in db.rows(_NAMING, user_id=user_id)]


def tables_in_server(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Those of `tables_naming` that are in one server."""
    return [table_id for (table_id,) in db.rows(_IN_SERVER, user_id=user_id, guild_id=guild_id)]


def stakes_at(db: Connection, table_id: int) -> list[tuple[Member, int, int]]:
    """Whose, how much, and from which season."""
    rows = db.rows(_STAKES, table_id=table_id)
    return [(Member(user_id, name), stake, season) for user_id, name, stake, season in rows]


def tables_with_stakes(db: Connection, guild_id: int, season: int) -> list[int]:
    return [table_id for (table_id,) in db.rows(_STAKED_IN, guild_id=guild_id, season=season)]


def seating(table: Table) -> Seating:
    seated, stakes = table.game.seated, table.game.stakes
    return {
        member.user_id: (table.channel_id if player in seated else None, stakes.get(player, 0))
        for player, member in table.members.items()
        if member != ERASED
    }


def update(db: Connection, table: Table, before: Seating) -> None:
    """Write what has changed since `before`."""
    after = seating(table)
    for user_id in before.keys() - after.keys():
        db.change(_DELETE, table_id=table.id, user_id=user_id)
    for user_id, (channel_id, stake) in after.items():
        if before.get(user_id) == (channel_id, stake):
            continue
        if user_id not in before:
            db.lock_member(user_id)  # they may be deleting their data from another server
        statement = _UPDATE if user_id in before else _INSERT
        if user_id in before and before[user_id][0] == channel_id:
            statement = _UPDATE_STAKE
        elif channel_id and table.summons and table_in_channel(db, user_id, channel_id):
            channel_id = None  # a scheduled start waits for nobody's other game
        try:
            db.change(
                statement,
                table_id=table.id,
                user_id=user_id,
                guild_id=table.guild_id,
                channel_id=channel_id,
                stake=stake,
                season=table.season,
            )
        except Conflict:
            raise Refused(SITS_ELSEWHERE) from None
