"""A seat is one private message, which follows the night and holds all that is opened on it."""

from tests.support.poker_night import ALICE, BOB, on_turn, start, with_choice

MINUTE = 60


async def test_sitting_down_gives_a_seat_that_shows_others_moves_and_new_hands(
    server, heads_up, alice, bob
):
    (seat,) = bob.private
    assert (alice.seat.own_cards, seat.own_cards) == (ALICE, BOB)
    await alice.act("Min")
    assert "raise **20**" in seat.text
    assert "Call 10" in seat.buttons
    await bob.act("Fold")
    server.deal("4S 4H 5S 5H")
    await server.wait(5)
    assert (alice.seat.own_cards, seat.own_cards) == ("4S 4H", "5S 5H")
    assert "Last hand: Alice won 20." in seat.text


async def test_a_night_longer_than_a_token_takes_one_private_message_each(server, alice, bob):
    table = await start(alice, bob, clock=600)
    for _ in range(6):
        await server.wait(4 * MINUTE)
        await on_turn([alice, bob]).act("Fold")
        await server.wait(5)
    for member in (alice, bob):
        (seat,) = member.private
        assert "hand 7" in seat.text
    assert "hand 7" in table.text
    assert len(server.public) == 1


async def test_a_move_costs_one_request_for_each_message(three_handed, alice):
    answer = await alice.press(alice.seat, "Call")
    assert [request.method for request in answer.requests] == ["POST", "PATCH", "PATCH", "PATCH"]


async def test_a_showdown_stays_on_show_for_longer_than_a_fold(server, heads_up, alice, bob):
    await alice.act("Call")
    for member in (bob, *[bob, alice] * 3):
        await member.act("Check")
    await server.wait(6)
    assert "Alice wins" in bob.seat.text
    await server.wait(4)
    assert "hand 2" in bob.seat.text


async def test_the_buttons_keep_their_places(heads_up, alice, bob):
    seen = []
    for member, move in ((alice, "Call"), (bob, "Check"), (bob, "Min"), (alice, "Fold")):
        await member.act(move)
        seen += [alice.seat.rows, bob.seat.rows]
    assert {tuple(map(len, rows[:3])) for rows in seen} == {(3, 3, 3)}
    assert {(rows[2][0], rows[2][2]) for rows in seen} == {("All-in", "More")}


async def test_a_menu_opens_below_the_buttons_and_tells_nobody(server, heads_up, alice, bob):
    before = alice.seat.rows
    answer = await alice.press(alice.seat, "More")
    assert len(answer.requests) == 1
    assert alice.seat.rows[:2] == before[:2]
    assert {"Hint", "Sit out", "Cut", "Commitments", "Leave", "Results"} < {*alice.seat.buttons}
    await alice.tap("Less")
    assert alice.seat.rows == before


async def test_a_menu_stays_open_while_others_play(heads_up, alice, bob):
    await bob.tap("More")
    await alice.act("Min")
    assert {"Call 10", "Leave"} < {*bob.seat.buttons}


async def test_a_hint_is_inside_the_seat_until_the_table_moves_on(heads_up, alice, bob):
    assert "Equity" in await bob.tap("Hint")
    await alice.act("Min")
    assert bob.seat.below == ""


async def test_a_refusal_is_inside_the_seat_and_changes_nothing(heads_up, alice, bob):
    before = heads_up.text
    await bob.press_id(bob.seat, with_choice(bob.seat.id_of("More"), "fold"))
    (seat,) = bob.private
    assert "waiting for Alice" in seat.below
    assert heads_up.text == before


async def test_a_doubled_press_is_one_move(server, heads_up, alice, bob):
    await alice.act("Call")
    await server.at_once(*[(bob, bob.seat, bob.seat.id_of("Check"))] * 2)
    assert "👉 **Bob**" in heads_up.text
    assert len(bob.private) == 1


async def test_the_whole_commitments_begin_with_the_one_on_the_table(heads_up, alice):
    short = heads_up.text.splitlines()[-1].removeprefix("-# ")
    label, whole, *_ = (await alice.tap("Commitments")).splitlines()
    assert (label, len(whole), whole[:35]) == ("**This deal**", 67, f"-# {short}")


async def test_a_rebuy_in_a_hand_is_taken_for_the_next(server, three_handed, alice, bob, carol):
    await alice.act("Call")
    await bob.act("Fold", "Rebuy")
    assert "You will rebuy" in bob.seat.text
    assert await bob.balance() == 500
    await carol.act("Min")
    await alice.act("Fold")
    await server.wait(5)
    assert await bob.balance() == 495


async def test_one_who_sits_out_is_not_dealt_in(server, three_handed, alice, bob):
    await alice.act("Fold", "Sit out")
    await bob.act("Fold")
    await server.wait(5)
    assert "**Alice** 500 · sitting out" in three_handed.text
    assert alice.seat.own_cards == ""
    await alice.act("Sit in")
    assert "sitting out" not in three_handed.text
