"""A latecomer in a busy channel: Join or New table, and the waiting list."""

import pytest

from tests.cogs.play.test_tournament import opened
from tests.support.poker_night import on_turn, start


async def test_a_latecomer_is_asked_in_private_and_join_seats_them(server, heads_up, carol):
    question = await carol.open("poker", buyin="500")
    assert question.stored.is_ephemeral
    assert question.buttons == ["Join", "New table"]
    assert "Alice, Bob\n-# Buy-in 1,000, blinds 5/10. 60 seconds a turn." in question.text
    assert await carol.balance() == 1_000
    await carol.press(question, "Join")
    assert [seat.stored for seat in carol.seats] == [question.stored]
    assert "Carol" in heads_up.text
    assert (len(server.public), await carol.balance()) == (1, 0)


@pytest.mark.parametrize("restart", [False, True])
async def test_new_table_opens_the_one_that_they_asked_for(server, heads_up, carol, restart):
    question = await carol.open("poker", buyin="half", blinds="2-4", clock=600)
    new_table = question.id_of("New table")
    if restart:
        await server.restart()
    await carol.press(question, "New table")
    await carol.press_id(question, new_table)
    _, table = server.public
    assert "Buy-in 500, blinds 2/4. 600 seconds a turn." in table.text
    assert (question.has("More"), await carol.balance()) == (True, 500)
    both = await server.member("Dan").open("poker", game="holdem")
    assert both.rows == [["Join"], ["Join", "New table"]]


async def test_nobody_is_offered_a_table_that_they_cannot_join(server, heads_up, alice, carol):
    await carol.run("poker", computers=1)
    assert carol.seat.has("More")
    assert "Showdown" in (await server.member("Dan").open("poker")).text
    await alice.act("Host", "Lock")
    assert (await server.member("Eve").open("poker", game="holdem")).has("Start")


async def test_the_next_in_line_is_mentioned_and_joins_from_that_message(server):
    members = [server.member(f"M{number}") for number in range(8)]
    table, first, second = await start(*members), server.member("Ann"), server.member("Ben")
    for member in (first, second):
        await member.press(table, "Join")
    assert "#2 on the waiting list" in second.seat.text
    await members.pop(4).act("Leave")
    while actor := on_turn(members):
        await actor.act("Fold")
    await members[0].act("Host", "Pause")
    assert server.public[-1].pinged == [first.id]
    await server.wait(121)
    call = server.public[-1]
    assert call.pinged == [second.id]
    assert "A seat is free for you" in second.seat.text
    await second.press(call, "Join")
    assert second.seat.has("More")
    assert ("Ben" in table.text, call.buttons) == (True, ["Join"])


async def test_a_table_that_comes_back_says_that_the_bet_was_not_placed(server, alice):
    server.deal("2S 3H 4D TC 9C 8D")
    await alice.run("blackjack")
    assert "Your new bet was not placed." in (await alice.open("blackjack", bet="50")).text
    assert "Your new buy-in was not taken." in (await alice.open("poker", buyin="500")).text
    assert "not " not in (await alice.open("blackjack")).text.partition("again.")[2][:20]
    assert await alice.balance() == 1_000


async def test_a_latecomer_to_a_tournament_is_offered_late_entry(server, alice, bob, carol):
    lobby = await opened(alice, bob, buyin="100", late=2)
    await alice.press(lobby, "Start")
    question = await carol.open("tournament", buyin="100")
    assert (question.buttons, await carol.balance()) == (["Join", "New tournament"], 1_000)
    await carol.press(question, "Join")
    assert "3 of 3 left" in lobby.text
    dan = server.member("Dan")
    await dan.press(await dan.open("tournament", buyin="50", speed="turbo"), "New tournament")
    assert "Buy-in 50 · stack 2,000 · Turbo" in server.public[-1].text
    assert (await server.member("Eve").open("tournament", name="Mine")).has("Start")


async def test_one_who_is_called_and_cannot_sit_down_is_told_why(server, alice):
    members = [server.member(f"M{number}") for number in range(8)]
    table = await members[0].open("poker", game="holdem")
    for member in (*members[1:], alice):
        await member.press(table, "Join")
    server.deal("2S 3H 4D TC 9C 8D")
    await alice.run("blackjack")
    await members[1].act("Leave")
    assert "already have a game" in (await alice.press(server.public[-1], "Join")).private
