"""What managers and moderators do to a member's chips. A repeated order changes nothing."""

from msgspec import Struct

from engine.store import forfeits, guild_settings, moderation_log, wallets
from engine.store.db.connection import Connection
from engine.store.members import Member
from engine.store.moderation_log import Action, Order
from engine.store.wallets import Movement
from engine.tables.eligibility import too_new
from engine.text.amounts import read_amount
from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import Text, joined, msg, plural

NO_WALLET = msg("They have no wallet in this server.")


class Taken(Struct, frozen=True):
    chips: int
    balance: int
    at_stake: int


def adjust_wallet(
    db: Connection, order: Order, member: Member, grant: int | None, now: float
) -> int:
    """A grant, or with None a reset. Returns the balance."""
    guild_id, user_id = order.guild_id, member.user_id
    settings = guild_settings.load(db, guild_id)
    if too_new(settings, user_id, now) and not wallets.owner(db, guild_id, user_id):
        raise Refused(msg("Their account is too new to have a wallet in this server."))
    balance = wallets.lock(db, guild_id, member, now)
    if moderation_log.was_carried_out(db, order):
        return balance
    chips = settings.opening_chips - balance if grant is None else grant
    _move(db, order, "reset" if grant is None else "grant", member, chips, now)
    if grant is None:
        forfeits.clear_week(db, guild_id, user_id)
    return balance + chips


def take(
    db: Connection, order: Order, member: Member, amount: str, language: Language, now: float
) -> Taken:
    """From the wallet alone: chips at a table belong to a game until it lets them go."""
    guild_id = order.guild_id
    require_wallet(db, guild_id, member.user_id)
    balance = wallets.lock(db, guild_id, member, now)
    at_stake = wallets.statement(db, guild_id, member.user_id, now).at_stake
    if moderation_log.was_carried_out(db, order):
        return Taken(-moderation_log.number_of(db, order), balance, at_stake)
    holds = plural("Their wallet holds {count} chip.", "Their wallet holds {count} chips.", balance)
    allowed = joined(" ", holds, still_at_tables(at_stake))
    if not balance:
        raise Refused(allowed)
    named = {"half": balance // 2, "all": balance}
    chips = read_amount(
        amount, language, low=1, high=balance, holding=None, allowed=allowed, named=named
    )
    _move(db, order, "take", member, -chips, now)
    return Taken(chips, balance - chips, at_stake)


def require_wallet(db: Connection, guild_id: int, user_id: int) -> None:
    if not wallets.owner(db, guild_id, user_id):
        raise Refused(NO_WALLET)


def still_at_tables(at_stake: int) -> Text | None:
    if not at_stake:
        return None
    return plural(
        "They also have {count} chip at a table, which cannot be taken there. /moderate bar makes "
        "them leave it.",
        "They also have {count} chips at a table, which cannot be taken there. /moderate bar makes "
        "them leave it.",
        at_stake,
    )


def _move(
    db: Connection, order: Order, action: Action, member: Member, chips: int, now: float
) -> None:
    wallets.move(db, order.guild_id, member, Movement(now, chips, 0, action), order.id)
    if chips < 0:
        forfeits.lessen_winnings(db, order.guild_id, member.user_id, -chips)
    moderation_log.add(db, order, action, now, member=member, number=chips)
