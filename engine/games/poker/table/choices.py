"""What a player may do at any poker table, and why not. Its holder adds its own rules."""

from collections.abc import Iterator

from engine.games.common import HINT, REVIEWS_OFF, cut_choice
from engine.games.game import Context
from engine.games.poker.table.bets import bet_choices
from engine.games.poker.table.early import UNDO, early_choices
from engine.games.poker.table.seats import Seat
from engine.games.poker.table.state import PokerTable
from engine.games.screen import Choice, Style
from engine.games.seated import Rule
from engine.structs import replace
from engine.text.messages import msg, msg_for

MORE_SECONDS = 30

NEXT = Choice("next", msg_for("button", "Next hand"), Style.PRIMARY, opens_round=True)
PHH = Choice("phh", msg_for("button", "Hand history"), private=True, anytime=True)
ASK_HINT = replace(HINT, anytime=True)
REVIEW = Choice("review", msg_for("button", "Review"), private=True, anytime=True)
SIT_IN = Choice("sit-in", msg_for("button", "Sit in"), anytime=True)
SIT_OUT = Choice("sit-out", msg_for("button", "Sit out"), anytime=True, discord_only=True)
MORE_TIME = Choice(
    "time",
    msg_for("button", "+{seconds} s", seconds=MORE_SECONDS),
    keeps_clock=True,
    discord_only=True,
)
# These three name their hand, so that a late press cannot act on the next.
SHOW = Choice("show-", msg_for("button", "Show my cards"), anytime=True, discord_only=True)
SKIP = Choice("skip-", msg_for("button", "Skip"), anytime=True, discord_only=True)
CUT_PREFIX = "cut-"

NO_HAND_YET = msg("You have not finished a hand here yet.")
_PHH_IN_HAND = replace(PHH, discord_only=True)
_REVIEW_IN_HAND = replace(REVIEW, discord_only=True)
_NOT_IN_HAND = msg("A hint needs a hand that you are still in.")
_BETTING_OVER = msg("The betting is over, so there is nothing to decide.")
_NOT_SITTING_OUT = msg("You are not sitting out.")


def hand_rules(
    table: PokerTable, seat: Seat, context: Context, *, has_clock: bool = True
) -> Iterator[Rule]:
    deal, still_in = table.running, False
    if table.is_running_out:
        if context.settings.hints:
            yield ASK_HINT, _BETTING_OVER
        return
    if deal and seat.owner in deal.owners:
        position = deal.owners.index(seat.owner)
        still_in = position in deal.contenders
        if position == deal.hand.actor:
            yield from ((choice, None) for choice in bet_choices(deal.hand, position))
            if has_clock and not seat.had_more_time:
                yield MORE_TIME, None
        if still_in and deal.hand.players[position].stack:
            yield from ((choice, None) for choice in (*early_choices(deal, position), UNDO))
    if context.settings.hints:
        yield ASK_HINT, None if still_in else _NOT_IN_HAND


def cut_rules(table: PokerTable) -> Iterator[Rule]:
    cut, dealt = cut_choice(table.next_deck), table.deal.number if table.deal else 0
    if not table.running:
        yield cut, None
    yield replace(cut, name=f"{CUT_PREFIX}{dealt}", anytime=True, discord_only=True), None


def sitting_rules(seat: Seat) -> Iterator[Rule]:
    yield SIT_IN, None if seat.resting or seat.misses else _NOT_SITTING_OUT
    if not seat.sitting_out:
        yield SIT_OUT, None


def skip_choice(table: PokerTable) -> Choice:
    """It is for a run-out that no other person is following."""
    return replace(SKIP, name=f"{SKIP.name}{table.deal.number if table.deal else 0}")


def last_hand_rules(table: PokerTable, player: int, context: Context) -> Iterator[Rule]:
    last = table.last_hand
    unplayed = None if last and player in last.owners else NO_HAND_YET
    # During a hand the terminal leaves these out, since "h" is then Hint, and "r" is Raise.
    yield _PHH_IN_HAND if table.running else PHH, unplayed
    review = _REVIEW_IN_HAND if table.running else REVIEW
    yield review, unplayed if context.settings.hints else REVIEWS_OFF
    if last and player in last.owners and last.owners.index(player) in last.hidden_seats(None):
        yield replace(SHOW, name=f"{SHOW.name}{last.number}"), None
