"""Omaha in the terminal: replay, advise, odds and play."""

import io
import json
import tomllib
from contextlib import suppress
from random import Random

import pytest

from engine.games.poker.histories.formats import hands_in
from engine.games.poker.histories.pokerstars_writer import Setting
from engine.games.poker.histories.settlement import settlement_of
from engine.tables.hand_histories import night_files
from engine.text.errors import CommandError, Refused
from tests.support.command import croupier
from tests.support.phh import history
from tests.support.reference import reference
from tests.support.table import Table

DEALT = "d dh p1 ????????, d dh p2 ????????, d dh p3 AhAdKhKd"
STARS = """\
PokerStars Hand #1:  Omaha Pot Limit ($0.05/$0.10 USD) - 2020/01/02 03:04:05 ET
Table 'Alpha' 6-max Seat #1 is the button
Seat 1: Ann ($10 in chips)
Seat 2: Ben ($10 in chips)
Ann: posts small blind $0.05
Ben: posts big blind $0.10
*** HOLE CARDS ***
Dealt to Ann [Ah Ad Kh Kd]
Ann: raises $0.20 to $0.30
Ben: folds
Uncalled bet ($0.20) returned to Ann
Ann collected $0.20 from pot
*** SUMMARY ***
Total pot $0.20 | Rake $0
Seat 1: Ann (button) (small blind) collected ($0.20)
Seat 2: Ben (big blind) folded before Flop
"""


def raised_to(total, **changes):
    return history(f"{DEALT}, p3 cbr {total}, p1 f, p2 f", variant="'PO'", **changes)


def read_all(text):
    return [read(hand) for hand, read in hands_in(io.StringIO(text), many=False)]


def test_recorded_hands_end_with_their_recorded_stacks():
    paths = sorted(reference("phh/omaha").glob("*.phh"))
    lines = croupier("replay", "--json", *paths).stdout.splitlines()
    recorded = [tomllib.loads(path.read_text()).get("finishing_stacks") for path in paths]
    recorded[0] = [1_259_450.25 + 678_473.5, 0]  # Antonius won all that Blom had
    assert [json.loads(line)["finishing_stacks"] for line in lines] == recorded


def test_a_raise_over_the_pot_is_an_illegal_action():
    done = croupier("replay", "-", typed=raised_to(36))
    assert (done.returncode, "is to between 20 and 35." in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (raised_to(46, antes=[0, 10, 0]), "between 20 and 45"),
        (raised_to(36, starting_stacks="[inf, inf, inf]"), "between 20 and 35"),
        (STARS.replace("$0.20 to $0.30", "$0.21 to $0.31"), "to at most 0.30"),
        (STARS.replace("Omaha", "Omaha Hi/Lo"), "can be replayed"),
        (STARS.replace("Omaha", "5 Card Omaha"), "can be replayed"),
    ],
)
def test_what_is_not_pot_limit_omaha_is_refused(text, cause):
    with pytest.raises(CommandError, match=cause):
        read_all(text)


def test_a_pokerstars_hand_is_replayed_and_not_advised():
    assert json.loads(croupier("replay", "--json", "-", typed=STARS).stdout)["net"] == [-0.1, 0.1]
    done = croupier("advise", "-", typed=STARS)
    assert (done.returncode, "Omaha Pot Limit, for which" in done.stderr) == (2, True)


def test_both_files_of_a_night_read_back_with_posts_and_missing_blinds():
    luck, table = Random(3), Table("omaha", blinds="8/10")
    table.press("join", 1).press("join", 2).press("join", 3).press("start")
    while len(table.finished) < 60:
        player = luck.randrange(1, 7)
        if extras := sorted({"join", "post", "rebuy"} & {*table.offered(player)}):
            with suppress(Refused):  # one who has left waits for the hand to end
                table.press(luck.choice(extras), player)
        elif "leave" in table.offered(player) and luck.random() < 0.1:
            table.press("leave", player)
        if (actor := table.game.actor) is None:
            table.time_out()
        else:
            moves = {"fold", "check", "call", "raise-pot"} & {*table.offered(actor)}
            table.press(luck.choice(sorted(moves)), actor)
    results = [each[0] for each in table.finished]
    assert any(result.view.hand.missing_blind for result in results)
    assert any(min(result.view.posted) < 0 for result in results)
    setting = Setting(7, "2027/01/15 08:00:00 ET")
    for text in night_files((result, setting) for result in results).files.values():
        for result, read in zip(results, read_all(text.decode()), strict=True):
            assert settlement_of(read, read.finished()).nets == result.view.nets()


def test_odds_take_four_cards_each_and_no_mix():
    done = croupier("odds", "poker", "AsKdQdJc", "9h9d4c4d", "--board", "2s5s8sTs3h", "--json")
    assert json.loads(done.stdout) == {"boards": 1, "wins": [0, 1], "ties": 0}
    assert "every hand four" in croupier("odds", "poker", "AsKdQdJc", "9h9d").stderr


@pytest.mark.parametrize("family", ["poker", "tournament"])
def test_play_deals_four_cards(family):
    typed = "start\n" * (family == "tournament") + "fold\ny\n"
    done = croupier("play", family, "--game", "Omaha", "--computers", 2, "--json", typed=typed)
    hands = json.loads(done.stdout.splitlines()[0])["hands"]
    assert {len(hand["cards"]) for hand in hands[1:]} == {4}
