"""A group DM has no wallets, like a DM, but other people are present, as in a server."""

import pytest

from tests.support.poker_night import start


@pytest.fixture
def group(server):
    return server.new_group_dm()


async def test_a_seat_is_hidden_from_the_rest_of_the_group(server, alice, group):
    seat = await alice.at(group).open("poker", computers=1)
    assert seat.own_cards
    assert seat.stored.is_ephemeral
    assert server.public_in(group) == []


async def test_poker_opens_a_table_for_the_others_to_join(server, alice, bob, group):
    players = alice.at(group), bob.at(group)
    table = await start(*players)
    assert all(player.seat.own_cards and player.seat.stored.is_ephemeral for player in players)
    assert not set("♠♥♦♣") & set(table.text)


async def test_friends_can_be_invited_to_a_game_against_computers(server, alice, group):
    await alice.at(group).run("poker", computers=1)
    await alice.at(group).act("Host", "Invite friends")
    (table,) = server.public_in(group)
    assert table.has("Join")


async def test_blackjack_opens_a_lobby(alice, group):
    assert (await alice.at(group).open("blackjack", rules="casino", seats=2)).has("Join")


async def test_nothing_is_played_for_chips(alice, group):
    table = await alice.at(group).open("poker", buyin="500")
    assert "so this is practice" in table.text
    assert "only in a server" in (await alice.at(group).run("daily")).refusal


async def test_a_tournament_is_played_but_not_scheduled(alice, bob, group):
    refusal = (await alice.at(group).run("tournament", starts="in 2 hours")).refusal
    assert "nothing was scheduled. I am not a member of this chat" in refusal
    lobby = await alice.at(group).open("tournament", buyin="100")
    await bob.at(group).press(lobby, "Join")
    await alice.at(group).press(lobby, "Start")
    assert all(player.at(group).seat.own_cards for player in (alice, bob))


async def test_a_record_that_includes_direct_messages_is_not_shown_to_the_group(
    server, alice, bob, group
):
    await alice.in_dm.run("poker")
    assert "Showdown" in (await alice.at(group).run("stats")).private
    assert "Showdown" in (await alice.at(group).run("history")).private
    assert "are private" in (await bob.at(group).run("stats", member=alice)).refusal
    assert server.public_in(group) == []


async def test_a_table_keeps_its_hosts_language(server, alice, group):
    lobby = await alice.at(group).open("blackjack", rules="casino", seats=3)
    await server.member("Jörg", locale="de").at(group).press(lobby, "Join")
    assert lobby.has("Join")
