"""No row of buttons wraps on a phone, where some clients then hide it."""

import random
from contextlib import suppress
from itertools import groupby

import pytest

from engine.games.game import GUEST
from engine.text.errors import Refused
from engine.text.languages import english
from tests.support.table import Table

# The letters that fit in a row of so many buttons at 360 px, as scripts/phone.py draws them.
LETTERS = {1: 26, 2: 22, 3: 18}


def too_wide(rows):
    return {row for row in rows if len("".join(row)) > LETTERS.get(len(row), 0)}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("simple", {}),
        ("classroom", {"deck": "shuffled", "seats": 3, "dealer": GUEST}),
        ("casino", {"bet": "10"}),
        ("casino", {"bet": "10", "seats": 3}),
        ("showdown", {"opponent": GUEST}),
    ],
)
def test_a_games_rows_fit(name, options):
    dice, rows, table = random.Random(0), set(), Table(name, **options)
    for _ in range(1500):
        if table.game.closed:
            table = Table(name, seed=str(dice.random()), **options)
        for _, line in groupby(table.game.buttons(table.context), lambda choice: choice.line):
            rows.add(tuple(english(choice.label) for choice in line))
        player = dice.randrange(4)
        if moves := table.moves(player):
            with suppress(Refused):
                table.press(dice.choice(moves), player, "10")
    assert any("Play again" in row for row in rows)
    assert too_wide(rows) == set()


async def test_the_menus_rows_fit(alice):
    rows = set()

    def note(message):
        for part in message.stored.components[0]["components"]:
            if buttons := part.get("components"):
                rows.add(tuple(button["label"] for button in buttons))

    await alice.press(await alice.open("poker", computers=1), "Fold")
    for command in ("help", "history", "leaderboard"):
        note(await alice.open(command))
    menu = await alice.open("privacy")
    for label in ("Take a break", "30 days", "Cancel", "Delete", "Cancel"):
        await alice.press(menu, label)
        note(menu)
    assert {"Hand history", "By wins", "1 year"} <= {label for row in rows for label in row}
    assert too_wide(rows) == set()
