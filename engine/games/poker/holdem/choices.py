"""What each player may do at a Hold'em table, and why not. Buttons and refusals both come here."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.games import common
from engine.games.common import HINT, JOIN_FIRST, NO_FREE_SEAT, REVIEWS_OFF
from engine.games.game import Action, Context
from engine.games.menus import ALL_HANDS, LESS, MORE, MY_CARDS, opener
from engine.games.poker.holdem.bets import bet_choices
from engine.games.poker.holdem.deal import Deal
from engine.games.poker.holdem.early import UNDO, early_choices
from engine.games.poker.holdem.hosting import FOR_THE_HOST, HOST_MENU, host_choices, is_host
from engine.games.poker.holdem.options import LEAST_BIG_BLINDS
from engine.games.poker.holdem.rotation import must_deal_everyone
from engine.games.poker.holdem.seats import MOST_SEATS, Seat
from engine.games.poker.holdem.state import HoldemState
from engine.games.screen import Choice, Style
from engine.text.messages import Text, msg, msg_for, plural

# A choice, and what bars it, if anything does.
Rule = tuple[Choice, Text | None]

MORE_SECONDS = 30

JOIN = common.JOIN
START = replace(common.START, line=0)
NEXT = Choice("next", msg_for("button", "Next hand"), Style.PRIMARY, opens_round=True)
PHH = Choice("phh", msg_for("button", "Hand history"), private=True, anytime=True)
ASK_HINT = replace(HINT, anytime=True)
REVIEW = Choice("review", msg_for("button", "Review"), private=True, anytime=True)
REBUY = Choice("rebuy", msg_for("button", "Rebuy"), anytime=True)
NO_REBUY = Choice("no-rebuy", msg_for("button", "No rebuy"), anytime=True, discord_only=True)
SIT_IN = Choice("sit-in", msg_for("button", "Sit in"), anytime=True)
SIT_OUT = Choice("sit-out", msg_for("button", "Sit out"), anytime=True, discord_only=True)
POST = Choice("post", msg_for("button", "Post blind"), anytime=True, discord_only=True)
WAIT = Choice("wait", msg_for("button", "Wait"), anytime=True, discord_only=True)
MORE_TIME = Choice(
    "time",
    msg_for("button", "+{seconds} s", seconds=MORE_SECONDS),
    keeps_clock=True,
    discord_only=True,
)
COMMITMENTS = opener("commitments", msg_for("button", "Commitments"))
RESULTS = opener("results", msg_for("button", "Results"))
LEAVE = common.LEAVE
# These two name their hand, so that a late press cannot act on the next.
SHOW = Choice("show-", msg_for("button", "Show my cards"), anytime=True, discord_only=True)
CUT_PREFIX = "cut-"

_PHH_IN_HAND = replace(PHH, discord_only=True)
_REVIEW_IN_HAND = replace(REVIEW, discord_only=True)
_LEAVE_HAND = replace(LEAVE, confirm=msg("Leave the table? You give up this hand."))
_LEAVE_ALL_IN = replace(LEAVE, confirm=msg("Leave the table? You are paid what this hand wins."))
_LEAVE_FOLDED = replace(LEAVE, confirm=msg("Leave the table?"))
NO_HAND_YET = msg("You have not finished a hand here yet.")
_NOT_IN_HAND = msg("A hint needs a hand that you are still in.")
_NOT_SITTING_OUT = msg("You are not sitting out.")
WILL_REBUY = msg("You will rebuy when this hand is over.")
REMOVED = msg("The host has removed you from this table.")
_PAUSED = msg("The host has paused the game.")


def open_choices(table: HoldemState, player: int, context: Context) -> tuple[Choice, ...]:
    if table.closed:
        return ()
    return tuple([choice for choice, bar in _rules(table, player, context) if bar is None])


def open_choice(table: HoldemState, action: Action, context: Context) -> Choice | None:
    """One of `open_choices`, found without working out those after it."""
    rules = () if table.closed else _rules(table, action.player, context)
    return next((c for c, bar in rules if c.name == action.name and bar is None), None)


def why_not(table: HoldemState, action: Action, context: Context) -> Text | None:
    """None where the reason is one that every game shares, such as whose turn it is."""
    bars = {choice.name: bar for choice, bar in _rules(table, action.player, context)}
    seat = table.seats.find(action.player)
    if seat is None and action.name != JOIN.name:
        return bars[JOIN.name] or JOIN_FIRST
    if seat and seat.left:
        if table.night.of(action.player).removed:
            return REMOVED
        return msg("You have left this hand. You can join again when it is over.")
    return bars.get(action.name)


def _rules(table: HoldemState, player: int, context: Context) -> Iterator[Rule]:
    seat, hosts = table.seats.find(player), is_host(table, player, context)
    if seat is None:
        yield JOIN, _cannot_join(table, player, context)
    if seat and not seat.left:
        yield from _hand_rules(table, seat, player, context)
        yield from _seat_rules(table, seat, player, context)
    elif not hosts:
        return
    yield from _past_rules(table, player, context)
    yield from ((choice, None) for choice in (MY_CARDS, MORE, LESS, COMMITMENTS, RESULTS))
    if hosts:
        yield from ((choice, None) for choice in host_choices(table, player, context))
    else:
        yield HOST_MENU, FOR_THE_HOST


def _hand_rules(table: HoldemState, seat: Seat, player: int, context: Context) -> Iterator[Rule]:
    deal, still_in = table.running, False
    if deal and player in deal.owners:
        position = deal.owners.index(player)
        still_in = position in deal.contenders
        if position == deal.hand.actor:
            yield from ((choice, None) for choice in bet_choices(deal.hand, position))
            if not (seat.had_more_time or table.stopped or (table.alone and not table.clock)):
                yield MORE_TIME, None
        if still_in and deal.hand.players[position].stack:
            yield from ((choice, None) for choice in (*early_choices(deal, position), UNDO))
    if context.settings.hints:
        yield ASK_HINT, None if still_in else _NOT_IN_HAND


def _seat_rules(table: HoldemState, seat: Seat, player: int, context: Context) -> Iterator[Rule]:
    cut, deal = common.cut_choice(table.next_deck), table.running
    if not deal:
        yield NEXT if table.deal else START, _cannot_deal(table, seat, context)
        yield cut, None
    dealt = table.deal.number if table.deal else 0
    yield replace(cut, name=f"{CUT_PREFIX}{dealt}", anytime=True, discord_only=True), None
    if seat.rebuying:
        yield NO_REBUY, None
        yield REBUY, WILL_REBUY
    else:
        yield REBUY, _cannot_rebuy(table, seat, player, context)
    yield SIT_IN, None if seat.resting or seat.misses else _NOT_SITTING_OUT
    if not seat.sitting_out:
        yield SIT_OUT, None
    if seat.ready and seat.owes_blind and not must_deal_everyone(table.seats):
        yield WAIT if seat.posts else POST, None
    yield _leave(deal, player), None


def _past_rules(table: HoldemState, player: int, context: Context) -> Iterator[Rule]:
    last = table.last_hand
    unplayed = None if last and player in last.owners else NO_HAND_YET
    # In a terminal, "h" in a hand is Hint, and "r" is Raise.
    yield _PHH_IN_HAND if table.running else PHH, unplayed
    review = _REVIEW_IN_HAND if table.running else REVIEW
    yield review, unplayed if context.settings.hints else REVIEWS_OFF
    yield ALL_HANDS, None if table.night.of(player).played else NO_HAND_YET
    if last and player in last.owners and last.owners.index(player) in last.hidden_seats(None):
        yield replace(SHOW, name=f"{SHOW.name}{last.number}"), None


def _leave(deal: Deal | None, player: int) -> Choice:
    if not deal or player not in deal.owners:
        return LEAVE
    in_hand = deal.hand.players[deal.owners.index(player)]
    if not in_hand.live:
        return _LEAVE_FOLDED
    return _LEAVE_HAND if in_hand.stack else _LEAVE_ALL_IN


def _cannot_join(table: HoldemState, player: int, context: Context) -> Text | None:
    account = table.night.of(player)
    if account.removed:
        return REMOVED
    if table.locked or table.unlisted:
        return msg("The host has locked this table.")
    if table.ending:
        return msg("This is the night's last hand.")
    if len(table.seats.seats) >= MOST_SEATS:
        return NO_FREE_SEAT
    least = 1 if account.left_with else min(table.buyin, LEAST_BIG_BLINDS * table.blinds[1])
    return _cannot_pay(table, player, least, context)


def _cannot_deal(table: HoldemState, seat: Seat, context: Context) -> Text | None:
    if table.paused:
        return _PAUSED
    if not seat.ready:
        return msg("Sit in first.") if seat.stack else msg("You have no chips here. Rebuy first.")
    if not table.seats.can_deal:
        return msg("A hand needs two players with chips.")
    return context.why_no_stakes if table.stakes_are_barred(context) else None


def _cannot_rebuy(table: HoldemState, seat: Seat, player: int, context: Context) -> Text | None:
    deal, stack = table.running, seat.stack
    if deal and player in deal.owners:
        stack = deal.hand.players[deal.owners.index(player)].stack
    if stack >= table.buyin:
        return msg(
            "Rebuy tops a stack up to {buyin}, and you have {stack}.",
            buyin=table.buyin,
            stack=stack,
        )
    return _cannot_pay(table, player, 1, context)


def _cannot_pay(table: HoldemState, player: int, least: int, context: Context) -> Text | None:
    if table.stakes_are_barred(context):
        return context.why_no_stakes
    # An onlooker's wallet is not known until they press Join.
    if player in (context.balances or ()) and table.affordable(player, least, context) < least:
        return plural(
            "That takes at least {count} chip, and you have {balance}.",
            "That takes at least {count} chips, and you have {balance}.",
            least,
            balance=context.balance(player),
        )
    return None
