"""A table of every game, and random play at it through the store."""

import re
from contextlib import suppress

from engine.games.registry import GAMES
from engine.text.errors import Refused
from tests.support.backend import ANN, BOB, CAT, buttons_of

SETUPS = [
    *((name, {}) for name in GAMES),
    ("classroom", {"deck": "shuffled"}),
    ("classroom", {"deck": "shuffled", "guest": BOB, "seats": 2}),
    ("casino", {"bet": "50"}),
    ("casino", {"bet": "50", "seats": 3}),
    ("showdown", {"guest": BOB}),
    ("holdem", {"buyin": "200"}),
    ("holdem", {"computers": 2}),
    ("tournament", {"buyin": "50"}),
]
_RARE = ("leave", "decline", "forfeit")


def secrets_in(backend, table, column):
    rows = backend.sql(f"SELECT {column} FROM {table}")
    return set(re.findall(r'"seed":"(\w+)"', "".join(bytes(row[0]).decode() for row in rows)))


def play(backend, table, dice, steps):
    for _ in range(steps):
        if table.closed:
            break
        choices = list(buttons_of(table))
        for player in sorted(table.game.seated):
            choices += table.game.choices(player, table.context)
        names = [c.name for c in choices if not (c.private or c.discord_only)]
        if not set(names) - {*_RARE, "join"}:  # only the clock can move it on
            table = next((result.table for result in backend.sweep(after=10)), table)
            continue
        (name,) = dice.choices(names, [0.05 if name in _RARE else 1 for name in names])
        for member in dice.sample([ANN, BOB, CAT], 3):
            with suppress(Refused):
                table = backend.press(table, member, name, "50")
                break
    return table
