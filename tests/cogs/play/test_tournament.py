"""Tournaments, as members play them."""

import re

import pytest

from tests.cogs.play.seat.test_largest_seat import HOSTILE, assert_fits
from tests.support.poker_night import on_turn

ACES_WIN = "AH AD KH KD QH QD 7C 4D 2C 3D 8H 9S JD"


async def opened(host, *others, **options):
    lobby = await host.open("tournament", **options)
    for member in others:
        await member.press(lobby, "Join")
    return lobby


async def all_in(members):
    while member := on_turn(members):
        await member.act("All-in")
    await members[0].server.run_out()


def mentions(server):
    return [message.text for message in server.public if re.search(r"<@\d", message.text)]


async def test_four_play_to_a_winner_whose_prize_is_in_every_record(server, alice, bob):
    members = [alice, bob, server.member("Carol"), server.member("Dan")]
    lobby = await opened(*members, buyin="100")
    assert lobby.rows[0] == ["Join", "Leave", "Start"]
    server.deal(ACES_WIN)
    await alice.press(lobby, "Start")
    (call,) = mentions(server)
    assert all(f"<@{member.id}>" in call for member in members)
    assert "Final table · Level 1: 10/20" in lobby.text
    assert "4 of 4 left · you are #1" in bob.seat.text
    await all_in(members)
    (winner,) = [member for member in members if "You won the tournament" in member.seat.text]
    assert all(len(member.private) == 1 for member in members)
    assert re.search(r"🥇 \w+\*\* 400", lobby.text)
    assert await winner.balance() == 1_300
    assert "Tournament prize" in (await winner.run("chips")).private
    assert "1 played · 1 first place · 1 in the money" in (await winner.open("stats")).text
    assert "#1** with +300" in (await winner.open("leaderboard", by="tournaments")).text
    page = await winner.open("history")
    assert "You won the tournament!** Your prize is 400 chips." in page.text
    await winner.press(page, "Older")
    assert {"Verify", "Review", "Hand history"} <= set(page.buttons)
    assert (await winner.press(page, "Verify")).files


async def test_a_seat_follows_its_member_and_other_tables_moves_do_not_touch_it(server):
    members = [server.member(f"M{number}") for number in range(9)]
    lobby = await opened(*members, buyin="10")
    server.deal("", "")
    await members[0].press(lobby, "Start")
    assert "9 of 9 left · 2 tables" in lobby.text
    one, two = ([m for m in members if f"Table {n} ·" in m.seat.text] for n in (1, 2))
    start = len(server.requests)
    await on_turn(one).act("Fold")
    assert not any(server.sent_to(member, server.requests[start:]) for member in (*two, None))
    watcher = server.member("Watcher")
    await watcher.press(lobby, "Watch")
    assert "folded" in watcher.seat.text
    await watcher.tap("Table 2")
    assert "folded" not in watcher.seat.text
    await on_turn(two).act("Fold")
    assert "folded" in watcher.seat.text
    await all_in(two)
    await server.wait(15)
    staying = [member for member in members if "Final table" in member.seat.text]
    assert set(one) < set(staying)
    assert all(len(member.private) == 1 for member in members)
    (out, *_) = set(members) - set(staying)
    assert "once any no-shows are taken out" in out.seat.text
    while "no-shows" in out.seat.text and (member := on_turn(staying)):
        await member.act("Fold")
        await server.wait(5)
    assert "You finished in place" in out.seat.text
    page = await out.open("history")
    await out.press(page, "Older")
    assert "✅" in (await out.press(page, "Verify")).private


async def test_a_no_show_is_told_and_refunded_and_has_played_nothing(server, alice, bob):
    carol = server.member("Carol")
    lobby = await opened(alice, bob, carol, buyin="100", speed="turbo")
    await alice.press(lobby, "Start")
    while "No-shows, refunded: Carol" not in lobby.text:
        if member := on_turn([alice, bob]):
            await member.act("Fold")
        else:
            await server.wait(10)
    assert "you were taken out.** Your buy-in was returned." in carol.seat.text
    assert await carol.balance() == 1_000
    while "🥇" not in lobby.text:
        await all_in([alice, bob])
        await server.wait(9)
    assert sorted([await alice.balance(), await bob.balance()]) == [900, 1_100]
    assert "Tournament" not in (await carol.run("stats")).message.text


async def test_waiting_for_a_scheduled_start_leaves_a_member_free_to_play_on(server, alice, bob):
    server.deal("2S 3S")
    blackjack = await bob.open("blackjack")
    lobby = await opened(alice, bob, starts="in 2 minutes", buyin="50", name=HOSTILE)
    assert re.search(r"Starts <t:\d+:R>\n-# <t:\d+:F>", lobby.text)
    assert ("every" in lobby.text, "@every" in lobby.text) == (True, False)
    assert "Start" not in lobby.buttons
    assert "already have a game" not in (await alice.open("poker")).text
    await server.wait(121)
    assert len(mentions(server)) == 1
    await server.wait(61)
    assert on_turn([alice, bob])
    await bob.play(blackjack, "Stand")


async def test_after_a_restart_one_message_calls_everyone_back_and_no_turn_is_lost(
    server, alice, bob
):
    lobby = await opened(alice, bob)
    await alice.press(lobby, "Start")
    actor = on_turn([alice, bob])
    await server.restart(down_for=3_600)
    await server.wait(2)
    _, call = mentions(server)
    assert "no longer update" in call
    assert all(f"<@{member.id}>" in call for member in (alice, bob))
    await actor.press(lobby, "My cards")
    assert "Level 1" in actor.seat.text
    await actor.act("Fold")


async def test_only_a_manager_can_remove_or_cancel_after_the_start(server, alice, bob, manager):
    carol = server.member("Carol")
    lobby = await opened(alice, bob, carol, buyin="100")
    await alice.press(lobby, "Start")
    await alice.tap("Host")
    assert "Pause" in alice.seat.buttons
    assert not {"Remove…", "Cancel it…"} & set(alice.seat.buttons)
    await manager.press(lobby, "My cards")
    await manager.tap("Host", "Remove…", "Bob", "Confirm")
    assert "removed Bob." in lobby.text
    await manager.tap("Host", "Cancel it…", "Confirm")
    assert "cancelled the tournament" in lobby.text
    assert await alice.balance() + await bob.balance() + await carol.balance() == 3_000


async def test_a_join_edits_no_other_seat_and_a_watcher_gets_no_wallet(server, alice, bob, manager):
    lobby = await opened(alice, bob, buyin="10")
    assert len((await server.member("Carol").press(lobby, "Join")).requests) == 2
    await manager.press(lobby, "My cards")
    assert "Wallet opened" not in (await manager.run("chips")).private


async def test_a_member_can_have_only_three_scheduled_at_once(alice):
    for _ in range(3):
        await alice.open("tournament", starts="2d")
    assert "3 tournaments" in (await alice.run("tournament", starts="2d")).refusal


async def test_the_host_cancels_from_the_lobby(server, alice, bob):
    lobby = await opened(alice, bob, buyin="100")
    assert "for the host" in (await bob.press(lobby, "Host")).private
    await alice.press(lobby, "Host")
    await alice.tap("Cancel it…", "Confirm")
    assert "back in its wallet" in lobby.text
    assert await bob.balance() == 1_000


@pytest.mark.parametrize("card_emoji", [True])
async def test_sixty_four_of_the_longest_names_fit_every_message(server, manager):
    host, *others = [server.member("א" + "@" * 31) for _ in range(64)]
    lobby = await opened(host, *others, buyin="1k", stack="1m", name="@" * 32, late=3)
    assert_fits(lobby)
    await host.tap("Host", "Remove…", "More names")
    assert_fits(host.seat)
    await host.press(lobby, "Start")
    assert_fits(lobby)
    for page in ("More", "Standings", "Watch", "Host", "Hint"):
        await host.tap(page)
        assert_fits(host.seat)
