"""Moves that are chosen before the turn, of which nobody else may learn."""

import pytest


@pytest.mark.parametrize("label", ["Check/Fold", "Call any", "Call"])
async def test_choosing_and_undoing_reach_only_the_choosers_seat(
    server, three_handed, alice, bob, label
):
    start = len(server.requests)
    await bob.act(label)
    assert bob.seat.id_of(label).endswith(":undo")
    await server.wait(5)
    await bob.act(label)
    requests = server.requests[start:]
    assert len(server.sent_to(bob, requests)) == len(requests) == 2
    await alice.act("Call")
    assert "👉 **Bob**" in three_handed.text


@pytest.mark.parametrize(
    ("label", "move", "row"),
    [
        ("Check/Fold", "Call", "**Bob** 495 · fold"),
        ("Call any", "Min", "**Bob** 480 · call **20**"),
        ("Call", "Call", "**Bob** 490 · call **10**"),
        ("Call", "Min", "👉 **Bob** 495"),
    ],
)
async def test_it_is_played_in_turn_unless_the_price_has_risen(
    three_handed, alice, bob, label, move, row
):
    await bob.act(label)
    await alice.act(move)
    assert row in three_handed.text.replace("*fold", "fold")


async def test_a_call_that_crosses_with_a_raise_pays_nothing(three_handed, alice, bob):
    call = bob.seat.id_of("Call")
    await alice.fill(alice.seat, "Raise…", "100")
    await bob.press_id(bob.seat, call)
    assert "👉 **Bob** 495" in three_handed.text
    assert "Call 95" in bob.seat.buttons


async def test_it_lasts_one_betting_round(three_handed, alice, bob, carol):
    await carol.act("Call any")
    await alice.act("Call")
    await bob.act("Call", "Min")
    assert "👉 **Carol** 490" in three_handed.text
