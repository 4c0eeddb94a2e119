"""An all-in in Discord: it is shown everywhere, and nothing tells its result early."""

import json
import random
import re

import pytest

from engine.cards.card import PACK, card_text
from engine.games.poker.table import state
from tests.support.poker_night import BOARD, on_turn

COMMANDS = ("chips", "history", "verify", "stats", "leaderboard")


async def test_each_street_reaches_the_table_and_every_seat(
    server, three_handed, alice, bob, carol
):
    await alice.act("All-in")
    await bob.act("Fold")
    await carol.act("Call")
    for dealt in (0, 3, 4):
        for message in (three_handed, alice.seat, bob.seat, carol.seat):
            assert message.cards[0].split() == BOARD.split()[:dealt] + ["??"] * (5 - dealt)
            assert len(re.findall(r"\*\*\d+%\*\*", message.text)) == 2
        await server.wait(3 if not dealt else 2)
    assert "🏆 **Alice wins" in bob.seat.text


@pytest.mark.parametrize("down_for", [5, 3600])
async def test_a_restart_in_the_middle_plays_it_out(server, heads_up, alice, bob, down_for):
    await alice.act("All-in")
    await bob.act("Call")
    await server.wait(2)
    await server.restart(down_for)
    await server.wait(2)
    await server.run_out()
    assert heads_up.cards[0] == BOARD
    await alice.press(heads_up, "My cards")
    await alice.act("Leave")
    assert await alice.balance() == 2_000


async def test_one_who_leaves_all_in_sees_their_hand_play_on(
    server, three_handed, alice, bob, carol
):
    seat = alice.seat
    await alice.act("All-in", "Leave")
    assert "your hand plays on" in seat.text
    assert "left the table with 0" not in seat.text
    await bob.act("Fold")
    await carol.act("Call")
    assert "%" in seat.text
    await server.run_out()
    assert "You have left the table with 1,005." in seat.text


async def records(member):
    """All that a member can look up or take away, but for the table's own cards."""
    seen = []
    for command in COMMANDS:
        answer = await member.run(command)
        seen += [[message.text for message in answer.messages], answer.files]
    (download,) = (await member.press(await member.open("privacy"), "Download")).files.values()
    seen.append({k: v for k, v in json.loads(download).items() if isinstance(v, list)})
    seen.append((await member.ask("Hand history")).files)
    await member.tap("Less")
    await member.tap("More")
    seen.append(await member.tap("Results" if member.seat.has("Results") else "Standings"))
    await member.tap("Less")
    return seen


@pytest.mark.parametrize("command", ["poker", "tournament"])
@pytest.mark.parametrize("seed", range(4))
async def test_nothing_gives_the_result_away_before_the_river(server, command, seed, monkeypatch):
    monkeypatch.setattr(state, "STREET_SECONDS", 60)  # time to look everything up
    dice = random.Random(seed)
    host, *others = members = [server.member(f"M{n}") for n in range(dice.randint(2, 4))]
    table = await host.open(
        command, buyin="200", **{"speed": "slow"} if command == "tournament" else {}
    )
    for member in others:
        await member.press(table, "Join")
    cards = dice.sample(PACK, 2 * len(members) + 5)
    board, watcher = cards[-5:], dice.choice(members)
    server.deal("", " ".join(cards))
    await host.press(table, "Start")
    while member := on_turn(members):  # a first hand, so that there are records
        await member.act("Fold")
    await server.wait(5)
    for _ in range(dice.choice((0, 1, 2)) * len(members)):
        await (member := on_turn(members)).act(
            "Check" if "Check" in member.seat.buttons else "Call"
        )
    for _ in others:
        await (member := on_turn(members)).act("All-in" if member.seat.offers("allin") else "Call")
    before, start = await records(watcher), len(server.requests)

    await on_turn(members).act("Call")
    assert "🔥" in table.text
    while "🔥" in table.text:
        shown = table.cards[0].split()
        await server.wait(16)  # for the limit on downloads
        assert await records(watcher) == before
        sent = json.dumps([r.json for r in server.requests[start:]], ensure_ascii=False)
        earlier = json.dumps(before, ensure_ascii=False, default=str)
        to_come = [card_text(card) for card in board if card not in shown]
        assert [card for card in to_come if card in sent and card not in earlier] == []
        assert not any("🏆" in message.text for message in (table, watcher.seat))
        await server.wait(45)
    assert await records(watcher) != before if table.offers("cards") else "🥇" in table.text
