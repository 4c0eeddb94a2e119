"""News is a new message, and is posted once."""

from unittest.mock import Mock, patch

import discord

from cogs.delivery.posted_table import PostedTable
from cogs.render.charts import draw_png
from cogs.render.rendered import Rendered
from tests.cogs.play.seat.test_largest_seat import assert_fits
from tests.cogs.play.test_tournament import opened
from tests.support.poker_night import on_turn


async def end_the_night(alice):
    await alice.act("Host", "End the night", "Fold")


async def test_a_nights_result_is_posted_with_all_my_hands(server, heads_up, alice, bob):
    await end_the_night(alice)
    await server.wait(60)
    _, result = server.public
    assert "**Bob** **+5** · in 1,000, out 1,005" in result.text
    assert list((await bob.press(result, "All my hands")).files) == [
        "holdem-night.phhs",
        "holdem-night.txt",
    ]


async def test_one_that_fails_is_posted_after_a_restart(server, heads_up, alice):
    await alice.act("Host", "End the night")
    with patch.object(PostedTable, "post", return_value=None):
        await alice.act("Fold")
        for _ in range(3):
            await server.wait(31)
    assert len(server.public) == 1
    await server.restart(down_for=3600)
    for _ in range(3):
        await server.wait(60)
    assert ["The night's result" in message.text for message in server.public[1:]] == [True]


async def test_a_table_with_no_hand_or_no_audience_posts_none(server, alice, bob):
    await alice.run("poker", game="holdem")
    await alice.act("Leave")
    await bob.run("poker", computers=2)
    await bob.act("Fold", "Leave")
    await server.wait(60)
    assert len(server.public) == 1


async def test_twelve_get_the_final_table_the_bubble_and_last_the_result(server):
    members = [server.member(f"Member {number} of twelve") for number in range(12)]
    lobby = await opened(*members, buyin="100")
    await members[0].press(lobby, "Start")
    while lobby.offers("cards"):
        if not (member := on_turn(members)):
            await server.wait(15)
        else:
            shove = "All-in" if member.seat.offers("allin") else "Call"
            await member.act("Fold" if member.seat.text.count("**all-in**") > 1 else shove)
    await server.wait(60)
    final, bubble, result = (message for message in server.public[1:] if not message.pinged)
    assert result.stored is server.public[-1].stored
    assert "Final table!" in final.text
    assert "The bubble!" in bubble.text
    assert all(f"Member {number} of twelve" in result.text for number in range(12))
    assert result.buttons == ["All my hands", "Review my night"]
    assert result.pictures[0].startswith("Stacks, hand by hand. Member")
    assert "The other players are grey." in result.text


async def test_a_result_of_64_long_names_lists_them_all(server, manager):
    members = [server.member("א" + "@" * 31) for _ in range(64)]
    lobby = await opened(*members, buyin="10")
    await members[0].press(lobby, "Start")
    for member in members:
        await member.act("Sit out")
    await manager.press(lobby, "My cards")
    await manager.tap("Standings")
    assert_fits(manager.seat)
    await manager.act("Host", "Cancel it…")
    assert_fits(server.public[-1])
    assert server.public[-1].text.count("\n**#") == 64


async def test_a_nights_result_gets_its_chart_and_key(server, heads_up, alice):
    await end_the_night(alice)
    _, result = server.public
    assert result.pictures == [
        "Chips won or lost, hand by hand. Bob: low 0, high 5, end 5. Alice: low -5, high 0, end -5."
    ]
    assert "🟦 1 Bob 🟧 2 Alice" in " ".join(result.text.split())
    assert list(result.files) == ["chart.png"]


async def test_a_chart_that_is_slow_to_draw_does_not_delay_the_result(server, heads_up, alice):
    seen = []

    async def draw(*arguments):
        seen.append(server.public[-1].text)
        return await draw_png(*arguments)

    with patch("cogs.delivery.add_chart.draw_png", draw):
        await end_the_night(alice)
    assert ["**Bob** **+5**" in text for text in seen] == [True]
    assert len(server.public) == 2


async def test_a_refused_chart_leaves_the_result_and_is_not_tried_again(server, heads_up, alice):
    refusal = discord.Forbidden(Mock(status=403), "Missing Permissions")
    with patch.object(Rendered, "_uploads", lambda self: _refuse(self.files, refusal)):
        await end_the_night(alice)
    await server.wait(60)
    _, result = server.public
    assert ("**Bob** **+5**" in result.text, result.pictures) == (True, [])


def _refuse(files, refusal):
    if files:
        raise refusal
    return []
