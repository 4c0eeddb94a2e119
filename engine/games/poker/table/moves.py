"""Carry out, or answer, one of a table's own choices."""

from engine.games.common import CUT
from engine.games.game import Action, Answer
from engine.games.poker.table import choices
from engine.games.poker.table.bets import bet
from engine.games.poker.table.early import choose_early
from engine.games.poker.table.question import PokerQuestion
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import HandView
from engine.structs import replace
from engine.text.languages import Language


def play(table: PokerTable, action: Action, language: Language) -> tuple[PokerTable, bool]:
    """The table afterwards, and whether only the player can see a change."""
    player, name = action.player, action.name
    if name == CUT.name or name.startswith(choices.CUT_PREFIX):
        return replace(table, next_deck=table.next_deck.cut(player, action.text)), False
    if name.startswith(choices.SHOW.name) and table.last_hand:
        shown = table.last_hand.reveal(player)
        table = replace(table, previous=shown) if table.running else replace(table, deal=shown)
        return table, False
    if name.startswith(choices.SKIP.name):
        return table.run_out(), False
    seat, deal = table.seats.seat(player), table.deal
    present = replace(seat, misses=0)
    if name == choices.SIT_IN.name:
        return table.with_seat(replace(present, resting=False)), False
    if name == choices.SIT_OUT.name:
        return table.with_seat(replace(present, resting=True, rests_at_big_blind=False)), False
    assert deal
    if name == choices.MORE_TIME.name:
        table = table.with_seat(replace(present, had_more_time=True))
        return replace(table, deal=replace(deal, extra_seconds=choices.MORE_SECONDS)), False
    table = table.with_seat(present)
    if early := choose_early(deal, deal.owners.index(player), name):
        return table.played_on(early), not seat.misses and deal.actor != player
    return table.played_on(replace(deal, hand=bet(deal.hand, action, language))), False


def answer(table: PokerTable, action: Action, *, for_chips: bool) -> Answer | None:
    """None if the question is not about one of the table's hands."""
    player = action.player
    match action.name:
        case choices.PHH.name if table.last_hand:
            return HandView.of(table.last_hand, player).attachment(player)
        case choices.REVIEW.name if table.last_hand:
            return HandView.of(table.last_hand, player).review(player)
        case choices.ASK_HINT.name if table.deal:
            with_moves = not for_chips or table.deal.hints_give_moves
            return PokerQuestion.of(table.deal, player, with_moves=with_moves)
    return None
