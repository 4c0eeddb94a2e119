"""A member's movements, each with the others whose chips were settled in the same step.

Only the ledger is read, and that holds no card, and nothing of a hand until it is settled.
"""

from collections import Counter

from msgspec import Struct
from sqlalchemy import bindparam, select

from engine.store import wallets
from engine.store.db.connection import Connection, given
from engine.store.members import ERASED, Member
from engine.store.paging import Page, Pager
from engine.store.schema import ledger
from engine.store.wallets import Movement

PAGE_SIZE = 8
# A step's rows share a table and a time, and only other servers' rows can come between them. So
# they are looked for among their neighbours: an index for this would slow every bet.
_NEIGHBOURS = 1000
# By the reason of a row that settles something: the reason of the rows on its other side.
_OTHER_SIDE = {"hand": "hand", "payout": "payout", "pool": "prize", "prize": "pool"}

_PAGER = Pager(
    select(*ledger.c["id", "cause_id", "at", "wallet", "stake", "reason"]).filter_by(
        **given("user_id", "guild_id")
    ),
    PAGE_SIZE,
)
_SAME_STEP = (
    select(ledger.c.user_id, ledger.c.wallet + ledger.c.stake)
    .filter_by(**given("cause_id", "at", "reason"))
    .where(ledger.c.id.between(bindparam("first"), bindparam("last")))
)


class Line(Struct, frozen=True):
    movement: Movement
    # With what each won or lost. Those who gained most from this member's loss come first, or
    # those who lost most to their gain.
    others: tuple[tuple[Member, int], ...] = ()


def page(db: Connection, guild_id: int, user_id: int, start: int) -> Page[Line]:
    found = _PAGER.page(db, start, user_id=user_id, guild_id=guild_id)
    lines = []
    for row_id, table_id, *values in found.rows:
        movement = Movement(*values)
        nets = _nets_in_step(db, row_id, table_id, movement)
        nets.pop(user_id, None)
        order = sorted(nets, key=nets.__getitem__, reverse=movement.wallet + movement.stake < 0)
        others = ((wallets.owner(db, guild_id, other) or ERASED, nets[other]) for other in order)
        lines.append(Line(movement, tuple(others)))
    return Page(lines, found.newer, found.older)


def _nets_in_step(db: Connection, row_id: int, table_id: int, movement: Movement) -> Counter[int]:
    nets = Counter[int]()
    if reason := _OTHER_SIDE.get(movement.reason):
        near = {"first": row_id - _NEIGHBOURS, "last": row_id + _NEIGHBOURS}
        step = {"cause_id": table_id, "at": movement.at, "reason": reason}
        for user_id, net in db.rows(_SAME_STEP, **near, **step):
            nets[user_id] += net
    # A hand adds up to nothing, so what is missing went with someone's data.
    if movement.reason == "hand" and (missing := -nets.total()):
        nets[ERASED.user_id] = missing
    return nets
