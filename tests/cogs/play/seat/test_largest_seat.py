"""Discord's limits, at a full table of the longest names, with each thing that a seat opens."""

import pytest

from tests.support.poker_night import on_turn, start

HOSTILE = "@everyone <@&1> [a](http://b.c)"
PAGES = [
    ("More",),
    ("Commitments",),
    ("Results",),
    ("Host",),
    ("Host", "Remove…"),
    ("Host", "End the night"),
]


def assert_fits(message):
    assert message.component_count <= 40
    assert message.size <= 4000
    assert len(set(message.custom_ids)) == len(message.custom_ids)
    assert max(len(label.encode("utf-16-le")) for row in message.rows for label in row) <= 160
    assert "I could not draw" not in message.text


@pytest.mark.parametrize("card_emoji", [True])
async def test_every_page_fits_in_a_hand_and_after_an_eight_way_showdown(server, manager):
    name = "א" + "@" * 31  # which grows most, by escapes and the marks around it
    host, *others = members = [server.member(name) for _ in range(8)]
    server.deal(" ".join(rank + suit for rank in "2345" for suit in "SHDC") + " TS JS QS KS AS")
    for member in members:
        await manager.run("settings grant", member=member, amount="1m")
    table = await start(host, *others, buyin="1m")
    await host.act("Host", "Lock")
    for member in members:
        await member.submit(await member.ask("Cut"), "\\" * 100)
    for page in (*PAGES, ("Hint",), ("Hand rankings",), ("How to play",), ("Leave",)):
        await host.tap(*page)
        assert_fits(host.seat)
    await host.act("Host", "Pause")  # so that the showdown stays on show
    for member in members[3:] + members[:3]:
        await member.act("All-in")
    assert_fits(host.seat)
    await server.run_out()
    assert "split the pot" in host.seat.text
    for page in (("Review",), *PAGES):
        await host.tap(*page)
        assert_fits(host.seat)
    await host.act("Confirm")
    assert "The night's result" in table.text
    assert_fits(table)
    assert_fits(server.public[-1])


@pytest.mark.parametrize("card_emoji", [True])
async def test_eight_omaha_hands_fit_beside_the_longest_pages(server):
    host, *others = members = [server.member("א" + "@" * 31) for _ in range(8)]
    await start(host, *others, game="omaha", buyin="200")
    for member in members:
        await member.submit(await member.ask("Cut"), "\\" * 100)
    await host.act("Host", "Pause")
    while member := on_turn(members):
        await member.choose(next(filter(member.seat.offers, ("allin", "raise-pot", "call"))))
    await server.run_out()
    for page in ("Review", "Hand rankings", "Commitments", "Results"):
        await host.tap(page)
        assert_fits(host.seat)


async def test_a_nickname_stays_text_in_every_menu(server, alice):
    member = server.member(HOSTILE)
    table = await start(member, alice)
    await member.act("Fold")
    texts = [await alice.tap(page) for page in ("More", "Results")]
    for text in (*texts, alice.seat.text, table.text):
        assert "every" in text
        assert "@every" not in text
