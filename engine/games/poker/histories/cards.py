"""Cards as hand histories write them, such as AsTd."""

import re
from functools import lru_cache

from engine.cards.card import Card
from engine.games.poker.betting.hand import Cards, Hand
from engine.text.errors import CommandError

_CARD = re.compile(r"(10|[2-9TJQKA?])([SHDC?])")
_CARDS = re.compile(f"(?:{_CARD.pattern}){{1,52}}")


def cards_text(cards: Cards, between: str = "") -> str:
    return between.join(card[0] + card[1].lower() if card else "??" for card in cards)


@lru_cache(maxsize=256)  # most hole cards in a file are "????"
def read_cards(*words: str) -> Cards:
    if not _CARDS.fullmatch(text := "".join(words).upper()):
        raise CommandError("Cards are written like AsTd, with ?? for an unknown one.")
    cards = (rank.replace("10", "T") + suit for rank, suit in _CARD.findall(text))
    return tuple(None if "?" in card else Card(card) for card in cards)


def undealt(hand: Hand, cards: Cards) -> Cards:
    """These cards, if none of them is in the hand already."""
    if not any(cards):
        return cards
    dealt = {*hand.board, *(card for in_hand in hand.players for card in in_hand.hole)}
    for card in cards:
        if card and card in dealt:
            raise CommandError(f"{cards_text((card,))} has been dealt already.")
        dealt.add(card)
    return cards


def show(hand: Hand, seat: int, shown: Cards, name: str) -> Hand:
    """The hand with some or all of a seat's hole cards known."""
    size = hand.variant.hole_cards
    if len(shown) > size:
        raise CommandError(f"A player has {size} hole cards.")
    held = [card for card in hand.players[seat].hole if card]
    new = undealt(hand.reveal(seat, ()), shown)
    known = [*held, *(card for card in new if card and card not in held)]
    if len(known) > size:
        raise CommandError(f"Those are not the cards that {name} was dealt.")
    return hand.reveal(seat, (*known, *[None] * size)[:size])
