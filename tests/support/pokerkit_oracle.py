"""What the comparisons with pokerkit share. HOLDEM_HANDS=50000 runs a longer sweep."""

import os
from collections import Counter

from engine.games.poker.betting.pots import finishing_stacks
from tests.support.holdem import shares

HANDS = int(os.environ.get("HOLDEM_HANDS", 2_000))


def same_but_for_odd_chips(hand, stacks):
    """Whether `stacks` are ours, allowing each winner of a split pot its share of odd chips."""
    slack = Counter()
    for share in shares(hand):
        slack.update(dict.fromkeys(share, len(share) - 1))
    ours = finishing_stacks(hand)
    return sum(ours) == sum(stacks) and all(
        abs(ours[seat] - stack) <= slack[seat] for seat, stack in enumerate(stacks)
    )
