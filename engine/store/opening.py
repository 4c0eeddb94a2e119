"""A game command: open a table, or bring back the one that the member sits at."""

from msgspec import Struct

from engine import registry
from engine.game import GUEST, HOST, Context, Options
from engine.store import damage, houses, seats, steps, tables
from engine.store.members import NO_GUILD, Member, Place
from engine.store.tables import Table
from engine.store.transaction import Transaction
from engine.store.views import View, view


class Request(Struct, frozen=True, kw_only=True):
    id: int  # becomes the table's
    place: Place
    member: Member
    family: str
    game: str | None = None
    options: Options = Options()
    guest: Member | None = None


class Opened(Struct, frozen=True):
    view: View
    brought_back: bool = False


def open_table(tx: Transaction, request: Request, now: float) -> Opened | None:
    """None if this command has been carried out before."""
    if tables.exists(tx, request.id):
        return None
    table_id = seats.table_in_channel(tx, request.member.user_id, request.place.channel_id)
    if table_id is None:
        return _deal(tx, request, now)
    try:
        return _bring_back(tx, table_id, request, now)
    except Exception as fault:
        return Opened(damage.set_aside_if_unplayable(tx, table_id, fault, now))


def _bring_back(tx: Transaction, table_id: int, request: Request, now: float) -> Opened | None:
    table = tables.load(tx, table_id)
    if table is None:  # another process closed it just now
        return _deal(tx, request, now)
    if request.id in table.carried_out:
        return None
    table.remember(request.id)
    tables.save(tx, table, now)
    return Opened(view(tx, table, now), brought_back=True)


def _deal(tx: Transaction, request: Request, now: float) -> Opened:
    place, options = request.place, request.options
    house = houses.load(tx, place.guild_id)
    houses.require_games_allowed(house, place)
    rules = registry.choose(request.family, request.game, options, house)
    members = {HOST: request.member, **({GUEST: request.guest} if request.guest else {})}
    for_chips = place.guild_id != NO_GUILD and (options.bet, options.buyin) != (None, None)
    balances = steps.lock_wallets(tx, place.guild_id, members, now) if for_chips else None
    context = Context(entropy=steps.fresh_secret(), house=house, balances=balances)
    step = rules.start(options, steps.fresh_secret(), context)
    table = Table(
        id=request.id,
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        house=house,
        game=step.game,
        members=members,
        next_player=len(members),
        clock_from=now,
        balances=balances,
    )
    steps.take(tx, table, step, {}, now)
    tables.save(tx, table, now)
    return Opened(view(tx, table, now))
