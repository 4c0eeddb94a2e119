"""A proof of a deal, in either format, as a JSON file."""

import json
from collections import Counter
from typing import Any

import msgspec
from msgspec import Struct

from engine.cards import card_proof, seed_proof
from engine.cards.card_proof import CardProof
from engine.cards.seed_proof import SeedProof
from engine.text.errors import CommandError
from engine.text.quoting import shortened

Proof = SeedProof | CardProof

_FORMATS: dict[int, type[Proof]] = {seed_proof.FORMAT: SeedProof, card_proof.FORMAT: CardProof}
_LONGEST_LIST = 10_000  # far more than any table uses, and few enough to be checked at once
_LONGEST_REASON = 200


class _AnyFormat(Struct):
    format: int


def write_proof(proof: Proof) -> bytes:
    # Escaped to ASCII, so that no editor's choice of encoding or accent form can alter a phrase.
    return json.dumps(msgspec.to_builtins(proof), indent=2).encode() + b"\n"


def read_proof(text: str | bytes) -> Proof:
    try:
        # A later format may have other fields, and should not be reported as a broken file.
        if (number := msgspec.json.decode(text, type=_AnyFormat).format) not in _FORMATS:
            raise CommandError(
                f"This proof has format {shortened(number)}; this release reads formats 1 and 2."
            )
        proof = msgspec.json.decode(text, type=_FORMATS[number])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise CommandError(f"That is not a proof: {shortened(error, _LONGEST_REASON)}.") from None
    for name, value in msgspec.structs.asdict(proof).items():
        if isinstance(value, tuple) and (count := len(value)) > _LONGEST_LIST:
            raise CommandError(
                f'That is not a proof: "{name}" lists {count:,}; the limit is {_LONGEST_LIST:,}.'
            )
    json.loads(text, object_pairs_hook=_refuse_repeats)
    return proof


def _refuse_repeats(fields: list[tuple[str, Any]]) -> None:
    # A reader would see the first, while the check used the last.
    for name, count in Counter(name for name, _ in fields).items():
        if count > 1:
            raise CommandError(f'That is not a proof: it gives "{name}" {count} times.')
