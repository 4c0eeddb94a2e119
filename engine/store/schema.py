"""The database as it is now. Every change here needs a migration beside it.

Times are Unix seconds. A `guild_id` of 0 stands for all places outside the bot's servers.
Some tables have an older name in SQL than here.
"""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

DAY = 24 * 60 * 60

metadata = MetaData()

# SQLite numbers rows by itself only if the key is spelled INTEGER.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")

live_tables = Table(
    "live_tables",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # of the opening command
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("reminder_id", BigInteger),  # the message that mentions an idle player
    Column("version", BigInteger, nullable=False),
    Column("shown", BigInteger, nullable=False),  # the last version known to have been shown
    Column("due_at", Double, nullable=False),  # the next deadline or reminder
    Column("wake_at", Double, nullable=False),  # the same, or sooner while a change is unshown
    Column("snapshot", LargeBinary, nullable=False),
    Column("user_install_in", BigInteger),  # as in `Place`
    Index("live_tables_by_wake", "wake_at"),
    Index("live_tables_by_channel", "channel_id"),
)

# A row for everyone whom a table names. Only those who hold a seat have a channel, so the
# unique index is what makes "one game per channel and user" true.
seats = Table(
    "seats",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger),
    Column("stake", BigInteger, nullable=False),
    Column("season", BigInteger, nullable=False, server_default="1"),  # that the stake is from
    CheckConstraint("stake >= 0", name="stake_is_not_negative"),
    Index("one_seat_a_channel", "user_id", "channel_id", unique=True),
    sqlite_with_rowid=False,
)

# Those who have left a cash game, and whom its snapshot no longer holds. Their `seats` rows stay.
former_players = Table(
    "former_players",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("player", BigInteger, primary_key=True),
    Column("saved", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

wallets = Table(
    "wallets",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("balance", BigInteger, nullable=False),
    Column("wins", BigInteger, nullable=False),  # staked rounds only
    Column("winnings", BigInteger, nullable=False, server_default="0"),  # prizes less buy-ins
    Column("season", BigInteger, nullable=False, server_default="1"),  # that the balance is from
    Column("prizes", BigInteger, nullable=False, server_default="0"),  # from tournaments
    # The latest season in which they finished a staked round. 0 if none.
    Column("played_season", BigInteger, nullable=False, server_default="0"),
    Column("played_tournament", BigInteger, nullable=False, server_default="0"),  # 1 or 0
    Column("absent_at", Double),  # when Discord last said that they had left, until they are back
    CheckConstraint("balance >= 0", name="balance_is_not_negative"),
    Index("wallets_by_balance", "guild_id", "played_season", "balance", "user_id"),
    Index("wallets_by_wins", "guild_id", "wins", "user_id", "played_season"),
    Index("wallets_by_winnings", "guild_id", "played_tournament", "winnings", "user_id"),
    Index("wallets_by_absence", "guild_id", "absent_at", "user_id"),
    Index("wallets_by_season", "guild_id", "season", "user_id"),
    sqlite_with_rowid=False,
)

ledger = Table(
    "ledger",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("wallet", BigInteger, nullable=False),  # the change to the balance
    Column("stake", BigInteger, nullable=False),  # the change to the stake at table `cause_id`
    Column("reason", Text, nullable=False),
    Column("cause_id", BigInteger),  # a table, or a moderator's command
    Index("ledger_by_wallet", "user_id", "guild_id", "id"),
)

stats = Table(
    "stats",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("won", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
    Column("pushed", BigInteger, nullable=False),
    Column("streak", BigInteger, nullable=False),
    Column("best_streak", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

poker_stats = Table(
    "poker_stats",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("hands", BigInteger, nullable=False),
    Column("entered", BigInteger, nullable=False),
    Column("raised", BigInteger, nullable=False),
    Column("showdowns", BigInteger, nullable=False),
    Column("showdowns_won", BigInteger, nullable=False),
    Column("big_blinds", Double, nullable=False),
    sqlite_with_rowid=False,
)

# The spot that /train last dealt a member. Drills and puzzles follow them from server to server.
dealt_drills = Table(
    "dealt_drills",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("deal_id", BigInteger, nullable=False),  # of the command or press that dealt it
    Column("spot", Text, nullable=False),
    Column("move", Text),  # once they have answered
    Column("at", Double, nullable=False),
    Index("dealt_drills_by_time", "at"),
)

drill_stats = Table(
    "drill_stats",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),  # or "all"
    Column("answered", BigInteger, nullable=False),
    Column("correct", BigInteger, nullable=False),
    Column("streak", BigInteger, nullable=False),
    Column("best_streak", BigInteger, nullable=False),
    Column("recent_misses", Double, nullable=False),  # a moving average, from 0 to 1
    sqlite_with_rowid=False,
)

puzzle_answers = Table(
    "puzzle_answers",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("day", BigInteger, primary_key=True),  # from 1970
    Column("guild_id", BigInteger, nullable=False),  # where they answered
    Column("move", Text, nullable=False),
    Column("streak", BigInteger, nullable=False),  # days solved in a row; 0 if this was wrong
    Column("shared_channel_id", BigInteger),  # where they last shared it
    Index("puzzle_answers_by_day", "day", "guild_id", "move"),
    sqlite_with_rowid=False,
)

puzzle_stats = Table(
    "puzzle_stats",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("answered", BigInteger, nullable=False),
    Column("correct", BigInteger, nullable=False),
    Column("best_streak", BigInteger, nullable=False),
)

# A server that has never had seasons has no row, and is in season 1.
seasons = Table(
    "seasons",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("stage", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False),  # where its top ten are named
    Column("due_at", Double),  # when it next needs attention
    Column("ended_at", Double),
    Column("reset_to", BigInteger, nullable=False),  # the opening wallet when it ended
    Column("ranked", BigInteger, nullable=False),  # how many members, so far
    Index("seasons_by_due", "due_at"),
)

# `net` and `played` are kept as the season goes. The rest is filled in once it has ended.
season_records = Table(
    "season_records",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("season", BigInteger, primary_key=True),
    Column("net", BigInteger, nullable=False),
    Column("chips", BigInteger, nullable=False),
    Column("won", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
    Column("pushed", BigInteger, nullable=False),
    Column("rank", BigInteger, nullable=False),  # among all who played; 0 until it is known
    Column("played", BigInteger, nullable=False, server_default="0"),  # 1 after a staked round
    Index("season_records_by_net", "guild_id", "season", "played", "net", "user_id"),
    Index("season_records_by_chips", "guild_id", "season", "played", "chips", "user_id"),
    Index("season_records_by_rank", "guild_id", "season", "played", "rank", "chips", "user_id"),
    sqlite_with_rowid=False,
)

# Only the latest week in which a member played for chips.
weekly_nets = Table(
    "weekly_nets",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("week", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("played", BigInteger, nullable=False, server_default="0"),  # 1 after a staked round
    Index("weekly_nets_by_net", "guild_id", "week", "played", "net", "user_id"),
    sqlite_with_rowid=False,
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # of the starting command
    Column("guild_id", BigInteger, nullable=False),
    Column("due_at", Double),  # when it next needs attention
    Column("league", LargeBinary, nullable=False),
    Index("leagues_by_guild", "guild_id"),
    Index("leagues_by_due", "due_at"),
)

# Points are added as each evening ends, so deleting one member's row changes nobody else's.
league_players = Table(
    "league_players",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("league_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("points", BigInteger, nullable=False),
    Column("events", BigInteger, nullable=False),
    Column("wins", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("role_id", BigInteger),  # that they hold as its champion
    Index("league_players_by_league", "league_id"),
    sqlite_with_rowid=False,
)

history = Table(
    "history",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("table_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("round", LargeBinary, nullable=False),
    Index("history_by_member", "user_id", "guild_id", "id"),
)

guild_settings = Table(
    "houses",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", LargeBinary, nullable=False),
)

bars = Table(
    "bars",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("digest", Text, primary_key=True),  # a keyed hash of the member and the server
    Column("user_id", BigInteger),  # until they delete their data
    Index("bars_by_member", "user_id"),
    sqlite_with_rowid=False,
)

# An id and its name are null once their owner has deleted their data.
moderation_log = Table(
    "moderation_log",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("id", BigInteger, primary_key=True),  # of the command or press
    Column("at", Double, nullable=False),
    Column("action", Text, nullable=False),
    Column("moderator_id", BigInteger),
    Column("moderator_name", Text),
    Column("member_id", BigInteger),
    Column("member_name", Text),
    Column("number", BigInteger),  # the change to a wallet, or a season
    Column("settings", Text),  # JSON: the new value of each that changed
    Index("moderation_log_by_moderator", "moderator_id"),
    Index("moderation_log_by_member", "member_id"),
    Index("moderation_log_by_time", "at"),
    sqlite_with_rowid=False,
)

expiring_flags = Table(
    "markers",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires_at", Double, nullable=False),
    Index("markers_by_expiry", "expires_at"),
)

# One row, written with the schema.
flag_key = Table("marker_key", metadata, Column("secret", Text, primary_key=True))

quarantined_tables = Table(
    "damaged_tables",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("table_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
)
