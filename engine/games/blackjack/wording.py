"""The messages that the three blackjacks share."""

from collections.abc import Mapping

from engine.cards.names import card_name, card_names
from engine.games.blackjack.events import Event, EventKind
from engine.games.blackjack.points import LIMIT
from engine.games.results import Outcome
from engine.games.screen import who
from engine.text.messages import Message, Number, Text, msg, msg_for

DEALER = msg_for("blackjack", "Dealer")
BUST = msg("bust with {total}")
DEALER_BUST = msg("the dealer is bust with {total}")
AGAINST_DEALER = msg("{total} against the dealer's {dealer}")

_PLAYER_EVENTS: Mapping[EventKind, Message] = {
    "deal": msg("{name} is dealt {cards}: {total}."),
    "second": msg("{name} is dealt {cards}: {total}."),
    "hit": msg("{name} hits and draws {cards}: {total}."),
    "stand": msg("{name} stands on {total}."),
    "away": msg("{name} is away and stands on {total}."),
    "double": msg("{name} doubles and draws {cards}: {total}."),
    "split": msg("{name} splits the pair."),
    "surrender": msg("{name} surrenders."),
    "insure": msg("{name} takes insurance."),
    "decline": msg("{name} takes no insurance."),
}
_SHUFFLE = msg("{name} shuffles the cards not yet dealt ({undealt}).")
_VERDICTS = {
    "win": msg("**{name} wins**: {reason}."),
    "lose": msg("**{name} loses**: {reason}."),
    "push": msg("**{name} pushes**: {reason}."),
}


def total_text(total: int, soft: bool = False) -> Text:
    if total > LIMIT:
        return msg("{total}, bust", total=total)
    return msg("soft {total}", total=total) if soft and total < LIMIT else Number(total)


def event_text(event: Event, total: Text, dealer_events: Mapping[EventKind, Message]) -> Text:
    """`total` is that of the event's hand, and `dealer_events` words those with no player."""
    if event.player is None:
        return filled(dealer_events[event.kind], event, total)
    if event.kind == "shuffle":
        return _SHUFFLE.fill(name=who(event.player), undealt=event.undealt)
    return filled(_PLAYER_EVENTS[event.kind], event, total)


def filled(message: Message, event: Event, total: Text) -> Text:
    """`message`, given the event's player, the cards that it brought, and the total."""
    if not event.cards:
        return message
    cards = card_names(event.cards) if event.kind == "deal" else card_name(event.cards[-1])
    if event.player is None:
        return message.fill(cards=cards, total=total)
    return message.fill(name=who(event.player), cards=cards, total=total)


def hit_or_stand(player: int, total: int) -> Text:
    return msg("**{name}** has {total}. Hit or stand?", name=who(player), total=total)


def verdict_text(player: int, outcome: Outcome, reason: Text) -> Text:
    return _VERDICTS[outcome].fill(name=who(player), reason=reason)
