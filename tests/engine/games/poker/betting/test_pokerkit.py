"""pokerkit as the oracle: random hands, and its three known departures."""

import random
from collections import Counter
from functools import lru_cache

import pokerkit
import pytest

from engine.cards.card import PACK
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.betting.pots import finishing_stacks
from engine.games.poker.histories.phh_writer import by_position
from tests.support.holdem import hand_of, shares
from tests.support.pokerkit_oracle import (
    AUTOMATIONS,
    HANDS,
    oracle_raises,
    reopened_by_a_short_first_raise,
    same_but_for_odd_chips,
)

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


@pytest.fixture(autouse=True)
def remembering_oracle(monkeypatch):
    """pokerkit ranks the same hand many times in one showdown, and that is most of its time."""
    best = lru_cache(64)(pokerkit.StandardHighHand.from_game)

    def from_game(hole, board=()):
        return best(tuple(hole), tuple(board))

    monkeypatch.setattr(pokerkit.StandardHighHand, "from_game", from_game)


def written(cards):
    return "".join(card[0] + card[1].lower() for card in cards)


def oracle(stacks, holes=None, *, big_blind=10, antes=0, matched=True):
    posted = by_position(usual_blinds(big_blind, len(stacks)))
    state = pokerkit.NoLimitTexasHoldem.create_state(
        AUTOMATIONS, matched, antes, posted, big_blind, stacks, len(stacks)
    )
    for seat, hole in enumerate(holes or ["????"] * len(stacks)):
        state.deal_hole(hole, seat)
    return state


def deal_board(state, cards):
    state.burn_card("??")
    state.deal_board(cards)


def play_both(luck, seen):
    count = luck.choice([2, 2, 3, 3, 4, 5, 6, 9])
    antes = luck.choice([[0] * count] * 3 + [[3] * count, [0, 10] + [0] * (count - 2)])
    posted, matched = usual_blinds(10, count), luck.random() < 0.5
    stacks = [luck.randint(1, luck.choice([30, 80, 200])) for _ in range(count)]
    big = posted.index(10)
    stacks[big] = max(stacks[big], 10 + by_position(antes)[big])  # see the second departure
    cards = luck.sample(PACK, 2 * count + 5)
    holes = [tuple(cards[2 * seat : 2 * seat + 2]) for seat in range(count)]
    hand = Hand.open(stacks, holes, posted, 10, antes=by_position(antes), matched_antes=matched)
    state = oracle(stacks, list(map(written, holes)), antes=antes, matched=matched)
    while not hand.over:
        assert hand.actor == state.actor_index
        if hand.cards_due:
            street = tuple(cards[2 * count + len(hand.board) :][: hand.cards_due])
            hand = hand.deal(street)
            deal_board(state, written(street))
            continue
        owed, raises = hand.to_call(hand.actor), hand.raises()
        assert owed == state.checking_or_calling_amount
        if raises != oracle_raises(state):
            assert reopened_by_a_short_first_raise(hand, state)
            seen["short first raise"] += 1
        whim = luck.random()
        if raises and whim < 0.35:
            total = luck.choice([raises[0], raises[-1], luck.choice(raises)])
            hand = hand.raise_to(total)
            state.complete_bet_or_raise_to(total)
        elif owed and whim > 0.8:
            hand = hand.fold()
            state.fold()
        else:
            hand = hand.call()
            state.check_or_call()
    assert not state.status
    assert same_but_for_odd_chips(hand, state.stacks)
    seen["odd chips"] += finishing_stacks(hand) != state.stacks
    seen["pots with different winners"] += len({tuple(share) for share in shares(hand)}) > 1


def test_random_short_stacked_hands_agree_on_every_legal_action_and_payout():
    seen = Counter()
    for seed in range(HANDS):
        play_both(random.Random(seed), seen)
    assert seen["pots with different winners"] > HANDS / 10
    assert seen["odd chips"] + seen["short first raise"] < HANDS / 10


def test_unlike_pokerkit_a_short_first_raise_does_not_reopen_the_betting():
    stacks = [1000, 1000, 1000, 130]
    hand, state = hand_of(stacks, "c 130 f c", big_blind=100), oracle(stacks, big_blind=100)
    state.check_or_call()
    state.complete_bet_or_raise_to(130)
    state.fold()
    state.check_or_call()
    assert hand.actor == state.actor_index == 2
    assert (hand.raises(), oracle_raises(state)) == (range(0), range(230, 1001))


def test_unlike_pokerkit_a_short_big_blind_does_not_lower_the_call():
    stacks = [100, 7, 100]
    assert (hand_of(stacks).to_call(2), oracle(stacks).checking_or_calling_amount) == (10, 7)


def test_unlike_pokerkit_odd_chips_go_one_to_each_winner():
    stacks, holes = [100] * 4, ["2h2d", "3h3d", "4h4d", "5h5d"]
    hand = hand_of(stacks, "c c f c" + " c" * 9, holes=holes, board="AsKsQsJsTs", big_blind=4)
    state = oracle(stacks, holes, big_blind=4)
    for act in (state.check_or_call, state.check_or_call, state.fold, state.check_or_call):
        act()
    for street in ("AsKsQs", "Js", "Ts"):
        deal_board(state, street)
        for _ in range(3):
            state.check_or_call()
    assert shares(hand) == [{1: 5, 2: 5, 3: 4}]
    assert (finishing_stacks(hand), state.stacks) == ([98, 101, 101, 100], [98, 102, 100, 100])
