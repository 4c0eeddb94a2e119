"""A seat at the Casino table: its hands, what each may do, and what it is paid."""

from typing import Literal

from msgspec import Struct

from engine.cards.card import Card
from engine.games.blackjack.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from engine.games.blackjack.points import LIMIT, best_total, pips
from engine.games.questions import Decision
from engine.games.screen import Choice

HandResult = Literal["blackjack", "win", "push", "lose", "surrender"]

# What a hand gets back, in half stakes. It includes the stake itself.
_HALVES_RETURNED = {"blackjack": 5, "win": 4, "push": 2, "surrender": 1, "lose": 0}
INSURANCE_PAYS = 2
MOST_HANDS = 4


def net_return(result: HandResult) -> float:
    """The profit or loss for each chip bet."""
    return _HALVES_RETURNED[result] / 2 - 1


def is_natural(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and best_total(cards)[0] == LIMIT


class HandPayout(Struct, frozen=True):
    result: HandResult
    returned: int  # including the stake


class SeatPayout(Struct, frozen=True, omit_defaults=True):
    """What a seat was paid. History saves it, so a later rule fix changes no past round."""

    hands: tuple[HandPayout, ...]
    insurance_returned: int = 0

    @property
    def returned(self) -> int:
        return sum(hand.returned for hand in self.hands) + self.insurance_returned


class CasinoHand(Struct, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...]
    stake: int
    done: bool = False
    split: bool = False  # this hand came from a split
    surrendered: bool = False

    @property
    def total(self) -> int:
        return best_total(self.cards)[0]

    @property
    def natural(self) -> bool:
        return not self.split and is_natural(self.cards)

    @property
    def is_live(self) -> bool:
        """Whether its result depends on what the dealer draws."""
        return not (self.surrendered or self.total > LIMIT or self.natural)

    def moves(self, hands: int = 1) -> tuple[Choice, ...]:
        """The legal moves, if its seat holds `hands` hands. 21 stands automatically."""
        if self.done or self.total >= LIMIT:
            return ()
        if len(self.cards) > 2:
            return (HIT, STAND)
        split = pips(self.cards[0]) == pips(self.cards[1]) and hands < MOST_HANDS
        return (HIT, STAND, DOUBLE) + (SPLIT,) * split + (SURRENDER,) * (not self.split)

    def result(self, dealer: tuple[Card, ...]) -> HandResult:
        if self.surrendered:
            return "surrender"
        if is_natural(dealer):
            return "push" if self.natural else "lose"
        if self.natural:
            return "blackjack"
        own, dealers = self.total, best_total(dealer)[0]
        if own > LIMIT or own < dealers <= LIMIT:
            return "lose"
        return "push" if own == dealers else "win"

    def payout(self, dealer: tuple[Card, ...]) -> HandPayout:
        result = self.result(dealer)
        return HandPayout(result, self.stake * _HALVES_RETURNED[result] // 2)


class CasinoSeat(Struct, frozen=True, omit_defaults=True):
    player: int
    bet: int
    hands: tuple[CasinoHand, ...]
    insurance: int = 0
    away: bool = False  # timed out or left, so each hand stands automatically
    timed_out: bool = False  # away because of a timeout, and not because the player left
    decisions: tuple[Decision, ...] = ()

    @property
    def stake(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def insurance_cost(self) -> int:
        return self.bet // 2

    def payout(self, dealer: tuple[Card, ...]) -> SeatPayout:
        insured = self.insurance and is_natural(dealer)
        hands = tuple([hand.payout(dealer) for hand in self.hands])
        return SeatPayout(hands, self.insurance * (1 + INSURANCE_PAYS) if insured else 0)
