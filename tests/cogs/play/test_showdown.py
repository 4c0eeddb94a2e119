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


async def test_compare_shows_both_hands_the_ranking_and_the_result(alice):
    shown = await alice.open("compare", black="2h,3d,5s,9c,kd", white="2♣️ 3♥ 4S 10C AH")
    assert shown.cards == ["2H 3D 5S 9C KD", "2C 3H 4S TC AH"]
    assert "Ranking: standard" in shown.text
    assert "White wins - high card: Ace" in shown.text


async def test_compare_takes_a_ranking_and_notes_a_shared_card(alice):
    hands = {"black": "2H 7H 3H 5H JH", "white": "2C 3H 4S 8C KH"}
    shown = await alice.in_dm.open("compare", ranking="category", **hands)
    assert "Ranking: category" in shown.text
    assert "**Black wins - flush**" in shown.text
    assert "both hands" in shown.text


async def test_compare_names_the_fault_in_a_hand_privately(alice):
    for black, words in (
        ("2H 3D 5S 9C", "4"),
        ("2H 3D 5S 9C 1X", "1X"),
        ("2H 2H 5S 9C KD", "more than once"),
        ("2H " * 2000, "1,000"),
        ("x_" * 499, "Black"),
    ):
        assert words in (await alice.run("compare", black=black, white="2C3H4S8CAH")).refusal
