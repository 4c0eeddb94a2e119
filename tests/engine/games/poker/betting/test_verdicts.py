import pytest

from engine.games.poker.betting.pots import awards
from engine.games.poker.betting.verdicts import verdicts
from engine.text.messages import Verbatim
from tests.support.english import rendered
from tests.support.holdem import hand_of

NAMES = list(map(Verbatim, ("Ann", "Bob", "Cat", "Dan")))


@pytest.mark.parametrize(
    ("stacks", "moves", "holes", "told"),
    [
        ([50, 50], "f", ["Ah Ad", "Qh Qd"], ["Ann wins the pot of 10."]),
        (
            [50, 120, 120],
            "120 c c",
            ["Ah Kh", "Qh Kc", "Qd Ks"],
            [
                "Ann wins the main pot of 150 with a pair of Kings, on the kicker.",
                "Bob and Cat split the side pot of 140 with a pair of Kings.",
            ],
        ),
        (
            [50, 120, 300, 400],
            "300 c c c",
            ["Ah Ad", "Qh Qd", "Jh Jd", "Js Jc"],
            [
                "Ann wins the main pot of 200 with a pair of Aces.",
                "Bob wins 210 from side pot 1 with a pair of Queens.",
                "Cat and Dan split 360 from side pot 2 with a pair of Jacks.",
            ],
        ),
    ],
)
def test_each_pot_has_a_sentence_of_its_own(stacks, moves, holes, told):
    hand = hand_of(stacks, moves, holes=holes, board="2c 3d 8h 9s Kd")
    assert rendered(verdicts(hand, awards(hand), NAMES)) == told
