from msgspec.structs import replace

from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from tests.support.questions import holdem


def explain(question):
    return advise(question, ENGLISH)


def test_a_holdem_hint_gives_equity_pot_odds_and_outs():
    hint = explain(holdem("AhKh", "2h7hTd"))
    for part in (
        "**Equity: 71.6%**",
        "Exact",
        "**Pot odds: 25.0%**",
        "a call pays",
        "**Outs: 15**",
    ):
        assert part in hint


def test_a_sampled_holdem_hint_shows_its_margin():
    hint = explain(holdem("7h2c", opponents=5))
    for part in ("% ± 0.3%**", "5 random hands", "Estimated", "a call loses chips"):
        assert part in hint


def test_aces_first_to_act_at_a_full_table_are_worth_a_call():
    question = replace(holdem("AsAh", opponents=7), pot=15, to_call=10, owed=55)
    assert "needs only 12.5%. You have more" in explain(question)


def test_a_call_within_the_margin_is_called_close():
    assert "close call" in explain(holdem("2c3d", "AsKsQsJsTs", opponents=3))


def test_a_free_check_on_the_river_has_no_pot_odds_or_outs():
    hint = explain(holdem("AsKs", "QsJsTs2c2d", to_call=0))
    for part in ("**Equity: 100.0%**", "costs you nothing", "no cards to come"):
        assert part in hint
