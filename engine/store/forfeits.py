"""Take winnings off the boards of net winnings. The caller holds the member's wallet."""

from sqlalchemy import BigInteger, Table, Update, bindparam, case

from engine.store import seasons
from engine.store.db.connection import Connection, given
from engine.store.schema import season_records, weekly_nets

_OWNER = given("user_id", "guild_id")


def _lessened(table: Table) -> Update:
    net, chips = table.c.net, bindparam("chips", type_=BigInteger)
    rest = case((net > chips, net - chips), else_=0)
    return table.update().filter_by(**_OWNER).where(net > 0).values(net=rest)


_LESSEN_WEEK = _lessened(weekly_nets)
_LESSEN_SEASON = _lessened(season_records).filter_by(**given("season"))
_CLEAR_WEEK = weekly_nets.delete().filter_by(**_OWNER)


def lessen_winnings(db: Connection, guild_id: int, user_id: int, chips: int) -> None:
    """This week's and this season's. Neither goes below 0, since the rest was not won."""
    values = {"user_id": user_id, "guild_id": guild_id, "chips": chips}
    db.change(_LESSEN_WEEK, **values)
    db.change(_LESSEN_SEASON, **values, season=seasons.current(db, guild_id))


def clear_week(db: Connection, guild_id: int, user_id: int) -> None:
    db.change(_CLEAR_WEEK, user_id=user_id, guild_id=guild_id)
