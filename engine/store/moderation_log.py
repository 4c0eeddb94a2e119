"""What each server's managers and moderators have done."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, bindparam, or_, select

from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import ERASED, Member
from engine.store.paging import Page, Pager
from engine.store.schema import DAY
from engine.store.schema import moderation_log as log

Action = Literal[
    "grant", "take", "reset", "bar", "unbar", "end season", "settings",
    "start league", "change league", "skip league", "end league",
]  # fmt: skip

KEPT_DAYS = 365
PAGE_SIZE = 6  # so many changes of every setting still fit in one message

_USER = bindparam("user_id", type_=BigInteger)
_INSERT = insert_into(log)
_ONE = select(log.c.number).filter_by(**given("guild_id", "id"))
_PAGER = Pager(
    select(
        *log.c["id", "at", "action", "number", "settings"],
        *log.c["moderator_id", "moderator_name", "member_id", "member_name"],
    ).filter_by(**given("guild_id")),
    PAGE_SIZE,
)
_NAMING = (
    log.select()
    .where(or_(log.c.moderator_id == _USER, log.c.member_id == _USER))
    .order_by(log.c.id)
)
_FORGET = (
    log.update().where(log.c.moderator_id == _USER).values(moderator_id=None, moderator_name=None),
    log.update().where(log.c.member_id == _USER).values(member_id=None, member_name=None),
)
_PURGE = log.delete().where(log.c.at < bindparam("cutoff"))


class Order(Struct, frozen=True):
    """A manager's or moderator's command or press."""

    id: int  # the interaction's, by which a repeat is known
    guild_id: int
    by: Member


class Entry(Struct, frozen=True):
    at: float
    action: Action
    by: Member
    member: Member  # ERASED too if it was done to nobody
    number: int  # of chips, or of a season
    settings: Mapping[str, Any]  # the new value of each that changed


def add(
    db: Connection,
    order: Order,
    action: Action,
    now: float,
    *,
    member: Member | None = None,
    number: int | None = None,
    settings: Mapping[str, object] | None = None,
) -> None:
    db.change(
        _INSERT,
        guild_id=order.guild_id,
        id=order.id,
        at=now,
        action=action,
        moderator_id=order.by.user_id,
        moderator_name=order.by.name,
        member_id=member.user_id if member else None,
        member_name=member.name if member else None,
        number=number,
        settings=msgspec.json.encode(settings).decode() if settings else None,
    )


def was_carried_out(db: Connection, order: Order) -> bool:
    return db.row(_ONE, guild_id=order.guild_id, id=order.id) is not None


def number_of(db: Connection, order: Order) -> int:
    """As it was logged."""
    return int(db.value(_ONE, guild_id=order.guild_id, id=order.id))


def page(db: Connection, guild_id: int, start: int) -> Page[Entry]:
    found = _PAGER.page(db, start, guild_id=guild_id)
    entries = [
        Entry(at, action, _named(*who[:2]), _named(*who[2:]), number or 0, _decoded(settings))
        for _, at, action, number, settings, *who in found.rows
    ]
    return Page(entries, found.newer, found.older)


def naming(db: Connection, user_id: int) -> list[dict[str, Any]]:
    """What they did, and what was done to them. Whoever else an entry names is left out."""
    entries = []
    for values in db.rows(_NAMING, user_id=user_id):
        row = dict(zip(log.c.keys(), values, strict=True))
        own = {
            f"{role}_name": row[f"{role}_name"]
            for role in ("moderator", "member")
            if row[f"{role}_id"] == user_id
        }
        facts = {name: row[name] for name in ("guild_id", "at", "action", "number")}
        entries.append(facts | own | {"settings": _decoded(row["settings"])})
    return entries


def forget(db: Connection, user_id: int) -> None:
    """The entries stay, since they are the server's record, but no longer name this user."""
    for statement in _FORGET:
        db.change(statement, user_id=user_id)


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, cutoff=now - KEPT_DAYS * DAY)


def _named(user_id: int | None, name: str) -> Member:
    return ERASED if user_id is None else Member(user_id, name)


def _decoded(settings: str | None) -> dict[str, Any]:
    return msgspec.json.decode(settings or "{}", type=dict[str, Any])
