"""A Casino table with several seats: whose turn it is, and how each has done."""

import re

import pytest


def lines(table):
    """Below the heading, without markup or cards."""
    text = re.sub(r"\*\*|^#+ |(\w+[♠♥♦♣]\S? ?)+(· )?", "", table.text, flags=re.MULTILINE)
    return [line for line in text.splitlines()[2:] if line.strip("🎴 ")]


@pytest.fixture
async def table(server, alice, bob, carol):
    """Alice has 8 8, Bob 19 and Carol 17. The dealer shows an ace, and has 18."""
    server.deal("8S TH TC AD 8H 9C 7D 7C 3D TD TS")
    table = await alice.open("blackjack", bet="100", seats=3)
    for member in (bob, carol):
        await member.fill(table, "Join", "50")
    await alice.play(table, "Start")
    return table


async def test_insurance_points_at_those_who_have_yet_to_answer(table, alice, bob):
    await bob.play(table, "Insurance")
    await alice.play(table, "No insurance")
    assert lines(table)[:8] == [
        "Dealer · shows an ace",
        "Alice · bet 100 · not insured",
        "16",
        "Bob · bet 50 · insured for 25",
        "19",
        "👉 Carol · bet 50",
        "17",
        "👉 Carol: insurance costs 25, and pays 2:1 on a dealer blackjack.",
    ]


async def test_a_split_shows_the_hand_in_play_and_then_each_result(table, alice, bob, carol):
    await bob.play(table, "Insurance")
    for member in (alice, carol):
        await member.play(table, "No insurance")
    await alice.play(table, "Split", "Double")
    assert lines(table)[:4] == ["Dealer · no blackjack", "👉 Alice · bet 300", "21", "18 👈"]
    for member in (alice, bob, carol):
        await member.play(table, "Stand")
    assert lines(table)[:10] == [
        "Dealer · soft 18",
        "🏆 Alice · wins 200",
        "21 · wins 200",
        "18 · push",
        "🏆 Bob · wins 25",
        "19 · wins 50 · insurance loses 25",
        "Carol · loses 50",
        "17",
        "🏆 Alice and Bob win.",
        "-# Balances: Alice 1,200 · Bob 1,025 · Carol 950",
    ]
    await bob.fill(table, "Cut", "x")
    assert "-# The next deck is cut by Bob." in table.text


async def test_a_practice_table_that_nobody_beats(server, alice, bob):
    server.deal("TS TH TC 7H 8C 9D")
    table = await alice.open("blackjack", rules="casino", seats=2)
    await bob.play(table, "Join")
    await alice.play(table, "Start", "Stand")
    await bob.play(table, "Stand")
    assert lines(table)[5:7] == [
        "Nobody wins this round.",
        "-# These are practice chips: no wallet gains or loses any.",
    ]
