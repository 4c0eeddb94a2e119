"""`croupier play`, as its user meets it."""

import io
import json
import signal
import subprocess
import sys

import pytest

import bot
from engine.games.common import CUT
from engine.games.screen import Choice, Prompt
from engine.terminal.play.typed_choice import read_choice
from engine.text.errors import CommandError
from tests.support.command import croupier
from tests.support.reference import ROOT


@pytest.fixture
def play(monkeypatch, capsys):
    """Runs the command in this process, which is quicker: its status, output and errors."""

    def run(words, typed="", top=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status = bot.main(["play", *words.split(), "--top", top])
        return status, *capsys.readouterr()

    return run


def rounds(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_deck_alone_means_classroom(play):
    status, output, _ = play("blackjack --deck shuffled")
    assert (status, "== Classroom blackjack ==" in output) == (0, True)


def test_the_reference_game_is_played_with_no_token_or_database():
    done = croupier("play", "blackjack", "--rules", "classroom", typed="hit\nHIT\nplay again\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Player hits and draws the Jack of Spades: 19." in done.stdout
    assert "Player wins: the dealer is bust with 26." in done.stdout
    assert "3♥️ 5♦️" in done.stdout


@pytest.mark.parametrize(("yes", "no"), [("y", "n"), ("Yes", " NO. ")])
def test_yes_and_no_answer_hit_or_stand_and_play_again(play, yes, no):
    answers = [yes, yes, yes, no, no, no, "play again", "stand", "stand"]
    status, out, _ = play("blackjack --rules classroom --json", "\n".join(answers))
    assert (status, [[hand["cards"] for hand in done["hands"]] for done in rounds(out)]) == (
        0,
        [[["2S", "7C", "JS"], ["6C", "KH", "QH"]], [["3H", "5D"], ["JH", "6D"]]],
    )


@pytest.mark.parametrize(("typed", "net"), [("y\nn\n", 50), ("n\nn\n", 100), ("no\ny\n", -100)])
def test_yes_and_no_answer_insurance_first(play, typed, net):
    _, out, _ = play("blackjack --bet 100 --json", typed, "TS AH 9S 7D KC")
    assert [done["net"] for done in rounds(out)] == [net]


def test_n_still_begins_next_hand(play):
    _, out, _ = play("poker --buyin 2k --json", "join\nstart\nfold\nn\nfold\n")
    assert len(rounds(out)) == 2


def test_ctrl_c_ends_it_cleanly():
    command = [sys.executable, ROOT / "bot.py", "play", "poker"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell's background job inherits an ignored SIGINT, as would this child.
    with subprocess.Popen(
        command, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert any(b"[Play again]" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_json_is_one_object_a_round_and_nothing_else(play):
    status, out, err = play("blackjack --json", "stand\n", top="KS 8H 9D 9C")
    hands = [{"name": "Player", "cards": ["KS", "8H"]}, {"name": "Computer", "cards": ["9D", "9C"]}]
    assert (status, rounds(out)) == (0, [{"game": "simple", "outcome": "win", "hands": hands}])
    assert "a tie goes to the player" in err


def test_rounds_that_end_on_the_deal_are_reported(play):
    _, out, _ = play("poker --json --ranking Standard", "p\np\n", "KS KH 2D 5C 9S AS AH 3D 6C TS")
    assert len(rounds(out)) == 3
    assert rounds(out)[0]["outcome"] == "lose"


def test_casino_reports_the_net_with_insurance(play):
    _, out, _ = play("blackjack --rules casino --bet 1k --json", "ins\nst\n", "TS AH 9S 7D")
    assert [(done["outcome"], done["net"]) for done in rounds(out)] == [("win", 500)]


@pytest.mark.parametrize("typed", ["Change bet 2 500\n", "c 2.5k\n", "change\n2,500\n"])
def test_a_prompt_is_answered_on_the_same_line_or_the_next(play, typed):
    assert "bet 2,500" in play("blackjack --bet 100", typed, top="AS 9H KS 9D")[1]


def test_a_bad_line_is_asked_again(play):
    typed = f"xyzzy\n\ns\nhit me\n{'h' * 1_001}\nst\n"
    status, out, err = play("blackjack --json", typed, top="KS 8H 9D 9C")
    assert (status, len(rounds(out))) == (0, 1)
    assert err.count("Type Hit, Stand, Shuffle or Hint") == 3
    assert "That could be Stand or Shuffle." in err
    assert "too long" in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_may_come_from_a_file_saved_on_windows(play, encoding):
    _, out, _ = play("blackjack --rules classroom --json", "H\r\n [Hit] \r\n".encode(encoding))
    assert [done["outcome"] for done in rounds(out)] == ["win"]


def test_every_seat_is_played_from_one_keyboard_round_after_round(play):
    typed = "stand\n" * 4 + "again\n" + "stand\n" * 4
    _, out, _ = play("blackjack --rules classroom --seats 3 --json", typed)
    names = ["Player 1", "Player 2", "Player 3", "Dealer (Player 1)"]
    assert [[hand["name"] for hand in done["hands"]] for done in rounds(out)] == [names, names]


def test_a_shared_casino_table_reports_its_first_seat(play):
    _, out, _ = play("blackjack --bet 30 --seats 2 --json", "st\nst\n", "9S TS 8H 7S TD TH")
    assert [done["net"] for done in rounds(out)] == [-30]


def test_hint_and_review_are_explained(play):
    _, out, _ = play("blackjack", "hint\nstand\nreview\n", top="KS QH 9D 9C")
    assert "Best move: Stand" in out
    assert "1 of 1" in out


def test_holdem_shows_the_persons_cards_unasked_and_gives_the_history(play):
    _, out, _ = play("poker --game holdem --computers 1", "fold\nhand h\nleave\n", "2C 7D AS AH")
    assert "Your cards  A♠️ A♥️" in out
    assert "2♣" not in out
    assert 'variant = "NT"' in out


def test_people_join_a_holdem_table_that_has_no_computers(play):
    _, out, _ = play("poker --buyin 2k --json", "join\nstart\nfold\n")
    assert [(done["game"], abs(done["net"])) for done in rounds(out)] == [("holdem", 10)]


@pytest.mark.parametrize(
    ("words", "top", "cause"),
    [
        ("blackjack --rules simple --bet 5", "", "never played for chips"),
        ("blackjack --ranking standard", "", '"ranking"'),
        ("blackjack --game holdem", "", "--game does not fit blackjack"),
        ("poker --rules casino", "", "--rules does not fit poker"),
        ("blackjack --bet 5", "", "10 to 1,000,000"),
        ("blackjack --rules casino --seats 9", "", "1 to 5 seats"),
        ("blackjack", "AS 1X", '"1X" is not a card'),
        ("blackjack --rules classroom --seats 2", "AS AS", "named 2 times"),
    ],
)
def test_bad_options_are_named(play, words, top, cause):
    status, out, err = play(words, top=top)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_typed_amount_is_never_taken_for_the_start_of_a_buttons():
    least = Choice("least", "Raise to 40")
    typed = Choice("raise", "Raise to…", prompt=Prompt("Raise", "Raise to"))
    assert read_choice("raise to 40", [least, typed]) == (least, "")
    assert read_choice("raise to 4", [least, typed]) == (typed, "4")
    with pytest.raises(CommandError):
        read_choice("raise to 4", [least])


def test_a_choice_is_read_as_it_is_said():
    half, typed = Choice("half", "½ pot 27"), Choice("raise", "Raise…", prompt=Prompt("", ""))
    assert read_choice("1/2 pot", [half, typed]) == (half, "")
    assert read_choice("Raise to 300", [half, typed]) == (typed, "to 300")
    assert read_choice("bet 300", [half, typed]) == (typed, "300")
    assert read_choice("cut to the chase", [CUT]) == (CUT, "to the chase")
