"""The one hook for a game that has finished a round: all that is kept of each result."""

from engine.games.poker.table.tally import Tally
from engine.games.poker.table.view import HandView
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.league import scores
from engine.games.results import Result
from engine.store import (
    absences,
    history,
    league_standings,
    poker_stats,
    season_records,
    stats,
    wallets,
)
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import ERASED
from engine.store.server_calendar import week_of
from engine.tables.eligibility import too_new
from engine.tables.table_wallets import lock_wallets_of


def on_finished(db: Connection, table: Table, now: float) -> None:
    """It runs inside the step's transaction, so whatever it records is recorded exactly once."""
    for result in table.game.results():
        if (member := table.members[result.player]) != ERASED:
            history.add(db, table, member.user_id, result, now)
            if result.view.is_counted:
                _count(db, table, member.user_id, result, now)
            if isinstance(view := result.view, HandView):
                _tally(db, table, member.user_id, view, result.player)
    if table.league_id and table.game.closed and isinstance(table.game, Tournament):
        _score_evening(db, table, table.game, now)


def _score_evening(db: Connection, table: Table, game: Tournament, now: float) -> None:
    guild_id, members = table.guild_id, table.members
    for score in sorted(scores(game), key=lambda score: members[score.player].user_id):
        if (member := members[score.player]) == ERASED:
            continue
        league_standings.add(db, guild_id, table.league_id, member, score)
        if not too_new(table.settings, member.user_id, now):
            wallets.lock(db, guild_id, member, now)  # where it is noted that they have left
        absences.clear(db, guild_id, member.user_id)


def _count(db: Connection, table: Table, user_id: int, result: Result, now: float) -> None:
    game, guild_id = table.game, table.guild_id
    # This comes first: a wallet's reset copies the stats, which must not yet hold this round.
    lock_wallets_of(db, table, [result.player], now)
    if table.season_over:
        season_records.count_late(db, guild_id, user_id, table.season, result.outcome)
    net = (result.net or 0) if game.staked else 0
    stats.count(db, guild_id, user_id, game.name, result.outcome, net)
    if game.staked:
        week = week_of(now, table.settings)
        wallets.count_round(db, guild_id, user_id, table.season, week, won=result.outcome == "win")
        if (prize := result.view.tournament_prize) is not None:
            wallets.count_tournament(db, guild_id, user_id, prize, net)


def _tally(db: Connection, table: Table, user_id: int, view: HandView, player: int) -> None:
    tally, variant = Tally.of(view, player), view.hand.variant_name
    in_tournament = isinstance(table.game, Tournament)
    poker_stats.add(db, table.guild_id, user_id, variant, tally, in_tournament=in_tournament)
