import json
import sys

import pokerkit
import pytest

from bot import main
from engine.games.poker.analysis.analyse import analyse
from engine.games.poker.histories.phh_reader import read_history
from engine.games.poker.strategy.mix import mix
from engine.terminal import progress
from tests.support.command import croupier
from tests.support.phh import ALL_IN, DEALT, history, many

OPEN = history(f"{DEALT}, p3 f")
FLOP = history(f"{DEALT}, p3 f, p1 cbr 25, p2 cc, d db 2c3d8h, p1 cbr 20")


def advised(*hands):
    done = croupier("advise", "-", "--json", typed=many(*hands))
    return done, [json.loads(line)["actions"] for line in done.stdout.splitlines()]


def test_each_hand_gets_what_a_hard_computer_plays_in_actions_that_pokerkit_accepts():
    antes = history(f"{DEALT}, p3 cbr 20", antes=[0, 10, 0])
    done, answers = advised(OPEN, FLOP, antes)
    assert done.returncode == 0, done.stderr
    for text, actions in zip((OPEN, FLOP, antes), answers, strict=True):
        hand = read_history(text).at_decision()
        assert [round(100 * a["share"]) for a in actions] == list(mix(hand).values())
        assert sum(a["share"] for a in actions) == pytest.approx(1)
        for action in actions:
            *_, state = pokerkit.HandHistory.loads(text)
            pokerkit.parse_action(state, f"p{hand.actor + 1} {action['action']}")


def test_amounts_are_in_the_files_own_units_and_an_unknown_stack_is_played_as_deep():
    cents = history(
        f"{DEALT}, p3 f",
        blinds_or_straddles=[0.25, 0.5, 0],
        min_bet=0.5,
        starting_stacks="[inf, inf, inf]",
    )
    _, (actions,) = advised(cents)
    assert max(actions, key=lambda action: action["share"])["action"] in ("cbr 1.00", "cbr 1.25")


def test_without_json_it_names_the_player_and_puts_the_likeliest_move_first():
    place, heading, *rows = croupier("advise", "-", typed=FLOP).stdout.splitlines()
    assert (place, heading) == (
        "standard input",
        "p2 is to act with KhKd on 2c3d8h. The pot is 70.",
    )
    shares = [int(row.split("%")[0]) for row in rows]
    assert (shares, sum(shares)) == (sorted(shares, reverse=True), 100)


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (history(), "The hand is over."),
        (history(ALL_IN), "The betting is over"),
        (history(DEALT), "p3 is to act, but their cards are unknown."),
        (history(f"{DEALT}, p3 f, p1 cc, p2 cc"), "until the next board cards"),
        (history(f"{DEALT}, p3 f, p1 cc, p2 cc, d db 2c3d??"), "board is unknown"),
    ],
)
def test_a_hand_with_no_decision_to_advise_on_is_explained_and_spoils_no_other(hand, cause):
    done, answers = advised(OPEN, hand, FLOP)
    assert (done.returncode, len(answers)) == (2, 2)
    assert "[2], line 9: " in done.stderr
    assert cause in done.stderr


BUBBLE = history(
    "d dh p1 ????, d dh p2 AsJh, d dh p3 ????, d dh p4 ????, p3 f, p4 cbr 300, p1 f",
    antes=[0] * 4,
    blinds_or_straddles=[5, 10, 0, 0],
    starting_stacks=[120, 150, 30, 300],
)
RIVER = history(
    f"{DEALT}, p3 f, p1 cc, p2 cc, d db 2c3d8h, p1 cc, p2 cc, d db 9s, p1 cc, p2 cc, d db Jd, "
    "p1 cbr 20"
)


def answer(hand, *flags):
    done = croupier("advise", "-", "--json", *flags, typed=hand)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_with_prizes_a_call_costs_what_pokerkit_says_it_does():
    outcomes = ([115, 140, 30, 315], [115, 305, 30, 150])
    fold, win = (pokerkit.calculate_icm([50, 30, 20], stacks)[1] for stacks in outcomes)
    found = answer(BUBBLE, "--explain", "--prizes", "50,30,20")
    assert found["needed"] == pytest.approx(fold / win, abs=1e-3)
    assert found["actions"] == [
        {"action": "f", "share": 1, "cost": 0},
        {"action": "cc", "share": 0, "cost": pytest.approx(fold - found["equity"] * win, abs=0.01)},
    ]
    assert answer(BUBBLE, "--prizes", " 50%; 30% / 20%,") == {
        "actions": [{"action": "f", "share": 1}]
    }


def test_without_prizes_a_cost_is_in_big_blinds():
    found = answer(BUBBLE, "--explain")
    assert found["needed"] == round(140 / 305, 4)
    fold, call = found["actions"]
    assert (fold["share"], call["cost"]) == (0, 0)
    assert fold["cost"] == pytest.approx((found["equity"] * 305 - 140) / 10, abs=0.01)


def test_on_a_river_it_is_the_solver_that_answers_unless_it_is_told_to_be_quick():
    hand = read_history(RIVER).at_decision()
    for flags, shares in (((), analyse(hand).mix), (("--quick",), mix(hand))):
        assert [round(100 * a["share"]) for a in answer(RIVER, *flags)["actions"]] == [
            *shares.values()
        ]
    assert analyse(hand).mix != mix(hand)


def test_the_explained_table_leads_with_the_coachs_sentence():
    lines = croupier("advise", "-", "--explain", "--prizes", "50,30,20", typed=BUBBLE).stdout
    _, _, sentence, _, fold, call, legend = lines.splitlines()
    assert sentence.startswith("Fold: you need to win 74% of the time")
    assert (fold.split()[::2], call.split()[::2]) == (["100%", "Fold"], ["0%", "Call", "all-in"])
    assert legend.endswith("Costs are in prizes.")


@pytest.mark.parametrize(
    ("prizes", "cause"),
    [
        ("first,second", "not a number"),
        ("nan", "not a number"),
        ("-50,30", "cannot be negative"),
        ("50,-30", "cannot be negative"),
        ("20,30,50", "rising: place 2 gets 30"),
        ("1,000", "no separators in a number"),
        ("0,0", "no prize above 0"),
        ("", "no prize above 0"),
        ("9" * 400, "the limit is"),
    ],
    ids=lambda text: text[:20],
)
def test_prizes_that_cannot_be_are_refused_with_the_cause(prizes, cause):
    done = croupier("advise", "-", "--explain", "--prizes", prizes, typed=BUBBLE)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


def test_prizes_need_every_stack():
    unknown = history(f"{DEALT}, p3 f", starting_stacks="[100, inf, 300]")
    done = croupier("advise", "-", "--prizes", "60,40", typed=unknown)
    assert (done.returncode, "that of p2 is unknown" in done.stderr) == (2, True)


def test_a_long_run_shows_its_progress_on_a_terminal_and_wipes_it(monkeypatch, capsys, tmp_path):
    (path := tmp_path / "hands.phhs").write_text(many(OPEN, FLOP))
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["advise", "--json", str(path)]) == 0
    assert capsys.readouterr().err == f"\rHands done: 1\rHands done: 2\r{' ' * 13}\r"
