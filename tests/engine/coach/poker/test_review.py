from engine.coach.advice import advise
from engine.games.poker.holdem.question import HoldemReview
from engine.text.languages import ENGLISH
from tests.support.holdem import hand_of

BOARD = "Ks Qd 9c 8c 2s"


def review(seat, moves, holes, stacks=(1000, 1000)):
    hand = hand_of(stacks, moves, holes=holes, board=BOARD)
    return advise(HoldemReview.of(7, hand, seat), ENGLISH).split("\n\n")


def test_clear_departures_come_first_the_largest_pot_leading_and_the_rest_in_order():
    heading, *entries, closing = review(1, "25 c 50 c c c 300 c", ["Ah Ad", "5h 4h"])
    assert heading == "**Hand 7, with 5♥️ 4♥️: 2 clear departures**"
    assert [entry.split("**")[1] for entry in entries] == ["River", "Flop", "Pre-flop", "Turn"]
    spot, yours, theirs = entries[1].split("\n")
    assert spot == "**Flop** K♠️ Q♦️ 9♣️, pot 100, 50 to call"
    assert (yours, theirs[:23]) == ("⚠️ You: **Call**", "The strategy plays Fold")
    assert "✓ You: Raise to 25" in entries[2]
    assert "not an exact answer" in closing


def test_a_review_is_the_same_whatever_the_showdown_revealed():
    reviews = [review(1, "c c c c c c c c", [theirs, "5h 4h"]) for theirs in ("Ah Ad", "3h 2d")]
    assert reviews[0] == reviews[1]


def test_a_raise_of_a_wild_size_is_a_departure_and_a_slightly_different_one_is_not():
    holes = ["7h 2d", "Ah Qh"]
    assert "1 clear departure*" in review(1, "1000 f", holes)[0]
    heading, entry, _ = review(1, "30 f", holes)
    assert heading.endswith("no clear departure**")
    assert "✓ You: Raise to 30, an unusual size" in entry


def test_a_walk_has_nothing_to_review():
    assert "nothing to review" in review(0, "f", ["Ah Ad", "5h 4h"])[0]


def test_a_very_long_hand_keeps_its_departures_and_fits_a_message():
    moves = " ".join(map(str, range(20, 1000, 10))) + " f"
    parts = review(1, moves, ["Ah Ad", "5h 4h"], stacks=(5000, 5000))
    assert len("\n\n".join(parts)) < 2_000
    assert "⚠️" in parts[1]
    assert parts[-2].endswith(" more.")
