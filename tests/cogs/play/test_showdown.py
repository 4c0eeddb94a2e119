import pytest

KINGS_AND_ACES = "KS KH 2D 5C 9S AS AH 3D 6C 8S"


@pytest.mark.parametrize(
    ("options", "rule", "verdict"),
    [
        ({}, "Category ranking", "**A tie**"),
        ({"ranking": "standard"}, "Standard ranking", "**Computer wins**"),
        ({"ranking": "interview"}, "Interview ranking", "**Computer wins**"),
    ],
)
async def test_poker_plays_a_showdown_at_once(server, alice, options, rule, verdict):
    server.deal(KINGS_AND_ACES, "2S 3S 4S 5S 6S")
    table = await alice.open("poker", **options)
    assert table.cards == ["KS KH 2D 5C 9S", "AS AH 3D 6C 8S"]
    assert rule in table.text
    assert verdict in table.text
    await alice.play(table, "Play again")
    assert table.cards[0] == "2S 3S 4S 5S 6S"
    assert rule in table.text


async def test_a_challenge_pings_the_invitee_alone_and_a_rematch_needs_a_fresh_accept(
    server, alice, bob
):
    server.deal(KINGS_AND_ACES)
    table = await alice.open("poker", opponent=bob, ranking="standard")
    assert (table.pinged, table.cards) == ([bob.id], [])
    await bob.play(table, "Accept")
    assert "**Bob wins**" in table.text
    await bob.play(table, "Play again")
    assert table.cards == []
    assert "waiting for Alice" in (await bob.press(table, "Accept")).refusal
    await alice.play(table, "Accept")
    assert len(table.cards) == 2


async def test_a_challenge_that_had_to_be_deferred_still_pings(server, alice, bob):
    with server.slowed():
        answer = await alice.run("poker", opponent=bob)
    assert answer.deferred
    assert [message.pinged for message in server.public] == [[], [bob.id]]


async def test_bringing_a_challenge_back_does_not_ping_again(alice, bob):
    await alice.run("poker", opponent=bob)
    again = await alice.open("poker", opponent=bob)
    assert "Accept" in again.buttons
    assert again.pinged == []


async def test_a_declined_challenge_frees_the_challenger(alice, bob):
    table = await alice.open("poker", opponent=bob)
    await bob.play(table, "Decline")
    assert "Bob declined" in table.text
    assert table.buttons == []
    assert len((await alice.open("poker")).cards) == 2
