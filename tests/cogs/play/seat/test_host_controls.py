"""What the host chooses at the start, and what they or a manager may do later."""

import re

import pytest

from tests.support.poker_night import start, with_choice


def deadline(message):
    return int(re.search(r"<t:(\d+):R>", message.text)[1])


@pytest.mark.parametrize("typed", ["10/20", "10-20", "20"])
async def test_blinds_alone_opens_holdem_with_those_blinds(alice, bob, typed):
    table = await start(alice, bob, blinds=typed)
    assert "blinds 10/20" in table.text
    assert "Call 10" in alice.seat.buttons


async def test_blinds_that_the_buy_in_cannot_carry_are_refused(server, alice):
    assert "2 to 10" in (await alice.run("poker", buyin="200", blinds="10/20")).refusal
    assert server.public == []
    assert await alice.balance() == 1_000


async def test_the_clock_is_the_hosts_and_a_player_can_add_to_it_once(server, alice, bob):
    table = await start(alice, bob, clock=15)
    due = deadline(table)
    await server.wait(10)
    await alice.act("+30 s")
    assert deadline(table) == deadline(bob.seat) == due + 30
    assert "+30 s" not in alice.seat.buttons
    await server.wait(30)
    assert "👉 **Alice" in table.text
    await server.wait(7)
    assert "Bob wins" in table.text


async def test_only_the_host_has_the_controls_until_they_leave(three_handed, alice, bob):
    assert await bob.tap("More") == "Alice is the host. Rebuy is up to 500."
    assert "Host" not in bob.seat.buttons
    for choice in ("host", "pause", "!end", "!remove-0"):
        await bob.press_id(bob.seat, with_choice(bob.seat.custom_ids[0], choice))
        assert bob.seat.below
        assert not bob.seat.has("Pause")
    assert not re.search("paused|last hand", three_handed.text)
    await alice.act("Leave")
    await bob.act("Host", "Pause")
    assert "paused" in three_handed.text


async def test_a_pause_stops_the_clock_until_resume(server, heads_up, alice, bob):
    await alice.act("Host", "Pause")
    await server.wait(5 * 60)
    assert "paused" in bob.seat.text
    await alice.act("Resume")
    await server.wait(10)
    assert "👉 **Alice" in heads_up.text
    await server.wait(52)
    assert "Bob wins" in heads_up.text


async def test_new_blinds_begin_with_the_next_orbit(server, heads_up, alice, bob):
    await alice.submit(await alice.ask("Host", "Blinds…"), "lots")
    assert "2 to 100" in alice.seat.below
    await alice.submit(await alice.ask("Host", "Blinds…"), "25/50")
    assert "Next orbit, from hand 3: blinds 25/50." in bob.seat.text
    await alice.act("Fold")
    await server.wait(5)
    assert "Next hand: blinds 25/50." in bob.seat.text
    await bob.act("Fold")
    await server.wait(9)
    assert "Call 25" in alice.seat.buttons


async def test_a_lock_keeps_newcomers_out(heads_up, alice, carol):
    await alice.act("Host", "Lock")
    assert "locked" in (await carol.press(heads_up, "Join")).refusal
    await alice.act("Host", "Unlock")
    await carol.press(heads_up, "Join")
    assert "**Carol** 1,000" in heads_up.text


async def test_a_removed_player_is_told_and_paid_and_cannot_return(three_handed, alice, bob):
    await alice.act("Call")
    await bob.act("Fold")
    assert "Remove Bob?" in await alice.tap("Host", "Remove…", "Bob")
    await alice.act("Confirm")
    assert "removed you" in bob.private[0].text
    assert "removed you" in (await bob.press(three_handed, "Join")).refusal
    assert await bob.balance() == 995


async def test_one_who_is_removed_when_all_in_is_paid_what_the_hand_wins(
    server, heads_up, alice, bob, manager
):
    await alice.act("All-in")
    await manager.press(heads_up, "My cards")
    await manager.act("Host", "Remove…", "Alice")
    await bob.act("Call")
    await server.run_out()
    assert await alice.balance() == 2_000


async def test_a_manager_needs_no_chips_in_the_game_and_sees_no_cards(heads_up, alice, manager):
    seat = (await manager.press(heads_up, "My cards")).message
    assert not re.search("[♠♥♦♣]", seat.text)
    await manager.act("Host", "End the night")
    assert "last hand" in heads_up.text
    await alice.act("Fold")
    assert "The night's result" in seat.text
    assert (await alice.balance(), await manager.balance()) == (995, 1_000)


async def test_the_end_of_the_night_can_be_called_off(server, heads_up, alice):
    await alice.act("Host", "End the night", "Host", "Play on", "Fold")
    await server.wait(5)
    assert "hand 2" in heads_up.text


async def test_computers_come_and_go_at_a_practice_table(alice, bob):
    table = await alice.open("poker", game="holdem")
    await bob.press(table, "Join")
    await alice.act(*["Host", "Add computer"] * 4)
    assert "6 of 8 seats" in bob.seat.text
    await alice.act("Host", "Remove…", "🤖 Owl")
    assert table.text.count("🤖") == 3


async def test_no_computer_joins_a_table_with_chips(heads_up, alice):
    await alice.tap("Host")
    assert not alice.seat.has("Add computer")
    await alice.press_id(alice.seat, with_choice(alice.seat.id_of("Pause"), "add-computer"))
    assert "🤖" not in heads_up.text
