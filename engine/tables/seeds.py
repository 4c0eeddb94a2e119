"""The one source of the randomness that games are given."""

import secrets


def new_seed() -> str:
    # Never longer: HMAC would swap a key over 64 bytes for its SHA-256, the public commitment.
    return secrets.token_hex(32)
