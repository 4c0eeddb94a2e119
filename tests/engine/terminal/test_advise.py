import json

import pokerkit
import pytest

from engine.games.poker.phh.player import play_to_decision
from engine.games.poker.phh.reader import read_history
from engine.games.poker.strategy.mix import mix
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
        hand = play_to_decision(read_history(text))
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
