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
from benchmarks.computers.players import EASY, QUICK
from engine.cards.card import PACK
from engine.coach.advice import advise
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.phh_writer import write_phh
from engine.games.poker.table.question import PokerQuestion, PokerReview
from engine.text.languages import ENGLISH


def six_handed_turns(count: int) -> list[Hand]:
    """From Hard's own play, shuffled so that no turn finds its board already ranked."""
    luck, turns = Random(1), list[Hand]()
    while len(turns) < count:
        turns += list(play_out(luck.sample(PACK, len(PACK)), [QUICK] * 6, luck))[:-1]
    return luck.sample(turns, count)


def decide(hand: Hand) -> None:
    QUICK(hand, Random(1))


def review(hand: Hand) -> None:
    """Of a finished hand, for whoever was last to act."""
    seat = next(m.seat for m in reversed(hand.moves) if m.verb != "return")
    advise(PokerReview(1, hand.seen_by(seat), seat), ENGLISH)


def easy_hands(count: int) -> list[Hand]:
    """Finished after a flop, and with a beginner's share of mistakes."""
    luck, found = Random(1), list[Hand]()
    while len(found) < count:
        *_, end = play_out(luck.sample(PACK, len(PACK)), luck.choices(EASY, k=6), luck)
        found += [end] * bool(end.board)
    return found


def hint(hand: Hand) -> None:
    assert hand.actor is not None
    advise(PokerQuestion(hand=hand, seat=hand.actor), ENGLISH)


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
    names = [f"p{seat}" for seat in range(1, 7)]
    texts = (write_phh(HandHistory(names, [], blinds, h.seen_by(h.actor))) for h in turns)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        path.write_text("".join(f"[{n}]\n{text}" for n, text in enumerate(texts, 1)), "utf-8")
        began = time.perf_counter()
        command = [sys.executable, "-m", "bot", "advise", "--quick", "--json", str(path)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return len(turns) / (time.perf_counter() - began)
