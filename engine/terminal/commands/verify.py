"""`croupier verify`: deal a proof's cards again, with no bot, network or database."""

import argparse
import sys

from engine.cards.proof import mismatch, read_proof
from engine.cards.proof_text import claims, meaning
from engine.text.files import read_text
from engine.text.languages import english

_LARGEST_FILE = 1_000_000
_MISMATCH = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proof", metavar="PROOF.json", help="a file that /verify attached")


def run(arguments: argparse.Namespace) -> int:
    proof = read_proof(read_text(arguments.proof, limit=_LARGEST_FILE))
    if fault := mismatch(proof):
        print(f"croupier: The proof does not hold. {english(fault)}", file=sys.stderr)
        return _MISMATCH
    print("The proof holds: the seed matches the commitment, and deals these cards.")
    for label, claim in claims(proof):
        print(f"  {english(label):<12}{english(claim)}")
    print("Check that this is what you saw at the table.")
    print(english(meaning(proof)))
    return 0
