"""Against computers there is one message to look at, until friends are invited."""

from contextlib import nullcontext

import pytest

slow_or_not = pytest.mark.parametrize("slow", [False, True], ids=["prompt", "slow"])


async def sit_down(server, player, slow=False):
    with server.slowed() if slow else nullcontext():
        assert (await player.run("poker", computers=1)).deferred == slow


@slow_or_not
@pytest.mark.parametrize("in_dm", [False, True], ids=["server", "dm"])
async def test_there_is_one_message_and_it_deals_on_by_itself(server, alice, slow, in_dm):
    player = alice.in_dm if in_dm else alice
    await sit_down(server, player, slow)
    await player.act("Fold")
    await server.wait(5)
    (seat,) = player.private
    assert "hand 2" in seat.text
    assert seat.stored.is_ephemeral != in_dm
    assert server.public == []


async def test_deal_now_skips_the_wait(server, alice):
    await sit_down(server, alice)
    await alice.act("Fold", "Deal now")
    assert "hand 2" in alice.seat.text


@pytest.mark.parametrize("in_dm", [False, True], ids=["server", "dm"])
async def test_the_command_brings_the_seat_back(server, alice, in_dm):
    player = alice.in_dm if in_dm else alice
    old = await player.open("poker", computers=1)
    cards = old.own_cards
    new = await player.open("poker")
    assert (old.buttons, new.own_cards) == ([], cards)
    assert server.public == []


@pytest.mark.parametrize("in_dm", [False, True], ids=["server", "dm"])
async def test_a_restart_posts_nothing_and_a_press_catches_the_seat_up(server, alice, in_dm):
    player = alice.in_dm if in_dm else alice
    await sit_down(server, player)
    await player.act("Fold")
    await server.restart()
    await server.wait(30)
    assert server.public == []
    await player.tap("More")
    (seat,) = player.private
    assert "hand 2" in seat.text


@slow_or_not
async def test_invite_friends_posts_the_table_for_others_to_join(server, alice, bob, slow):
    await sit_down(server, alice)
    await alice.tap("Host")
    with server.slowed() if slow else nullcontext():
        await alice.act("Invite friends")
    (table,) = server.public
    assert table.buttons == ["Join", "My cards"]
    assert not set("♠♥♦♣") & set(table.text)
    await bob.press(table, "Join")
    (seat,) = alice.private
    assert "**Bob**" in seat.text
    await alice.act("Fold")
    assert [" wins " in message.text for message in server.public] == [True]


async def test_a_restart_does_not_post_an_invited_table_again(server, alice):
    await sit_down(server, alice)
    await alice.act("Host", "Invite friends")
    await server.wait(2)
    await server.restart()
    await alice.act("Fold")
    assert [" wins " in message.text for message in server.public] == [True]


async def test_nobody_can_be_invited_to_a_dm(server, alice):
    await sit_down(server, alice.in_dm)
    await alice.in_dm.tap("Host")
    assert alice.in_dm.seat.has("Add computer")
    assert not alice.in_dm.seat.has("Invite friends")
