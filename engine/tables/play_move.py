"""One click: load the table, check the member and the turn, apply the move, and save."""

from collections.abc import Collection

from msgspec import Struct

from engine.games.common import JOIN
from engine.games.game import NEWCOMER, PUBLIC, Action, Context
from engine.games.poker.cash.choices import REBUY
from engine.games.screen import Choice, Prompt
from engine.games.seated import SeatedGame
from engine.store import expiring_flags, live_tables, seats
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import Member, Place
from engine.structs import replace
from engine.tables.apply_step import apply_step, context_for
from engine.tables.eligibility import require_eligible
from engine.tables.quarantine import quarantine_if_unplayable
from engine.tables.restore import make_safe
from engine.tables.server_settings import require_games_allowed
from engine.tables.table_state import TableState, state_of
from engine.tables.table_wallets import lock_wallets_of
from engine.text.errors import Refused
from engine.text.languages import ENGLISH_LOCALE, language_for
from engine.text.messages import Text, msg

_CLOSED = msg("That table has closed. Start a new game with /blackjack or /poker.")
_CLOSED_WITHOUT_BOT = msg(
    "That table has closed. Anyone who has added me to their account can start a new game."
)
_STALE = msg("The table had already moved on, so that changed nothing.")


class TableGone(Refused):
    def __init__(self, place: Place) -> None:
        super().__init__(_closed(place))


def _closed(place: Place) -> Text:
    return _CLOSED if place.has_bot else _CLOSED_WITHOUT_BOT


class Click(Struct, frozen=True, kw_only=True):
    id: int
    place: Place
    member: Member
    table_id: int
    turn: int
    choice: str
    text: str | None = None  # what was typed into the choice's prompt
    subject: str | None = None  # of that prompt, when it was opened
    is_manager: bool = False
    confirmed: bool = True  # or else a choice with a `confirm` is only asked about
    online_since: float = 0
    open_menus: Collection[str] = ()  # on any of the table's seats
    locale: str = ENGLISH_LOCALE  # the member's


class ClickResult(Struct, frozen=True):
    table: TableState
    redraw: bool = False  # the message that was clicked is out of date
    # For the member alone: a question for `Game.ask`, a form, a choice to confirm, or a refusal.
    private: Action | Prompt | Choice | Refused | None = None


def play_move(db: Connection, click: Click, now: float) -> ClickResult | None:
    """None if this click has been carried out before."""
    try:
        return _play_or_refuse(db, click, now)
    except Exception as fault:
        return ClickResult(quarantine_if_unplayable(db, click.table_id, fault, now), redraw=True)


def _play_or_refuse(db: Connection, click: Click, now: float) -> ClickResult | None:
    table = _load(db, click)
    if click.id in table.carried_out:
        return None
    if make_safe(db, table, now, click.turn):
        db.keep()
    try:
        return _play(db, table, click, now)
    except Refused as refusal:
        db.undo()
        table = _load(db, click)
        player = table.player_of(click.member.user_id)
        behind = player is not None and click.turn != table.game.turn_of(player)
        return ClickResult(state_of(db, table, now), behind, refusal.with_traceback(None))


def _load(db: Connection, click: Click) -> Table:
    table = live_tables.load(db, click.table_id)
    if table is None:
        raise TableGone(click.place)
    if table.channel_id != click.place.channel_id:
        raise Refused(_closed(click.place))
    player = table.player_of(click.member.user_id)
    presser, menus = NEWCOMER if player is None else player, {click.choice, *click.open_menus}
    live_tables.load_former_players(db, table, presser, menus)
    return table


def _play(db: Connection, table: Table, click: Click, now: float) -> ClickResult:
    if table.game.closed:
        raise Refused(_closed(click.place))
    game, seating, player = table.game, seats.seating(table), table.player_of(click.member.user_id)
    if player is None:
        _require_not_barred(db, table, click.member.user_id)
        player, table.next_player = table.next_player, table.next_player + 1
    table.members[player] = click.member
    # These may move no chips yet: a Join can be for a waiting list, and a Rebuy for after the hand.
    joins = click.choice == JOIN.name and player not in game.seated
    if game.staked and (joins or click.choice == REBUY.name):
        _require_wallets(click.place)
        require_eligible(db, table.guild_id, click.member.user_id, table.settings, now)
    lock_wallets_of(db, table, [player] if click.choice == JOIN.name else [], now)
    action = Action(player, click.choice, click.text or "")
    context = context_for(db, table, now, player if click.is_manager else None)
    context = replace(context, others_present=not click.place.is_private)
    if click.text is not None:
        context = replace(context, language=language_for(click.locale))
    choice = _check(table, action, click.turn, context)
    if choice.prompt and click.subject not in (None, choice.prompt.subject):
        raise Refused(_STALE)
    if choice.opens_round:
        if game.staked:
            _require_wallets(click.place)
        require_games_allowed(table.settings, click.place)
        if not table.is_scheduled and player not in game.seated:
            seats.require_free(db, click.member.user_id, table.channel_id)
    if choice.prompt and click.text is None:
        asked = ClickResult(state_of(db, table, now), private=choice.prompt)
        db.undo()  # a newcomer who cancels the form must not be left with a wallet
        return asked
    if choice.private:
        return ClickResult(state_of(db, table, now), private=action)
    if choice.confirm and not click.confirmed:
        return ClickResult(state_of(db, table, now), private=choice)

    step = game.apply(action, context, choice)
    clock_moved = table.forgive(click.online_since, now)
    apply_step(db, table, step, now, seating=seating, keeps_clock=choice.keeps_clock)
    if choice.anytime or step.game.turn_of(player) == game.turn_of(player):
        table.remember(click.id)
    live_tables.save(db, table, now, changed=clock_moved or not step.quiet)
    return ClickResult(state_of(db, table, now), redraw=True)


def _require_wallets(place: Place) -> None:
    """Its server may have removed the bot since the table opened."""
    if not place.has_wallets:
        raise Refused(msg("I am no longer in this server, so this table takes no new stakes."))


def _require_not_barred(db: Connection, table: Table, user_id: int) -> None:
    if table.barred and isinstance(table.game, SeatedGame):
        former = table.barred.get(expiring_flags.digest(db, "barred", user_id, table.id))
        if former is not None and (bar := table.game.why_barred(former)):
            raise Refused(bar)


def _check(table: Table, action: Action, turn: int, context: Context) -> Choice:
    stale = turn != table.game.turn_of(action.player)
    try:
        choice = table.game.check(action, context)
    except Refused:
        if stale and turn != table.game.turn_of(PUBLIC) and action.player in table.game.players:
            raise Refused(_STALE) from None
        raise
    if stale and not choice.anytime:
        raise Refused(_STALE)
    return choice
