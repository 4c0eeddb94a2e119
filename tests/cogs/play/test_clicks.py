"""Clicks that come late, twice, from the wrong member, or when something has gone wrong."""

import logging
from unittest.mock import patch

import pytest


@pytest.fixture
async def table(server, alice):
    server.deal("2S 3S 4S 5S")
    return await alice.open("blackjack")


async def test_a_bystander_is_refused_privately_and_no_card_is_dealt(table, alice, bob):
    for label in table.buttons:
        answer = await bob.press(table, label)
        assert "not in this game" in answer.refusal
        assert len(answer.requests) == 1
    await alice.play(table, "Hit")
    assert table.cards == ["2S 3S 4S"]


async def test_a_doubled_click_deals_one_card(server, table, alice):
    first, second = await server.at_once(*[(alice, table, table.id_of("Hit"))] * 2)
    assert first.private == ""
    assert "changed nothing" in second.private
    assert table.cards == ["2S 3S 4S"]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_redelivered_click_changes_nothing(server, table, alice, restart):
    await alice.play(table, "Hit")
    if restart:
        await server.restart()
    await server.redeliver()
    assert table.cards == ["2S 3S 4S"]
    await alice.play(table, "Hit")
    assert table.cards == ["2S 3S 4S 5S"]


async def test_a_redelivered_command_opens_no_second_table_and_grants_once(server, alice, manager):
    for member, command, options in (
        (alice, "blackjack", {"bet": "100", "seats": 2}),
        (manager, "settings grant", {"member": alice, "amount": "7"}),
    ):
        await member.run(command, **options)
        await server.redeliver()
        await server.restart()
        await server.redeliver()
    assert len(server.public) == 1
    assert await alice.balance() == 907


async def test_an_unknown_custom_id_is_explained_and_changes_nothing(table, alice):
    before, prefix = table.text, table.id_of("Hit").removesuffix(":hit")
    unknown = ["", "x", "c", "c:1:2", "c:a:b:c", f"c:{'9' * 19}:1:hit", "c:-1:1:hit", "c:²:1:hit"]
    unknown += ["history", "history:page:x", "leaderboard:luck:1:1", "privacy:exclude:0"]
    for custom_id in unknown:
        assert "don't know that button" in (await alice.press_id(table, custom_id)).refusal
    assert "not open to you" in (await alice.press_id(table, f"{prefix}:double")).refusal
    assert "closed" in (await alice.press_id(table, "c:1:1:hit")).refusal
    assert table.text == before


async def test_old_buttons_go_on_with_the_same_hand_after_a_restart(server, table, alice):
    await server.restart()
    await alice.play(table, "Hit")
    assert table.cards == ["2S 3S 4S"]


async def test_after_a_failed_reply_the_next_click_shows_the_true_table(server, table, alice):
    server.fail_next("POST", "/interactions/*", 404, 10062)
    server.fail_next("PATCH", "/webhooks/*", 401, 50027)
    server.fail_next("PATCH", "/channels/*", 403, 50001)
    await alice.press(table, "Hit")
    assert table.cards == ["2S 3S"]
    assert "moved on" in (await alice.press(table, "Hit")).private
    assert table.cards == ["2S 3S 4S"]


async def test_a_failed_reply_is_made_good_without_a_click(server, table, alice):
    server.fail_next("POST", "/interactions/*", 500, 0)
    await alice.press(table, "Hit")
    assert table.cards == ["2S 3S 4S"]


async def test_a_slow_move_is_deferred_in_time_and_then_shown(server, table, alice):
    with server.slowed():
        answer = await alice.press(table, "Hit")
    assert answer.deferred
    assert table.cards == ["2S 3S 4S"]


async def test_a_slow_command_is_as_public_or_private_as_a_quick_one(server, alice):
    for command, options, words in (
        ("blackjack", {"bet": "0"}, "too little"),
        ("chips", {}, "Balance"),
        ("history", {}, "no finished rounds"),
    ):
        with server.slowed():
            answer = await alice.run(command, **options)
        assert answer.deferred
        assert words in answer.refusal
    with server.slowed():
        await alice.run("poker")
    (table,) = server.public
    with server.slowed():
        assert (await alice.run("verify")).files
    with server.slowed():
        assert "press the button again" in (await alice.press(table, "Cut")).private
    await alice.play(table, "Play again")


async def test_an_unexpected_error_gets_an_apology_and_a_traceback(table, alice, caplog):
    with patch("engine.store.live_tables.save", side_effect=ZeroDivisionError("inner detail")):
        answers = [await alice.press(table, "Hit"), await alice.run("blackjack")]
    for answer in answers:
        assert answer.refusal.startswith("Sorry")
        assert "inner detail" not in answer.refusal
    errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert [record.exc_info[0] for record in errors] == [ZeroDivisionError] * 2
    caplog.clear()
    await alice.play(table, "Hit")
    assert table.cards == ["2S 3S 4S"]
