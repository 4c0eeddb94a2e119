"""How long a decision and a hint take, and how fast `croupier advise` reads hands."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.computers.matches import BIG_BLIND, play_out
from benchmarks.computers.players import HARD
from engine.cards.card import PACK
from engine.coach.advice import advise
from engine.games.poker.betting.hand import Hand
from engine.games.poker.holdem.deal import usual_blinds
from engine.games.poker.holdem.question import HoldemQuestion
from engine.games.poker.phh.writer import write_history
from engine.text.languages import ENGLISH


def six_handed_turns(count: int) -> list[Hand]:
    """From Hard's own play, shuffled so that no turn finds its board already ranked."""
    luck, turns = Random(1), list[Hand]()
    while len(turns) < count:
        turns += list(play_out(luck.sample(PACK, len(PACK)), [HARD] * 6, luck))[:-1]
    return luck.sample(turns, count)


def decide(hand: Hand) -> None:
    HARD(hand, Random(1))


def hint(hand: Hand) -> None:
    assert hand.actor is not None
    rivals = tuple(seat for seat in hand.live if seat != hand.actor)
    advise(HoldemQuestion(hand=hand, seat=hand.actor, rivals=rivals), ENGLISH)


def milliseconds(work: Callable[[Hand], None], turns: list[Hand]) -> tuple[float, float]:
    """The median and the 99th percentile."""
    taken = []
    for hand in turns:
        began = time.perf_counter()
        work(hand)
        taken.append(1e3 * (time.perf_counter() - began))
    return statistics.median(taken), statistics.quantiles(taken, n=100)[-1]


def hands_advised_a_second(turns: list[Hand]) -> float:
    """By the real command, its start included."""
    blinds = usual_blinds(BIG_BLIND, 6)
    texts = (write_history(h, blinds, [], viewer=h.actor or 0, number=1) for h in turns)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        path.write_text("".join(f"[{n}]\n{text}" for n, text in enumerate(texts, 1)), "utf-8")
        began = time.perf_counter()
        command = [sys.executable, "-m", "bot", "advise", "--json", str(path)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return len(turns) / (time.perf_counter() - began)
