"""Wallets. `move` is the only way that a balance changes, and it always writes the ledger.

A season ends at one moment, but its wallets are reset one by one: each when it is next locked.
"""

from functools import partial

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select

from engine.store import expiring_flags, guild_settings, season_records, seasons, weekly_nets
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Member
from engine.store.schema import ledger, seats, wallets
from engine.store.seasons import Season

_MOVEMENTS_SHOWN = 8

_OWNER = given("user_id", "guild_id")
_BALANCE = select(*wallets.c["balance", "season"]).filter_by(**_OWNER)
_LOCK = _BALANCE.with_for_update()
_OF_SEASON = (
    select(*wallets.c["user_id", "name"])
    .filter_by(**given("guild_id", "season"))
    .order_by(wallets.c.user_id)
    .limit(bindparam("most"))
)
_RENEW = wallets.update().filter_by(**_OWNER).values(given("season"))
_OPEN = wallets.insert().values(**_OWNER, **given("name", "season"), balance=0, wins=0).inline()
_ADD = (
    wallets.update()
    .filter_by(**_OWNER)
    .values(balance=wallets.c.balance + bindparam("chips"), **given("name"))
)
_COUNT_WIN = wallets.update().filter_by(**_OWNER).values(wins=wallets.c.wins + 1)
_FIRST_ROUND = (
    wallets.update()
    .filter_by(**_OWNER)
    .where(wallets.c.played_season < bindparam("number"))
    .values(played_season=bindparam("number"))
)
_COUNT_TOURNAMENT = (
    wallets.update()
    .filter_by(**_OWNER)
    .values(
        prizes=wallets.c.prizes + bindparam("prize"),
        winnings=wallets.c.winnings + bindparam("net"),
        played_tournament=1,
    )
)
_PRIZES = select(wallets.c.prizes).filter_by(**_OWNER)
_WRITE_LEDGER = insert_into(ledger)
_NAME = select(wallets.c.name).filter_by(**_OWNER)
_AT_STAKE = select(func.sum(seats.c.stake)).filter_by(**_OWNER)
_MOVEMENTS = (
    select(ledger.c.at, ledger.c.wallet, ledger.c.stake, ledger.c.reason)
    .filter_by(**_OWNER)
    .order_by(ledger.c.id.desc())
    .limit(_MOVEMENTS_SHOWN)
)


class Movement(Struct, frozen=True):
    at: float
    wallet: int
    stake: int
    reason: str


class Statement(Struct, frozen=True):
    balance: int
    at_stake: int
    movements: tuple[Movement, ...]  # the newest first
    excluded_until: float | None


def lock(db: Connection, guild_id: int, member: Member, now: float) -> int:
    """Lock a wallet until the commit, and return its balance.

    Opens the wallet, or resets it for a new season.
    """
    owner = {"user_id": member.user_id, "guild_id": guild_id}
    wallet: tuple[int, int] | None = db.row(_LOCK, **owner)
    if wallet is None:
        db.lock_member(member.user_id)
        wallet = db.row(_LOCK, **owner)  # whoever held that lock may have opened it
    current = seasons.current(db, guild_id)
    if wallet is None:
        balance = _opening_chips(db, guild_id, member.user_id, now)
        db.change(_OPEN, **owner, name=member.name, season=current)
        move(db, guild_id, member, Movement(now, balance, 0, "opening"))
        return balance
    balance, season = wallet
    if season == current:
        return balance
    return _reset(db, seasons.load(db, guild_id, season), member, balance, now)


def reset_some(db: Connection, ended: Season, most: int, now: float) -> bool:
    """Reset wallets that are still in an ended season. True if there may be more."""
    owners = db.rows(_OF_SEASON, guild_id=ended.guild_id, season=ended.number, most=most)
    for user_id, name in owners:
        # On PostgreSQL, its owner may have used or deleted it since.
        balance, season = db.row(_LOCK, user_id=user_id, guild_id=ended.guild_id) or (0, None)
        if season == ended.number:
            _reset(db, ended, Member(user_id, name), balance, now)
    return len(owners) == most


def _reset(db: Connection, ended: Season, member: Member, balance: int, now: float) -> int:
    """A wallet is at most one season behind: the next cannot end until all are reset."""
    guild_id = ended.guild_id
    season_records.close(db, guild_id, member.user_id, ended.number, balance)
    db.change(_RENEW, user_id=member.user_id, guild_id=guild_id, season=ended.number + 1)
    if ended.reset_to != balance:
        move(db, guild_id, member, Movement(now, ended.reset_to - balance, 0, "season"))
    return ended.reset_to


def move(
    db: Connection, guild_id: int, member: Member, movement: Movement, cause_id: int | None = None
) -> None:
    """Change a wallet that `lock` has returned."""
    user_id = member.user_id
    if movement.wallet:
        db.change(_ADD, user_id=user_id, guild_id=guild_id, chips=movement.wallet, name=member.name)
    _write_ledger(db, guild_id, user_id, movement, cause_id)


def move_at_table(
    db: Connection,
    guild_id: int,
    member: Member,
    movement: Movement,
    table_id: int,
    season: int,
    week: int,
) -> None:
    """A game's `move`. If its stakes' season has ended, the chips go to that season's record."""
    user_id, late = member.user_id, 0
    if season == seasons.current(db, guild_id):
        move(db, guild_id, member, movement, table_id)
    else:
        _write_ledger(db, guild_id, user_id, movement, table_id)
        if late := movement.wallet:
            taken_back = Movement(movement.at, -late, 0, "last season")
            _write_ledger(db, guild_id, user_id, taken_back, table_id)
    net = movement.wallet + movement.stake
    if net or late:
        season_records.add(db, guild_id, user_id, season, net=net, chips=late)
    if net:
        weekly_nets.add(db, guild_id, user_id, net, week)


def _write_ledger(
    db: Connection, guild_id: int, user_id: int, movement: Movement, cause_id: int | None
) -> None:
    owner = {"user_id": user_id, "guild_id": guild_id}
    db.change(_WRITE_LEDGER, **owner, **asdict(movement), cause_id=cause_id)


def count_round(
    db: Connection, guild_id: int, user_id: int, season: int, week: int, *, won: bool
) -> None:
    """A finished round for chips, which puts a locked wallet's owner on the boards."""
    if won:
        db.change(_COUNT_WIN, user_id=user_id, guild_id=guild_id)
    db.change(_FIRST_ROUND, user_id=user_id, guild_id=guild_id, number=season)
    season_records.note_played(db, guild_id, user_id, season)
    weekly_nets.add(db, guild_id, user_id, 0, week, played=True)


def count_tournament(db: Connection, guild_id: int, user_id: int, prize: int, net: int) -> None:
    db.change(_COUNT_TOURNAMENT, user_id=user_id, guild_id=guild_id, prize=prize, net=net)


def prizes(db: Connection, guild_id: int, user_id: int) -> int:
    return int(db.value(_PRIZES, user_id=user_id, guild_id=guild_id) or 0)


def owner(db: Connection, guild_id: int, user_id: int) -> Member | None:
    """None if they have no wallet here."""
    name = db.value(_NAME, user_id=user_id, guild_id=guild_id)
    return None if name is None else Member(user_id, name)


def statement(db: Connection, guild_id: int, user_id: int, now: float) -> Statement:
    owner = {"user_id": user_id, "guild_id": guild_id}
    current = seasons.current(db, guild_id)
    balance, season = db.row(_BALANCE, **owner) or (None, current)
    if season != current:
        balance = seasons.load(db, guild_id, season).reset_to
    return Statement(
        balance=_opening_chips(db, guild_id, user_id, now) if balance is None else balance,
        at_stake=int(db.value(_AT_STAKE, **owner) or 0),
        movements=tuple(Movement(*row) for row in db.rows(_MOVEMENTS, **owner)),
        excluded_until=expiring_flags.expiry(db, "exclusion", user_id, now=now),
    )


def _opening_chips(db: Connection, guild_id: int, user_id: int, now: float) -> int:
    """A deleted wallet reopens empty, or after its season with what the others were reset to."""
    deleted = partial(expiring_flags.expiry, db, "deleted wallet", user_id, guild_id, now=now)
    current = seasons.current(db, guild_id)
    if deleted(season=current):
        return 0
    if current != seasons.FIRST and deleted(season=current - 1):
        return seasons.load(db, guild_id, current - 1).reset_to
    return guild_settings.load(db, guild_id).opening_chips
