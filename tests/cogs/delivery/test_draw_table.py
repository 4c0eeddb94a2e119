"""A fault in drawing costs a redraw, and never a move, a stake or a clock."""

import logging
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from engine.games.blackjack.casino import game, view
from engine.games.common import SOLO_SECONDS
from engine.games.poker.table import screens
from engine.text.messages import msg

NOTICE = "I could not draw this table"
LOSING = "TS TD 6H 8C"  # 16 against 18
TYPO = msg("{nmae} wins.", name="Alice")
FAULTS = {
    "a message": lambda: patch.object(game.Casino, "rule", TYPO),
    "the wording": lambda: patch.object(view.CasinoView, "rows", side_effect=KeyError),
    "the screen": lambda: patch.object(game.Casino, "screen", side_effect=KeyError),
}


@contextmanager
def logged(caplog, fault, times=1):
    with fault:
        yield
    errors = [record.exc_info[0] for record in caplog.records if record.levelno >= logging.ERROR]
    assert errors == [KeyError] * times
    caplog.clear()


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_losing_hand_is_not_called_off(server, alice, caplog, fault):
    server.deal(LOSING)
    table = await alice.open("blackjack", bet="100")
    with logged(caplog, FAULTS[fault]()):
        await alice.play(table, "Stand")
    assert NOTICE in table.text
    assert await alice.balance() == 900
    assert "**Alice loses 100**" in (await alice.open("history")).text
    await alice.play(table, "Play again")
    assert NOTICE not in table.text


async def test_a_table_that_cannot_be_drawn_opens_and_its_clock_runs(server, alice, caplog):
    server.deal(LOSING)
    with logged(caplog, FAULTS["the screen"](), times=2):
        table = await alice.open("blackjack", bet="100")
        assert (NOTICE in table.text, "Stand" in table.buttons) == (True, True)
        await server.wait(SOLO_SECONDS + 2)
        assert "Play again" in table.buttons
    assert await alice.balance() == 900


async def test_the_command_brings_back_a_table_whose_buttons_could_not_be_drawn(
    server, alice, caplog
):
    server.deal("2S TD 3H 8C 4D")
    table = await alice.open("blackjack", bet="100")
    with logged(caplog, patch("cogs.render.components._button", side_effect=KeyError)):
        await alice.play(table, "Hit")
    assert "/blackjack" in table.text
    assert table.buttons == []
    assert (await alice.open("blackjack")).cards[0] == "2S 3H 4D"


async def test_a_seat_that_cannot_be_drawn_leaves_the_hand_alone(alice, caplog):
    seat = await alice.open("poker", computers=1)
    before = seat.text, seat.buttons
    with logged(caplog, patch.object(screens, "seat_rows", side_effect=KeyError)):
        await alice.press(seat, "More")
    assert NOTICE in seat.text
    await alice.press(seat, "Less")
    assert (seat.text, seat.buttons) == before


async def test_a_refusal_that_cannot_be_worded_leaves_the_hand_alone(server, alice, bob, caplog):
    server.deal(LOSING)
    table = await alice.open("blackjack", bet="100")
    with logged(caplog, patch.object(game.Casino, "_why_not", return_value=TYPO)):
        assert (await bob.press(table, "Hit")).refusal.startswith("Sorry")
    await alice.play(table, "Stand")
    assert await alice.balance() == 900
