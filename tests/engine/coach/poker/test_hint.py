import re
from random import Random

import pytest

from benchmarks.computers.calibration import quotes
from benchmarks.computers.players import QUICK
from engine.coach.advice import advise
from engine.coach.poker.odds import figures_for
from engine.games.poker.field import Field
from engine.games.poker.table.question import PokerQuestion
from engine.text.languages import ENGLISH
from tests.support.questions import holdem
from tests.support.random_hands import some_turns

FLOP = "2h7hTd"


def explain(question):
    return advise(question, ENGLISH)


def quoted_equity(question):
    return figures_for(question.hand, question.seat, None, None).equity


def test_a_hint_says_what_to_do_and_why_and_then_gives_the_mix_equity_pot_odds_and_outs():
    why, mix, _, held, equity, odds, outs, *_ = explain(holdem("AhKh", "30 c 30", FLOP)).split("\n")
    assert re.fullmatch(r"\*\*(Call|Raise to \d+): [a-z].*\.\*\*", why)
    assert sum(map(int, re.findall(r"(\d+)%", mix))) == 100
    assert held.startswith("You hold A♥️ K♥️")
    assert re.match(r"\*\*Equity: about [567]\d%\*\*, your chance against my guess", equity)
    assert odds == "**Pot odds: 25%**, calling 30 to win 90."
    assert outs == "**Outs: 15**"


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        (holdem("AsAh", stacks=[1000] * 6), "Raise to 25: this hand is good enough to raise"),
        (holdem("7s2h", stacks=[1000] * 6), "Fold: this hand is too weak"),
        (holdem("As5h", stacks=[80, 80]), "All-in: with stacks this short"),
        (holdem("7s2h", "1000"), r"Fold: you need to win 50% of the time, .* about 2\d%"),
        (holdem("QsQh", "1000"), r"Call: you need to win 50% of the time, .* about [67]\d%"),
        (holdem("8d5h", "f 25 f f", stacks=[1000] * 6), "Fold: the price looks fair"),
        (holdem("ThTs", "25 c c", FLOP), r"Bet \d+: your hand is probably the best"),
        (holdem("4c3d", "25 c", "AhKhQd"), "Check: your hand is probably behind"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_first_sentence_is_plain(question, sentence):
    assert re.match(rf"\*\*{sentence}", explain(question))


def test_on_a_river_with_a_player_behind_the_figures_decide():
    hint = explain(holdem("9h8h", "c c c c c c c c c c 30", "2c7d9s3hJc", stacks=[1000] * 3))
    assert re.match(r"\*\*(Call|Fold)(, but it is close)?: you need to win", hint)


def test_on_the_bubble_the_price_is_in_prizes_and_the_hint_says_so():
    bubble = {"hole": "AsJh", "moves": "f 300 f", "stacks": [120, 150, 30, 300]}
    assert explain(holdem(**bubble)).startswith("**Call: you need to win 46%")
    hint = explain(holdem(**bubble, field=Field((50, 30, 20))))
    assert hint.startswith("**Fold: you need to win 74%")
    assert "You need 74% here, as losing chips puts your prize at risk." in hint


def test_equity_falls_as_the_betting_shows_strength():
    lines = ("", "25", "25 90 220")
    unopened, raised, four_bet = (quoted_equity(holdem("KdJc", moves)) for moves in lines)
    assert unopened == pytest.approx(0.606, abs=0.015)  # the known figure against a random hand
    assert unopened > raised > four_bet + 0.1


def test_a_bigger_bet_of_a_size_that_the_strategy_never_makes_means_a_stronger_range():
    small, large = (quoted_equity(holdem("9s9c", f"25 c c {n}", "Kh7d2c")) for n in (11, 170))
    assert small > large + 0.05


def test_a_huge_all_in_is_taken_neither_for_a_random_hand_nor_for_aces():
    assert 0.4 < quoted_equity(holdem("As9c", "1000")) < 0.55


def test_those_yet_to_act_before_the_flop_are_left_out_and_it_says_so():
    hint = explain(holdem("AsAh", "25", stacks=[1000] * 8))
    assert "1 rival's hand. That leaves out 6 who are yet to act." in hint


def test_the_price_counts_what_the_others_would_pay():
    hint = explain(holdem("AsAh", "c c c 30", FLOP, stacks=[1000] * 3))
    assert "**Pot odds: 33%**, calling 30 to win 60. If the others call too, 25%." in hint


def test_only_a_last_call_is_said_to_depend_on_equity_alone():
    assert "A call needs that much equity to pay." in explain(holdem("AsAh", "1000"))
    stacks = [1000, 1000, 10, 1000, 1000, 1000]
    deep_players_behind = holdem("Jc4d", "c", stacks=stacks, with_moves=False)
    assert "With more betting to come" in explain(deep_players_behind)


def test_before_anyone_has_acted_the_rival_is_called_a_random_hand():
    assert "against one random hand" in explain(holdem("AsAh", stacks=[1000] * 6))


def test_a_free_check_on_the_river_has_no_price_and_no_outs():
    hint = explain(holdem("AsKs", "c c c c c c", "QsJsTs2c2d"))
    assert "**Equity: about 100%**" in hint
    assert hint.endswith("**Pot odds: nothing to call.**")


@pytest.mark.parametrize(
    ("more", "why"),
    [({"with_moves": False}, "odds but no move"), ({"seat": 0}, "On your turn")],
)
def test_without_the_mix_a_hint_says_why_and_gives_the_rest(more, why):
    first, rest = explain(holdem("AhKh", "30 c 30", FLOP, **more)).split("\n\n")
    assert why in first
    assert "%" not in first
    assert all(part in rest for part in ("Equity", "Pot odds", "Outs: 15"))


def test_any_seat_of_any_hand_gets_a_hint():
    luck = Random(1)
    for hand in luck.sample(list(some_turns(luck, 60)), 40):
        seat = luck.choice(hand.live)
        field = luck.choice([None, Field((50, 30, 20), (40, 900))])
        question = PokerQuestion(hand=hand.seen_by(seat), seat=seat, field=field)
        assert re.search(r"Equity: about \d+%", explain(question))


def test_a_short_run_of_the_benchmark_finds_the_quoted_equity_near_the_truth():
    errors = [quote.quoted - quote.actual for quote in quotes([QUICK], 80, seed=1)]
    assert abs(sum(errors) / len(errors)) < 0.05
