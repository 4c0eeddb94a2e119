"""Proof format 2's commitment, which lets one card be shown without the rest of its deck."""

import hashlib
from collections.abc import Iterable

from engine.cards.card import PACK, Card

_BYTES = 16  # in each secret


def slots(seed: str) -> list[tuple[str, Card]]:
    """The salt and card of each slot, in the secret order that `seed` gives."""
    stream = hashlib.shake_256(f"croupier-slots-2:{seed}".encode())
    digits = stream.hexdigest(2 * len(PACK) * _BYTES)  # two secrets a slot
    secrets = [digits[at : at + 2 * _BYTES] for at in range(0, len(digits), 2 * _BYTES)]
    # Salts are revealed, so the order comes from secrets of its own.
    salts, sort_keys = secrets[: len(PACK)], secrets[len(PACK) :]
    order = (card for _, card in sorted(zip(sort_keys, PACK, strict=True)))
    return list(zip(salts, order, strict=True))


def leaf(salt: str, card: Card) -> str:
    return hashlib.sha256(f"{salt}:{card}".encode()).hexdigest()


def leaves_of(seed: str) -> tuple[str, ...]:
    return tuple(leaf(salt, card) for salt, card in slots(seed))


def commit_leaves(leaves: Iterable[str]) -> str:
    return hashlib.sha256("".join(leaves).encode()).hexdigest()
