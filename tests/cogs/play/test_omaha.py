"""Omaha in a server: a table for chips and its records, a tournament, and a league."""

import json

from tests.support.league import FRIDAY, lobby_for
from tests.support.league import start as start_league
from tests.support.poker_night import on_turn, start


async def test_a_hand_for_chips_leaves_a_history_a_proof_and_statistics(server, alice, bob):
    table = await start(alice, bob, game="omaha", buyin="200")
    assert "Omaha · hand 1" in table.text
    while (person := on_turn([alice, bob])) is not None:
        open_now = (name for name in ("allin", "raise-pot") if person.seat.offers(name))
        await person.choose(next(open_now, "call"))
    assert "All-in!" in table.text
    await server.run_out()
    assert "Pot-limit Omaha" in (await alice.run("history")).private
    assert "Playing style: Omaha" in (await alice.open("stats")).text
    (proof,) = (await alice.open("verify")).files.values()
    assert [card["place"] for card in json.loads(proof)["cards"]] == [*range(1, 14)]
    await alice.choose("more", "host", "end")
    assert server.public[-1].buttons == ["All my hands"]


async def test_a_latecomer_is_offered_only_the_game_that_they_asked_for(server, alice, bob, carol):
    assert "Omaha tournament" in (await alice.open("tournament", game="omaha")).text
    assert "Hold'em tournament" in (await bob.open("tournament")).text
    question = await carol.open("tournament", game="omaha")
    assert ("Alice" in question.text, "Bob" in question.text) == (True, False)
    await carol.press(question, "New tournament")
    assert "Omaha tournament" in server.public[-1].text


async def test_a_league_keeps_its_game_until_that_is_changed(server):
    manager = server.member("Manager", manager=True)
    assert "Omaha · Practice" in (await start_league(manager, game="omaha")).message.text
    assert "Omaha · Practice" in (await manager.run("league change", speed="slow")).private
    assert "Omaha · 45 seconds" in (await lobby_for(server, FRIDAY)).text
    assert "Hold'em · Practice" in (await manager.run("league change", game="holdem")).private


async def test_a_practice_seat_names_the_game_after_the_first_hand(server, alice, bob):
    await start(alice, bob, game="omaha")
    await on_turn([alice, bob]).choose("fold")
    await server.wait(10)
    assert "Omaha practice · hand 2 · 5/10" in alice.seat.text


async def test_a_running_tournament_names_the_game(server, alice, bob):
    lobby = await alice.open("tournament", game="omaha", name="Friday")
    await bob.press(lobby, "Join")
    await alice.press(lobby, "Start")
    await server.wait(30)
    assert "Omaha · 2 of 2 left · rank " in alice.seat.text
