"""One click: check the member and the turn, call the rules, and save."""

from msgspec import Struct

from engine.games.game import Action, Answer, Context
from engine.games.screen import Choice, Prompt
from engine.store import guild_settings, live_tables, seats
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.store.members import Member, Place
from engine.tables import apply_step, quarantine
from engine.tables.table_state import View, view
from engine.text.errors import Refused

_CLOSED = "That table has closed. Start a new game with /blackjack or /poker."
_STALE = "The table had already moved on, so that changed nothing."


class Click(Struct, frozen=True, kw_only=True):
    id: int
    place: Place
    member: Member
    table_id: int
    turn: int
    choice: str
    text: str | None = None  # what was typed into the choice's prompt
    message_id: int | None = None


class Clicked(Struct, frozen=True):
    view: View
    repaint: bool = False  # the message that was clicked is out of date
    private: Answer | Prompt | Refused | None = None  # for the member who clicked, alone


def play(db: Connection, click: Click, now: float) -> Clicked | None:
    """None if this click has been carried out before."""
    try:
        return _play_or_explain(db, click, now)
    except Exception as fault:
        return Clicked(
            quarantine.set_aside_if_unplayable(db, click.table_id, fault, now), repaint=True
        )


def _play_or_explain(db: Connection, click: Click, now: float) -> Clicked | None:
    table = _load(db, click)
    if click.id in table.carried_out:
        return None
    try:
        return _play(db, table, click, now)
    except Refused as refusal:
        db.undo()
        table = _load(db, click)
        behind = click.turn != table.game.turn and _is_at(table, click.member)
        return Clicked(view(db, table, now), behind, refusal.with_traceback(None))


def _load(db: Connection, click: Click) -> Table:
    table = live_tables.load(db, click.table_id)
    if table is None or table.channel_id != click.place.channel_id:
        raise Refused(_CLOSED)
    return table


def _is_at(table: Table, member: Member) -> bool:
    return table.player_of(member.user_id) is not None


def _play(db: Connection, table: Table, click: Click, now: float) -> Clicked:
    game, seating = table.game, seats.seating(table)
    if game.closed:
        raise Refused(_CLOSED)
    player = table.player_of(click.member.user_id)
    if player is None:
        player, table.next_player = table.next_player, table.next_player + 1
    table.members[player] = click.member
    action = Action(player, click.choice, click.text or "")
    context = apply_step.context(db, table, now)
    choice = _check(table, action, click.turn, context)
    if choice.opens_round:
        guild_settings.require_games_allowed(table.settings, click.place)
        if player not in game.seated:
            seats.require_free(db, click.member.user_id, table.channel_id)
    if choice.prompt and click.text is None:
        asked = Clicked(view(db, table, now), private=choice.prompt)
        db.undo()  # a newcomer who cancels the form must not be left with a wallet
        return asked
    if choice.private:
        return Clicked(view(db, table, now), private=game.ask(action, context))

    step = game.apply(action, context, choice)
    apply_step.apply_step(db, table, step, seating, now, keeps_clock=choice.keeps_clock)
    if choice.anytime or step.game.turn == game.turn:
        table.remember(click.id)
    table.message_id = click.message_id or table.message_id
    live_tables.save(db, table, now)
    return Clicked(view(db, table, now), repaint=True)


def _check(table: Table, action: Action, turn: int, context: Context) -> Choice:
    stale = turn != table.game.turn
    try:
        choice = table.game.check(action, context)
    except Refused:
        if stale and action.player in table.game.players:
            raise Refused(_STALE) from None
        raise
    if stale and not choice.anytime:
        raise Refused(_STALE)
    return choice
