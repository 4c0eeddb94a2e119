"""Feed one of our readers damaged copies of a good file: `python -m tests.support.fuzz KIND COUNT`.

It prints how many ended with each status. A failure leaves its input in the current folder.
"""

import io
import json
import random
import re
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from bot import main
from engine.settings import load_settings
from engine.text.errors import CommandError
from tests.support.phh import BOARD, DEALT, heads_up, history, many
from tests.support.pokerstars import SHOWDOWN, WALK
from tests.support.reference import FIXTURES

_DEAL = "2H 3D 5S 9C KD", "2C 3H 4S 8C AH"
_SHOWDOWN = f"{DEALT}, p3 cbr 200, p1 cc, p2 cc, p3 sm ????, {BOARD}, p1 sm -, p2 sm"
SAMPLES = {
    "hand.phh": history(_SHOWDOWN, players=["a", "b", "c"], ante_trimming_status="true"),
    "hands.phhs": many(
        heads_up("p2 cbr 0.75, p1 f", "[inf, 12.40]", "[0.10, 0.25]", "0.25"),
        history(_SHOWDOWN, _note="'''\n[3]\n'''"),
    ),
    "hands.txt": f"{SHOWDOWN}\n\n{WALK}",
    "proof.json": (FIXTURES / "proof-1.json").read_text(),
    "cards.json": (FIXTURES / "proof-2.json").read_text(),
    "deals.csv": 'Deals\nid,Black,White,notes\n1,{0},{1},"a,\nb"\nInput: {0} {1}\n'.format(*_DEAL),
    ".env": 'A=1\nDISCORD_TOKEN="a.b"\nSHARD_COUNT=4 # all\nSHARD_IDS=0-${A}\nHISTORY_DAYS=7\n',
}
_COMMANDS = {
    "hand.phh": ["replay"],
    "hands.phhs": ["replay", "--json"],
    "hands.txt": ["replay"],
    "proof.json": ["verify"],
    "cards.json": ["verify"],
    "deals.csv": ["compare", "--file"],
}
_PIECES = [
    *"[]{}.,;=#'\"\\\n\r\t -$|\0\x1b\x85\u2028\ufeff²٣♠",
    *("'''", '"""', "a.", "[1]\n", "${A}", "\\u", "\\ud800", "??", "0", "9", "Black", "p1 sm"),
]
_VALUES = [
    *("0", "-1", "0.001", "1e30", "1e-30", "0e999999999", "inf", "-inf", "nan", "0x10", "9" * 5000),
    *("true", "null", "[]", "{}", '""', "2024-01-01", "p1", "p3", "f", "cc", "sm", "cbr", "Ah"),
]
_LONGEST_MESSAGE = 2_000


def damaged(text, luck):
    for _ in range(luck.choice([1, 1, 2, 4])):
        start, end = luck.choice([word.span() for word in re.finditer(r"[\w.?]+|$", text[:5000])])
        at = luck.randint(0, len(text))
        match luck.randrange(6):
            case 0 | 1:
                text = text[:start] + luck.choice(_VALUES) + text[end:]
            case 2:
                text = text[:at] + luck.choice(_PIECES) + text[at:]
            case 3:
                at = luck.choice([at, start, end])
                text = text[:at] + luck.choice(_PIECES) * luck.choice([40, 900, 20_000]) + text[at:]
            case 4:
                text = text[:at] + text[at + luck.choice([1, 10, 1000]) :]
            case 5:
                text = text[:at] + text[at : at + 30] * luck.choice([1, 50]) + text[at:]
    data = text.encode(luck.choice(["utf-8"] * 9 + ["utf-16"]))
    if data and luck.random() < 0.1:
        at = luck.randrange(len(data))
        data = data[:at] + luck.randbytes(luck.randint(0, 2)) + data[at + 1 :]
    return data


def status_of(name):
    if name == ".env":
        try:
            load_settings()
        except CommandError:
            return 2
        return 0
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        status = main([*_COMMANDS[name], name])
    said = errors.getvalue()
    assert ("croupier: " in said) == bool(status)
    assert "\x1b" not in said
    assert max(map(len, said.split("\n"))) < _LONGEST_MESSAGE
    return status


def fuzz(name, count):
    statuses = Counter()
    for seed in range(count):
        Path(name).write_bytes(damaged(SAMPLES[name], random.Random(seed)))
        statuses[status_of(name)] += 1
    return statuses


if __name__ == "__main__":
    print(json.dumps(fuzz(sys.argv[1], int(sys.argv[2]))))
