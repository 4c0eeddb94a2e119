"""Those who have left a table that plays on. They are rows, so that a move need not load them."""

import msgspec
from sqlalchemy import select

from engine.games.seated import SeatedGame
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import ERASED, Member
from engine.store.schema import former_players as rows
from engine.store.snapshots import Snapshot
from engine.structs import replace

Saved = dict[int, bytes]  # by player

_ROW = msgspec.msgpack.Decoder(tuple[Member, bytes])
_SELECT = select(rows.c.player, rows.c.saved).filter_by(**given("table_id"))
_INSERT = insert_into(rows)
_DELETE = rows.delete().filter_by(**given("table_id", "player"))
_DELETE_ALL = rows.delete().filter_by(**given("table_id"))


def load(db: Connection, table_id: int, table: Snapshot, known: Saved) -> Saved:
    """Put them back in `table`, but for those that are `known` to be there. Returns every row."""
    assert isinstance(table.game, SeatedGame)
    found = {player: bytes(saved) for player, saved in db.rows(_SELECT, table_id=table_id)}
    missing = {player: _ROW.decode(row) for player, row in found.items() if player not in known}
    table.members |= {player: member for player, (member, _) in missing.items()}
    table.game = table.game.with_former_players(saved for _, saved in missing.values())
    return found


def save(db: Connection, table_id: int, table: Snapshot, known: Saved) -> tuple[Snapshot, Saved]:
    """Write the rows that differ from `known`. Returns the rest of the table, and its rows."""
    if not isinstance(table.game, SeatedGame):
        return table, known
    # One who has deleted their data has no row of any kind.
    erased = [player for player, member in table.members.items() if member == ERASED]
    game, aside = table.game.without_former_players(erased)
    wanted = {p: msgspec.msgpack.encode((table.members[p], saved)) for p, saved in aside.items()}
    for player, _ in known.items() - wanted.items():
        db.change(_DELETE, table_id=table_id, player=player)
    for player, saved in wanted.items() - known.items():
        db.change(_INSERT, table_id=table_id, player=player, saved=saved)
    members = {player: member for player, member in table.members.items() if player not in aside}
    return replace(table, game=game, members=members), wanted


def delete(db: Connection, table_id: int) -> None:
    db.change(_DELETE_ALL, table_id=table_id)
