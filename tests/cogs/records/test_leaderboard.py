"""What a board says of ties, of those who have no rank, and of seasons."""

import re

import pytest

WIN, LOSS, PUSH = "TS TD 9H 8C", "TS TD 7H 8C", "TS TD 8H 8C"


async def play(server, member, top, bet="100"):
    server.deal(top)
    await member.play(await member.open("blackjack", bet=bet), "Stand")


def marks(board):
    return re.findall(r"^`?(\S+?)`? .+ · \*\*", board.text, re.MULTILINE)


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ((30, 20, 10), ["🥇", "🥈", "🥉"]),
        ((10, 10, 10), ["=1", "=1", "=1"]),
        ((20, 20, 10), ["=1", "=1", "3."]),
        ((20, 10, 10), ["🥇", "=2", "=2"]),
    ],
)
async def test_medals_stop_at_the_first_tie(server, alice, bob, carol, wins, expected):
    for member, chips in zip((alice, bob, carol), wins, strict=True):
        await play(server, member, WIN, str(chips))
    assert marks(await alice.open("leaderboard")) == expected


async def test_a_tie_is_known_on_a_page_that_shows_one_of_it(server):
    for member in [server.member(f"M{number}") for number in range(11)]:
        await play(server, member, PUSH)
    board = await member.open("leaderboard", page=2)
    assert marks(board) == ["=1"]
    assert "M10 is tied for **#1** with 1,000." in board.text


async def test_the_last_on_a_page_may_tie_with_the_next(server):
    for number in range(11):
        member = server.member(f"M{number}")
        await play(server, member, WIN, str(max(10, 100 - 10 * number)))
    assert marks(await member.open("leaderboard"))[-2:] == ["9.", "=10"]


async def test_nobody_is_second_with_0(server, alice, bob):
    await play(server, alice, WIN)
    await play(server, bob, PUSH)
    answer = await bob.run("leaderboard", by="wins")
    assert marks(answer.message) == ["🥇", "--"]
    assert "#2" not in answer.message.text
    assert answer.private.endswith("That takes a win in a round played for chips.")
    assert (await bob.open("leaderboard", by="week")).text.endswith("Bob has broken even.")


async def test_only_the_member_is_told_that_they_are_not_ranked(server, alice, bob):
    await play(server, alice, LOSS)
    assert not (await alice.run("leaderboard")).private
    answer = await bob.run("leaderboard")
    board = answer.message
    assert answer.private == "You are not ranked yet. That takes a round played for chips."
    assert board.text.endswith("Alice · **900**")
    await bob.play(board, "This week")
    assert board.text.endswith("Alice · **-100**")


async def test_a_private_copy_goes_on_saying_why(alice, bob):
    copy = (await bob.press(await alice.open("leaderboard"), "By wins")).message
    await bob.press(copy, "This week")
    assert copy.text.endswith("You have played no round for chips in this period.")


async def test_seasons_are_offered_only_where_they_are_on(alice, manager):
    assert (await alice.open("leaderboard")).buttons == ["By wins", "This week", "By tournaments"]
    assert "season" not in (await alice.open("leaderboard", by="season")).text
    await manager.run("settings change", seasons="manual")
    assert {"This season", "Winners"} < set((await alice.open("leaderboard")).buttons)
