import json
import logging
import tomllib

import pytest

from engine.games.poker.cash.change import IDLE_SECONDS
from tests.support.poker_night import ALICE, BOARD, BOB, cards_in, start, with_choice


@pytest.fixture
def table(heads_up):
    return heads_up


async def test_a_lobby_takes_each_buy_in_and_leave_pays_it_back(alice, bob):
    table = await alice.open("poker", buyin="600")
    assert "needs two players" in (await alice.press(table, "Start")).refusal
    await bob.press(table, "Join")
    assert (await alice.balance(), await bob.balance()) == (400, 400)
    await alice.act("Leave")
    await bob.act("Leave")
    assert "closed" in table.text
    assert (await alice.balance(), await bob.balance()) == (1_000, 1_000)


async def test_join_brings_what_a_short_wallet_holds_down_to_twenty_big_blinds(alice, bob, manager):
    await alice.run("daily")
    table = await alice.open("poker", buyin="1500")
    await bob.press(table, "Join")
    assert "**Bob** 1,000" in table.text
    await alice.submit(await alice.ask("Host", "Blinds…"), "30/60")
    assert "1,200 chips, and you have 1,000" in (await manager.press(table, "Join")).refusal


async def test_the_table_shows_the_pot_the_seats_the_turn_and_the_time(table, alice):
    for words in ("Pot 15", "👉 **Alice 🔘** 995", "**Bob** 990", "5 to call", "<t:"):
        assert words in table.text
        assert words in alice.seat.text.replace("__", "")
    assert table.buttons == ["Join", "My cards"]
    assert alice.seat.buttons[:6] == ["Fold", "Call 5", "Raise…", "Min 20", "Pot 30", "All-in"]


async def test_a_hand_is_played_to_a_showdown(server, table, alice, bob):
    await alice.act("Min")
    await bob.act("Call", "Check")
    assert table.cards == ["2C 7D 9C ?? ??"]
    await alice.act("½ pot")
    await bob.act("Pot")
    await alice.act("All-in")
    await bob.act("Call")
    await server.run_out()
    assert table.cards == [BOARD]
    assert cards_in(table.text, f"{ALICE} {BOB}") == f"{ALICE} {BOB}".split()
    assert "Alice wins the pot of 2,000 with a pair of Aces." in table.text
    await bob.press_id(bob.seat, with_choice(bob.seat.id_of("More"), "rebuy"))
    assert "you have 0" in bob.seat.below
    await alice.act("Leave")
    assert await alice.balance() == 2_000


async def test_a_showdown_between_like_hands_says_what_decided_it(server, alice, bob):
    server.deal(f"AD QH AS KH AC {BOARD}")
    table = await start(alice, bob)
    await alice.act("All-in")
    await bob.act("Call")
    await server.run_out()
    assert "Alice wins the pot of 2,000 with a pair of Aces, on the kicker." in table.text


async def test_rebuy_tops_a_stack_up_and_the_next_hand_moves_the_button(server, table, alice):
    await alice.run("daily")
    await alice.act("Fold", "Rebuy")
    assert await alice.balance() == 495
    await server.wait(5)
    assert "hand 2" in table.text
    assert "**Bob 🔘**" in table.text


async def test_the_buttons_that_the_release_put_on_the_table_still_work(table, alice, bob):
    async def press(member, choice):
        return await member.press_id(table, with_choice(table.id_of("Join"), choice))

    assert "waiting for Alice" in (await press(bob, "raise")).refusal
    assert "Equity" in (await press(alice, "hint")).refusal
    for member, choice in ((alice, "call"), (bob, "fold"), (bob, "next"), (bob, "leave")):
        assert (await press(member, choice)).private == ""
    assert "hand 2" in alice.seat.text
    assert await bob.balance() == 985


async def test_a_typed_raise_is_a_raise_to_and_a_bad_one_gets_the_range(table, alice, bob):
    await bob.press_id(bob.seat, alice.seat.id_of("Raise…"))
    assert "waiting for Alice" in bob.seat.below
    await alice.fill(alice.seat, "Raise…", "15")
    assert "20 to 1,000" in alice.seat.below
    await alice.fill(alice.seat, "Raise…", "75")
    assert "Call 65" in bob.seat.buttons
    assert (alice.seat.below, bob.seat.below) == ("", "")


async def test_a_raise_typed_before_a_restart_is_applied(server, table, alice):
    form = await alice.press(alice.seat, "Raise…")
    await server.restart()
    await alice.submit(form, "75")
    assert "65 to call" in table.text
    assert "65 to call" in alice.seat.text


async def test_a_raise_typed_before_the_turn_moved_on_is_refused(table, alice, bob):
    form = await alice.press(alice.seat, "Raise…")
    await alice.act("Call")
    await bob.act("Check", "Check")
    await alice.submit(form, "500")
    assert "moved on" in alice.seat.below
    assert "Pot 20" in table.text


async def test_my_cards_works_at_any_time_and_for_players_only(server, table, alice, bob, carol):
    old_button = table.id_of("My cards")
    assert (await bob.press(table, "My cards")).message.own_cards == BOB
    assert "Join" in (await carol.press(table, "My cards")).refusal
    await alice.act("Call")
    await bob.act("Check")
    await server.restart()
    answer = await alice.press_id(table, old_button)
    assert "A♠️ A♥️" in answer.private
    assert "a pair of Aces" in answer.private
    assert "K♠️" not in answer.private


async def test_hole_cards_reach_nothing_public_even_after_a_silent_defer(
    server, table, alice, bob, caplog
):
    caplog.set_level(logging.DEBUG, "cogs")
    caplog.set_level(logging.DEBUG, "engine")
    for choice in ("cards", "hint"):
        with server.slowed():
            answer = await alice.press_id(table, with_choice(table.id_of("Join"), choice))
        assert answer.requests[0].json["type"] == 6
        assert "A♠️ A♥️" in answer.private
    with server.slowed():
        assert (await alice.press(alice.seat, "Fold")).deferred
    await alice.tap("More")
    with server.slowed():
        assert (await alice.press(alice.seat, "Hand history")).files
    seen = json.dumps(server.sent_to(None), ensure_ascii=False) + caplog.text
    assert "Bob wins" in seen
    assert cards_in(seen, f"{ALICE} {BOB}") == []


async def test_a_hand_history_leaves_unseen_cards_unknown(table, alice):
    await alice.act("Fold")
    from_seat = (await alice.ask("Hand history")).files
    assert from_seat == (await alice.press(await alice.open("history"), "Hand history")).files
    actions = tomllib.loads(from_seat["holdem-hand-1.phh"].decode())["actions"]
    assert actions[:2] == ["d dh p1 ????", "d dh p2 AsAh"]


async def test_computers_deal_at_once_for_practice_even_in_a_dm(alice):
    for player in (alice, alice.in_dm):
        seat = await player.open("poker", computers=3)
        assert "Practice" in seat.text
        assert seat.text.count("**🤖") >= 3
        await player.act("Fold")
        assert "Deal now" in seat.buttons
    assert await alice.balance() == 1_000


async def test_an_idle_player_gets_one_mention_which_goes_when_they_move(server, table, alice):
    await server.wait(18)
    assert len(server.public) == 1
    await server.wait(4)
    await server.wait(30)
    _, reminder = server.public
    assert reminder.pinged == [alice.id]
    await alice.act("Call")
    assert len(server.public) == 1


async def test_timeouts_fold_or_check_and_two_in_a_row_sit_a_member_out(server, table, alice, bob):
    await server.wait(22)
    await server.wait(40)
    assert "Bob wins" in table.text
    assert len(server.public) == 1
    await server.wait(5)
    await bob.act("Call")
    await server.wait(62)
    assert table.cards[0].count("??") == 2
    assert "**Alice** 985 · check" in table.text
    assert "You missed two turns" in alice.seat.text
    await alice.act("Sit in")
    assert "Sit in" not in alice.seat.buttons
    assert "You missed" not in alice.seat.text


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_abandoned_table_closes_and_pays_everyone(server, table, alice, bob, deleted):
    if deleted:
        table.delete()
    for seconds in (62, 5, 62, IDLE_SECONDS + 2):  # each folds a blind, and nobody is present
        await server.wait(seconds)
    assert (await alice.balance(), await bob.balance()) == (1_000, 1_000)


async def test_a_buried_table_can_be_brought_back_by_any_player(server, table, alice, bob):
    back = await bob.open("poker")
    assert table.buttons == []
    await alice.act("Call")
    await server.wait(62)
    assert back.cards == bob.seat.cards == ["2C 7D 9C ?? ??"]
