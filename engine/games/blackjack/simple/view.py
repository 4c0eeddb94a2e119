"""A round of Simple blackjack as players see it, with every card face up."""

from collections.abc import Mapping

from engine.cards.card import Card
from engine.games.blackjack.events import Event, EventKind
from engine.games.blackjack.points import LIMIT, total
from engine.games.blackjack.simple.round import simple_total
from engine.games.blackjack.wording import BUST, event_text, hit_or_stand, total_text, verdict_text
from engine.games.common import COMPUTER
from engine.games.game import HOST
from engine.games.results import Outcome, RoundView
from engine.games.screen import Row, who
from engine.text.messages import Message, Text, Verbatim, msg

_COMPUTER_EVENTS: Mapping[EventKind, Message] = {
    "deal": msg("The computer takes {cards}: {total}."),
    "draw": msg("The computer draws {cards}: {total}."),
}


class SimpleView(RoundView, frozen=True, kw_only=True):
    hand: tuple[Card, ...]
    computer: tuple[Card, ...] = ()
    events: tuple[Event, ...] = ()
    english_events: tuple[str, ...] = ()
    outcome: Outcome | None  # None until the round is over

    def rows(self) -> tuple[Row, ...]:
        own = Row(who(HOST), self.hand, _total(self.hand), active=self.outcome is None)
        if not self.computer:
            return (own,)
        return (own, Row(COMPUTER, self.computer, _total(self.computer)))

    def story(self) -> tuple[Text, ...]:
        told = [event_text(event, _total(event.cards), _COMPUTER_EVENTS) for event in self.events]
        return (*map(Verbatim, self.english_events), *told)

    def status(self) -> Text:
        return hit_or_stand(HOST, simple_total(self.hand))

    def verdict(self, player: int) -> Text:
        assert self.outcome is not None
        return verdict_text(HOST, self.outcome, self._reason())

    def _reason(self) -> Text:
        own, computer = simple_total(self.hand), simple_total(self.computer)
        if own > LIMIT:
            if _bust_by_an_ace(self.hand):
                return msg("bust with {total}, since an ace is always 11", total=own)
            return BUST.fill(total=own)
        if not self.computer:
            return msg("21 on the deal")
        if computer > LIMIT:
            if _bust_by_an_ace(self.computer):
                return msg(
                    "the computer is bust with {total}, since an ace is always 11", total=computer
                )
            return msg("the computer is bust with {total}", total=computer)
        if own == computer:
            return msg("{total} each, and a tie goes to the player", total=own)
        return msg("{total} against the computer's {computer}", total=own, computer=computer)


def _total(cards: tuple[Card, ...]) -> Text:
    return total_text(simple_total(cards))


def _bust_by_an_ace(bust: tuple[Card, ...]) -> bool:
    """Players who know other rules take such a bust for a bug, unless it is explained."""
    return total(bust, ace=1) <= LIMIT
