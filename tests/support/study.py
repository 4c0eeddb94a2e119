"""A member's rows of study."""


def add_rows(backend, guild_id, user_id):
    """One in each table."""
    owner = {"guild": guild_id, "user": user_id}
    backend.sql("DELETE FROM poker_stats WHERE user_id = :user AND guild_id = :guild", **owner)
    for values in (
        "poker_stats VALUES (:user, :guild, 'holdem', 9, 4, 2, 3, 1, -7.5)",
        "dealt_drills VALUES (:user, 1, 'spot', NULL, 0)",
        "drill_stats VALUES (:user, 'all', 2, 1, 0, 1, 0.5)",
        "puzzle_answers VALUES (:user, 1, :guild, 'fold', 1)",
        "puzzle_stats VALUES (:user, 1, 1, 1)",
    ):
        backend.sql(f"INSERT INTO {values}", **owner)
