"""Wallets. `move` is the only way that a balance changes, and it always writes the ledger."""

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from engine.games.guild_settings import OPENING_CHIPS
from engine.store import expiring_flags
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Member
from engine.store.schema import ledger, seats, wallets

_MOVEMENTS_SHOWN = 8

_OWNER = given("user_id", "guild_id")
_BALANCE = select(wallets.c.balance).filter_by(**_OWNER)
_LOCK = _BALANCE.with_for_update()
_OPEN = insert_into(wallets)
_ADD = (
    wallets.update()
    .filter_by(**_OWNER)
    .values(balance=wallets.c.balance + bindparam("chips"), **given("name"))
)
_COUNT_WIN = wallets.update().filter_by(**_OWNER).values(wins=wallets.c.wins + 1)
_COUNT_PRIZE = (
    wallets.update().filter_by(**_OWNER).values(winnings=wallets.c.winnings + bindparam("chips"))
)
_WINNINGS = select(wallets.c.winnings).filter_by(**_OWNER)
_WRITE_LEDGER = insert_into(ledger)
_CAUSED = select(ledger.c.id).filter_by(**_OWNER, **given("cause_id"))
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
    """The balance, held until the commit. Opens the wallet if there is none."""
    owner = {"user_id": member.user_id, "guild_id": guild_id}
    balance: int | None = db.value(_LOCK, **owner)
    if balance is None:
        db.lock_member(member.user_id)
        balance = db.value(_LOCK, **owner)  # whoever held that lock may have opened it
    if balance is None:
        balance = _opening_chips(db, guild_id, member.user_id, now)
        db.change(_OPEN, **owner, name=member.name, balance=0, wins=0, winnings=0)
        move(db, guild_id, member, Movement(now, balance, 0, "opening"))
    return balance


def move(
    db: Connection, guild_id: int, member: Member, movement: Movement, cause_id: int | None = None
) -> None:
    """Change a wallet that `lock` has returned."""
    user_id = member.user_id
    if movement.wallet:
        db.change(_ADD, user_id=user_id, guild_id=guild_id, chips=movement.wallet, name=member.name)
    db.change(
        _WRITE_LEDGER,
        user_id=user_id,
        guild_id=guild_id,
        at=movement.at,
        wallet=movement.wallet,
        stake=movement.stake,
        reason=movement.reason,
        cause_id=cause_id,
    )


def count_win(db: Connection, guild_id: int, user_id: int) -> None:
    db.change(_COUNT_WIN, user_id=user_id, guild_id=guild_id)


def count_prize(db: Connection, guild_id: int, user_id: int, chips: int) -> None:
    db.change(_COUNT_PRIZE, user_id=user_id, guild_id=guild_id, chips=chips)


def winnings(db: Connection, guild_id: int, user_id: int) -> int:
    return int(db.value(_WINNINGS, user_id=user_id, guild_id=guild_id) or 0)


def was_moved_by(db: Connection, guild_id: int, user_id: int, cause_id: int) -> bool:
    return db.row(_CAUSED, user_id=user_id, guild_id=guild_id, cause_id=cause_id) is not None


def statement(db: Connection, guild_id: int, user_id: int, now: float) -> Statement:
    owner = {"user_id": user_id, "guild_id": guild_id}
    balance = db.value(_BALANCE, **owner)
    return Statement(
        balance=_opening_chips(db, guild_id, user_id, now) if balance is None else balance,
        at_stake=int(db.value(_AT_STAKE, **owner) or 0),
        movements=tuple(Movement(*row) for row in db.rows(_MOVEMENTS, **owner)),
        excluded_until=expiring_flags.expiry(db, "exclusion", user_id, now=now),
    )


def _opening_chips(db: Connection, guild_id: int, user_id: int, now: float) -> int:
    deleted = expiring_flags.expiry(db, "deleted wallet", user_id, guild_id, now=now)
    return 0 if deleted else OPENING_CHIPS
