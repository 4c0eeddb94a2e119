"""Hidden cards reach their holder alone, and a deleted member's name reaches nobody."""

import json

import pytest

from tests.support.poker_night import ALICE, BOB, CAROL, cards_in
from tests.support.privacy_menu import delete, take_a_break

HOLE_CARDS = f"{ALICE} {BOB} {CAROL}"


def seen_by(server, member):
    """The hole cards in all that was ever sent to a member, or with None to the channel."""
    return " ".join(cards_in(json.dumps(server.sent_to(member), ensure_ascii=False), HOLE_CARDS))


async def test_no_request_holds_anothers_hidden_cards(
    server, three_handed, alice, bob, carol, manager
):
    await manager.press(three_handed, "My cards")
    for member in (alice, bob, carol):
        await member.tap("Hint", "Commitments", "Results")
        await member.press(three_handed, "My cards")
    await alice.act("Call")
    await bob.act("Call")
    await carol.act("Check")
    await bob.act("Min")
    await carol.act("Leave")
    await alice.act("Fold")
    server.deal("4S 4H 5S 5H")
    await server.wait(5)
    assert "hand 2" in manager.seat.text
    seen = [seen_by(server, member) for member in (alice, bob, carol, manager, None)]
    assert seen == [ALICE, BOB, CAROL, "", ""]


async def test_a_showdown_leaves_folded_cards_hidden_until_their_holder_shows_them(
    server, three_handed, alice, bob, carol
):
    await alice.act("All-in")
    await bob.act("Fold")
    await carol.act("Call")
    await server.run_out()
    assert seen_by(server, None) == seen_by(server, alice) == f"{ALICE} {CAROL}"
    await bob.act("Show my cards")
    assert seen_by(server, None) == seen_by(server, alice) == HOLE_CARDS
    await bob.tap("More")
    assert "Show my cards" not in bob.seat.buttons


@pytest.mark.parametrize("has_left", [False, True], ids=["seated", "left"])
async def test_delete_takes_a_name_off_every_message(
    server, three_handed, alice, bob, carol, has_left
):
    await alice.act("Fold")
    await bob.act("Fold")
    await (alice.act("Leave") if has_left else server.wait(5))
    await delete(alice)
    await server.wait(2)
    await bob.tap("Results")
    for message in (three_handed, bob.seat, carol.seat):
        assert "Alice" not in message.text
    await bob.act("Leave")
    await carol.act("Leave")
    assert "The night's result" in three_handed.text
    assert "Alice" not in three_handed.text
    assert await bob.balance() + await carol.balance() >= 2_000


async def test_a_deleted_members_seat_is_out_of_play(server, three_handed, alice):
    seat, call = alice.seat, alice.seat.id_of("Call")
    await delete(alice)
    await server.wait(2)
    assert (seat.own_cards, "Call 10" in seat.buttons) == ("", False)
    await alice.press_id(seat, call)
    assert "Pot 15" in three_handed.text
    assert "Alice" not in three_handed.text


@pytest.mark.parametrize("has_left", [False, True], ids=["seated", "left"])
async def test_a_break_pays_a_member_and_keeps_them_from_their_seat(
    server, three_handed, alice, bob, has_left
):
    seat = alice.seat
    if has_left:
        await alice.act("Leave")
    await take_a_break(alice)
    await server.wait(2)
    assert "You have left" in seat.text
    await bob.act("Fold")
    assert await alice.balance() == 1_000
    assert "break" in (await alice.press(three_handed, "Join")).refusal
    await alice.press_id(seat, three_handed.id_of("Join").replace("c:", "s:"))
    assert "break" in seat.below
