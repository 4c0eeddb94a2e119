"""What a proof that holds says, for /verify and `croupier verify`."""

from collections.abc import Iterator

from engine.cards.card import hand_text
from engine.cards.proof import Proof
from engine.cards.seed_proof import SeedProof
from engine.text.messages import Number, Text, Verbatim, joined, msg, msg_for
from engine.text.quoting import printable

HELD_OUT = msg_for("proof", "Held out")
CARDS = msg_for("proof", "Cards")

_EMOJI_JOINER = "\u200d"
_SHOWN_DIGITS = 32  # with fewer, a host could find two seeds that show the same


def short_commitment(commitment: str) -> str:
    """As a table in Discord shows it."""
    return commitment[:_SHOWN_DIGITS]


def meaning(proof: Proof) -> Text:
    """How much the proof does show."""
    if isinstance(proof, SeedProof):
        return _about_the_host(proof)
    hidden = msg("Cards that were not shown to you stay secret, and are not checked.")
    return joined(" ", _about_the_host(proof), hidden)


def _about_the_host(proof: Proof) -> Text:
    if not proof.announced:
        return msg(
            "This deck was new, as in a first round with no lobby or after a restart, so its "
            "commitment may have come with the cards, or not at all. That proves at most that the "
            "deck did not change during play."
        )
    if not proof.phrases:
        return msg(
            "The commitment was shown before the deal, but nobody pressed Cut. That proves only "
            "that the deck did not change during play."
        )
    if len(proof.phrases) == 1:
        return msg(
            "The commitment was shown first, and the deck was then cut. If a phrase here is yours "
            "and could not be guessed, the host cannot have chosen this deal."
        )
    return msg(
        "The commitment was shown first, and the deck was then cut. If a phrase here is yours "
        "and could not be guessed, and you trust whoever typed the others, the host cannot have "
        "chosen this deal."
    )


def claims(proof: Proof) -> Iterator[tuple[Text, Text]]:
    """All that steers the deal, since a host who could misstate any of it could choose cards."""
    yield msg_for("proof", "Commitment"), Verbatim(proof.commitment)
    for phrase in proof.phrases:
        # A stranger typed it, so it may hold control codes.
        yield msg_for("proof", "Cut with"), Verbatim(f'"{printable(phrase, keep=_EMOJI_JOINER)}"')
    if isinstance(proof, SeedProof):
        yield from _deck_claims(proof)
    dealt = proof.cards if isinstance(proof, SeedProof) else proof.deal
    yield CARDS, Verbatim(hand_text(dealt)) if dealt else msg_for("cards", "none")


def _deck_claims(proof: SeedProof) -> Iterator[tuple[Text, Text]]:
    yield msg_for("proof", "Packs"), Number(proof.packs)
    if proof.held_out:
        yield HELD_OUT, Verbatim(hand_text(proof.held_out))
    if proof.shuffles:
        times = (msg("after card {number}", number=dealt) for dealt in proof.shuffles)
        yield msg_for("proof", "Shuffled"), joined(", ", *times)
