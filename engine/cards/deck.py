"""The one kind of deck, and the shuffle that docs/fairness.md specifies.

The shuffle is Fisher and Yates's strike-out method: each draw strikes one card from the undealt
ones, at a place that the seed fixed beforehand. Working it out a card at a time means that a round
pays for the cards that it uses, not for all 312 of a shoe. Proofs depend on every detail here.
"""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import Self

from msgspec import Struct

from engine.cards.card import PACK, Card, card_text
from engine.cards.leaves import commit_leaves, leaves_of, slots
from engine.structs import replace
from engine.text.errors import Refused
from engine.text.messages import msg, plural

LONGEST_PHRASE = 100
_MOST_PHRASES = 16
_WORD = 1 << 16
_PACK_TEXT = "".join(PACK)


def commit(seed: str) -> str:
    """What a table shows in place of its secret seed."""
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffle_key(seed: str, phrases: Iterable[str]) -> str:
    """The key that orders a deck: the seed, with the players' phrases mixed in."""
    digests = "".join(hashlib.sha256(phrase.encode()).hexdigest() for phrase in phrases)
    return hmac.digest(seed.encode(), f"croupier-shuffle-1:{digests}".encode(), "sha256").hex()


def pick(label: str, below: int) -> int:
    """A number under `below` (at most 65,536) that `label` fixes, with every one as likely."""
    # Words past the last whole multiple would favour the low numbers, so they are passed over.
    limit = _WORD - _WORD % below
    for attempt in count():
        word = int.from_bytes(hashlib.sha256(f"{label}:{attempt}".encode()).digest()[:2])
        if word < limit:
            break
    return word % below


def strike(key: str, shuffles: int, dealt: int, remaining: int) -> int:
    """Which of the remaining cards comes next."""
    return pick(f"{key}:{shuffles}:{dealt}", remaining)


class Deck(Struct, frozen=True, kw_only=True, omit_defaults=True):
    seed: str
    key: str
    undealt: str  # two letters a card, in pack or slot order: the key gives the order of dealing
    phrases: tuple[str, ...] = ()
    packs: int = 1
    without: tuple[Card, ...] = ()  # cards that were in play when the rest were gathered
    announced: bool = False  # the commitment was on show before the first card
    stacked: bool = False  # someone chose the order, so there is nothing to prove
    top: tuple[Card, ...] = ()  # chosen cards that are yet to come
    dealt: tuple[Card, ...] = ()
    shuffles: tuple[int, ...] = ()  # how many cards had been dealt at each Shuffle
    leaves_hash: str = ""  # the commitment, in proof format 2. The key is then public.

    @classmethod
    def shuffled(
        cls,
        seed: str,
        phrases: tuple[str, ...] = (),
        *,
        packs: int = 1,
        without: tuple[Card, ...] = (),
        announced: bool = False,
    ) -> Self:
        undealt = _PACK_TEXT * packs
        for card in without:
            undealt = undealt.replace(card, "", 1)
        return cls(
            seed=seed,
            key=shuffle_key(seed, phrases),
            undealt=undealt,
            phrases=phrases,
            packs=packs,
            without=without,
            announced=announced,
        )

    @property
    def remaining(self) -> int:
        return len(self.undealt) // 2

    @property
    def commitment(self) -> str | None:
        return None if self.stacked else self.leaves_hash or commit(self.seed)

    @property
    def secret(self) -> str:
        """A source of randomness that no player can work out while the seed is secret."""
        return shuffle_key(self.seed, self.phrases) if self.leaves_hash else self.key

    def stack(self, cards: tuple[Card, ...]) -> Self:
        """Move `cards` to the top, in that order."""
        if not cards:
            return self
        for card, wanted in Counter(cards).items():
            if wanted > (held := self.undealt.count(card)):
                raise Refused(
                    plural(
                        "{card} is named {count} time, but the deck holds {held}.",
                        "{card} is named {count} times, but the deck holds {held}.",
                        wanted,
                        card=card_text(card),
                        held=held,
                    )
                )
        rest = tuple(card for card in self.top if card not in cards)
        return replace(self, top=cards + rest, stacked=True)

    def draw(self) -> tuple[Card, Self]:
        undealt, top = self.undealt, self.top
        if top:
            # No letter is both a rank and a suit, so a match always starts at a card.
            at, top = undealt.index(top[0]), top[1:]
        else:
            at = 2 * strike(self.key, len(self.shuffles), len(self.dealt), len(undealt) // 2)
        card = Card(undealt[at : at + 2])
        rest = undealt[:at] + undealt[at + 2 :]
        return card, replace(self, undealt=rest, top=top, dealt=(*self.dealt, card))

    def deal(self, number: int) -> tuple[tuple[Card, ...], Self]:
        deck = self
        for _ in range(number):
            _, deck = deck.draw()
        return deck.dealt[len(self.dealt) :], deck

    def shuffle(self) -> Self:
        """Shuffle the cards not yet dealt, leaving those in play alone."""
        return replace(self, top=(), shuffles=(*self.shuffles, len(self.dealt)))

    def __repr__(self) -> str:
        # The default would put the seed into any log line or traceback that shows a game.
        return f"<Deck of {self.remaining}>"


class NextDeck(Struct, frozen=True, omit_defaults=True):
    """The next deck's seed, committed to before anyone cuts it."""

    seed: str
    cuts: tuple[tuple[int, str], ...] = ()  # player and phrase
    leaves_hash: str = ""  # as `Deck.leaves_hash`
    unannounced: bool = False  # it replaced the seed whose commitment was shown

    @classmethod
    def private(cls, seed: str) -> Self:
        """One pack, whose cards can be proved one at a time."""
        return cls(seed, leaves_hash=commit_leaves(leaves_of(seed)))

    @property
    def commitment(self) -> str:
        return self.leaves_hash or commit(self.seed)

    @property
    def cutters(self) -> tuple[int, ...]:
        return tuple(player for player, _ in self.cuts)

    def uncut_by(self, player: int) -> Self:
        return replace(self, cuts=tuple(cut for cut in self.cuts if cut[0] != player))

    def cut(self, player: int, text: str) -> Self:
        """Mix in a player's phrase, in place of any earlier one of theirs."""
        phrase = " ".join(text.split())
        if not 0 < len(phrase) <= LONGEST_PHRASE:
            raise Refused(
                plural(
                    "A phrase is 1 to {count} character long.",
                    "A phrase is 1 to {count} characters long.",
                    LONGEST_PHRASE,
                )
            )
        if any("\ud800" <= letter <= "\udfff" for letter in phrase):
            raise Refused(msg("That phrase holds something that is not text."))
        cuts = {**dict(self.cuts), player: phrase}
        if len(cuts) > _MOST_PHRASES:
            raise Refused(
                plural(
                    "This deck has been cut {count} time, which is the most.",
                    "This deck has been cut {count} times, which is the most.",
                    _MOST_PHRASES,
                )
            )
        # The Cut form shows the commitment.
        return replace(self, cuts=tuple(cuts.items()), unannounced=False)

    def deck(self, *, announced: bool, packs: int = 1, without: tuple[Card, ...] = ()) -> Deck:
        phrases = tuple(phrase for _, phrase in self.cuts)
        announced = announced and not self.unannounced
        if self.leaves_hash:
            return Deck(
                seed=self.seed,
                key=shuffle_key(self.leaves_hash, phrases),
                undealt="".join(card for _, card in slots(self.seed)),
                phrases=phrases,
                announced=announced,
                leaves_hash=self.leaves_hash,
            )
        return Deck.shuffled(self.seed, phrases, packs=packs, without=without, announced=announced)

    def __repr__(self) -> str:
        return "<NextDeck>"
