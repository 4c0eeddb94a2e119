"""The night's result, and a member's hands as one file."""

import io
import json

import pokerkit
import pytest

from tests.support.command import croupier
from tests.support.poker_night import on_turn

pytestmark = pytest.mark.filterwarnings("ignore:The field .time_zone_abbreviation")

RESULT = """\
**Alice** **+15** · in 1,000, out 1,015
**Bob** −15 · in 1,000, out 985
2 hands. The biggest pot was 20."""


@pytest.fixture
async def table(server, heads_up, alice, bob):
    """After two hands, in which Bob folds each blind."""
    await alice.act("Min")
    await bob.act("Fold")
    server.deal("4S 4H 5S 5H")
    await server.wait(5)
    await bob.act("Fold")
    return heads_up


async def test_the_result_is_under_more_and_then_on_every_message(table, alice, bob):
    assert await bob.tap("Results") == RESULT
    await bob.act("Leave")
    await alice.act("Leave")
    for message in (table, alice.seat, bob.seat):
        assert RESULT in message.text
        assert message.buttons == ["All my hands", "Review my night"]
    assert (await alice.balance(), await bob.balance()) == (1_015, 985)


async def test_all_my_hands_is_read_by_replay_and_by_pokerkit(table, alice, tmp_path):
    files = (await alice.ask("Results", "All my hands")).files
    assert list(files) == ["holdem-night.phhs", "holdem-night.txt"]
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    data, text = files.values()
    ours, from_text = (
        croupier("replay", "--json", tmp_path / name).stdout.splitlines() for name in files
    )
    assert [json.loads(line)["net"] for line in from_text] == [[-10, 10], [5, -5]]
    assert b"bob" not in (data + text).lower()
    tracked = pokerkit.HandHistory.from_pokerstars(text.decode(), error_status=True)
    assert len({name for hand in tracked for name in hand.players}) == 2
    histories = list(pokerkit.HandHistory.load_all(io.BytesIO(data)))
    assert (
        [json.loads(line)["finishing_stacks"] for line in ours]
        == [list(history)[-1].stacks for history in histories]
        == [[990, 1_010], [1_015, 985]]
    )
    assert [history.actions[:2] for history in histories] == [
        ["d dh p1 ????", "d dh p2 AsAh"],
        ["d dh p1 4s4h", "d dh p2 ????"],
    ]


async def test_a_rival_who_leaves_and_comes_back_keeps_their_name(server, table, alice, bob, carol):
    await carol.press(table, "Join")
    await bob.act("Leave")
    await bob.press(table, "Join")
    for _ in range(4):
        await server.wait(5)
        while member := on_turn((alice, bob, carol)):
            await member.act("Fold")
    text = (await alice.ask("Results", "All my hands")).files["holdem-night.txt"].decode()
    hands = [set(hand.players) for hand in pokerkit.HandHistory.from_pokerstars(text)]
    assert len(hands[-1]) == 3
    assert set.union(*hands) == hands[-1]


async def test_the_file_outlasts_the_table_and_is_each_members_own(
    server, table, alice, bob, carol
):
    before = (await alice.ask("Results", "All my hands")).files
    await alice.act("Host", "End the night")
    await server.wait(60 * 60)
    await server.restart()
    for message in (table, alice.seat):
        assert (await alice.press(message, "All my hands")).files == before
    bobs, _ = (await bob.press(table, "All my hands")).files.values()
    assert (b"KsKh" in bobs, b"AsAh" in bobs) == (True, False)
    assert "not finished a hand" in (await carol.press(table, "All my hands")).refusal
    assert RESULT in table.text


async def test_the_file_holds_no_hand_of_another_table(server, table, alice):
    elsewhere = alice.at(server.new_channel())
    await elsewhere.run("poker", computers=1)
    await elsewhere.act("Fold")
    assert "last 2 hands" in (await alice.ask("Results", "All my hands")).private


async def test_an_open_result_keeps_naming_one_who_has_left(
    server, three_handed, alice, bob, carol
):
    await carol.act("Leave")
    await alice.act("Fold")
    await server.wait(5)
    await on_turn([alice, bob]).act("Fold")
    await server.wait(5)
    waiting = bob if on_turn([alice, bob]) is alice else alice
    assert "**Carol** −10" in await waiting.tap("Results")
    await on_turn([alice, bob]).act("Min")
    assert "**Carol** −10" in waiting.seat.text
    await alice.act("Leave")
    await bob.act("Leave")
    assert "**Carol** −10" in three_handed.text
