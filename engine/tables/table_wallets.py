"""Lock the wallets of a table's players, and read their balances."""

from collections.abc import Collection, Mapping

from engine.games.seated import SeatedGame
from engine.store import season_records, seasons, wallets
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import ERASED, Member


def lock_wallets(
    db: Connection, guild_id: int, members: Mapping[int, Member], now: float
) -> dict[int, int]:
    """Balances by player. Always locked in the order of user ids, so two tables cannot deadlock."""
    return {
        player: wallets.lock(db, guild_id, member, now)
        for player, member in sorted(members.items(), key=lambda item: item[1].user_id)
        if member != ERASED
    }


def balances(
    db: Connection, table: Table, now: float, also: Collection[int] = ()
) -> dict[int, int] | None:
    """None at a practice table. The first call locks the wallets that a step may read."""
    if table.game.staked and table.balances is None:
        table.balances, current = {}, seasons.current(db, table.guild_id)
        if not table.game.stakes:
            table.season = current
        table.season_over = table.season != current
        bettors = table.game.bettors if isinstance(table.game, SeatedGame) else table.game.players
        lock_wallets_of(db, table, {*bettors, *also}, now)
    return table.balances


def lock_wallets_of(db: Connection, table: Table, players: Collection[int], now: float) -> None:
    """Lock these players' wallets, unless they are locked already."""
    if (locked := balances(db, table, now, players)) is not None:
        others = {player: table.members[player] for player in players if player not in locked}
        for player, balance in lock_wallets(db, table.guild_id, others, now).items():
            if table.season_over:
                user_id = others[player].user_id
                balance = season_records.load(db, table.guild_id, user_id, table.season).chips
            locked[player] = balance
