"""/history's lists, and /stats' tally and chart."""

import re

import pytest

from engine.games.poker.table.tally import Tally
from engine.store import poker_stats
from engine.store.winnings import over_time
from tests.support.poker_night import ALICE, BOARD, BOB, start

WIN, LOSS, PUSH = "TS TD 9H 8C", "9S TD 7H 8C", "TS TD 8H 8C"


async def blackjack(server, member, *rounds):
    for top, bet in rounds:
        server.deal(top)
        await member.play(await member.open("blackjack", bet=str(bet)), "Stand")


def listed(message):
    return [line.replace("\ufe0f", "") for line in re.findall(r"^`\d` (.+)", message.text, re.M)]


async def test_history_opens_on_the_latest_round_above_the_earlier_ones(server, alice):
    await blackjack(server, alice, (WIN, 10), (LOSS, 20), (PUSH, 30))
    page = await alice.open("history")
    assert "1 of 3" in page.text
    assert listed(page) == ["9♠ 7♥ · −20 · Casino", "10♠ 9♥ · **+10** · Casino"]
    await alice.press(page, "2")
    assert "3 of 3" in page.text
    assert "Alice wins 10" in page.text
    assert page.buttons == ["Newer", "Verify", "Review", "Biggest pots"]


async def test_a_listed_round_opens_though_another_has_been_played_since(server, alice):
    await blackjack(server, alice, (WIN, 10), (LOSS, 20))
    page = await alice.open("history")
    await blackjack(server, alice, (PUSH, 30))
    await alice.press(page, "1")
    assert "Alice wins 10" in page.text


async def test_nobody_opens_anothers_round(server, alice, bob):
    await blackjack(server, alice, (WIN, 10))
    await blackjack(server, bob, (WIN, 10), (LOSS, 20))
    page = await bob.open("history")
    for action in ("open", "round"):
        assert "no round 1" in (await bob.press_id(page, f"history:{action}:1")).refusal


async def test_the_list_shows_only_a_players_own_cards(server, three_handed, alice, bob, carol):
    await alice.act("Fold")
    await bob.act("Fold")
    await carol.at(server.new_channel()).run("poker")
    (line,) = listed(await carol.open("history"))
    assert re.fullmatch(r"\w+. \w+. · \*\*\+5\*\* · Hold'em", line)


async def test_biggest_pots_are_by_game_and_leave_out_hands_folded_at_once(server, alice, bob):
    await blackjack(server, alice, (WIN, 10), (LOSS, 50), (PUSH, 90), (WIN, 20))
    server.deal(f"{BOB} {ALICE} {BOARD}")
    await start(alice, bob, buyin="500", blinds="5/10")
    await alice.act("Pot")
    await bob.act("Fold")
    await server.wait(10)
    await bob.act("Pot")
    await alice.act("Fold")
    page = await alice.open("history")
    await alice.press(page, "Biggest pots")
    pot, *rounds = listed(page)
    assert pot.endswith("**+10** · pot **20**")
    assert [line.rpartition(" ")[2] for line in rounds] == ["−50", "**+20**", "**+10**"]
    await alice.press(page, "2")
    assert "Alice loses 50" in page.text


async def test_a_member_with_no_pots_is_told_so(alice):
    await alice.run("poker")
    page = await alice.open("history")
    await alice.press(page, "Biggest pots")
    assert "no pot yet" in page.text
    await alice.press(page, "Back")
    assert "Showdown" in page.text


async def test_stats_tally_holdem_as_a_tracker_would(server, three_handed, alice, bob, carol):
    await alice.act("Pot")  # to 35
    await bob.act("Fold")
    await carol.act("Call")
    for member in (carol, alice) * 3:
        await member.act("Check")
    tallies = [
        await server.bot.store.read(
            lambda db, m=member: (
                poker_stats.by_variant(db, server.guild.id, m.actor.id)["holdem"].cash
            )
        )
        for member in (alice, bob, carol)
    ]
    assert tallies == [
        Tally(1, 4, 1, 1, 1, 1),
        Tally(1, -0.5, 0, 0, 0, 0),
        Tally(1, -3.5, 1, 0, 1, 0),
    ]
    await server.wait(15)
    await bob.act("Fold")
    await carol.act("Fold")
    text = (await alice.open("stats")).text
    for words in ("2 hands", "+225.0 bb/100", "VPIP 50%", "PFR 50%", "1 of 1 showdown", "Too few"):
        assert words in text


async def test_a_big_blind_that_checks_has_not_chosen_to_pay(heads_up, alice, bob):
    await alice.act("Call")
    for member in (bob, *(bob, alice) * 3):
        await member.act("Check")
    assert "VPIP 0%" in (await bob.open("stats")).text
    assert "VPIP 100%" in (await alice.open("stats")).text


@pytest.mark.parametrize(("hands", "warning"), [(199, "much yet"), (200, "luck"), (10_000, None)])
async def test_the_warning_narrows_as_hands_add_up(server, alice, hands, warning):
    tally, guild_id = Tally(hands, 0, 0, 0, 0, 0), server.guild.id
    await server.bot.store.write(
        guild_id,
        lambda db: poker_stats.add(
            db, guild_id, alice.actor.id, "holdem", tally, in_tournament=False
        ),
    )
    text = (await alice.open("stats")).text
    assert warning in text if warning else "⚠️" not in text


async def test_the_chart_counts_what_games_paid_and_no_gift(server, alice, manager):
    assert not (await alice.open("stats")).files
    await blackjack(server, alice, (WIN, 10))
    await alice.run("daily")
    await manager.run("settings grant", member=alice, amount="500")
    await blackjack(server, alice, (PUSH, 30), (LOSS, 50))
    points = await server.bot.store.read(lambda db: over_time(db, server.guild.id, alice.actor.id))
    assert [total for _, total in points] == [0, 10, -40]
    sheet = await alice.open("stats")
    assert sheet.files["chart.png"].startswith(b"\x89PNG")
    assert re.search("Chips won since .*: -40", sheet.text)


async def test_a_tournaments_big_blinds_have_a_rate_of_their_own(heads_up, server, alice, bob):
    await alice.act("Fold")
    alice, bob = (
        member.at(channel) for channel in [server.new_channel()] for member in (alice, bob)
    )
    lobby = await alice.open("tournament")
    await bob.press(lobby, "Join")
    await alice.press(lobby, "Start")
    first = alice if alice.seat.offers("fold") else bob
    await first.act("Fold")
    rates = re.findall(r"(\S+) bb/100\*\*\n.* 100 (\w+)", (await alice.open("stats")).text)
    assert rates == [
        ("**-50.0", "cash"),
        ("**-50.0" if first is alice else "**+50.0", "tournament"),
    ]


async def test_a_pot_ranks_by_what_the_members_own_chips_played_for(
    server, three_handed, alice, bob, carol
):
    await alice.act("Call")
    await bob.act("Pot")
    await carol.act("Pot")
    await alice.act("Fold")
    await bob.act("Fold")
    await server.wait(10)
    await bob.act("Fold")
    await carol.act("Pot")
    await alice.act("Pot")
    await carol.act("Fold")
    page = await alice.open("history")
    assert "Hand 2" in page.text
    await alice.press(page, "Biggest pots")
    assert [line.partition(" · ")[2] for line in listed(page)] == [
        "**+30** · pot **60**",
        "−10 · pot **90**",
    ]
