"""A round of Classroom blackjack as players see it, with every card face up."""

from collections.abc import Mapping

from engine.games.blackjack import wording
from engine.games.blackjack.classroom.round import ClassroomHand
from engine.games.blackjack.events import Event, EventKind
from engine.games.blackjack.points import LIMIT, total
from engine.games.results import Outcome, RoundView
from engine.games.screen import Row, who
from engine.text.messages import Message, Text, Verbatim, msg

_DEALER_EVENTS: Mapping[EventKind, Message] = {
    "deal": msg("The dealer is dealt {cards}: {total}."),
    "hit": msg("The dealer hits and draws {cards}: {total}."),
    "stand": msg("The dealer stands on {total}."),
    "away": msg("The dealer is away and stands on {total}."),
    "gather": msg("The deck has run out: the cards not in play are gathered and shuffled."),
}
_HITS_21 = msg("{name} hits and draws {cards}: {total}, which stands.")
_DEALER_HITS_21 = msg("The dealer hits and draws {cards}: {total}, which stands.")


class ClassroomView(RoundView, frozen=True, kw_only=True):
    hands: tuple[ClassroomHand, ...]  # in seat order, and then the dealer's
    outcomes: tuple[Outcome, ...]  # by seat, against the dealer, once the round is over
    at: int | None = None  # index of the hand to act; None once the round is over
    events: tuple[Event, ...] = ()
    english_events: tuple[str, ...] = ()

    @property
    def is_duel(self) -> bool:
        return len(self.hands) == 2

    def rows(self) -> tuple[Row, ...]:
        *seats, dealer = self.hands
        alone = all(seat.player == dealer.player for seat in seats)
        dealer_label = wording.DEALER if alone else msg("Dealer ({name})", name=who(dealer.player))
        labels = (*(who(seat.player) for seat in seats), dealer_label)
        return tuple(
            Row(label, hand.cards, self._note(hand), active=at == self.at)
            for at, (label, hand) in enumerate(zip(labels, self.hands, strict=True))
        )

    def story(self) -> tuple[Text, ...]:
        return (*map(Verbatim, self.english_events), *map(_event_text, self.events))

    def status(self) -> Text:
        assert self.at is not None
        hand = self.hands[self.at]
        if self.at < len(self.hands) - 1:
            return wording.hit_or_stand(hand.player, hand.total)
        return msg(
            "**The dealer** has {total}. {name}, does it hit or stand?",
            total=hand.total,
            name=who(hand.player),
        )

    def verdict(self, player: int) -> Text:
        *seats, dealer = self.hands
        for seat, outcome in zip(seats, self.outcomes, strict=True):
            if seat.player == player or self.is_duel:
                return wording.verdict_text(seat.player, outcome, _reason(seat, dealer))
        return msg(
            "**{name}**, as dealer: {won} won, {lost} lost, {pushed} pushed.",
            name=who(player),
            won=self.outcomes.count("lose"),
            lost=self.outcomes.count("win"),
            pushed=self.outcomes.count("push"),
        )

    def _note(self, hand: ClassroomHand) -> Text:
        if hand.stood and self.at is not None:
            return msg("{total}, stands", total=hand.total)
        return wording.total_text(hand.total)


def _event_text(event: Event) -> Text:
    points = total(event.cards, ace=1)
    if event.kind == "hit" and points == LIMIT:
        message = _DEALER_HITS_21 if event.player is None else _HITS_21
        return wording.filled(message, event, wording.total_text(points))
    return wording.event_text(event, wording.total_text(points), _DEALER_EVENTS)


def _reason(seat: ClassroomHand, dealer: ClassroomHand) -> Text:
    if seat.bust:
        return wording.BUST.fill(total=seat.total)
    if dealer.bust:
        return wording.DEALER_BUST.fill(total=dealer.total)
    return wording.AGAINST_DEALER.fill(total=seat.total, dealer=dealer.total)
