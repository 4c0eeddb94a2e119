"""Each server's settings."""

import logging

import msgspec

from engine.errors import Refused
from engine.house import House
from engine.store.members import Place
from engine.store.schema import houses
from engine.store.transaction import Transaction, given, insert_into

log = logging.getLogger(__name__)

_DEFAULT = House()
_DECODER = msgspec.json.Decoder(House)
_SELECT = houses.select().with_only_columns(houses.c.settings).filter_by(**given("guild_id"))
_DELETE = houses.delete().filter_by(**given("guild_id"))
_INSERT = insert_into(houses)


def load(tx: Transaction, guild_id: int) -> House:
    return decode(tx.value(_SELECT, guild_id=guild_id))


def decode(settings: bytes | None) -> House:
    try:
        return _DECODER.decode(settings) if settings else _DEFAULT
    except (msgspec.DecodeError, UnicodeError, TypeError) as fault:
        # Raising would strand the server's tables, and lock its managers out of /settings.
        log.warning("A server's settings are damaged, so the defaults apply: %s", fault)
        return _DEFAULT


def change(tx: Transaction, guild_id: int, **changes: object) -> House:
    house = msgspec.structs.replace(load(tx, guild_id), **changes)
    if house.min_bet > house.max_bet:
        raise Refused(
            f"The least bet ({house.min_bet:,}) cannot be above the largest ({house.max_bet:,})."
        )
    tx.change(_DELETE, guild_id=guild_id)
    tx.change(_INSERT, guild_id=guild_id, settings=msgspec.json.encode(house))
    return house


def require_games_allowed(house: House, place: Place) -> None:
    if house.channels and not {place.channel_id, place.parent_id} & set(house.channels):
        raise WrongChannel(house.channels)


class WrongChannel(Refused):
    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__("This server does not let games start in this channel.")
        self.channels = channels
