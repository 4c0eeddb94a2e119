"""Make a restored database safe to play on. Any seed in it may have been revealed since."""

import secrets
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from engine.store import backup_mark, live_tables
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.live_tables import Notice
from engine.tables import seeds
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import quarantine

_TABLES_A_COMMIT = 50
_LONG_AGO = 0


class Reseeded(Struct, frozen=True):
    tables: int
    called_off: int

    def __str__(self) -> str:
        return (
            f"Tables given new decks: {self.tables:,}. "
            f"Rounds called off and refunded: {self.called_off:,}."
        )


def reseed_if_backup(connection: Connection, now: float) -> Reseeded | None:
    """Runs its own jobs. The mark goes last, so a start that is cut short does it all again."""
    if not connection.run(backup_mark.is_set, write=False):
        return None
    ids, notices = connection.run(live_tables.all_ids, write=False), []
    for at in range(0, len(ids), _TABLES_A_COMMIT):
        jobs = [partial(_reseed, table_id=n, now=now) for n in ids[at : at + _TABLES_A_COMMIT]]
        for outcome in connection.run_together(jobs, write=True):
            if isinstance(outcome, Exception):
                raise outcome
            notices.append(outcome)
    connection.run(backup_mark.clear)
    return Reseeded(len(notices) - notices.count(None), notices.count("called off"))


def _reseed(db: Connection, table_id: int, now: float) -> Notice | None:
    try:
        return _call_off(db, table_id, now)
    except Unavailable:
        raise
    except Exception as fault:
        db.undo()
        quarantine(db, table_id, fault, now)
        return None


def _call_off(db: Connection, table_id: int, now: float) -> Notice | None:
    table = live_tables.load(db, table_id)
    if table is None or table.game.closed:
        return None
    game = table.game
    step = game.call_off(seeds.new_seed(), context_for(db, table, now))
    # Buttons that were posted after the backup carry turns that it has yet to reach.
    turn = game.turn + 1_000_000 + secrets.randbelow(1_000_000_000)
    apply_step(db, table, replace(step, game=replace(step.game, turn=turn)), now)
    table.notice = "called off" if game.in_round else "restored"
    # The sweeper shows it at once, removes any reminder, and starts the clock by Discord's time.
    table.reminder_id = table.stale_reminder_id
    table.clock_from = _LONG_AGO
    live_tables.save(db, table, _LONG_AGO)
    return table.notice
