import re

import pytest

from tests.support.poker_night import start


@pytest.mark.parametrize(
    ("options", "top", "words"),
    [
        ({}, "TS KH", "Best move: Stand"),
        ({"rules": "casino"}, "5S 6D 6H KC", "Best move: Double"),
        ({"rules": "classroom"}, "", "bust"),
    ],
)
async def test_hint_answers_privately_and_changes_nothing(server, alice, options, top, words):
    server.deal(top)
    table = await alice.open("blackjack", **options)
    before = table.text
    answer = await alice.press(table, "Hint")
    assert words in answer.refusal
    assert (table.text, len(answer.requests)) == (before, 1)


async def test_nothing_gives_away_a_natural_before_the_peek(server, alice):
    seen = []
    for hole in ("KC", "5C"):
        server.deal(f"TS AD 9H {hole}")
        player = alice.at(server.new_channel())
        table = await player.open("blackjack", rules="casino")
        hint = (await player.press(table, "Hint")).refusal
        seen.append((table.text.partition("⏳")[0], table.buttons, hint))
    assert seen[0] == seen[1]


async def test_a_holdem_hint_gives_the_mix_equity_and_pot_odds(server, alice):
    server.deal("7H 2D AH AD")
    await alice.run("poker", computers=1, level="hard")
    assert "level is Hard" in alice.seat.text
    hint = await alice.tap("Hint")
    assert all(
        part in hint for part in ("Raise to 20: this hand", "random hand", "Equity", "Pot odds")
    )


async def test_a_holdem_review_stays_in_the_seat_past_the_next_deal_and_is_in_history(
    server, alice
):
    server.deal("7H 2D AH AD")
    await alice.run("poker", computers=1)
    await alice.act("Fold")
    assert "⚠️ You: **Fold**" in await alice.tap("Review")
    await server.wait(5)
    assert "hand 2" in alice.seat.text
    assert "Hand 1, with A♥️ A♦️: 1 mistake" in alice.seat.text
    page = await alice.open("history")
    if "Older" in page.buttons:  # the computer may have folded hand 2 at once
        await alice.press(page, "Older")
    assert (await alice.press(page, "Review")).refusal in alice.seat.text


async def test_for_chips_a_hint_gives_moves_only_once_the_host_allows_it(server, alice, bob):
    table = await start(alice, bob, buyin="500")
    assert "odds but no move" in await alice.tap("Hint")
    await alice.act("Host", "Let hints give moves")
    await alice.act("Fold")
    assert "You: " in await alice.tap("Review")
    await server.wait(5)
    assert "Hints give moves at this table." in table.text
    assert re.search(r"\*\*(Fold|Call|Raise to \d+): this hand", await bob.tap("Hint"))


async def test_a_round_can_be_reviewed_from_the_table_and_from_history(server, alice):
    server.deal("TS KH 5D")
    table = await alice.open("blackjack")
    await alice.play(table, "Hit")
    review = (await alice.press(table, "Review")).refusal
    assert "0 of 1" in review
    assert "Stand" in review
    assert (await alice.press(await alice.open("history"), "Review")).refusal == review


async def test_a_server_can_turn_hints_off_old_buttons_included(server, alice, manager):
    server.deal("TS KH 5D", "2S 3S 4S")
    table = await alice.open("blackjack")
    await alice.play(table, "Hit", "Play again")
    page = await alice.open("history")
    await manager.run("settings change", hints=False)
    assert "turned off" in (await alice.press(table, "Hint")).refusal
    assert "turned off" in (await alice.press(page, "Review")).refusal
    await alice.play(table, "Hit")
    assert "Hint" not in table.buttons
    await manager.run("settings change", hints=True)
    await alice.play(table, "Shuffle")
    assert "Hint" in table.buttons


async def test_hammering_hint_gets_a_polite_limit_that_touches_nothing_else(server, alice, bob):
    server.deal("2S 3S", "2S 3S")
    own, other = await alice.open("blackjack"), await bob.open("blackjack")
    hints = [(await alice.press(own, "Hint")).refusal for _ in range(12)]
    assert "Best move" in hints[0]
    assert "Please wait" in hints[-1]
    assert "Best move" in (await bob.press(other, "Hint")).refusal
    await alice.play(own, "Shuffle")
    await server.wait(3)
    assert "Best move" in (await alice.press(own, "Hint")).refusal


async def test_stats_do_not_wait_for_a_busy_coach(server, alice):
    server.deal("TS KH 5D")
    table = await alice.open("blackjack")
    for _ in range(9):
        await alice.press(table, "Hint")
    await alice.play(table, "Hit")
    assert "1 lost" in (await alice.open("stats")).text


async def test_a_classroom_round_is_reviewed_by_its_chances_of_busting(alice):
    table = await alice.open("blackjack", rules="classroom")
    await alice.play(table, "Hit", "Hit")
    review = (await alice.press(table, "Review")).refusal
    assert review.count("You chose Hit. Chance of busting") == 2


async def test_classroom_rounds_stay_out_of_the_share_of_best_moves(server, alice):
    server.deal("TS KH 5D")
    await alice.play(await alice.open("blackjack"), "Hit")
    await alice.play(await alice.open("blackjack", rules="classroom"), "Hit", "Hit")
    assert "0 of 1 decision · last graded round" in (await alice.open("stats")).text


async def test_the_share_of_best_moves_looks_back_past_other_games(server, alice, monkeypatch):
    monkeypatch.setattr("engine.store.history._SEARCH_PAGE", 1)
    server.deal("TS KH 5D")
    await alice.play(await alice.open("blackjack"), "Hit")
    await alice.play(await alice.open("poker"), "Play again")
    assert "0 of 1 decision ·" in (await alice.open("stats")).text
