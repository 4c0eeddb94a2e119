"""Proof format 2, which opens only the cards that its reader saw, and holds no seed.

It must verify in every later release. docs/fairness.md specifies it.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from engine.cards.card import PACK, Card
from engine.cards.deck import Deck, shuffle_key, strike
from engine.cards.leaves import commit_leaves, leaf, leaves_of, slots
from engine.cards.seed_proof import WRONG_KEY, checksum_of
from engine.structs import replace
from engine.text.messages import Text, msg
from engine.text.quoting import shortened

FORMAT = 2

# Leaves have one length, so that the same commitment cannot be split into other leaves.
_Hash = Annotated[str, Meta(min_length=64, max_length=64)]


class OpenCard(Struct, frozen=True, forbid_unknown_fields=True):
    place: Annotated[int, Meta(ge=1, le=len(PACK))]  # the first card dealt is 1
    card: Card
    salt: str


class CardProof(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int
    commitment: str
    announced: bool  # the commitment was on show before the first card
    phrases: tuple[str, ...]
    key: str  # follows from the commitment and phrases
    cards: Annotated[tuple[OpenCard, ...], Meta(max_length=len(PACK))]
    leaves: Annotated[tuple[_Hash, ...], Meta(min_length=len(PACK), max_length=len(PACK))]
    checksum: str

    @property
    def deal(self) -> list[Card | None]:
        """The cards in order, as far as the last open one. None is a card that stays secret."""
        opened = {each.place: each.card for each in self.cards}
        return [opened.get(place) for place in range(1, max(opened, default=0) + 1)]

    def mismatch(self) -> Text | None:
        """The first thing that does not hold. None if it all does."""
        if commit_leaves(self.leaves) != self.commitment:
            return msg("The leaves do not match the commitment.")
        if shuffle_key(self.commitment, self.phrases) != self.key:
            return WRONG_KEY
        drawn, seen = _drawn_slots(self.key, len(self.deal)), set()
        for place, card, salt in map(astuple, self.cards):
            if card not in PACK or leaf(salt, card) != self.leaves[drawn[place - 1]]:
                return msg(
                    "Card {number} is {claimed} in the proof, but that and its salt do not match "
                    "its leaf.",
                    number=place,
                    claimed=shortened(repr(card)),
                )
            if card in seen:
                return msg("The card {card} comes twice.", card=repr(card))
            seen.add(card)
        if _checksum(self) != self.checksum:
            return msg(
                'The checksum does not match: cards were added or left off, or "announced" or the '
                "checksum itself was changed."
            )
        return None


def prove_cards(deck: Deck, places: Iterable[int]) -> CardProof | None:
    """Open these of `deck`'s dealt cards, counted from 1. None unless it uses format 2."""
    if deck.stacked or not deck.leaves_hash:
        return None
    salts = {card: salt for salt, card in slots(deck.seed)}
    dealt = dict(enumerate(deck.dealt, 1))
    proof = CardProof(
        format=FORMAT,
        commitment=deck.leaves_hash,
        announced=deck.announced,
        phrases=deck.phrases,
        key=deck.key,
        cards=tuple(OpenCard(place, dealt[place], salts[dealt[place]]) for place in places),
        leaves=leaves_of(deck.seed),
        checksum="",
    )
    return replace(proof, checksum=_checksum(proof))


def _drawn_slots(key: str, count: int) -> list[int]:
    undrawn = list(range(len(PACK)))
    return [undrawn.pop(strike(key, 0, dealt, len(undrawn))) for dealt in range(count)]


def _checksum(proof: CardProof) -> str:
    return checksum_of(proof.key, proof.announced, [each.place for each in proof.cards])
