"""`croupier replay` on what sites and pokerkit write: money, unknown stacks and many hands."""

import json
import os
import random
import sys
import tracemalloc
from collections import Counter
from decimal import Decimal

import pokerkit
import pytest

from bot import main
from engine.games.poker.histories import formats
from engine.terminal import hand_files
from tests.support.command import croupier
from tests.support.phh import BOARD, DEALT, heads_up, history, many
from tests.support.pokerstars import random_hand

TIE = "d db AsKsQs, p1 cc, p2 cc, d db Js, p1 cc, p2 cc, d db Ts, p1 cc, p2 cc"


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    """Replays a text: the status, each hand's object with exact numbers, and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(text, name="hands.phhs", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        status = main(["replay", "--json", name])
        out, err = capsys.readouterr()
        return status, [json.loads(line, parse_float=Decimal) for line in out.splitlines()], err

    return run


def folded(stack):
    """A hand that can be told from others by its result."""
    return heads_up("p2 f", [100, stack + 5])


def told_apart(results):
    return [result["finishing_stacks"][1] for result in results]


def decimals(text):
    return list(map(Decimal, text.split()))


def test_money_is_answered_in_the_files_units(tmp_path):
    text = heads_up("p2 f", "[25, 12.40]", "[0.10, 0.25]", "0.25")
    (path := tmp_path / "hand.phh").write_text(text)
    printed = croupier("replay", "--json", path).stdout
    assert printed == '{"finishing_stacks": [25.10, 12.30], "net": [0.10, -0.10]}\n'
    told = croupier("replay", path).stdout
    assert "  p2 posts 0.10.\n  p1 posts 0.25.\n  p2 folds.\n  p1 takes back 0.15 uncalled." in told
    assert "  p1 wins the pot of 0.20.\nStacks\n  p1: 25.10 (+0.10)\n  p2: 12.30 (-0.10)\n" in told


def test_an_unknown_stack_is_null_and_its_net_is_known(tmp_path):
    (path := tmp_path / "hand.phh").write_text(heads_up("p2 f", "[inf, inf]"))
    printed = croupier("replay", "--json", path).stdout
    assert printed == '{"finishing_stacks": [null, null], "net": [5, -5]}\n'
    told = croupier("replay", path).stdout
    assert "Seats\n  p1: unknown, " in told
    assert told.endswith("Stacks\n  p1: unknown (+5)\n  p2: unknown (-5)\n")


def test_an_unknown_stack_covers_any_bet(replay):
    played = f"p2 cbr {10**18}, p1 cc, {BOARD}, p1 sm AhAd, p2 sm KhKd"
    _, [result], _ = replay(heads_up(played, "[50.5, inf]"))
    assert result == {"finishing_stacks": [101, None], "net": decimals("50.5 -50.5")}


def test_no_digit_is_lost(replay):
    third = "33." + "3" * 28
    _, [result], _ = replay(heads_up("p2 f", f"[{10**17}.01, {third}]", "[1e-8, 2e-8]", "2e-8"))
    assert result["finishing_stacks"] == decimals(f"{10**17}.01000001 33.33333332{'3' * 20}")


@pytest.mark.parametrize(
    ("bet", "net"), [("20.125", "20.125"), ("1,000.50", "1000.5"), ("1E+2", "100"), ("25.", "25")]
)
def test_a_bet_is_read_as_pokerkit_reads_it(replay, bet, net):
    _, [result], _ = replay(heads_up(f"p2 cbr {bet}, p1 cc, d db 2c3d8h, p1 f", [5000, 5000]))
    assert result["net"] == decimals(f"-{net} {net}")


@pytest.mark.parametrize(
    ("ante", "net"), [("1.0", "1 0 -1"), ("0.5", "0.25 0.25 -0.5"), ("0.05", "0.03 0.02 -0.05")]
)
def test_a_pot_is_split_to_the_cent_unless_every_amount_is_whole(replay, ante, net):
    text = history(f"{DEALT}, p3 f, p1 cc, p2 cc, {TIE}", antes=f"[0, 0, {ante}]")
    assert replay(text)[1][0]["net"] == decimals(net)


def test_only_those_in_a_pot_that_nobody_showed_for_have_no_result(replay, capsys):
    dealt = "d dh p1 AhAd, d dh p2 ????, d dh p3 ????"
    text = history(f"{dealt}, p3 cbr 200, p1 cc, p2 cc, {BOARD}, p1 sm -, p2 sm ????, p3 sm ????")
    result = {"finishing_stacks": [300, None, None], "net": [200, None, None]}
    assert replay(text) == (0, [result], "")
    assert main(["replay", "hands.phhs"]) == 0
    ending = "cards are unknown.\nStacks\n  p1: 300 (+200)\n  p2: unknown\n  p3: unknown\n"
    assert capsys.readouterr().out.endswith(ending)


@pytest.mark.filterwarnings("ignore:The field 'time_zone_abbreviation'")
def test_what_pokerkit_makes_of_pokerstars_hands_replays_to_what_the_site_paid(replay):
    count = int(os.environ.get("POKERSTARS_HANDS", 150))
    texts, paid = zip(*(random_hand(random.Random(n), n) for n in range(count)), strict=True)
    histories = pokerkit.HandHistory.from_pokerstars("\n\n".join(texts), error_status=True)
    status, results, _ = replay(pokerkit.HandHistory.dumps_all(histories))
    seen = Counter()
    for text, cents, result in zip(texts, paid, results, strict=True):
        ours = [100 * net for net in result["net"]]
        # pokerkit gives one winner all the odd cents.
        assert max(abs(a - b) for a, b in zip(ours, cents, strict=True)) < len(cents) - 1, text
        assert sum(ours) == 0
        seen.update(exact=ours == cents, mucks="mucks" in text, posts=text.count("big blind") - 1)
    assert status == 0
    assert seen["exact"] > 0.97 * count
    assert min(seen["mucks"], seen["posts"]) > 0


@pytest.mark.parametrize("name", ["hands.phhs", "HANDS.PHHS", "hands.phh", "hands.txt"])
def test_each_hand_of_a_file_gets_a_result(replay, name):
    status, results, _ = replay(f"# A night\n\n{many(folded(1), folded(2))}", name)
    assert (status, told_apart(results)) == (0, [1, 2])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_hands_come_in_the_files_order_however_they_are_headed(replay, encoding):
    headers = ["[10]", "  [ 2 ]  # café", "['a.b]']", '["x"]', "[10]"]
    text = "".join(f"{header}\n{folded(n)}" for n, header in enumerate(headers, 1))
    status, results, _ = replay(text.replace("\n", "\r\n"), encoding=encoding)
    assert (status, told_apart(results)) == (0, [1, 2, 3, 4, 5])


@pytest.mark.parametrize(
    "fields",
    [
        f"_note = '''\n[7]\n{folded(7)}\n[8]\n'''",
        '_note = """say \\"""\n[7]\n"""',
        "_note = \"'''\"  # [ '''",
        "_rows = [\n  [1],\n  [\n2],\n  [3]\n]",
        "[1._source]\nvariant = 'FT'\n[[1._tags]]\nname = 'x'",
        f"_url = '{'a.' * 100}'  # {'[.' * 100}\n_odds = {[0.5] * 100}",
    ],
    ids=lambda text: text[:20],
)
def test_a_users_own_fields_are_passed_over(replay, fields):
    status, results, _ = replay(many(f"{folded(1)}{fields}\n", folded(2)))
    assert (status, told_apart(results)) == (0, [1, 2])


def test_a_table_in_a_file_of_one_hand_is_not_a_second(replay):
    status, results, _ = replay(f"{folded(1)}[_source]\nsite = 'x'\n", "hand.phh")
    assert (status, told_apart(results)) == (0, [1])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (history(f"{DEALT}, p1 f"), 'Action 4, "p1 f"'),
        (history(variant="'FO/8'"), 'The variant is "FO/8"'),
        ("", "The field variant is missing"),
        ("variant = 'NT'\nantes = oops\n", "(at line 11, column 9)"),
        ("actions = ['p1 f',\n", "not a PHH file"),
        ("_note = '''never closed\n", "not a PHH file"),
        ("_note = 'never closed\n", "not a PHH file"),
        (f"_note = '{'x' * 1_000_000}'\n", "too large"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_hand_is_reported_with_its_place_and_the_rest_go_on(replay, bad, cause):
    status, results, err = replay(many(folded(1), bad, folded(3), folded(4)))
    assert (status, told_apart(results), err.count("\n")) == (2, [1, 3, 4], 1)
    assert err.startswith("croupier: hands.phhs [2], line 9: ")
    assert cause in err


@pytest.mark.parametrize("header", ["[2", "[[2]]", "[hand 2]"])
def test_a_bad_header_costs_its_own_hand(replay, header):
    status, results, err = replay(many(*map(folded, (1, 2, 3))).replace("[2]", header))
    assert (status, told_apart(results)) == (2, [1, 3])
    assert f"{header}, line 9: " in err


def test_a_title_above_the_first_hand_costs_none(replay):
    status, results, err = replay(f"My hands\n{many(folded(1))}")
    assert (status, told_apart(results)) == (2, [1])
    assert "hands.phhs: This is not a PHH file" in err


def test_a_bad_file_is_named_and_the_rest_go_on(tmp_path):
    (tmp_path / "good.phh").write_text(folded(1))
    (tmp_path / "empty.phhs").write_text("# nothing\n")
    (tmp_path / "picture.phh").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    with (tmp_path / "huge.phhs").open("w") as huge:
        huge.write(many(folded(2), folded(3)))
        huge.truncate(100_000_001)
    names = ["absent.phh", "good.phh", "empty.phhs", "picture.phh", "huge.phhs", "good.phh"]
    done = croupier("replay", "--json", *names, cwd=tmp_path)
    assert (done.returncode, told_apart(map(json.loads, done.stdout.splitlines()))) == (2, [1, 1])
    assert done.stderr.splitlines() == [
        "croupier: Cannot read absent.phh: No such file or directory.",
        "croupier: empty.phhs: The file holds no hand.",
        "croupier: picture.phh: This is not a text file in UTF-8 or UTF-16.",
        "croupier: huge.phhs is too large: the limit is 100,000,000 bytes.",
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev/zero")
def test_a_stream_with_no_end_is_stopped_at_the_limit(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(hand_files, "_LARGEST_FILE", 3_000_000)
    (path := tmp_path / "endless.phhs").symlink_to("/dev/zero")
    assert main(["replay", str(path)]) == 2
    assert "the limit is 3,000,000 bytes" in capsys.readouterr().err


def test_hands_past_the_limit_are_not_read(replay, monkeypatch):
    monkeypatch.setattr(formats, "MOST_HANDS", 2)
    status, results, err = replay(many(*map(folded, (1, 2, 3))))
    assert (status, told_apart(results)) == (2, [1, 2])
    assert "too many hands" in err


def test_hands_and_line_numbers_carry_on_from_block_to_block(replay):
    status, results, err = replay(many(*map(folded, range(1, 1001)), ""))
    assert (status, told_apart(results)) == (2, list(range(1, 1001)))
    assert "[1001], line 8001: " in err


def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch):
    def peak(count):
        (path := tmp_path / "hands.phhs").write_text(many(*[folded(1) + "#" * 20_000] * count))
        tracemalloc.start()
        try:
            assert main(["replay", str(path)]) == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdout", nowhere)
        assert peak(200) < peak(20) + 500_000


@pytest.mark.parametrize("stacks", [[50], [50, 60]])
def test_a_dash_reads_one_hand_or_many_from_standard_input(stacks):
    hands = [f"[{stack}]\n" * (len(stacks) > 1) + folded(stack) for stack in stacks]
    done = croupier("replay", "--json", "-", typed="\n".join(hands))
    assert (done.returncode, told_apart(map(json.loads, done.stdout.splitlines()))) == (0, stacks)


def test_empty_standard_input_is_named_in_the_refusal():
    done = croupier("replay", "-")
    assert (done.returncode, "standard input: The file holds no hand" in done.stderr) == (2, True)
