"""Small hand histories, written for a test."""

import json

DEALT = "d dh p1 AhAd, d dh p2 KhKd, d dh p3 ????"
ALL_IN = f"{DEALT}, p3 f, p1 cbr 100, p2 cc"
BOARD = "d db 2c3d8h, d db 9s, d db Jd"


def history(played=f"{ALL_IN}, p1 sm AhAd, p2 sm KhKd, {BOARD}", **changes):
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [5, 10, 0],
        "min_bet": 10,
        "starting_stacks": [100, 200, 300],
        "actions": json.dumps(played.split(", ")),
        **changes,
    }
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def heads_up(played, stacks, blinds="[5, 10]", min_bet=10):
    """p2 has the button."""
    return history(
        f"d dh p1 ????, d dh p2 ????, {played}",
        antes=[0, 0],
        blinds_or_straddles=blinds,
        min_bet=min_bet,
        starting_stacks=stacks,
    )


def many(*hands):
    return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
