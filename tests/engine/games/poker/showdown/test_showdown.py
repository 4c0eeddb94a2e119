import pytest

from engine.games.game import GUEST
from tests.support.table import Table

KINGS, ACES = "KS KH 2D 5C 9S", "AS AH 3D 6C TS"
STRAIGHT = "4S 5H 6D 7C 8S"


@pytest.mark.parametrize(
    ("ranking", "top", "outcome", "why"),
    [
        (None, f"{KINGS} {ACES}", "push", "the same category, pair"),
        (None, f"{STRAIGHT} {ACES}", "win", "a straight, 8 high beats a pair of Aces"),
        (None, "9H TH JH QH KH TS JS QS KS AS", "lose", "a royal flush beats a straight flush"),
        (
            "standard",
            f"{KINGS} {ACES}",
            "lose",
            "Computer wins**: a pair of Aces beats a pair of K",
        ),
        ("standard", f"KD KC 2S 5H JS {KINGS}", "win", "a pair of Kings, and the Jack decides"),
        ("standard", "AS QS 5S 4S 2S AH JH 5H 4H 2H", "win", "Ace high, and the Queen decides"),
        ("standard", f"KD KC 2S 5H 9H {KINGS}", "push", "suits never rank"),
        ("interview", f"{STRAIGHT} {KINGS}", "lose", "a pair of Kings beats high card, 8"),
    ],
)
def test_the_better_hand_wins_at_once_and_is_named(ranking, top, outcome, why):
    table = Table("showdown", top, ranking=ranking)
    assert table.hands == [top[:14], top[15:]]
    assert table.result.outcome == outcome
    assert why in table.screen.status
    assert table.screen.rule.lower().startswith(ranking or "category")


def test_a_challenge_gives_both_members_a_result():
    table = Table("showdown", f"{STRAIGHT} {ACES}", opponent=GUEST).press("accept", GUEST)
    assert table.outcomes == {0: "win", GUEST: "lose"}
    assert table.screen.status.count("wins") == 1


def test_play_again_keeps_the_ranking_and_takes_a_fresh_deck():
    table = Table("showdown", ranking="interview")
    first = table.hands
    assert table.press("again").hands != first
    assert (table.game.current.ranking, table.game.current.deck.remaining) == ("interview", 42)
