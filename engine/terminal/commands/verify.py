"""`croupier verify`: check a proof, with no bot, network or database."""

import argparse
import sys

from engine.cards.proof import read_proof
from engine.cards.proof_text import claims, meaning
from engine.cards.seed_proof import SeedProof
from engine.text.files import read_text
from engine.text.languages import english

_LARGEST_FILE = 1_000_000
_MISMATCH = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proof", metavar="PROOF.json", help="a file that /verify attached")


def run(arguments: argparse.Namespace) -> int:
    proof = read_proof(read_text(arguments.proof, limit=_LARGEST_FILE))
    if fault := proof.mismatch():
        print(f"croupier: The proof does not hold. {english(fault)}", file=sys.stderr)
        return _MISMATCH
    if isinstance(proof, SeedProof):
        print("The proof holds: the seed matches the commitment, and deals these cards.")
    else:
        print("The proof holds: the commitment fixed these cards, in these places of the deal.")
    for label, claim in claims(proof):
        print(f"  {english(label):<12}{english(claim)}")
    print("Check that this is what you saw at the table.")
    print(english(meaning(proof)))
    return 0
