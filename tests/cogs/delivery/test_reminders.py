"""Nobody gets lost: Your turn, reminders with My cards, and Watch."""

import pytest

from tests.cogs.play.test_tournament import opened
from tests.support.poker_night import on_turn


async def test_your_turn_is_a_seats_first_line_and_moves_no_button(heads_up, alice, bob):
    assert alice.seat.text.startswith("🟢 **Your turn**, 5 to call.")
    assert "Your turn" not in bob.seat.text
    assert alice.seat.text.count("\n") == bob.seat.text.count("\n")


async def test_the_commitment_is_under_more(heads_up, alice):
    assert "🔒" not in alice.seat.text
    await alice.tap("More")
    assert heads_up.text.splitlines()[-1] == alice.seat.text.splitlines()[-1]


async def test_my_cards_on_a_reminder_opens_the_seat_and_leaves_the_table(server, heads_up, alice):
    await server.wait(21)
    _, reminder = server.public
    assert reminder.stored.content == f"<@{alice.id}>, the table is waiting for you."
    assert "Your turn" in (await alice.press(reminder, "My cards")).message.text
    await alice.act("Call")
    assert [message.stored for message in server.public] == [heads_up.stored]
    assert "call **10**" in heads_up.text


@pytest.mark.parametrize("slow", [False, True])
async def test_on_a_casino_reminder_it_brings_the_table_down(server, alice, bob, carol, slow):
    server.deal("TS 9S TH 5S 7S 8H")
    table = await alice.open("blackjack", bet="10", seats=2)
    await bob.fill(table, "Join", "10")
    await alice.play(table, "Start")
    await server.wait(21)
    reminder = server.public[-1]
    assert "not at that table" in (await carol.press(reminder, "My cards")).refusal
    if slow:
        with server.slowed():
            await alice.press(reminder, "My cards")
    else:
        await alice.press(reminder, "My cards")
    moved = server.public[-1]
    assert (table.buttons, moved.has("Hit")) == ([], True)
    await server.wait(61)
    assert "👉 **Bob" in moved.text


async def test_idle_tournament_players_are_reminded_together_with_half_their_time_left(server):
    members = [server.member(f"M{number}") for number in range(9)]
    lobby = await opened(*members, speed="turbo")
    await members[0].press(lobby, "Start")
    idle = [member for member in members if "Fold" in member.seat.buttons]
    await server.wait(11)
    _, start, reminder = server.public
    assert sorted(reminder.pinged) == sorted(member.id for member in idle)
    assert start.buttons == reminder.buttons == ["My cards"]
    await idle[0].act("Fold")
    assert len(server.public) == 3
    await idle[1].act("Fold")
    assert len(server.public) == 2


@pytest.mark.parametrize("card_emoji", [True])
async def test_watch_keeps_up_says_when_it_stops_and_one_press_revives_it(server, alice):
    members = [server.member(f"M{number}") for number in range(9)]
    lobby = await opened(*members)
    await members[0].press(lobby, "Start")
    await alice.press(lobby, "Watch")
    watch = alice.seat
    assert "<:card_back:" in watch.text
    assert "Updates by itself until <t:" in watch.text
    await members[0].act("Host", "Pause")
    for _ in range(20):
        await server.wait(60)
    assert watch.text.startswith("⏸️ **This has stopped updating.**")
    await alice.press(watch, "Refresh")
    assert "stopped" not in watch.text
    await members[0].act("Resume")
    for member in members:
        await member.press(lobby, "My cards")
    await on_turn([member for member in members if "Table 1" in member.seat.text]).act("Fold")
    assert "folded" in watch.text


@pytest.mark.parametrize("card_emoji", [True])
async def test_the_rankings_and_the_guide_are_one_press_from_a_new_seat_and_from_help(
    heads_up, alice
):
    for label, words in (("Hand rankings", "> full house"), ("How to play", "**Call** matches")):
        page = await alice.open("help")
        await alice.press(page, label)
        await alice.press(alice.seat, label)
        assert words in page.text
        assert words in alice.seat.below
        await alice.tap("Less")
