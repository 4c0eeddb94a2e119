"""What the round games add to a lobby or a result: the terms, practice chips, the next game."""

import json

import pytest
from msgspec.structs import replace

from engine.games.game import PUBLIC
from tests.support.backend import LOSING, WINNING
from tests.support.english import rendered
from tests.support.table import Table


async def test_a_casino_lobby_and_its_form_give_the_terms(manager, alice, bob):
    await manager.run(
        "settings change", min_bet=50, max_bet=500, turn_seconds=600, hints=False, hits_soft_17=True
    )
    lobby = await alice.open("blackjack", bet="100", seats=2)
    form = json.dumps((await bob.press(lobby, "Join")).requests[0].json)
    for term in (
        "Bets: **50 to 500**",
        "Six decks",
        "The dealer hits soft 17.",
        "Turn clock: **600 seconds**",
        "Hints are turned off",
    ):
        assert term in lobby.text
        assert term in form


async def test_a_classroom_lobby_gives_the_deck_the_dealer_and_the_clock(alice, bob, carol):
    invitation = await alice.open("blackjack", dealer=bob)
    terms = "Deck: **the fixed classroom order**\n-# Dealer: **Bob**\n-# Turn clock: **60 seconds**"
    assert terms in invitation.text
    lobby = await carol.open("blackjack", deck="shuffled", seats=2)
    assert "Deck: **shuffled**\n-# Turn clock" in lobby.text


async def test_a_challenge_gives_its_ranking_and_no_advice(alice, bob):
    table = await alice.open("poker", opponent=bob, ranking="interview")
    assert "Interview ranking" in table.text
    await bob.play(table, "Accept")
    assert "Try" not in table.text


@pytest.mark.parametrize(("top", "effect"), [(WINNING, "gained"), (LOSING, "lost")])
async def test_practice_leaves_the_wallet_alone_and_says_so(server, alice, top, effect):
    for options, is_said in (({"rules": "casino"}, True), ({"bet": "100"}, False)):
        server.deal(top)
        table = await alice.open("blackjack", **options)
        await alice.play(table, "Stand")
        for message in (table, await alice.open("history")):
            assert (f"your wallet {effect} nothing." in message.text) == is_said


async def test_simple_points_to_casino_once_it_is_over(server, alice):
    server.deal("TS 9D")
    table = await alice.open("blackjack")
    assert "Try" not in table.text
    await alice.play(table, "Stand")
    assert "\n-# Try Casino: /blackjack rules:Casino\n" in table.text


async def test_showdown_points_to_a_holdem_that_works_in_a_dm(alice):
    result = await alice.in_dm.open("poker")
    assert "\n-# Try Hold'em: /poker game:Hold'em computers:3\n" in result.text
    await alice.in_dm.run("poker", game="holdem", computers=3)
    assert alice.in_dm.seats


def test_the_terminal_is_told_of_no_command_or_clock():
    def notes(table):
        screen = table.game.screen(PUBLIC, replace(table.context, in_terminal=True))
        return [note.label for note in rendered(screen).notes]

    assert notes(Table("showdown")) == []
    assert notes(Table("classroom", seats=2)) == ["Deck: **the fixed classroom order**"]
