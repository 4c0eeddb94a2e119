"""The spots that come with the bot. benchmarks/drills.py puts a thousand of them to the coach."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from engine.coach.drills import library
from engine.coach.drills.feedback import verdict, why
from engine.coach.drills.screens import choices, move_name, spot_screen
from engine.coach.drills.spot import BlackjackSpot, HoldemSpot
from engine.structs import replace
from engine.text.languages import english, spoken
from engine.text.messages import Verbatim
from tests.support.button_rows import FRAMED, excess
from tests.support.study import agrees_with_hint, move_for

each_file = pytest.mark.parametrize("kind", [*library.KINDS, library.PUZZLES])


def spots(kind):
    return [library.find(spot_id) for spot_id in library.spot_ids(kind)]


@each_file
def test_the_coach_still_gives_these_answers(kind):
    assert all(map(agrees_with_hint, spots(kind)[:3])), "Run python -m scripts.drills."


def test_a_wrong_answer_would_be_noticed():
    spot = spots("push")[0]
    swapped = dict(zip(spot.costs, reversed(spot.costs.values()), strict=True))
    assert not agrees_with_hint(replace(spot, costs=swapped))


@each_file
def test_each_has_one_clear_answer_and_no_button_is_the_safe_guess(kind):
    found = spots(kind)
    assert len(found) >= 150
    assert {sorted(spot.costs.values())[1] >= 0.0199 for spot in found} == {True}
    for guess in (lambda spot: spot.answer, lambda spot: list(spot.costs).index(spot.answer)):
        assert max(Counter(map(guess, found)).values()) <= 0.55 * len(found)


@each_file
def test_each_is_a_real_deal_whose_figures_support_its_answer(kind):
    for spot in spots(kind):
        if isinstance(spot, HoldemSpot):
            assert len({*spot.hole, *spot.board}) == 2 + len(spot.hand.board)
            assert kind in (spot.kind, library.PUZZLES)
            assert (spot.answer == "fold") == (spot.equity < spot.needed) or not spot.needed
        else:
            assert spot.answer in spot.chart


@each_file
def test_no_row_of_buttons_wraps_in_any_language(kind):
    rows = set()
    for spot in spots(kind):
        labels = [choice.label for choice in choices(spot)]
        for language in spoken().values():
            drawn = [re.sub(r"\d", "0", language.render(label)) for label in labels]
            rows |= {tuple(drawn[at : at + 2]) for at in range(0, len(drawn), 2)}
    assert [row for row in rows if excess(row, FRAMED)] == []


def test_a_question_is_the_same_whatever_its_answer():
    for spot in (spots(kind)[0] for kind in library.KINDS):
        if isinstance(spot, BlackjackSpot):
            other = replace(spot, values={m: -value for m, value in spot.values.items()}, chart={})
        else:
            other = replace(spot, costs={m: -cost for m, cost in spot.costs.items()}, equity=0)
        assert other.answer != spot.answer
        assert choices(other) == choices(spot)
        assert spot_screen(other, Verbatim("")) == spot_screen(spot, Verbatim(""))


def test_no_drill_gives_a_puzzle_away_and_a_year_has_no_repeat():
    def deal(spot):
        return spot.stacks, spot.hole, spot.board, spot.moves

    year = {deal(library.puzzle_of(day)) for day in range(20_000, 20_366)}
    assert len(year) == 366
    assert year.isdisjoint(map(deal, spots("river") + spots("bubble")))


@each_file
def test_a_verdict_names_the_answer_and_the_cost(kind):
    for spot in spots(kind)[:40]:
        wrong, best = move_for(spot, right=False), english(move_name(spot, spot.answer))
        assert english(verdict(spot, spot.answer)).startswith(f"✅ **Right: {best}.**")
        first, cost = english(verdict(spot, wrong)).splitlines()
        assert first == f"❌ **The answer is {best}.**"
        assert cost.startswith(english(move_name(spot, wrong)) + " costs")
        shown = float(re.search(r"\*\*(?:under )?([\d.]+)", cost)[1])
        scale = 100 if kind == "blackjack" else 1
        assert shown == pytest.approx(scale * spot.costs[wrong], abs=0.1)
        assert re.search(r"\d", english(why(spot)))


def test_a_call_on_the_bubble_is_explained_by_the_prizes():
    spot = HoldemSpot(
        stacks=(3000, 1000, 200, 2000),
        big_blind=100,
        prizes=(50, 30, 20),
        hole=("AS", "QD"),
        moves="f f 3000",
        costs={"fold": 0, "call": 2.5},
        equity=0.64,
        needed=0.74,
        pushed=0.9,
    )
    assert english(why(spot)) == (
        "A strong player makes this all-in with about 90% of hands, and against those you win "
        "about **64%**. For chips a call would need 45%, but with a prize at risk it needs **74%**."
    )


def test_a_river_is_told_from_the_players_own_seat():
    spot = HoldemSpot(
        stacks=(1000,) * 6,
        big_blind=10,
        hole=("AS", "QS"),
        board=("JC", "QD", "6D", "4C", "KH"),
        moves="25 c f f f f c 20 c c c 35",
    )
    screen = spot_screen(spot, Verbatim(""))
    lines = [re.sub(r": \w+[♠♥♦♣].*?\*", "*", english(line)) for line in screen.story]
    assert lines == [
        "Your seat: Hijack, with 955 left",
        "**Pre-flop** · Under the gun raises to 25. You call 25.",
        "**Flop** · Under the gun checks. You bet 20. Under the gun calls 20.",
        "**Turn** · Under the gun checks. You check.",
    ]
    assert english(screen.status).splitlines() == [
        "**River** · Under the gun bets 35.",
        "You would call 35 to win 140.",
    ]


def test_drills_load_no_numpy():
    code = "import sys, cogs.study.train, cogs.study.puzzle; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
