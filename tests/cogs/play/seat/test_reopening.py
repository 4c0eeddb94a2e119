"""A seat that was dismissed, has expired, or was lost in a restart."""

from tests.support.poker_night import ALICE, BOB, start

MOVED = "-# Your seat has moved to a newer message."


async def test_my_cards_opens_a_new_seat_and_retires_the_old(heads_up, alice, bob):
    old = bob.seat
    new = (await bob.press(heads_up, "My cards")).message
    await alice.act("Min")
    assert (old.text, old.buttons) == (MOVED, [])
    assert new.own_cards == BOB
    assert "Call 10" in new.buttons


async def test_a_second_join_reopens_the_seat_and_takes_no_chips(three_handed, bob):
    await bob.press(three_handed, "Join")
    assert [seat.own_cards for seat in bob.seats] == [BOB]
    assert await bob.balance() == 500


async def test_a_lagging_press_on_the_old_seat_counts_and_shows_on_the_new(heads_up, alice):
    old, call = alice.seat, alice.seat.id_of("Call")
    new = (await alice.press(heads_up, "My cards")).message
    await alice.press_id(old, call)
    assert (old.text, old.buttons) == (MOVED, [])
    for message in (new, heads_up):
        assert "call **10**" in message.text


async def test_a_dismissed_seat_holds_nobody_up(heads_up, alice, bob):
    bob.seat.delete()
    await alice.act("Min")
    await bob.press(heads_up, "My cards")
    await bob.act("Call")
    assert "Pot 40" in alice.seat.text


async def test_a_press_after_a_restart_brings_the_old_seat_back_to_life(
    server, heads_up, alice, bob
):
    await server.restart()
    await alice.act("Min")
    await bob.tap("More")
    await bob.act("Call", "Check")
    (seat,) = alice.private
    assert (seat.own_cards, seat.cards) == (ALICE, ["2C 7D 9C ?? ??"])
    assert "Check" in seat.buttons
    assert len(server.public) == 1


async def test_a_player_whose_seat_was_lost_is_mentioned_at_once(server, heads_up, alice, bob):
    await server.restart()
    await alice.act("Min")
    _, reminder = server.public
    assert reminder.pinged == [bob.id]
    assert "Press My cards" in reminder.text
    await server.wait(30)
    assert len(server.public) == 2
    await bob.press(heads_up, "My cards")
    await bob.act("Call")
    assert len(server.public) == 1


async def test_so_is_one_whose_seat_has_expired(server, alice, bob):
    await start(alice, bob, clock=600)
    await server.wait(8 * 60)
    await alice.act("Host", "Pause")
    await server.wait(8 * 60)
    await alice.act("Resume", "Call")
    assert server.public[-1].pinged == [bob.id]
    assert "Press My cards" in server.public[-1].text


async def test_a_press_on_the_seat_of_a_table_that_has_gone_says_so(server, heads_up, alice, bob):
    await server.restart()
    await alice.act("Fold", "Host", "End the night")
    await server.wait(60 * 60)
    await bob.tap("Call any")
    (seat,) = bob.private
    assert "has closed" in seat.text
    assert seat.buttons == []
