"""Carry a game's Step into the database: chips, records, seats and clock together."""

from collections import Counter
from collections.abc import Iterable, Mapping

from engine.games.game import Context, Step
from engine.store import (
    absences,
    expiring_flags,
    history,
    season_records,
    seasons,
    seats,
    stats,
    wallets,
)
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import ERASED, Member
from engine.tables import seeds
from engine.text.errors import Refused
from engine.text.messages import msg

_NEW_STAKES = {"bet", "buy-in", "rebuy"}


class Excluded(Refused):
    def __init__(self, until: float) -> None:
        super().__init__(msg("You are taking a break from betting. Practice games are still open."))
        self.until = until


def lock_wallets(
    db: Connection, guild_id: int, members: Mapping[int, Member], now: float
) -> dict[int, int]:
    """Balances by player. Always locked in the order of user ids, so two tables cannot deadlock."""
    return {
        player: wallets.lock(db, guild_id, member, now)
        for player, member in sorted(members.items(), key=lambda item: item[1].user_id)
        if member != ERASED
    }


def balances(db: Connection, table: Table, now: float) -> dict[int, int] | None:
    """None at a practice table. The first call locks the wallets, unless there are many."""
    if table.game.staked and table.balances is None:
        table.balances, current = {}, seasons.current(db, table.guild_id)
        if not table.game.stakes:
            table.season = current
        table.season_over = table.season != current
        if not table.game.has_many_players:
            lock_wallets_of(db, table, table.members, now)
    return table.balances


def lock_wallets_of(db: Connection, table: Table, players: Iterable[int], now: float) -> None:
    """Lock these players' wallets, unless `balances` already has."""
    if (locked := balances(db, table, now)) is not None:
        others = {player: table.members[player] for player in players if player not in locked}
        for player, balance in lock_wallets(db, table.guild_id, others, now).items():
            if table.season_over:
                user_id = others[player].user_id
                balance = season_records.load(db, table.guild_id, user_id, table.season).chips
            locked[player] = balance


def context_for(db: Connection, table: Table, now: float, manager: int | None = None) -> Context:
    return Context(
        entropy=seeds.new_seed(),
        settings=table.settings,
        balances=balances(db, table, now),
        now=now,
        manager=manager,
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
    before, table.game = table.game, step.game
    stakes, table.summons = table.game.stakes, step.summons
    _check_stakes(before.stakes if table.version else {}, step)
    _move_chips(db, table, step, now)
    if step.finished:
        _record(db, table, now)
    named = {*table.game.players, *stakes}
    table.members = {player: m for player, m in table.members.items() if player in named}
    seats.update(db, table, seating)
    if table.turn_shown and not table.notice_is_new:  # and so its notice has been read
        table.notice = None
    if step.finished or not before.in_round:
        table.resumed = False
    moved_on = before.turn != table.game.turn or before.wait() != table.game.wait()
    if table.game.closed or (moved_on and not keeps_clock):
        table.begin_wait(now)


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
            absences.clear(db, table.guild_id, member.user_id)
        movement = wallets.Movement(now, transfer.wallet, transfer.stake, transfer.reason)
        wallets.move_at_table(db, table.guild_id, member, movement, table.id, table.season)
        table.balances[transfer.player] += transfer.wallet


def _require_not_excluded(db: Connection, user_id: int, now: float) -> None:
    if until := expiring_flags.expiry(db, "exclusion", user_id, now=now):
        raise Excluded(until)


def _record(db: Connection, table: Table, now: float) -> None:
    game = table.game
    for result in game.results():
        member = table.members[result.player]
        if member == ERASED:
            continue
        history.add(db, table, member.user_id, result, now)
        if not result.view.is_counted:
            continue
        # First: a wallet's reset copies the stats, which must not yet hold this round.
        lock_wallets_of(db, table, [result.player], now)
        if table.season_over:
            season_records.count_late(
                db, table.guild_id, member.user_id, table.season, result.outcome
            )
        net = (result.net or 0) if game.staked else 0
        stats.count(db, table.guild_id, member.user_id, game.name, result.outcome, net)
        if not game.staked:
            continue
        won = result.outcome == "win"
        wallets.count_round(db, table.guild_id, member.user_id, table.season, now, won=won)
        if (prize := result.view.tournament_prize) is not None:
            wallets.count_tournament(db, table.guild_id, member.user_id, prize, net)
