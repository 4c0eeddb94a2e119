"""One random Omaha hand against pokerkit, and one random showdown against phevaluator."""

import numpy as np
import pokerkit
from phevaluator import evaluate_omaha_cards

from engine.cards.card import PACK
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.histories.cards import cards_text
from engine.games.poker.histories.phh_writer import by_position
from engine.games.poker.ranking import best_rank
from engine.games.poker.scores import numbers
from engine.games.poker.variant import OMAHA
from tests.support.holdem import shares
from tests.support.pokerkit_oracle import (
    AUTOMATIONS,
    oracle_raises,
    reopened_by_a_short_first_raise,
    same_but_for_odd_chips,
)


def oracle_rank(hole, board):
    """The greater wins."""
    return -evaluate_omaha_cards(*cards_text((*board, *hole), " ").split())


def check_ranking(luck):
    # Two suits, or five values, make the rare categories common.
    pack = luck.choice(
        [PACK, [c for c in PACK if c[1] in "SH"], [c for c in PACK if c[0] in "A2345"]]
    )
    cards = tuple(luck.sample(pack, 13))
    board, holes = cards[:5], (cards[5:9], cards[9:])
    theirs = [oracle_rank(hole, board) for hole in holes]
    ranks = [best_rank(OMAHA.playable(hole, board)) for hole in holes]
    by_card = np.array([numbers(hole) for hole in holes]).T[..., None]
    scores = OMAHA.scoring().scores(numbers(board)[:, None], by_card)[:, 0]
    for one, other in (ranks, scores):
        assert (one > other, one == other) == (theirs[0] > theirs[1], theirs[0] == theirs[1]), cards


def play_both(luck, seen):
    """Every blind is posted in full and the antes count, since only then are the limits alike."""
    count = luck.choice([2, 2, 3, 3, 4, 6, 8])
    posted, antes = usual_blinds(10, count), luck.choice([[0] * count] * 3 + [[3] * count])
    stacks = [luck.randint(13, luck.choice([60, 200, 2_000])) for _ in range(count)]
    cards = luck.sample(PACK, 4 * count + 5)
    holes = [tuple(cards[5 + seat :: count]) for seat in range(count)]
    hand = Hand.open(stacks, holes, posted, 10, antes=antes, variant=OMAHA, antes_count=True)
    state = pokerkit.PotLimitOmahaHoldem.create_state(
        AUTOMATIONS, False, antes, by_position(posted), 10, stacks, count
    )
    for seat, hole in enumerate(holes):
        state.deal_hole(cards_text(hole), seat)
    while not hand.over:
        assert hand.actor == state.actor_index
        if hand.cards_due:
            street = tuple(cards[len(hand.board) :][: hand.cards_due])
            hand = hand.deal(street)
            state.burn_card("??")
            state.deal_board(cards_text(street))
        else:
            hand = _move(luck, hand, state, seen)
    assert not state.status
    assert same_but_for_odd_chips(hand, state.stacks)
    seen["showdowns"] += bool(hand.shown)
    seen["pots with different winners"] += len({tuple(share) for share in shares(hand)}) > 1


def _move(luck, hand, state, seen):
    owed, raises, whim = hand.to_call(hand.actor), hand.raises(), luck.random()
    assert owed == state.checking_or_calling_amount
    if raises != oracle_raises(state):
        assert reopened_by_a_short_first_raise(hand, state)
        seen["short first raise"] += 1
    if raises and whim < 0.35:
        seen["raises under a pot limit"] += raises[-1] < hand.players[hand.actor].reach
        total = luck.choice([raises[0], raises[-1], luck.choice(raises)])
        state.complete_bet_or_raise_to(total)
        return hand.raise_to(total)
    if owed and whim > 0.8:
        state.fold()
        return hand.fold()
    state.check_or_call()
    return hand.call()
