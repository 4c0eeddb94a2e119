"""Our hand histories, as pokerkit and our own reader replay them."""

import random
from collections import Counter

import pokerkit
import pytest

from engine.games.poker.betting.pots import finishing_stacks, pots
from engine.games.poker.histories.phh_reader import read_history
from tests.support.holdem import Table
from tests.support.pokerkit_oracle import HANDS, same_but_for_odd_chips

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


def has_a_pot_that_all_gave_up(hand):
    """pokerkit fails on a side pot whose last owner mucks, as one who has left the table does."""
    return any(set(pot.seats).isdisjoint(hand.live) for pot in pots(hand))


def test_pokerkit_pays_an_all_in_whose_only_caller_left():
    table = Table(3)
    table.change_seat(0, stack=300)
    table.press(0, "start")
    table.play("allin call").press(1, "leave")
    table.play("fold")
    *_, state = pokerkit.HandHistory.loads(table.ask(2, "phh").text)
    assert state.stacks == [700, 990, 610]


def test_pokerkit_and_our_own_reader_replay_our_exports_to_the_same_stacks():
    verbs = Counter()
    for seed in range(HANDS // 20):
        luck = random.Random(seed)
        table = Table(luck.randint(2, 6), seed=str(seed))
        for _ in range(3):
            dealer = next((p for p in table.game.seated if table.stacks[p]), None)
            if not table.game.table.seats.can_deal or any(
                0 < s < 10 for s in table.stacks.values()
            ):
                break  # a short big blind is one of pokerkit's departures
            table.press(dealer, "next" if table.results else "start")
            while table.actor is not None:
                if luck.random() < 0.06:
                    table.press(luck.choice(sorted(table.game.seated)), "leave")
                    continue
                bets = {"fold", "check", "call", "raise-min", "raise-pot", "allin"}
                offered = sorted(bets & set(table.labels(table.actor)))
                table.play(luck.choice(offered + [n for n in offered if n[0] == "c"] * 4))
            hand, text = table.game.table.deal.hand, luck.choice(table.results[-1]).attachment.text
            assert finishing_stacks(read_history(text).finished()) == finishing_stacks(hand)
            if has_a_pot_that_all_gave_up(hand):
                continue
            *_, state = pokerkit.HandHistory.loads(text)
            assert same_but_for_odd_chips(hand, state.stacks), text
            verbs.update(move.verb for move in hand.moves)
    assert verbs.keys() == {"blind", "fold", "check", "call", "bet", "raise", "return", "muck"}
