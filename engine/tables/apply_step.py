"""Carry a game's Step into the database: chips, records, seats and clocks together."""

from collections import Counter
from collections.abc import Mapping

from engine.games.game import Context, Step
from engine.store import absences, clocks, expiring_flags, leagues, seats, wallets
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import ERASED, NO_GUILD
from engine.store.server_calendar import week_of
from engine.store.snapshots import Unposted
from engine.tables import seeds
from engine.tables.eligibility import require_eligible
from engine.tables.finished import on_finished
from engine.tables.table_wallets import balances, lock_wallets_of
from engine.text.errors import Refused
from engine.text.messages import msg

_NEW_STAKES = {"bet", "buy-in", "rebuy"}


class Excluded(Refused):
    def __init__(self, until: float) -> None:
        super().__init__(msg("You are taking a break from betting. Practice games are still open."))
        self.until = until


def context_for(db: Connection, table: Table, now: float, manager: int | None = None) -> Context:
    return Context(
        entropy=seeds.new_seed(),
        settings=table.settings,
        balances=balances(db, table, now),
        now=now,
        manager=manager,
        in_server=table.guild_id != NO_GUILD,
        season_over=table.season_over,
    )


def apply_step(
    db: Connection,
    table: Table,
    step: Step,
    now: float,
    *,
    seating: seats.Seating | None = None,
    keeps_clock: bool = False,
) -> None:
    """Advance `table`, which the caller then saves.

    `seating` is as it was saved, and is needed only if the table's members have changed since.
    """
    seating = seats.seating(table) if seating is None else seating
    before, table.game, table.moved_at = table.game, step.game, now
    table.unreached_since = 0
    stakes, table.summons = table.game.stakes, table.summons or step.summons
    _check_stakes(before.stakes if table.version else {}, step)
    _move_chips(db, table, step, now)
    if step.finished:
        on_finished(db, table, now)
    table.unposted += tuple(Unposted(news, table.version + 1, now) for news in step.news)
    if table.league_id and step.news:  # its entry in the server's Events may have to follow
        leagues.wake(db, table.league_id, now)
    named = {*table.game.players, *stakes}
    table.members = {player: m for player, m in table.members.items() if player in named}
    seats.update(db, table, seating)
    was_shown = all(table.shown >= clock.version for clock in table.clocks)
    if was_shown and not table.notice_is_new:  # its notice has been read
        table.notice = None
    if step.finished or not before.in_round:
        table.resumed = False
    table.clocks = clocks.for_waits(
        table.clocks, table.game, table.version + 1, now, keeps_turn=keeps_clock
    )
    table.drop_stale_reminder()


def _check_stakes(before: Mapping[int, int], step: Step) -> None:
    # If a game miscounts, the move is undone before any chip is made or lost.
    expected = Counter(before)
    for transfer in step.transfers:
        expected[transfer.player] += transfer.stake
    if {player: stake for player, stake in expected.items() if stake} != step.game.stakes:
        raise RuntimeError(f"{step.game.name}'s transfers do not add up to its stakes")


def _move_chips(db: Connection, table: Table, step: Step, now: float) -> None:
    if step.transfers:
        lock_wallets_of(db, table, [transfer.player for transfer in step.transfers], now)
    for transfer in step.transfers:
        if table.balances is None:
            raise RuntimeError(f"{step.game.name} moved chips at a practice table")
        member = table.members[transfer.player]
        if member == ERASED:
            continue
        if transfer.reason in _NEW_STAKES:
            _require_not_excluded(db, member.user_id, now)
            # A rebuy that waited for a hand to end was checked when it was asked for. To refuse
            # it now would refuse the move that ends the hand, which may be anyone's.
            if not (transfer.reason == "rebuy" and step.finished):
                require_eligible(db, table.guild_id, member.user_id, table.settings, now)
            absences.clear(db, table.guild_id, member.user_id)
        movement = wallets.Movement(now, transfer.wallet, transfer.stake, transfer.reason)
        week = week_of(now, table.settings)
        wallets.move_at_table(db, table.guild_id, member, movement, table.id, table.season, week)
        table.balances[transfer.player] += transfer.wallet


def _require_not_excluded(db: Connection, user_id: int, now: float) -> None:
    if until := expiring_flags.expiry(db, "exclusion", user_id, now=now):
        raise Excluded(until)
