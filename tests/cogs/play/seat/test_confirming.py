"""All-in, Leave in a hand, and Fold when a check is free ask first."""

import pytest


@pytest.mark.parametrize(
    ("label", "question", "outcome"),
    [
        ("All-in", "Go all-in, with 990 more?", "**all-in**"),
        ("Fold", "Fold? You can check for nothing.", "Alice wins"),
        ("Leave", "Leave the table? You give up this hand.", "Alice wins"),
    ],
)
async def test_nothing_happens_until_confirm(heads_up, alice, bob, label, question, outcome):
    await alice.act("Call")
    before = heads_up.text, bob.seat.rows
    assert await bob.tap(label) == question
    assert bob.seat.rows[-1] == ["Cancel", "Confirm"]
    assert await bob.tap("Cancel") == ""
    assert (heads_up.text, bob.seat.rows) == before
    await bob.tap(label, "Confirm")
    assert outcome in heads_up.text


async def test_a_second_press_on_all_in_is_no_confirmation(heads_up, alice):
    assert "Go all-in" in await alice.tap("All-in", "All-in")
    assert "all-in" not in heads_up.text


async def test_a_confirm_goes_with_its_turn_and_a_late_one_is_refused(server, heads_up, alice, bob):
    await alice.act("Call")
    await bob.tap("All-in")
    confirm = bob.seat.id_of("Confirm")
    await server.wait(62)
    assert "👉 **Bob**" in heads_up.text  # again, on the flop
    assert not bob.seat.has("Confirm")
    await bob.press_id(bob.seat, confirm)
    assert "moved on" in bob.seat.below
    assert "all-in" not in heads_up.text


async def test_a_confirm_outlasts_a_restart(server, heads_up, alice):
    await alice.tap("All-in")
    await server.restart()
    await alice.tap("Confirm")
    assert "**all-in**" in heads_up.text
