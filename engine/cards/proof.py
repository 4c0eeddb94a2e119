"""The proof of a deal: a JSON file from which anyone can deal the same cards again.

Format 1 must verify in every later release. docs/fairness.md specifies it.
"""

import hashlib
import json
from collections import Counter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cards.card import PACK, Card
from engine.cards.deck import Deck, commit, shuffle_key
from engine.text.errors import CommandError
from engine.text.messages import Text, msg, plural
from engine.text.quoting import shortened

_FORMAT = 1
# Far more than any table uses, and few enough that a made-up file is checked at once.
_MOST_PACKS = 64
_LONGEST_LIST = 10_000
_LONGEST_REASON = 200


class Proof(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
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

    def __repr__(self) -> str:
        # The default would put the seed into any log line or traceback that shows a proof.
        return f"<Proof of {len(self.cards)} cards>"


class _AnyFormat(Struct):
    format: int


def prove(deck: Deck) -> Proof | None:
    """The proof of all that `deck` has dealt, or None if someone chose its order."""
    if deck.commitment is None:
        return None
    proof = Proof(
        format=_FORMAT,
        commitment=deck.commitment,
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


def write_proof(proof: Proof) -> bytes:
    # Escaped to ASCII, so that no editor's choice of encoding or accent form can alter a phrase.
    return json.dumps(msgspec.to_builtins(proof), indent=2).encode() + b"\n"


def read_proof(text: str | bytes) -> Proof:
    try:
        # A later format may have other fields, and should not be reported as a broken file.
        if (number := msgspec.json.decode(text, type=_AnyFormat).format) != _FORMAT:
            raise CommandError(
                f"This proof has format {shortened(number)}; this release reads format {_FORMAT}."
            )
        proof = msgspec.json.decode(text, type=Proof)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise CommandError(f"That is not a proof: {shortened(error, _LONGEST_REASON)}.") from None
    # Not in Proof's own types, which also read the proofs that are stored.
    for name in ("phrases", "held_out", "shuffles", "cards"):
        if (count := len(getattr(proof, name))) > _LONGEST_LIST:
            raise CommandError(
                f'That is not a proof: "{name}" lists {count:,}; the limit is {_LONGEST_LIST:,}.'
            )
    json.loads(text, object_pairs_hook=_refuse_repeats)
    return proof


def mismatch(proof: Proof) -> Text | None:
    """The first thing in `proof` that does not hold. None if it all does."""
    if commit(proof.seed) != proof.commitment:
        return msg("The seed does not match the commitment.")
    if shuffle_key(proof.seed, proof.phrases) != proof.key:
        return msg("The phrases do not match the key: a phrase, or the key, was changed.")
    if strays := Counter(proof.held_out) - Counter(PACK * proof.packs):
        stray = shortened(repr(next(iter(strays))))
        return msg("The held-out card {card} is not in the deck.", card=stray)
    if any(dealt > len(proof.cards) for dealt in proof.shuffles):
        return msg("A Shuffle comes later than the cards go.")
    if wrong_card := _wrong_card(proof):
        return wrong_card
    if _checksum(proof) != proof.checksum:
        return msg(
            "The checksum does not match: cards were added or left off, or a held-out card, "
            'a Shuffle, "announced" or the checksum itself was changed.'
        )
    return None


def _checksum(proof: Proof) -> str:
    fields = proof.key, proof.announced, proof.packs, proof.held_out, proof.shuffles, proof.cards
    return hashlib.sha256(json.dumps(fields, separators=(",", ":")).encode()).hexdigest()


def _refuse_repeats(fields: list[tuple[str, Any]]) -> None:
    # A reader would see the first, while the check used the last.
    for name, count in Counter(name for name, _ in fields).items():
        if count > 1:
            raise CommandError(f'That is not a proof: it gives "{name}" {count} times.')


def _wrong_card(proof: Proof) -> Text | None:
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
