from engine.coach.figures import amount, chance
from engine.text.languages import english


def test_rounding_never_makes_a_certainty_or_a_nothing():
    assert [english(chance(x)) for x in (0, 1e-6, 0.99999, 1)] == [
        "0.0%",
        "0.1%",
        "99.9%",
        "100.0%",
    ]
    assert english(amount(0.004)) == "under 0.1"
