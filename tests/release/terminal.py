"""What programs rely on in the `croupier` command: flags, exit statuses and output."""

import io
import json
import os
import re
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import bot
from tests.support.reference import FIXTURES

SUBCOMMANDS = (
    *("play", "compare", "odds blackjack", "odds poker", "verify", "replay"),
    *("audit", "migrate", "backup", "copy"),
)
HAND = """\
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [50, 200, 200]
actions = [
  "d dh p1 AsAd", "d dh p2 KsKd", "d dh p3 QsQd", "p3 cbr 200", "p1 cc", "p2 cc",
  "d db 2c3d8h", "d db 9s", "d db 4d",
]
"""
BLACK, WHITE = "2H 3D 5S 9C KD", "2C 3H 4S 8C AH"
SHOWDOWN = "KS KH 2D 3C 4H AS AH 5D 6C 7H"

# Arguments, divided by "|", and standard input. They run in order, in one folder.
CALLS = (
    ("play|blackjack|--json|--top|TS 5H 3D 9C 9D", "hit\nstand\n"),
    ("play|blackjack|--json|--top|AS AH", ""),
    ("play|blackjack|--json|--rules|classroom", "hit\nhit\nplay again\nstand\nstand\n"),
    ("play|blackjack|--json|--rules|classroom|--seats|2", "stand\nstand\nstand\n"),
    ("play|blackjack|--json|--rules|classroom|--deck|shuffled|--top|2S 3S 4S 5S", "st\nst\n"),
    ("play|blackjack|--json|--bet|100|--top|KS 9H QD 8C", "stand\n"),
    ("play|blackjack|--json|--bet|1k|--top|8S TH 8D 8H 3C KC 9C", "split\ndouble\nstand\n"),
    ("play|blackjack|--json|--rules|casino|--top|TS AH 9S KH", "insurance\n"),
    ("play|blackjack|--json|--rules|casino|--seats|2|--top|TS 9S TH KS 7S 8H", "stand\nsurr\n"),
    (f"play|poker|--json|--top|{SHOWDOWN}", ""),
    (f"play|poker|--json|--ranking|standard|--top|{SHOWDOWN}", ""),
    ("play|poker|--json|--buyin|500|--top|AS AH KS KH 2C 7D 9H JC 3S", "join\nstart\nall\ncall\n"),
    ("play|poker|--json|--game|holdem|--computers|1|--top|AS AH 7C 2D", "fold\n"),
    ("play|blackjack|--rules|simple|--bet|10", ""),
    ("play|poker|--computers|8", ""),
    ("play|chess", ""),
    (f"compare|{BLACK}|{WHITE}", ""),
    (f"compare|Black: {BLACK} White: {WHITE}|--ranking|category", ""),
    ("compare|2H 2D 2S 5C 5D|2C 3C 4C 8C KC|--ranking|interview", ""),
    ("compare|--file|headed.csv", ""),
    ("compare|--file|bad-line.txt", ""),
    (f"compare|{BLACK}|2C", ""),
    ("compare|--file|absent.txt", ""),
    ("odds|blackjack|8 8|--dealer|10|--json", ""),
    ("odds|blackjack|A,7|--dealer|9|--json", ""),
    ("odds|blackjack|5 4 7|--dealer|A|--json", ""),
    ("odds|blackjack|5 6 K|--dealer|2|--json", ""),
    ("odds|blackjack|A K|--dealer|6|--json", ""),
    ("odds|blackjack|10 6|--rules|simple|--json", ""),
    ("odds|blackjack|A K|--rules|simple|--json", ""),
    ("odds|blackjack|K Q 5|--dealer|2", ""),
    ("odds|blackjack|K Q|--rules|classroom", ""),
    ("odds|poker|AhKh|QsQc|--board|2h7hTd|--json", ""),
    ("odds|poker|AhKh", ""),
    ("verify|proof.json", ""),
    ("verify|edited.json", ""),
    ("verify|hand.phh", ""),
    ("replay|hand.phh|hand.phh|--json", ""),
    ("replay|hand.phh", ""),
    ("replay|proof.json", ""),
    ("audit", ""),
    ("migrate", ""),
    ("backup|backup.sqlite3", ""),
    ("backup|backup.sqlite3", ""),
    ("copy|sqlite:///backup.sqlite3|sqlite:///copy.sqlite3", ""),
    ("copy|sqlite:///backup.sqlite3|sqlite:///copy.sqlite3", ""),
)


def flags():
    """By subcommand, the flags and the listed values that its --help gives."""
    found = {}
    for name in SUBCOMMANDS:
        usage = call([*name.split(), "--help"])[1].partition("\n\n")[0]
        values = ",".join(re.findall(r"\{(.+?)\}", usage)).split(",")
        found[name] = sorted({*re.findall(r"--[\w-]+", usage), *filter(None, values)})
    return found


def results(folder, calls):
    """Each call's status, and whatever it prints that a program would read."""
    _lay_out_files(folder)
    found = []
    with chdir(folder):
        for words, typed in calls:
            status, output = call(words.split("|"), typed)
            result = {"call": words, "input": typed, "status": status}
            if "--json" in words:
                lines = output.splitlines()
                result["json"] = [json.loads(line, parse_float=_round) for line in lines]
            elif words.startswith("compare"):
                result["output"] = output
            found.append(result)
    return found


def call(words, typed=""):
    """The exit status and standard output."""
    output = io.StringIO()
    with (
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()))),
        patch.dict(os.environ, DATABASE_URL="sqlite:///croupier.sqlite3"),
        redirect_stdout(output),
        redirect_stderr(io.StringIO()),
    ):
        try:
            status = bot.main(words)
        except SystemExit as exit_:
            status = exit_.code
    return status, output.getvalue()


def _round(digits):
    return round(float(digits), 9)  # the last places differ from one processor to another


def _lay_out_files(folder):
    proof = (FIXTURES / "proof-1.json").read_text()
    (folder / "proof.json").write_text(proof)
    (folder / "edited.json").write_text(proof.replace('"packs": ', '"packs": 1'))
    (folder / "hand.phh").write_text(HAND)
    (folder / "headed.csv").write_text(f"White,Black\n{BLACK},{WHITE}\n")
    (folder / "bad-line.txt").write_text(f"{BLACK} {WHITE}\nXX\n{WHITE} {BLACK}\n")
    shutil.copy(FIXTURES / "database-1.sqlite3", folder / "croupier.sqlite3")
