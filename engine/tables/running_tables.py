"""The tables in a channel that a member could join, instead of opening another by accident."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from engine.games.game import NEWCOMER, Context, Game, Options
from engine.games.seated import SeatedGame
from engine.store import live_tables
from engine.store.db.connection import Connection
from engine.store.members import Member, Place
from engine.store.snapshots import Damaged
from engine.text.messages import Text

_MOST_OFFERED = 3


class Offer(Struct, frozen=True):
    table_id: int
    turn: int
    text: Text
    members: dict[int, Member]


class Running(Struct, frozen=True):
    offers: tuple[Offer, ...]
    # The table that the member asked for, which was not opened:
    game: type[SeatedGame]
    options: Options


def running_tables(db: Connection, place: Place, member: Member, wanted: Game) -> Running | None:
    """None if there is no table of the same game, or nobody could join the `wanted` one."""
    if not (isinstance(wanted, SeatedGame) and wanted.takes_joiner(NEWCOMER)):
        return None
    if not (options := wanted.options()):
        return None
    offers = tuple(islice(_offers(db, place, member, wanted), _MOST_OFFERED))
    return Running(offers, type(wanted), options) if offers else None


def _offers(db: Connection, place: Place, member: Member, wanted: Game) -> Iterator[Offer]:
    for table_id in live_tables.ids_in_channel(db, place.channel_id):
        with suppress(Damaged):
            table = live_tables.load(db, table_id, lock=False)
            if not (table and isinstance(table.game, SeatedGame) and table.game.is_like(wanted)):
                continue
            live_tables.load_former_players(db, table, NEWCOMER)
            player = table.player_of(member.user_id)
            if table.game.takes_joiner(NEWCOMER if player is None else player):
                text = table.game.invitation(Context(entropy="", settings=table.settings))
                yield Offer(table_id, table.game.turn, text, table.members)
