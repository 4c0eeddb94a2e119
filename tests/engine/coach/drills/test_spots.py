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
from engine.games.poker.ranking import rank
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
    least = 0.0199 if kind == "blackjack" else 0.1
    assert min(sorted(spot.costs.values())[1] for spot in found) >= least
    for guess in (lambda spot: spot.answer, lambda spot: list(spot.costs).index(spot.answer)):
        assert max(Counter(map(guess, found)).values()) <= 0.55 * len(found)


@each_file
def test_each_is_a_real_deal_whose_figures_support_its_answer(kind):
    for spot in spots(kind):
        if isinstance(spot, HoldemSpot):
            assert len({*spot.hole, *spot.board}) == 2 + len(spot.hand.board)
            assert kind in (spot.kind, library.PUZZLES)
            assert (bool(spot.board), bool(spot.prizes)) == (
                spot.kind == "river",
                spot.kind == "bubble",
            )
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
        shown = float(re.search(r"\*\*([\d.]+)", cost)[1])
        scale = 100 if kind == "blackjack" else 1
        assert shown == pytest.approx(scale * spot.costs[wrong], abs=0.1)
        assert re.search(r"\d", english(why(spot)))


def test_a_call_on_the_bubble_is_explained_by_the_prizes():
    spot = HoldemSpot(
        kind="bubble",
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


@each_file
def test_no_figure_is_about_none_or_about_all(kind):
    for spot in spots(kind):
        said = english(why(spot))
        assert not re.search(r"under \d|\b(0|100)%|[{}]", said), said


def test_a_blackjack_drill_names_the_rule_of_its_chart():
    screen = spot_screen(spots("blackjack")[0], Verbatim(""))
    assert "The dealer stands on soft 17." in english(screen.rule)


PUSH = HoldemSpot(
    kind="push",
    stacks=(2000, 1000, 300, 1500),
    big_blind=100,
    hole=("AS", "9D"),
    raise_to=300,
    costs={"fold": 0.5, "raise": 0},
)


@pytest.mark.parametrize(
    ("steals", "played", "said"),
    [
        (0, 0.3, "here will be called. It pays with 30% of hands. Yours is one of them."),
        (0.9, 1, "takes the blinds unopposed about 90% of the time. It pays with any two cards."),
    ],
)
def test_an_all_in_that_is_always_called_or_always_pays(steals, played, said):
    assert english(why(replace(PUSH, steals=steals, played=played))) == f"An all-in {said}"


def test_an_all_in_that_is_made_with_every_hand():
    spot = replace(PUSH, moves="300 f f", pushed=1, equity=0.6, needed=0.3)
    assert "this all-in with any two cards, and" in english(why(spot))


def test_every_stack_is_shown_as_it_was_before_the_blinds():
    screen = spot_screen(replace(PUSH, moves="300 f f"), Verbatim(""))
    stacks = [english(row.note).partition(" · ")[0] for row in screen.rows[1:]]
    assert stacks == ["300", "1,500", "2,000", "1,000"]


@pytest.mark.parametrize("kind", ["river", library.PUZZLES])
def test_some_rivers_are_bluffs_which_hint_calls_bluffs(kind):
    bluffs = [spot for spot in spots(kind) if spot.is_bluff]
    assert len(bluffs) >= 15
    assert all(spot.steals > spot.steals_needed + 0.05 for spot in bluffs)
    assert agrees_with_hint(bluffs[0])


def test_a_bluff_is_explained_by_the_folds_and_a_range_by_what_it_beats():
    spot = HoldemSpot(
        kind="river",
        stacks=(1000,) * 6,
        big_blind=10,
        hole=("8S", "7S"),
        board=("JC", "QD", "6D", "4C", "KH"),
        moves="f f f f 50 c c c c c c",
        raise_to=100,
        costs={"call": 3, "raise": 0},
        equity=0.1,
        ties=0.04,
        steals=0.7,
    )
    assert english(why(spot)).splitlines() == [
        "You win about **10%** against the hands that play like this. So bluff: your rival folds "
        "about **70%** of the time, and this bet needs only 55% to do better than a showdown.",
        "Of your rival's hands:",
        "• 88% beat yours",
        "• 4% tie (half a win)",
        "• 8% lose to yours",
    ]


def test_a_range_adds_up_and_a_hand_that_plays_the_board_beats_none_of_it():
    rivers = [spot for spot in spots("river") + spots(library.PUZZLES) if spot.kind == "river"]
    for spot in rivers:
        said = english(why(spot))
        assert sum(map(int, re.findall(r"• (\d+)%", said))) == 100
        if rank((*spot.hole, *spot.board), "standard") == rank(spot.board, "standard"):
            assert spot.equity == pytest.approx(spot.ties / 2, abs=0.001)
            assert "lose to yours" not in said


def test_a_river_is_told_from_the_players_own_seat():
    spot = HoldemSpot(
        kind="river",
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
