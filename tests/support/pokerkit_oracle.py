"""What the comparisons with pokerkit share. HOLDEM_HANDS=50000 runs a longer sweep."""

import os
from collections import Counter

from pokerkit import Automation

from engine.games.poker.betting.pots import finishing_stacks
from tests.support.holdem import shares

HANDS = int(os.environ.get("HOLDEM_HANDS", 2_000))
BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
AUTOMATIONS = tuple(set(Automation) - BY_HAND)


def oracle_raises(state):
    if not state.can_complete_bet_or_raise_to():
        return range(0)
    least = state.min_completion_betting_or_raising_to_amount
    return range(least, state.max_completion_betting_or_raising_to_amount + 1)


def reopened_by_a_short_first_raise(hand, state):
    short_so_far = state.completion_betting_or_raising_amount < hand.min_bet
    return short_so_far and hand.players[hand.actor].acted and not hand.raises()


def same_but_for_odd_chips(hand, stacks):
    """Whether `stacks` are ours, allowing each winner of a split pot its share of odd chips."""
    slack = Counter()
    for share in shares(hand):
        slack.update(dict.fromkeys(share, len(share) - 1))
    ours = finishing_stacks(hand)
    return sum(ours) == sum(stacks) and all(
        abs(ours[seat] - stack) <= slack[seat] for seat, stack in enumerate(stacks)
    )
