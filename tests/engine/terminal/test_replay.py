"""`croupier replay`, on real hands and on files that are wrong."""

import json
import tomllib

import pytest

from engine.games.poker.histories.phh_reader import read_history
from engine.games.poker.histories.settlement import settlement_of
from engine.text.errors import CommandError
from tests.support.command import croupier
from tests.support.phh import ALL_IN, BOARD, DEALT, heads_up, history
from tests.support.reference import reference


def stacks(text):
    read = read_history(text)
    return settlement_of(read, read.finished()).stacks


def test_every_reference_hand_replays_to_its_recorded_stacks():
    folders = ("pluribus", "wsop", "side_pots")
    paths = sorted(path for name in folders for path in reference(f"phh/{name}").rglob("*.phh"))
    lines = croupier("replay", "--json", *paths).stdout.splitlines()
    with_halves = 0
    for path, line in zip(paths, lines, strict=True):
        fields = tomllib.loads(path.read_text())
        recorded = fields["finishing_stacks"]
        if halves := [seat for seat, stack in enumerate(recorded) if stack % 1]:
            recorded[halves[0]] += 0.5
            recorded[halves[1]] -= 0.5
            with_halves += 1
        net = [end - start for start, end in zip(fields["starting_stacks"], recorded, strict=True)]
        assert json.loads(line) == {"finishing_stacks": recorded, "net": net}, path
    assert (len(paths), with_halves) == (314, 8)


def test_a_hand_is_told_street_by_street(tmp_path):
    (path := tmp_path / "hand.phh").write_text(history(players=["Red", "Blue", ""]))
    told = croupier("replay", path).stdout.replace("\ufe0f", "")
    assert "Pre-flop\n  Red posts 5.\n  Blue posts 10.\n  p3 folds.\n" in told
    assert "  Red raises to 100, all-in.\n  Blue calls 90.\nFlop: 2♣ 3♦ 8♥\nTurn: 9♠\n" in told
    assert "  Red wins the pot of 200 with a pair of Aces.\nStacks\n  Red: 200 (+100)\n" in told


def test_the_variant_may_be_typed_in_any_case():
    assert stacks(history(variant="'nt'")) == [200, 100, 300]


def test_recorded_stacks_are_never_copied():
    assert stacks(history(finishing_stacks=[1, 2, 597])) == [200, 100, 300]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_replays_the_same(tmp_path, encoding):
    (path := tmp_path / "hand.phh").write_text(history(), encoding=encoding, newline="\r\n")
    expected = '{"finishing_stacks": [200, 100, 300], "net": [100, -100, 0]}\n'
    assert croupier("replay", path, "--json").stdout == expected


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (f"{ALL_IN}, {BOARD}", [200, 100, 300]),
        (f"{ALL_IN}, p1 sm -, # a remark, , p2  SM kh kd # another, {BOARD}", [200, 100, 300]),
        (f"{ALL_IN}, p2 sm KhKd, p1 sm", [0, 300, 300]),
        (f"{ALL_IN}, {BOARD}, p1 sm, p2 sm", [0, 300, 300]),
        (f"{DEALT}, p3 cbr 100.0, p1 cc, p2 f, p3 sm JhJs, {BOARD}", [0, 190, 410]),
        (f"{DEALT}, p3 cbr 100, p1 cc, p2 f, p3 sm ????, {BOARD}", [210, 190, 200]),
        (f"{DEALT}, p3 f, p1 cc, p2 cc, d db ??????, p1 f", [90, 210, 300]),
        (f"{DEALT}, p3 f, p1 f, p2 sm KhKd", [95, 205, 300]),
        (f"{ALL_IN}, {BOARD}, p2 sm KhKd, p1 sm ????", [0, 300, 300]),
        (f"{ALL_IN}, p1 sm ????, {BOARD}, p2 sm KhKd, p1 sm AhAd", [200, 100, 300]),
        (f"{ALL_IN}, {BOARD}, p1 sm ????, p2 sm ????", [200, 100, 300]),
        (f"{ALL_IN}, d db ??????, d db 9s, d db Jd", [None, None, 300]),
    ],
)
def test_mucks_unknown_cards_and_comments_are_played_as_written(played, expected):
    assert stacks(history(played)) == expected


@pytest.mark.parametrize("check", ["p2 cc, ", ""])
def test_a_check_that_nobody_could_bet_into_may_be_left_out(check):
    played = f"{DEALT}, p3 f, p1 cc, {check}{BOARD}"
    assert stacks(history(played, starting_stacks=[8, 200, 300])) == [16, 192, 300]


def test_a_hand_that_is_not_shown_keeps_a_side_pot_that_no_shown_hand_plays_for():
    played = f"{DEALT}, p3 cbr 200, p1 cc, p2 cc, {BOARD}, p1 sm AhAd, p2 sm ????, p3 sm ????"
    assert stacks(history(played)) == [300, 200, 100]


def test_a_straddle_sets_the_price_and_acts_last():
    played = f"{DEALT}, p1 cc, p2 f, p3 cbr 60, p1 f"
    assert stacks(history(played, blinds_or_straddles=[5, 10, 20])) == [80, 190, 330]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (history(f"{DEALT}, p1 f"), """Action 4, "p1 f": It is p3's turn"""),
        (history(f"{DEALT}, p3 cbr 15"), "Action 4, .* between 20 and 300"),
        (history(f"{DEALT}, p3 cbr 301"), "Action 4, .* between 20 and 300"),
        (history(f"{DEALT}, p3 cbr lots"), 'must be a number, not "lots"'),
        (history(f"{DEALT}, p3 cbr {'9' * 5000}"), "must be a known number"),
        (history(f"{DEALT}, p4 f"), "The players are p1 to p3"),
        (history(f"{DEALT}, p3 sd"), "not an action of Hold'em No Limit"),
        (history(f"{DEALT}, p3 sm"), "betting is not finished"),
        (history(f"{DEALT}, d db 2c3d8h"), "betting is not finished"),
        (history(f"{DEALT}, p3 f, p1 f, p2 cc"), "Action 6, .* The hand is over"),
        (history(f"{DEALT}, d dh p3 2c"), "gets 2 hole cards"),
        (history(f"{ALL_IN}, d db 2c3d"), "takes 3 here, not 2"),
        (history(f"{ALL_IN}, d db 2c3dAh"), "Ah has been dealt already"),
        (history(f"{ALL_IN}, d db 2c3d1x"), "written like AsTd"),
        (history(f"{ALL_IN}, p1 sm QhQd"), "not the cards that p1 was dealt"),
        (history(f"{ALL_IN}, p3 sm"), "no hand left"),
        (history(f"{DEALT}, p3 cbr 100, p1 cc, p2 f, {BOARD}"), "end before the showdown"),
        (history(ALL_IN), "board is not complete"),
        (history(DEALT), "p3 is to act"),
        (history("d dh p1 AhAd, p3 f"), "p2 has not been dealt"),
        (history(variant="'FT'"), 'The variant is "FT"'),
        (history(min_bet=None), "min_bet is missing"),
        (history(min_bet="true"), "must be a number"),
        (history(min_bet=0), "more than 0"),
        (history(min_bet="1e-999999999"), "too many decimal places"),
        (history(min_bet="1e" + "9" * 30), "exponent is too large"),
        (history(min_bet="1e999999999"), "must be a known number"),
        (history(min_bet="9" * 5000), "too large"),
        (history(antes=[0, 0]), "2 values, for 3 players"),
        (history(antes=[0, 0, -0.25]), "at least 0, not -0.25"),
        (history(starting_stacks="[100, 100, -inf]"), "must be a known number"),
        (history(f"{DEALT}, p3 cbr 20,50"), 'must be a number, not "20,50"'),
        (history(f"{DEALT}, p3 cbr 19.99"), r"between 20\.00 and 300\.00\."),
        (heads_up("p2 cbr 15", "[inf, inf]"), r"is to at least 20\.$"),
        (history(antes="[" * 5000), "too nested"),
        (history(starting_stacks="[100, inf, nan]"), "must be a known number"),
        (history(starting_stacks=[100]), "2 to 23 players"),
        (history(actions=[7]), 'Action 1 is "7"'),
        (history(actions=[""] * 10_001), "the limit is 10,000"),
        ("PokerStars Hand #1", "not a PHH file"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_history_is_refused_with_its_cause(text, message):
    with pytest.raises(CommandError, match=message):
        stacks(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [(history(f"{DEALT}, p1 f"), "Action 4"), (history() + "#" * 1_000_000, "too large")],
    ids=["illegal", "large"],
)
def test_a_refused_file_is_named_and_exits_2(tmp_path, text, message):
    (path := tmp_path / "hand.phh").write_text(text)
    done = croupier("replay", path, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert str(path) in done.stderr
    assert message in done.stderr
