"""What each person may do in a tournament, and why not."""

from collections.abc import Iterator
from functools import cache

from engine.games import common
from engine.games.game import Context
from engine.games.menus import ALL_HANDS, LESS, MORE, MY_CARDS, opener
from engine.games.poker.table import controls, menus
from engine.games.poker.table.choices import (
    NEXT,
    cut_rules,
    hand_rules,
    last_hand_rules,
    sitting_rules,
    skip_choice,
)
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import name_of
from engine.games.poker.tournament.state import MOST_ENTRANTS, TournamentState
from engine.games.screen import Choice, Prompt, Style
from engine.games.seated import Rule
from engine.structs import replace
from engine.text.messages import Text, msg, msg_for, plural, typed
from engine.text.times import START_EXAMPLES

JOIN = common.JOIN
LEAVE = replace(common.LEAVE, line=0)
START = Choice("start", common.START.label, Style.PRIMARY, anytime=True)
# Not "leave", so that a lobby's button that is pressed late cannot give a stack away.
FORFEIT = replace(
    LEAVE,
    name="forfeit",
    confirm=msg(
        "Leave for good? Your stack is blinded away, and you get any prize that it reaches."
    ),
)
WATCH = opener("watch", msg_for("button", "Watch"))
STANDINGS = opener("standings", msg_for("button", "Standings"))
CANCEL = controls.control("cancel", msg_for("button", "Cancel it…"), Style.NEGATIVE)
OFFER = controls.control("offer", msg_for("button", "Offer a deal"))
DECLINE = controls.control("decline", msg_for("button", "Play on"))
AGREE = controls.control("agree-", msg_for("button", "Agree"), Style.POSITIVE)
MOVE = controls.control("move", msg_for("button", "Move the start…"))
NAMES_A_PAGE = 8

_MENUS = MY_CARDS, MORE, LESS, STANDINGS, menus.RANKINGS, menus.GUIDE
_RE_ENTER = replace(JOIN, label=msg_for("button", "Re-enter"))
_FOR_A_MANAGER = msg("Once it has started, that is only for someone with Manage Server.")
_MOST_PAUSES = 3  # without a limit, a host could hold everyone's buy-ins for ever
_NO_MORE_PAUSES = msg("The host has used every pause. Someone with Manage Server can still pause.")
_MOST_MOVES = 5  # each mentions every entrant
_NO_MORE_MOVES = msg("The host cannot move it again. Someone with Manage Server still can.")
_STARTED = msg("The tournament has started.")


def rules(game: TournamentState, player: int, context: Context) -> Iterator[Rule]:
    if game.closed:
        return
    entrant = game.entrant(player)
    if table := own_table(game, player):
        seat = table.seats.seat(player)
        yield from hand_rules(table, seat, context)
        yield from cut_rules(table)
        yield from sitting_rules(seat)
        yield from last_hand_rules(table, player, context)
        yield menus.COMMITMENTS, None
    yield from ((choice, None) for choice in _MENUS)
    yield _RE_ENTER if entrant else JOIN, _cannot_enter(game, player, context)
    if not game.started:
        yield LEAVE, None if entrant else msg("You have not entered.")
    else:
        yield LEAVE, msg("The tournament has started. To give up, open My cards, and then More.")
        yield from ((choice, None) for choice in (WATCH, *(watch(t.number) for t in game.tables)))
        if entrant:
            yield ALL_HANDS, None
        if player in game.seated:
            yield FORFEIT, None
            yield from _deal_rules(game, player)
        alone = game.people == (player,)
        if table and table.is_running_out and alone:
            yield skip_choice(table), None
        if table and not (table.running or game.hold):
            yield NEXT, None if alone else msg("The next hand is dealt by itself.")
    yield from _host_rules(game, player, context)


def own_table(game: TournamentState, player: int) -> PokerTable | None:
    entrant = game.entrant(player)
    return game.table_of(player) if entrant and not entrant.gone else None


@cache
def watch(number: int) -> Choice:
    return opener(f"{WATCH.name}-{number}", msg("Table {number}", number=number))


def agree(game: TournamentState) -> Choice:
    """It names the hand that the offer follows, so that it cannot accept a later one."""
    return replace(AGREE, name=f"{AGREE.name}{game.hands}")


@cache
def removal_page(number: int) -> Choice:
    label = msg_for("button", "More names") if number else controls.REMOVE_MENU.label
    return opener(f"{controls.REMOVE_MENU.name}-{number}", label)


def removable(game: TournamentState, player: int) -> list[Owner]:
    return [o for o in game.still_in if o != player and (isinstance(o, int) or not game.started)]


def removal(game: TournamentState, owner: Owner) -> Choice:
    if game.started:
        confirm = msg(
            "Remove {name}? Their stack is blinded away, and everyone is told who did it."
        )
    else:
        confirm = msg("Remove {name}? They are refunded, and cannot come back.")
    # A confirmation that was opened before the start must not act after it.
    name = f"{controls.REMOVE_PREFIX}{'playing-' * game.started}{owner}"
    return replace(
        controls.control(name, name_of(owner)), confirm=confirm.fill(name=name_of(owner))
    )


def cancel(game: TournamentState) -> Choice:
    if not game.started:
        return replace(CANCEL, confirm=msg("Cancel the tournament, and refund everyone?"))
    confirm = msg(
        "Cancel the tournament? Prizes already won stand, and the rest is shared by what each "
        "stack is worth (ICM)."
    )
    return replace(CANCEL, name="cancel-playing", confirm=confirm)


def why_barred(game: TournamentState, player: int) -> Text | None:
    entrant = game.entrant(player)
    if player in game.barred or (entrant and entrant.removed):
        return msg("You have been removed from this tournament.")
    return msg("You have left this tournament.") if entrant and entrant.gone else None


def _cannot_enter(game: TournamentState, player: int, context: Context) -> Text | None:
    entrant = game.entrant(player)
    if bar := why_barred(game, player):
        return bar
    if game.is_waiting_to_start(player) or player in game.stacks:
        return msg("You are in already.")
    if not game.entry_is_open:
        return msg("Entry has closed.")
    if not entrant and len(game.entrants) >= MOST_ENTRANTS:
        return msg("The tournament is full.")
    if game.staked and context.why_no_stakes:
        return context.why_no_stakes
    if game.buyin > (balance := (context.balances or {}).get(player, game.buyin)):
        return plural(
            "The buy-in is {count} chip, and you have {balance}.",
            "The buy-in is {count} chips, and you have {balance}.",
            game.buyin,
            balance=balance,
        )
    return None


def _deal_rules(game: TournamentState, player: int) -> Iterator[Rule]:
    entrant, offer = game.entrant(player), game.offer
    if offer:
        yield DECLINE, None
        if offer.shares and player not in offer.agreed:
            yield agree(game), None
    elif not game.staked or len(game.tables) > 1 or game.entry_is_open:
        yield OFFER, msg("A deal is for the final table of a tournament for chips.")
    elif len(game.seated) < len(game.stacks):
        yield OFFER, msg("A deal needs everyone to agree, and someone has left.")
    elif entrant and entrant.offered_at == game.level:
        yield OFFER, msg("You can offer a deal once in each level.")
    else:
        yield OFFER, None


def _host_rules(game: TournamentState, player: int, context: Context) -> Iterator[Rule]:
    is_manager, hold = player == context.manager, game.hold and game.hold.kind
    bar = None if is_manager or player == game.host else controls.FOR_THE_HOST
    # The host's limits protect others' buy-ins, and leave the rest to a manager.
    is_limited = context.in_server and not is_manager
    yield controls.HOST_MENU, bar
    yield START, bar or _cannot_start(game)
    if game.is_scheduled:
        spent = None if is_manager or game.moves < _MOST_MOVES else _NO_MORE_MOVES
        yield _move(game.zone(context)), bar or spent
    if game.started and hold in (None, "paused"):
        spent = None if hold or not is_limited or game.pauses < _MOST_PAUSES else _NO_MORE_PAUSES
        yield controls.RESUME if hold else controls.PAUSE, bar or spent
    if game.staked and game.variant.judges_moves(context.settings):
        yield controls.ODDS_ONLY if game.hints_give_moves else controls.FULL_HINTS, bar
    if game.started and is_limited:
        bar = _FOR_A_MANAGER
    yield cancel(game), bar
    owners = [] if bar else removable(game, player)
    yield from ((removal_page(page), None) for page in range(-(-len(owners) // NAMES_A_PAGE)))
    yield from ((removal(game, owner), None) for owner in owners)


def _move(zone: str) -> Choice:
    note = msg("A time is read in `{zone}`, unless you name another zone.", zone=typed(zone))
    prompt = Prompt(msg("Move the start"), msg("The new start"), START_EXAMPLES, note=note)
    return replace(MOVE, prompt=prompt)


def why_not_remove(game: TournamentState) -> Text:
    return _FOR_A_MANAGER if game.started else controls.FOR_THE_HOST


def _cannot_start(game: TournamentState) -> Text | None:
    if game.started:
        return _STARTED
    if game.is_scheduled:
        return msg("It starts by itself, at the time shown.")
    if len(game.entrants) < 2 or not game.seated:
        return msg("A tournament needs two players, and one must be a person.")
    return None
