"""Proof format 1, which reveals the seed, so that anyone can deal the same cards again.

It must verify in every later release. docs/fairness.md specifies it.
"""

import hashlib
import json
from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from engine.cards.card import PACK, Card
from engine.cards.deck import Deck, commit, shuffle_key
from engine.structs import replace
from engine.text.messages import Text, msg, plural
from engine.text.quoting import shortened

FORMAT = 1
WRONG_KEY = msg("The phrases do not match the key: a phrase, or the key, was changed.")

_MOST_PACKS = 64  # far more than any table uses, and few enough to be checked at once


class SeedProof(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int
    commitment: str
    announced: bool  # the commitment was on show before the first card
    seed: str
    phrases: tuple[str, ...]
    key: str  # follows from the seed and phrases, and tells a changed phrase from a changed card
    packs: Annotated[int, Meta(ge=1, le=_MOST_PACKS)]
    held_out: tuple[Card, ...]
    shuffles: tuple[Annotated[int, Meta(ge=0)], ...]  # how many cards had been dealt at each
    cards: tuple[Card, ...]
    checksum: str  # catches the edits that dealing again cannot, such as a last card left off

    def mismatch(self) -> Text | None:
        """The first thing that does not hold. None if it all does."""
        if commit(self.seed) != self.commitment:
            return msg("The seed does not match the commitment.")
        if shuffle_key(self.seed, self.phrases) != self.key:
            return WRONG_KEY
        if strays := Counter(self.held_out) - Counter(PACK * self.packs):
            stray = shortened(repr(next(iter(strays))))
            return msg("The held-out card {card} is not in the deck.", card=stray)
        if any(dealt > len(self.cards) for dealt in self.shuffles):
            return msg("A Shuffle comes later than the cards go.")
        if wrong_card := _wrong_card(self):
            return wrong_card
        if _checksum(self) != self.checksum:
            return msg(
                "The checksum does not match: cards were added or left off, or a held-out card, "
                'a Shuffle, "announced" or the checksum itself was changed.'
            )
        return None

    def __repr__(self) -> str:
        # The default would put the seed into any log line or traceback that shows a proof.
        return f"<Proof of {len(self.cards)} cards>"


def prove_deck(deck: Deck) -> SeedProof | None:
    """The proof of all that `deck` has dealt. None if it was stacked, or its seed is secret."""
    if deck.stacked or deck.leaves_hash:
        return None
    proof = SeedProof(
        format=FORMAT,
        commitment=commit(deck.seed),
        announced=deck.announced,
        seed=deck.seed,
        phrases=deck.phrases,
        key=deck.key,
        packs=deck.packs,
        held_out=deck.without,
        shuffles=deck.shuffles,
        cards=deck.dealt,
        checksum="",
    )
    return replace(proof, checksum=_checksum(proof))


def checksum_of(*fields: object) -> str:
    return hashlib.sha256(json.dumps(fields, separators=(",", ":")).encode()).hexdigest()


def _checksum(proof: SeedProof) -> str:
    fields = proof.key, proof.announced, proof.packs, proof.held_out, proof.shuffles, proof.cards
    return checksum_of(*fields)


def _wrong_card(proof: SeedProof) -> Text | None:
    deck = Deck.shuffled(proof.seed, proof.phrases, packs=proof.packs, without=proof.held_out)
    if len(proof.cards) > deck.remaining:
        return plural(
            "The proof has {count} card, but the deck held {held}.",
            "The proof has {count} cards, but the deck held {held}.",
            len(proof.cards),
            held=deck.remaining,
        )
    shuffles = Counter(proof.shuffles)
    for dealt, claimed in enumerate(proof.cards):
        for _ in range(shuffles[dealt]):
            deck = deck.shuffle()
        card, deck = deck.draw()
        if card != claimed:
            return msg(
                "Card {number} is {claimed} in the proof, but the shuffle deals {card}.",
                number=dealt + 1,
                claimed=shortened(repr(claimed)),
                card=repr(card),
            )
    return None
