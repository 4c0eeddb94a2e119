"""No row of buttons wraps on a phone, where some clients then hide it.

The menus' rows are measured in test_languages.py.
"""

import random
from contextlib import suppress
from itertools import groupby

import pytest

from cogs.render.components import LONGEST_WITH_EMOJI
from engine.games.game import GUEST
from engine.text.errors import Refused
from engine.text.languages import spoken
from tests.support import holdem
from tests.support.button_rows import FRAMED, UNFRAMED, excess
from tests.support.table import Table

LANGUAGES = spoken()


def emoji_in(line, language):
    return sum(len(language.render(c.label)) <= LONGEST_WITH_EMOJI for c in line if c.emoji)


def rows_of(buttons):
    """In every language: the locale, the labels, and how many emoji there are."""
    lines = [list(line) for _, line in groupby(buttons, lambda choice: choice.line)]
    return {
        (locale, tuple(language.render(c.label) for c in line), emoji_in(line, language))
        for locale, language in LANGUAGES.items()
        for line in lines
    }


def too_wide(rows, room):
    """With the pixels by which each is."""
    pixels = {(locale, *labels): excess(labels, room, emoji) for locale, labels, emoji in rows}
    return {row: over for row, over in pixels.items() if over}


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
        rows |= rows_of(table.game.buttons(table.context))
        player = dice.randrange(4)
        if moves := table.moves(player):
            with suppress(Refused):
                table.press(dice.choice(moves), player, "10")
    assert any("Play again" in labels for _, labels, _ in rows)
    assert too_wide(rows, FRAMED) == {}


@pytest.mark.parametrize("chips", [200, 999, 1_400, 19_000, 99_000, 480_000, 1_000_000])
def test_a_holdem_seats_rows_fit_at_any_stakes(chips):
    dice, rows = random.Random(0), set()
    for _ in range(12):
        table = holdem.Table(3, buyin=str(chips), wallet=chips)
        table.press(0, "start")
        while table.game.table.running:
            for player in range(3):
                buttons = table.game.seat_buttons(player, table.context)
                rows |= rows_of(buttons)
            moves = [c.name for c in table.game.choices(table.actor, table.context)]
            bets = [name for name in moves if name in {"call", "check"} or "raise-" in name]
            table.press(table.actor, dice.choice(bets))
    assert too_wide(rows, UNFRAMED) == {}


@pytest.mark.parametrize(
    ("locale", "on_turn", "early", "call"),
    [
        ("fr", "Se coucher|Suivre|Relancer…", "Parole/Jeter|Parole|Suivre tjs", "Suivre"),
        ("pt-BR", "Desistir|Pagar|Aumentar", "Passar|Mesa|Pagar sempre", "Pagar"),
    ],
)
def test_a_seat_has_its_languages_own_words_and_shows_the_price(locale, on_turn, early, call):
    table, say = holdem.Table(3, buyin="1000"), LANGUAGES[locale].render
    table.press(0, "start")
    acting, waiting = (
        [say(button.label) for button in table.game.seat_buttons(player, table.context)]
        for player in (0, 1)
    )
    assert len(acting) == len(waiting)
    assert acting[:3] == on_turn.split("|")
    assert waiting[:3] == early.split("|")
    assert waiting[7] == f"{call} 5"
    assert "10 " in say(table.game.screen(0, table.context).banner)
