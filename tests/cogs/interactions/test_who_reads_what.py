"""Private answers are in the member's language, and public messages in the server's."""

import pytest

from tests.support.backend import LOSING
from tests.support.poker_night import ALICE, BOARD, BOB


@pytest.mark.parametrize(
    ("locale", "balance"),
    [
        ("de", "Guthaben: **1.000**"),
        ("es-419", "Saldo: **1.000**"),
        ("fr", "Solde\xa0: **1\u202f000**"),
        ("pt-BR", "Saldo: **1.000**"),
        ("en-GB", "Balance: **1,000**"),  # which has no catalog
    ],
)
async def test_a_private_reply_follows_the_member(server, manager, locale, balance):
    await manager.run("settings change", language="fr")
    assert balance in (await server.member("Kim", locale=locale).run("chips")).private


async def test_a_public_message_follows_the_server_until_a_language_is_set(server, manager):
    server.speak("de")
    member = server.member("Kim", locale="es-ES")
    server.deal(LOSING, LOSING)
    assert (await member.open("blackjack")).has("Halten")
    await manager.run("settings change", language="en")
    assert (await member.at(server.new_channel()).open("blackjack")).has("Stand")


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_timeout_after_a_restart_keeps_the_tables_language(server, in_dm):
    server.speak("en-US" if in_dm else "de")
    member = server.member("Kim", locale="de" if in_dm else "fr")
    server.deal(LOSING)
    table = await (member.in_dm if in_dm else member).open("blackjack")
    await server.restart()
    server.speak("en-US" if in_dm else "de")
    await server.wait(2)
    await server.wait(600)
    assert "Kim ist abwesend und hält" in table.text


async def test_each_seat_stays_in_its_players_language_as_others_move(server):
    ann, ben = server.member("Ann", locale="de"), server.member("Ben", locale="es-ES")
    server.deal(f"{BOB} {ALICE} {BOARD}")
    table = await ann.open("poker", buyin="1.000")
    await ben.press(table, "Join")
    await ann.press(table, "Start")
    await ann.act("Call")
    assert "hand 1" in table.text
    assert "Hand 1" in ann.seat.text
    assert "mano 1" in ben.seat.text


@pytest.mark.parametrize(("typed", "chips"), [("1.000", "1,000"), ("2,5k", "2,500")])
async def test_an_amount_is_read_as_its_member_types_it(server, manager, typed, chips):
    member = server.member("Kim", locale="de")
    await manager.run("settings grant", member=member, amount="2k")
    server.deal(LOSING)
    assert f"bet {chips}" in (await member.open("blackjack", bet=typed)).text


async def test_an_amount_with_two_readings_is_refused_with_both(server):
    refusal = (await server.member("Kim", locale="de").run("blackjack", bet="1,000")).refusal
    assert "1,000 kann 1 oder 1000 heißen" in refusal
