import json
import logging
import tomllib

import pytest

from engine.cards.card import card_text

# Heads-up, Alice has the button: Bob is dealt first, and she acts first.
BOB, ALICE, BOARD = "KS KH", "AS AH", "2C 7D 9C 3S JD"


@pytest.fixture
async def table(server, alice, bob):
    server.deal(f"{BOB} {ALICE} {BOARD}")
    table = await alice.open("poker", game="holdem", buyin="1000")
    await bob.play(table, "Join")
    await alice.play(table, "Start")
    return table


async def test_a_lobby_takes_each_buy_in_and_leave_pays_it_back(alice, bob):
    table = await alice.open("poker", buyin="600")
    assert "Start" not in table.buttons
    await bob.play(table, "Join")
    assert (await alice.balance(), await bob.balance()) == (400, 400)
    await alice.play(table, "Leave")
    await bob.play(table, "Leave")
    assert "closed" in table.text
    assert (await alice.balance(), await bob.balance()) == (1_000, 1_000)


async def test_one_who_cannot_pay_is_told_the_price(alice, bob):
    await alice.run("daily")
    table = await alice.open("poker", buyin="1500")
    assert "1,500 chips, and you have 1,000" in (await bob.press(table, "Join")).refusal


async def test_the_table_shows_the_pot_the_seats_the_turn_and_the_time(table):
    for words in ("pot **15**", "👉 **Alice 🔘** · 995", "**Bob** · 990", "5 to call", "<t:"):
        assert words in table.text
    assert table.buttons[:6] == ["Fold", "Call 5", "Raise…", "Min 20", "Pot 30", "All-in"]


async def test_a_hand_is_played_to_a_showdown_and_on_to_the_next(table, alice, bob):
    await alice.play(table, "Min")
    await bob.play(table, "Call", "Check")
    assert table.cards == ["2C 7D 9C ?? ??"]
    await alice.play(table, "½ pot")
    await bob.play(table, "Pot")
    await alice.play(table, "All-in")
    await bob.play(table, "Call")
    assert table.cards == [BOARD, ALICE, BOB]
    assert "Alice wins the pot of 2,000 with a pair of Aces." in table.text
    assert "you have 0" in (await bob.press(table, "Rebuy")).refusal
    await alice.play(table, "Leave")
    assert await alice.balance() == 2_000


async def test_a_showdown_between_like_hands_says_what_decided_it(server, alice, bob):
    server.deal(f"AD QH AS KH AC {BOARD}")
    table = await alice.open("poker", game="holdem")
    await bob.play(table, "Join")
    await alice.play(table, "Start", "All-in")
    await bob.play(table, "Call")
    assert "Alice wins the pot of 2,000 with a pair of Aces, on the kicker." in table.text


async def test_rebuy_tops_a_stack_up_and_next_hand_moves_the_button(table, alice, bob):
    await alice.run("daily")
    await alice.play(table, "Fold", "Rebuy")
    assert await alice.balance() == 495
    await alice.play(table, "Next hand")
    assert "hand 2" in table.text
    assert "**Bob 🔘**" in table.text


async def test_a_typed_raise_is_a_raise_to_and_a_bad_one_gets_the_range(table, alice, bob):
    assert "waiting for Alice" in (await bob.press(table, "Raise…")).refusal
    assert "20 to 1,000" in (await alice.fill(table, "Raise…", "15")).refusal
    await alice.fill(table, "Raise…", "75")
    assert "Call 65" in table.buttons


async def test_a_raise_typed_before_a_restart_is_applied(server, table, alice):
    form = await alice.press(table, "Raise…")
    await server.restart()
    assert (await alice.submit(form, "75")).private == ""
    assert "Call 65" in table.buttons


async def test_a_raise_typed_before_the_turn_moved_on_is_refused(table, alice, bob):
    form = await alice.press(table, "Raise…")
    await alice.play(table, "Call")
    await bob.play(table, "Check", "Check")
    assert "moved on" in (await alice.submit(form, "500")).private
    assert "pot **20**" in table.text


async def test_my_cards_works_at_any_time_and_for_players_only(server, table, alice, bob, carol):
    old_button = table.id_of("My cards")
    assert (await bob.press(table, "My cards")).message.cards == [BOB]
    assert "Join" in (await carol.press(table, "My cards")).refusal
    await alice.play(table, "Call")
    await bob.play(table, "Check")
    await server.restart()
    answer = await alice.press_id(table, old_button)
    assert "A♠️ A♥️" in answer.private
    assert "a pair of Aces" in answer.private
    assert "K♠️" not in answer.private


async def test_hole_cards_reach_nothing_public_even_after_a_silent_defer(
    server, table, alice, bob, caplog
):
    caplog.set_level(logging.DEBUG, "cogs")
    caplog.set_level(logging.DEBUG, "engine")
    for label in ("My cards", "Hint"):
        with server.slowed():
            answer = await alice.press(table, label)
        assert answer.requests[0].json["type"] == 6
        assert "A♠️ A♥️" in answer.private
    await alice.play(table, "Fold")
    with server.slowed():
        assert (await alice.press(table, "Hand history")).files
    public = [request.json for request in server.requests if not _is_private(request.json)]
    seen = json.dumps(public, ensure_ascii=False) + caplog.text
    assert "Bob wins" in seen
    assert [card for card in f"{ALICE} {BOB}".split() if card_text(card) in seen] == []


def _is_private(body):
    return isinstance(body, dict) and (body.get("data") or body).get("flags", 0) & 64


async def test_a_hand_history_leaves_unseen_cards_unknown(table, alice):
    await alice.play(table, "Fold")
    from_table = (await alice.press(table, "Hand history")).files
    assert from_table == (await alice.press(await alice.open("history"), "Hand history")).files
    actions = tomllib.loads(from_table["holdem-hand-1.phh"].decode())["actions"]
    assert actions[:2] == ["d dh p1 ????", "d dh p2 AsAh"]


async def test_computers_deal_at_once_for_practice_even_in_a_dm(alice):
    for player in (alice, alice.in_dm):
        table = await player.open("poker", computers=3)
        assert "Practice" in table.text
        assert table.text.count("**🤖") >= 3
        await player.play(table, "Fold")
        assert "Next hand" in table.buttons
    assert await alice.balance() == 1_000


async def test_an_idle_player_gets_one_mention_which_goes_when_they_move(server, table, alice):
    await server.wait(18)
    assert len(server.public) == 1
    await server.wait(4)
    await server.wait(30)
    _, reminder = server.public
    assert reminder.pinged == [alice.id]
    await alice.play(table, "Call")
    assert len(server.public) == 1


async def test_timeouts_fold_or_check_and_two_in_a_row_sit_a_member_out(server, table, alice, bob):
    await server.wait(22)
    await server.wait(40)
    assert "Alice folds" in table.text
    assert len(server.public) == 1
    await bob.play(table, "Next hand", "Call")
    await server.wait(62)
    assert "Alice checks" in table.text
    assert "sitting out" in table.text
    await alice.play(table, "Sit in")
    assert "sitting out" not in table.text


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_abandoned_table_closes_and_pays_everyone(server, table, alice, bob, deleted):
    if deleted:
        table.delete()
    await server.wait(62)
    await server.wait(302)
    assert (await alice.balance(), await bob.balance()) == (995, 1_005)


async def test_a_buried_table_can_be_brought_back_by_any_player(server, table, alice, bob):
    back = await bob.open("poker")
    assert table.buttons == []
    await alice.play(back, "Call")
    await server.wait(62)
    assert back.cards == ["2C 7D 9C ?? ??"]
