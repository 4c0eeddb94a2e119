"""Hard beside two outside references: Pluribus's moves, and Nash at ten big blinds."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.computers.matches import BIG_BLIND, open_hand
from benchmarks.computers.players import quick_ranges
from engine.cards.card import PACK
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.histories.phh_reader import read_history
from engine.games.poker.strategy.holdings import EVERY
from engine.games.poker.strategy.mix import Play, mix

PLURIBUS = Path(__file__).parents[3] / "shared" / "data" / "phh" / "pluribus"

_KINDS = {"fold": "fold", "check": "call", "call": "call", "bet": "raise", "raise": "raise"}


def shove_calls() -> float:
    """The percentage of all holdings with which the big blind calls. It is exact."""
    hand = open_hand(PACK, 2, stack=10 * BIG_BLIND).raise_to(10 * BIG_BLIND)
    plays, shares = quick_ranges(hand, EVERY)
    return float(100 * shares[:, plays.index(Play("call"))].mean())


def beside_pluribus() -> dict[str, list[bool]]:
    """For each measure, whether it held at each of Pluribus's decisions."""
    found = defaultdict(list)
    for hand, move in _decisions_of_pluribus():
        kinds = Counter[str]()
        for play, percent in mix(hand).items():
            kinds[play.verb] += percent
        ((likeliest, _),) = kinds.most_common(1)
        found["after" if hand.board else "before"].append(likeliest == _KINDS[move.verb])
        if hand.board and hand.to_call(move.seat):
            found["differs"].append((kinds["fold"] > 50) != (move.verb == "fold"))
    return found


def _decisions_of_pluribus() -> Iterator[tuple[Hand, Move]]:
    for path in sorted(PLURIBUS.rglob("*.phh")):
        history = read_history(path.read_text(encoding="utf-8"))
        for hand, move in decisions(history.finished()):
            if history.names[move.seat] == "Pluribus":
                yield hand, move
