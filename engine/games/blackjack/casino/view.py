"""Casino blackjack in words. Nothing here is given the hole card until the round is over."""

from typing import Literal

from msgspec import Struct

from engine.cards.card import Card
from engine.games.blackjack.casino.seat import Hand, Seat, is_natural
from engine.games.blackjack.moves import named, total_text
from engine.games.blackjack.points import LIMIT, best_total
from engine.games.screen import Row, who

EventKind = Literal[
    "insure", "decline", "hit", "stand", "double", "split", "second", "surrender", "away",
    "peek", "natural", "reveal", "draw",
]  # fmt: skip

_TELLINGS: dict[EventKind, str] = {
    "insure": "{name} takes insurance.",
    "decline": "{name} takes no insurance.",
    "hit": "{name} hits and draws {card}: {total}.",
    "stand": "{name} stands on {total}.",
    "double": "{name} doubles and draws {card}: {total}.",
    "split": "{name} splits the pair.",
    "second": "{name} is dealt {card}: {total}.",
    "surrender": "{name} surrenders.",
    "away": "{name} is away and stands on {total}.",
    "peek": "The dealer peeks: no blackjack.",
    "natural": "The dealer peeks and turns over {card}: blackjack.",
    "reveal": "The dealer turns over {card}: {total}.",
    "draw": "The dealer draws {card}: {total}.",
}


class Event(Struct, frozen=True, omit_defaults=True):
    deed: EventKind
    cards: tuple[Card, ...] = ()  # the hand that it left
    player: int | None = None  # None is the dealer


def tell(event: Event) -> str:
    return _TELLINGS[event.deed].format(
        name="" if event.player is None else who(event.player),
        card=named(event.cards[-1:]),
        total=_total(event.cards),
    )


def live_rows(seats: tuple[Seat, ...], upcard: Card, active: tuple[int, int]) -> tuple[Row, ...]:
    rows = []
    for seat_at, seat in enumerate(seats):
        for at, hand in enumerate(seat.hands):
            insured = f" · insured for {seat.insurance:,}" if seat.insurance and not at else ""
            note = _hand_note(hand) + insured + " · away" * (seat.away and not at)
            rows.append(Row(_label(seat, at), hand.cards, note, (seat_at, at) == active))
    shown = "an ace" if upcard[0] == "A" else _total((upcard,))
    return (*rows, Row("Dealer", (upcard, None), f"shows {shown}"))


def settled_rows(seats: tuple[Seat, ...], dealer: tuple[Card, ...]) -> tuple[Row, ...]:
    rows = []
    for seat in seats:
        for at, hand in enumerate(seat.hands):
            result = _gain(hand.returned(dealer) - hand.stake) or "push"
            rows.append(Row(_label(seat, at), hand.cards, f"{_hand_note(hand)} · {result}"))
    return (*rows, Row("Dealer", dealer, "blackjack" if is_natural(dealer) else _total(dealer)))


def insurance_offer(player: int, cost: int) -> str:
    return f"**{who(player)}**: insurance costs {cost:,}, and pays 2:1 on a dealer blackjack."


def turn(seat: Seat, at: int) -> str:
    which = f" in hand {at + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    return f"**{who(seat.player)} to play**, with {_total(seat.hands[at].cards)}{which}."


def verdict(seat: Seat, dealer: tuple[Card, ...]) -> str:
    why = _reason(seat.hands, dealer)
    if seat.insurance:
        why += f"; insurance {_gain(seat.insurance_returned(dealer) - seat.insurance)}"
    even = "breaks even" if seat.insurance or len(seat.hands) > 1 else "pushes"
    return f"**{who(seat.player)} {_gain(seat.returned(dealer) - seat.stake) or even}**: {why}."


def _reason(hands: tuple[Hand, ...], dealer: tuple[Card, ...]) -> str:
    hand, dealers = hands[0], best_total(dealer)[0]
    if len(hands) > 1:
        fates = [hand.result(dealer) for hand in hands]
        words = {"win": "won", "lose": "lost", "push": "pushed"}
        counts = ((sum(fate == kind for fate in fates), word) for kind, word in words.items())
        return f"of {len(hands)} hands, " + ", ".join(f"{n} {word}" for n, word in counts if n)
    if is_natural(dealer):
        return "both have blackjack" if hand.natural else "the dealer has blackjack"
    if hand.natural:
        return "blackjack pays 3:2"
    if hand.surrendered:
        return "a surrender gives up half the bet"
    if hand.total > LIMIT:
        return f"bust with {hand.total}"
    if dealers > LIMIT:
        return f"the dealer is bust with {dealers}"
    return f"{hand.total} against the dealer's {dealers}"


def _label(seat: Seat, at: int) -> str:
    # The name stands once, or twenty hands under long names would not fit in a message.
    if at:
        return f"Hand {at + 1}"
    return who(seat.player) + (", hand 1" if len(seat.hands) > 1 else "")


def _hand_note(hand: Hand) -> str:
    if len(hand.cards) == 1:
        state = "to play"
    elif hand.surrendered:
        state = "surrendered"
    else:
        state = "blackjack" if hand.natural else _total(hand.cards)
    return f"{state} · bet {hand.stake:,}"


def _total(cards: tuple[Card, ...]) -> str:
    return total_text(*best_total(cards))


def _gain(chips: int) -> str:
    return f"{'wins' if chips > 0 else 'loses'} {abs(chips):,}" if chips else ""
