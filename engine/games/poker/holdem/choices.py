"""What each player may do at a Hold'em table, and why not the rest.

Each rule is written once, as the reason that bars a choice. A choice that nothing bars is offered.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.games import common
from engine.games.common import CHIPS_OFF, CUT, HINT, JOIN_FIRST
from engine.games.game import Action, Context
from engine.games.poker.holdem.bets import bet_choices
from engine.games.poker.holdem.seats import MOST_SEATS, Seat
from engine.games.poker.holdem.state import HoldemState
from engine.games.screen import Choice, Style
from engine.text.messages import Text, msg, msg_for, plural

# A choice, and what bars it, if anything does.
_Rule = tuple[Choice, Text | None]

# Below the hint's row, where a thumb that is after a bet will not stray.
_SEATING = HINT.line + 1

START = replace(common.START, line=0)
NEXT = Choice("next", msg_for("button", "Next hand"), Style.PRIMARY, opens_round=True)
CARDS = Choice("cards", msg_for("button", "My cards"), line=HINT.line, private=True, anytime=True)
PHH = Choice("phh", msg_for("button", "Hand history"), line=HINT.line, private=True)
JOIN = replace(common.JOIN, style=Style.PLAIN, line=_SEATING)
REBUY = Choice("rebuy", msg_for("button", "Rebuy"), line=_SEATING, anytime=True)
SIT_IN = Choice("sit-in", msg_for("button", "Sit in"), line=_SEATING, anytime=True)
LEAVE = replace(common.LEAVE, line=_SEATING)

_NO_CARDS = msg("You have no cards yet. You will be dealt into the next hand.")
_NOT_IN_HAND = msg("A hint needs a hand that you are still in.")
_NOT_SITTING_OUT = msg("You are not sitting out.")
_REBUY_LATER = msg("You can rebuy when this hand is over.")


def open_choices(table: HoldemState, player: int, context: Context) -> tuple[Choice, ...]:
    if table.closed:
        return ()
    return tuple([choice for choice, bar in _rules(table, player, context) if bar is None])


def why_not(table: HoldemState, action: Action, context: Context) -> Text | None:
    """None where the reason is one that every game shares, such as whose turn it is."""
    bars = {choice.name: bar for choice, bar in _rules(table, action.player, context)}
    seat = table.seats.find(action.player)
    if seat is None and action.name != JOIN.name:
        return JOIN_FIRST if JOIN.name in bars else None
    if seat and seat.left:
        return msg("You have left this hand. You can join again when it is over.")
    return bars.get(action.name)


def _rules(table: HoldemState, player: int, context: Context) -> Iterator[_Rule]:
    yield from _hand_rules(table, player, context)
    seat = table.seats.find(player)
    if seat is None:
        if len(table.seats.seats) < MOST_SEATS:
            yield JOIN, _cannot_pay(table, player, table.buyin, context)
    elif not seat.left:
        if not table.running:
            yield NEXT if table.deal else START, _cannot_deal(table, seat, player, context)
            yield CUT, None
        yield REBUY, _cannot_rebuy(table, seat, player, context)
        yield SIT_IN, None if seat.sitting_out else _NOT_SITTING_OUT
        yield LEAVE, None


def _hand_rules(table: HoldemState, player: int, context: Context) -> Iterator[_Rule]:
    deal, still_in = table.deal, False
    if not deal or player not in deal.owners:
        yield CARDS, _NO_CARDS
        yield PHH, _NO_CARDS
    elif deal.hand.over:
        yield CARDS, None
        yield PHH, None
    else:
        position = deal.owners.index(player)
        still_in = position in deal.contenders
        if position == deal.hand.actor:
            yield from ((choice, None) for choice in bet_choices(deal.hand, position))
        yield CARDS, None
    if context.settings.hints:
        yield HINT, None if still_in else _NOT_IN_HAND


def _cannot_deal(table: HoldemState, seat: Seat, player: int, context: Context) -> Text | None:
    if not seat.ready:
        return msg("Sit in first.") if seat.stack else msg("You have no chips here. Rebuy first.")
    if not table.seats.can_deal:
        return msg("A hand needs two players with chips.")
    return _cannot_pay(table, player, 0, context)


def _cannot_rebuy(table: HoldemState, seat: Seat, player: int, context: Context) -> Text | None:
    if (deal := table.running) and player in deal.owners:
        return _REBUY_LATER
    if seat.stack >= table.buyin:
        return msg(
            "Rebuy tops a stack up to {buyin}, and you have {stack}.",
            buyin=table.buyin,
            stack=seat.stack,
        )
    return _cannot_pay(table, player, table.buyin - seat.stack, context)


def _cannot_pay(table: HoldemState, player: int, chips: int, context: Context) -> Text | None:
    if table.staked and not context.settings.chips:
        return CHIPS_OFF
    if table.staked and context.balance(player) < chips:
        return plural(
            "That takes {count} chip, and you have {balance}.",
            "That takes {count} chips, and you have {balance}.",
            chips,
            balance=context.balance(player),
        )
    return None
