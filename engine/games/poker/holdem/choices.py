"""What a Hold'em table offers each player, and why it refuses the rest."""

from typing import TYPE_CHECKING

from engine.games.game import CUT, HINT, Action, Context
from engine.games.guild_settings import CHIPS_OFF
from engine.games.poker.holdem.bets import bet_choices
from engine.games.poker.holdem.seats import MOST_SEATS
from engine.games.screen import Choice, Style

if TYPE_CHECKING:
    from engine.games.poker.holdem.game import Holdem

# Below the hint's row, where a thumb that is after a bet will not stray.
_SEATING = HINT.line + 1

START = Choice("start", "Start", Style.PRIMARY, opens_round=True)
NEXT = Choice("next", "Next hand", Style.PRIMARY, opens_round=True)
CARDS = Choice("cards", "My cards", line=HINT.line, private=True, anytime=True)
PHH = Choice("phh", "Hand history", line=HINT.line, private=True)
JOIN = Choice("join", "Join", line=_SEATING, anytime=True, opens_round=True)
REBUY = Choice("rebuy", "Rebuy", line=_SEATING, anytime=True)
SIT_IN = Choice("sit-in", "Sit in", line=_SEATING, anytime=True)
LEAVE = Choice("leave", "Leave", line=_SEATING, anytime=True)


def choices(table: "Holdem", player: int, context: Context) -> tuple[Choice, ...]:
    if table.closed:
        return ()
    return (*_in_the_hand(table, player, context), *_at_the_table(table, player, context))


def why_not(table: "Holdem", action: Action, context: Context) -> str | None:
    """The reason for a refusal, where Hold'em has a better one than other games."""
    player, seat, deal = action.player, table.seats.find(action.player), table.running
    if not seat:
        if len(table.seats.seats) >= MOST_SEATS:
            return None
        if action.name == JOIN.name:
            return _cannot_pay(table, player, table.buyin, context)
        return "Press Join to take a seat first."
    if seat.left:
        return "You have left this hand. You can join again when it is over."
    match action.name:
        case START.name | NEXT.name if not deal and not seat.ready:
            return "Sit in first." if seat.stack else "You have no chips here. Rebuy first."
        case START.name | NEXT.name if not deal and not table.seats.can_deal:
            return "A hand needs two players with chips."
        case START.name | NEXT.name:
            return _cannot_pay(table, player, 0, context)
        case REBUY.name if deal and player in deal.owners:
            return "You can rebuy when this hand is over."
        case REBUY.name if seat.stack >= table.buyin:
            return f"Rebuy tops a stack up to {table.buyin:,}, and you have {seat.stack:,}."
        case REBUY.name:
            return _cannot_pay(table, player, table.buyin - seat.stack, context)
        case SIT_IN.name:
            return "You are not sitting out."
        case CARDS.name | PHH.name if not (table.deal and player in table.deal.owners):
            return "You have no cards yet. You will be dealt into the next hand."
        case HINT.name if context.settings.hints:
            return "A hint needs a hand that you are still in."
    return None


def _in_the_hand(table: "Holdem", player: int, context: Context) -> list[Choice]:
    deal = table.deal
    if not deal or player not in deal.owners:
        return []
    if not table.running:
        return [CARDS, PHH]
    seat = deal.owners.index(player)
    bets = bet_choices(deal.hand, seat) if deal.actor == player else []
    hints = [HINT] if context.settings.hints and seat in deal.contenders else []
    return [*bets, CARDS, *hints]


def _at_the_table(table: "Holdem", player: int, context: Context) -> list[Choice]:
    seat, deal = table.seats.find(player), table.running
    if not seat:
        free = len(table.seats.seats) < MOST_SEATS
        return [JOIN] if free and not _cannot_pay(table, player, table.buyin, context) else []
    if seat.left:
        return []
    offered = []
    if not deal:
        if seat.ready and table.seats.can_deal and not _cannot_pay(table, player, 0, context):
            offered.append(NEXT if table.deal else START)
        offered.append(CUT)
    short = 0 if deal and player in deal.owners else table.buyin - seat.stack
    if short > 0 and not _cannot_pay(table, player, short, context):
        offered.append(REBUY)
    if seat.sitting_out:
        offered.append(SIT_IN)
    return [*offered, LEAVE]


def _cannot_pay(table: "Holdem", player: int, chips: int, context: Context) -> str | None:
    if table.staked and not context.settings.chips:
        return CHIPS_OFF
    if table.staked and context.balance(player) < chips:
        return f"That takes {chips:,} chips, and you have {context.balance(player):,}."
    return None
