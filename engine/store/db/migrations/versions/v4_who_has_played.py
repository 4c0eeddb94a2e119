"""Who has played for chips, who has left a server or a cash game, and tournaments' net winnings."""

from alembic import op
from sqlalchemy import BigInteger, Column, Connection, Double, LargeBinary, text

revision = "4"
down_revision = "3"

_DAY = 24 * 60 * 60
_COLUMNS = {
    "wallets": ("prizes", "played_season", "played_tournament"),
    "season_records": ("played",),
    "weekly_nets": ("played",),
}
# By table and the end of the name: the columns after the server's id.
_CHANGED_INDEXES = {
    ("wallets", "balance"): ("played_season", "balance", "user_id"),
    ("wallets", "wins"): ("wins", "user_id", "played_season"),
    ("wallets", "winnings"): ("played_tournament", "winnings", "user_id"),
    ("season_records", "net"): ("season", "played", "net", "user_id"),
    ("season_records", "rank"): ("season", "played", "rank", "chips", "user_id"),
    ("weekly_nets", "net"): ("week", "played", "net", "user_id"),
}
_NEW_INDEXES = {
    ("wallets", "absence"): ("absent_at", "user_id"),
    ("season_records", "chips"): ("season", "played", "chips", "user_id"),
}

# When each member last finished a staked round of each season. A round belongs to the season in
# which its chips were staked. Prizes come from every entrant's stake, so until a tournament is
# over, only the history says who has finished it.
_FINISHES = """
    SELECT user_id, guild_id, season, max(at) FROM (
        SELECT user_id, guild_id, at, 1 + (
            SELECT count(*) FROM seasons WHERE guild_id = moves.guild_id AND ended_at < staked_at
        ) AS season
        FROM (
            SELECT user_id, guild_id, at, reason, cause_id, coalesce(
                max(CASE WHEN reason IN ('bet', 'buy-in', 'rebuy') THEN at END)
                OVER (PARTITION BY user_id, guild_id, cause_id ORDER BY id), at
            ) AS staked_at
            FROM ledger
            WHERE reason IN ('bet', 'buy-in', 'rebuy', 'payout', 'hand', 'pool', 'prize')
        ) AS moves
        WHERE reason IN ('payout', 'hand', 'prize')
        OR reason = 'pool' AND cause_id NOT IN (SELECT table_id FROM seats WHERE stake > 0)
    ) AS finishes
    GROUP BY user_id, guild_id, season
"""
_ROUNDS_AT_STAKED_TABLES = """
    SELECT history.user_id, history.guild_id, seats.season, history.at, history.round
    FROM seats JOIN history ON history.user_id = seats.user_id
    AND history.guild_id = seats.guild_id AND history.table_id = seats.table_id
    WHERE seats.table_id IN (SELECT table_id FROM seats WHERE stake > 0)
"""
_TOURNAMENT_FINISH = b'"view":{"type":"finish"'

_NOTE_FINISH = (
    """UPDATE wallets SET played_season = :season
    WHERE user_id = :user_id AND guild_id = :guild_id AND played_season < :season""",
    """INSERT INTO season_records
    (user_id, guild_id, season, net, chips, won, lost, pushed, rank, played)
    VALUES (:user_id, :guild_id, :season, 0, 0, 0, 0, 0, 0, 1)
    ON CONFLICT (user_id, guild_id, season) DO UPDATE SET played = 1""",
    """INSERT INTO weekly_nets (user_id, guild_id, week, net, played)
    VALUES (:user_id, :guild_id, :week, 0, 1)
    ON CONFLICT (user_id, guild_id) DO UPDATE SET played = 1, week = excluded.week,
    net = CASE WHEN weekly_nets.week = excluded.week THEN weekly_nets.net ELSE 0 END
    WHERE weekly_nets.week <= excluded.week""",
)
# The statistics have always added up each finish as its prize less its buy-ins.
_NET_WINNINGS = (
    """UPDATE wallets SET prizes = winnings, winnings = coalesce((
        SELECT net FROM stats
        WHERE user_id = wallets.user_id AND guild_id = wallets.guild_id AND game = 'tournament'
    ), 0)""",
    "UPDATE wallets SET played_tournament = 1 WHERE prizes > 0 OR winnings <> 0",
)
# A season that is still being counted starts its ranking again.
_RANK_AGAIN = (
    "UPDATE season_records SET rank = 0 WHERE rank > 0",
    """INSERT INTO season_records (user_id, guild_id, season, net, chips, won, lost, pushed, rank)
    SELECT user_id, guild_id, season, 0, 0, 0, 0, 0,
    rank() OVER (PARTITION BY guild_id, season ORDER BY chips DESC)
    FROM season_records WHERE played = 1
    AND (guild_id, season) IN (
        SELECT guild_id, number FROM seasons WHERE stage IN ('ranked', 'done')
    )
    ON CONFLICT (user_id, guild_id, season) DO UPDATE SET rank = excluded.rank""",
    """UPDATE seasons SET ranked = (
        SELECT count(*) FROM season_records
        WHERE guild_id = seasons.guild_id AND season = seasons.number AND rank > 0
    )""",
)


def upgrade() -> None:
    for table, names in _COLUMNS.items():
        for name in names:
            op.add_column(table, Column(name, BigInteger, nullable=False, server_default="0"))
    op.add_column("wallets", Column("absent_at", Double))
    for table, name in _CHANGED_INDEXES:
        op.drop_index(f"{table}_by_{name}", table)
    for (table, name), columns in (_CHANGED_INDEXES | _NEW_INDEXES).items():
        op.create_index(f"{table}_by_{name}", table, ["guild_id", *columns])
    op.create_table(
        "former_players",
        Column("table_id", BigInteger, primary_key=True),
        Column("player", BigInteger, primary_key=True),
        Column("saved", LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    fill_in(op.get_bind())


def fill_in(connection: Connection) -> None:
    """Work the new columns out from an earlier schema's rows."""
    finishes = [tuple(row) for row in connection.exec_driver_sql(_FINISHES)]
    for *finish, saved in connection.exec_driver_sql(_ROUNDS_AT_STAKED_TABLES):
        # In SQLite a damaged round can be text.
        if isinstance(saved, bytes) and _TOURNAMENT_FINISH in saved:
            finishes.append(tuple(finish))
    values = [
        # 1970 began on a Thursday.
        {"user_id": user, "guild_id": guild, "season": season, "week": int(at // _DAY + 3) // 7}
        for user, guild, season, at in finishes
    ]
    for statement in _NOTE_FINISH if values else ():
        connection.execute(text(statement), values)
    for statement in (*_NET_WINNINGS, *_RANK_AGAIN):
        connection.exec_driver_sql(statement)
