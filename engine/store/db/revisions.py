"""The schemas that this release knows."""

REVISIONS = ("1", "2", "3", "4", "5", "6", "7")  # oldest first; a test holds this to the migrations
# The tables and indexes that each revision added. A restored dump is complete once it has them.
ADDED = {
    "2": {"wallets_by_winnings"},
    "3": {
        *("seasons", "season_records", "weekly_nets", "wallets_by_season", "seasons_by_due"),
        *("season_records_by_net", "season_records_by_rank", "weekly_nets_by_net"),
    },
    "4": {"wallets_by_absence", "season_records_by_chips", "former_players"},
    "5": {
        *("bars", "bars_by_member", "moderation_log", "moderation_log_by_time"),
        *("moderation_log_by_moderator", "moderation_log_by_member"),
        *("leagues", "leagues_by_guild", "leagues_by_due"),
        *("league_players", "league_players_by_league", "live_tables_by_channel"),
    },
    "6": {
        *("poker_stats", "dealt_drills", "dealt_drills_by_time", "drill_stats"),
        *("puzzle_answers", "puzzle_answers_by_day", "puzzle_stats"),
    },
}
