"""`croupier replay` and `croupier advise` on PokerStars' text."""

import json
import re
import sys
import tracemalloc
from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from bot import main
from tests.support.phh import history
from tests.support.pokerstars import SHOWDOWN, WALK, random_hand
from tests.support.reference import reference

NETS = [1197, -1200, 0]
RUN_OUT = SHOWDOWN[SHOWDOWN.index("*** TURN") :]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Each hand's object, and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(text, *words, encoding="utf-8"):
        (tmp_path / "hands").write_bytes(text.encode(encoding))
        status = main([*(words or ["replay"]), "--json", "hands"])
        out, err = capsys.readouterr()
        assert status == (2 if err else 0)
        return [json.loads(line, parse_float=Decimal) for line in out.splitlines()], err

    return run


@pytest.fixture
def nets(run):
    def nets(text, **options):
        results, err = run(text, **options)
        assert not err
        return [result["net"] for result in results]

    return nets


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def added_up(text):
    """Each player's net from the amounts alone, with no rules."""
    nets, bets = Counter(), Counter()
    for line in text.partition("*** SUMMARY")[0].replace("$", "").splitlines():
        if re.match(r"\*\*\* (FLOP|TURN|RIVER)", line):
            bets.clear()
        elif paid := re.match(r"(.+): (posts \D+|calls |bets |raises \S+ to )([\d.]+)", line):
            chips = Decimal(paid[3]) - (bets[paid[1]] if "raises" in paid[2] else 0)
            nets[paid[1]] -= chips
            bets[paid[1]] += 0 if "ante" in paid[2] else chips
        elif back := re.match(r"Uncalled bet \((.+)\) returned to (.+)", line):
            nets[back[2]] += Decimal(back[1])
        elif won := re.match(r"(.+) collected ([\d.]+)", line):
            nets[won[1]] += Decimal(won[2])
    return nets


def test_every_real_hand_gives_the_sites_own_results(run):
    texts = [path.read_text("utf-8") for path in reference("pokerstars").glob("*.txt")]
    results, err = run("".join(texts))
    assert (len(results), err) == (15, "")
    for text, result in zip(texts, results, strict=True):
        assert Counter(dict(zip(result["players"], result["net"], strict=True))) == added_up(text)
        assert sum(result["net"]) == -result["rake"]


def test_hands_that_pokerkit_played_are_seated_and_bet_as_it_did(run):
    luck = Random(1)
    for number in range(60):
        text, nets = random_hand(luck, number, totals=True)
        ((result,), _) = run(text)
        assert [net * 100 for net in result["net"]] == nets, text


def test_antes_count_and_players_are_listed_from_the_buttons_left(run):
    assert run(WALK)[0] == [
        {
            "finishing_stacks": [940, 2070, 2990],
            "net": [-60, 70, -10],
            "players": ["small", "big", "button"],
            "rake": 0,
        }
    ]


@pytest.mark.parametrize(
    "pairs",
    [
        ("Hand #12: ", "Zoom Hand #12: "),
        ("Hand #12: ", "Home Game Hand #12: {Omaha Club #1}"),
        ("Hand #12: ", "Game #12:"),
        ("Hold'em No Limit ($5", "8-Game (Hold'em No Limit, $5"),
        ("$", "€"),
        ("$", "Rs. "),
        ("$", ""),
        ("$1", "$1,", "$1,0", "$10", "$2397", "$2,397.00"),
        (" ", "\xa0"),
        ("\n", " \r\n "),
        ("1200 in chips)", "1200 in chips, $2 bounty)"),
        ("red", "blue: folds"),
        ("red", "Seat 2: (a)"),
        ("green", "collected $5"),
        ("green: folds", "green has timed out\ngreen: folds [7c]\ngrey joins the table at seat #5"),
        ("red: checks", 'red: checks\ngreen said, "red: bets $5"\nx said, "PokerStars Hand #1:"'),
        ("red: posts", "Seat 5: grey ($9 in chips) is sitting out\nred: posts"),
        ("red: posts", "Seat 6: grey ($9 in chips) out of hand (moved)\nred: posts"),
        ("blue: shows [Kh Kd] (a pair of Kings)", "blue: mucks hand"),
        ("Uncalled bet ($330) returned to blue\n", ""),
        ("PokerStars", "Transcript for your last hand\n\n***** # 1 *****\nPokerStars"),
    ],
    ids=lambda pairs: ascii(pairs[1][:30]),
)
def test_the_sites_ways_of_writing_one_hand_give_one_result(nets, pairs):
    assert nets(changed(SHOWDOWN, *pairs)) == [NETS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_may_be_joined_with_no_line_between(nets, encoding):
    text = f"{SHOWDOWN.strip()}\ufeff{WALK}"
    assert nets(text, encoding=encoding) == [NETS, [-60, 70, -10]]


@pytest.mark.parametrize(
    ("post", "paid"), [("big blind $10", 10), ("small & big blinds $15", 15), ("small blind $5", 5)]
)
def test_a_post_out_of_position_is_paid_and_leaves_the_order_alone(nets, post, paid):
    pot = "$2400", f"${2400 + paid}", "$2397", f"${2397 + paid}"
    text = changed(SHOWDOWN, "*** HOLE", f"green: posts {post}\n*** HOLE", *pot)
    assert nets(text) == [[1197 + paid, -1200, -paid]]


def test_a_cap_is_an_all_in_that_leaves_chips_behind(run):
    text = changed(
        SHOWDOWN,
        *("$10 USD", "$10 - $1200 Cap -  USD", "bets $1500", "bets $1170 and has reached the cap"),
        *("Uncalled bet ($330) returned to blue\n", ""),
    )
    assert run(text)[0][0]["finishing_stacks"] == [2397, 800, Decimal("300.50")]


def test_a_hand_that_is_run_twice_is_shared_by_both_boards(run, nets):
    text = SHOWDOWN.replace(
        RUN_OUT,
        "*** FIRST TURN *** [2c 3d 8h] [9s]\n*** FIRST RIVER *** [2c 3d 8h 9s] [Jd]\n"
        "*** SECOND TURN *** [2c 3d 8h] [Ks]\n*** SECOND RIVER *** [2c 3d 8h Ks] [4d]\n"
        "*** FIRST SHOW DOWN ***\nred: shows [Ah Ad]\nblue: mucks hand\n"
        "red collected $1198.50 from pot\n*** SECOND SHOW DOWN ***\nblue: shows [Kh Kd]\n"
        "blue collected $1198.50 from pot\n*** SUMMARY ***\nTotal pot $2400 | Rake $3\n",
    )
    assert nets(text) == [[-1.5, -1.5, 0]]
    assert "by the cards they win 2,400.00" in run(text.replace("Ks", "5s"))[1]


def test_a_player_who_cashes_out_gets_that_and_no_pot(nets):
    out = "red cashed out the hand for $2100 | Cash Out Fee $21"
    assert nets(changed(SHOWDOWN, "red collected $2397 from pot", out)) == [[900, -1200, 0]]


def test_an_all_in_player_who_sits_out_is_folded(nets):
    text = changed(
        WALK,
        *("(1000 in chips)", "(30 in chips) is sitting out", "blind 50", "blind 20 and is all-in"),
        *("(50) returned", "(80) returned", "130", "70"),
    )
    assert nets(text) == [[-30, 40, -10]]


def test_a_short_ante_wins_only_as_much_of_the_others(nets):
    text = changed(
        WALK[: WALK.index("big collected")],
        *("(3000 in", "(4 in", "button: posts the ante 10", "button: posts the ante 4"),
        *("button: folds\n", "", "7c 2d", "As Ac"),
    )
    ending = RUN_OUT[: RUN_OUT.index("red: shows")]
    text += (
        f"*** FLOP *** [2c 3d 8h]\n{ending}big: shows [Kh Kd]\nbig collected 112 from side pot\n"
        "button: shows [As Ac]\nbutton collected 12 from main pot\n"
        "*** SUMMARY ***\nTotal pot 124 Main pot 12. Side pot 112. | Rake 0\n"
    )
    assert nets(text) == [[-60, 52, 8]]


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        (("Rake $3", "Rake $4"), 'Line 25, "Total pot $2400 | Rake $4": The winnings and the rake'),
        (("$2400", "$2500", "$2397", "$2497"), "The bets come to 2,400.00"),
        (("won ($2397)", "won ($2390)"), "but the summary says 2,390.00"),
        (("Ah Ad", "Qh Qd"), "red collects 2,397.00, but by the cards they win 0.00"),
        (("calls $20", "calls $25"), 'Line 12, "blue: calls $25": A call here is 20.00'),
        (("to $30", "to $12"), "to at least 20.00"),
        (("($330)", "($300)"), "330.00 is uncalled"),
        (("$1200 in", "$1300 in"), "red has 1,270.00"),
        (("$300.50", "$300,50"), "Amounts are written like"),
        (("$1500", "$1.500"), "Amounts are written like"),
        (("blue: posts", "red: posts small blind $5\nblue: posts"), "has posted a blind already"),
        (("red: checks\n", ""), "It is red's turn"),
        (("green: folds", "grey: folds"), "grey has no seat"),
        (("[9s]", "[Kh]"), "Kh has been dealt already"),
        (("Board [2c", "Board [2s"), "not the board that was dealt"),
        (("Hold'em No", "6+ Hold'em No"), 'The game is "6+ Hold\'em No Limit"'),
        (("No Limit", "Limit"), 'The game is "Hold\'em Limit"'),
        ((RUN_OUT, ""), "the board is not complete"),
        ((SHOWDOWN[SHOWDOWN.index("*** SUMMARY") :], ""), "ends before its summary"),
        (("*** HOLE CARDS ***", "Hand cancelled"), "The site cancelled the hand"),
        (("green: folds", "x" * 1001), "Line 10 is too long"),
        (("green: folds", "x\n" * 10_000), "too many lines"),
        (("green: folds", "x" * 1_000_000), "The hand is too large"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "",
)
def test_a_hand_that_does_not_add_up_is_named_and_the_rest_go_on(run, pairs, cause):
    results, err = run(changed(SHOWDOWN, *pairs) + WALK)
    assert [result["net"] for result in results] == [[-60, 70, -10]]
    assert err.startswith("croupier: hands #12, line 1: ")
    assert cause in err


def test_a_hand_that_has_lost_its_first_line_is_not_skipped_in_silence(run):
    headless = SHOWDOWN.partition("\n")[2]
    results, err = run(headless + WALK + headless)
    assert (len(results), err.count("lacks its first line")) == (1, 2)


@pytest.mark.parametrize(
    ("start", "site"),
    [
        ("Poker Hand #RC1: Hold'em No Limit ($5/$10) - 2020/01/02", "GGPoker"),
        ("#Game No : 1\n***** 888poker Hand History for Game 1 *****", "888poker"),
        ("***** Hand History for Game 1 *****", "partypoker"),
        ("Winamax Poker - CashGame - HandId: #1-2-3", "Winamax"),
        ("Full Tilt Poker Game #1: Table Test", "Full Tilt"),
        ('<?xml version="1.0"?>\n<session sessioncode="1">', "iPoker"),
        ("Ignition Hand #1 TBL#2 HOLDEM No Limit", "Ignition"),
        ("Some Room Hand #1: Hold'em No Limit ($5/$10)", "Some Room"),
    ],
)
def test_another_sites_hands_are_refused_as_that(run, start, site):
    other = start + SHOWDOWN[SHOWDOWN.index("\n") :]
    for text, read in ((other, 0), (WALK + other + WALK, 2), (other + WALK, 1)):
        results, err = run(text)
        assert len(results) == read
        assert f"from another site, {site}." in err


@pytest.mark.parametrize("start", ["entry,at,order", "Unibet poker, hand 12 - 0.02/0.04 NLHE"])
def test_a_site_that_is_not_known_is_refused_as_another(run, start):
    results, err = run(f"{start}\nSeat 1: Ann\n")
    assert (results, "Another site's hand histories cannot be read" in err) == ([], True)


def test_a_phh_file_may_quote_the_site(nets):
    assert nets(f"# {SHOWDOWN.splitlines()[0]}\n{history()}") == [[100, -100, 0]]


def test_advise_takes_the_heros_last_decision_or_where_the_hand_is_cut_off(run):
    same = history(
        "d dh p1 ????, d dh p2 KhKd, d dh p3 ????, p3 f, p1 cbr 30, p2 cc, d db 2c3d8h, p1 cc",
        starting_stacks=[1200, 2000, 300.5],
    )
    advice, err = run(same, "advise")
    assert (len(advice), err) == (1, "")
    assert run(SHOWDOWN, "advise")[0] == advice
    assert run(SHOWDOWN.partition("blue: bets")[0], "advise")[0] == advice
    assert "Dealt to" in run(changed(SHOWDOWN, "Dealt to blue [Kh Kd]\n", ""), "advise")[1]
    assert "big had no decision" in run(changed(WALK, "to button", "to big"), "advise")[1]


def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch):
    def peak(hands):
        (path := tmp_path / "hands.txt").write_text((WALK + f"{'x' * 900}\n" * 10) * hands)
        tracemalloc.start()
        assert main(["replay", "--json", str(path)]) == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    with (tmp_path / "out").open("w") as out:
        monkeypatch.setattr(sys, "stdout", out)
        peak(1)
        assert peak(300) < peak(30) + 500_000
