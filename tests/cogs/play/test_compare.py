"""/compare"""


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
