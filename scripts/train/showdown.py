"""What each of the hero's hands wins against the rivals' weighted samples."""

from math import comb
from typing import NamedTuple

import numpy as np

from scripts.train.betting import Players, SpotRecord, compiled
from scripts.train.deals import HANDS, Deal

_APART = comb(45, 2) / comb(47, 2)  # the chance that two holdings share no card


class Matchups(NamedTuple):
    """By a rival's seat, the rival's hand and the hero's hand. Hands that share a card count 0."""

    apart: np.ndarray
    beaten: np.ndarray
    matched: np.ndarray  # beaten or tied


@compiled
def match_up(deal: Deal) -> Matchups:
    apart = np.empty((len(deal.stacks), HANDS, HANDS), np.float32)
    beaten, matched = np.empty_like(apart), np.empty_like(apart)
    cards, scores = deal.cards[deal.hero], deal.scores[deal.hero]
    for seat in range(len(deal.stacks)):
        for theirs in range(HANDS):
            their_cards, their_score = deal.cards[seat, theirs], deal.scores[seat, theirs]
            for ours in range(HANDS):
                weight = np.float32(0 if cards[ours] & their_cards else 1 / (_APART * HANDS))
                apart[seat, theirs, ours] = weight
                beaten[seat, theirs, ours] = weight * (scores[ours] > their_score)
                matched[seat, theirs, ours] = weight * (scores[ours] >= their_score)
    return Matchups(apart, beaten, matched)


@compiled
def beside_rivals(hero: int, ranges: np.ndarray, matchups: Matchups) -> np.ndarray:
    """How likely the rivals' ranges are beside each of the hero's hands: 1 on average."""
    likely = np.ones(HANDS, np.float32)
    for seat in range(len(matchups.apart)):
        if seat != hero:
            likely *= ranges[seat] @ matchups.apart[seat]
    return likely


@compiled
def winnings(
    hero: int, spot: SpotRecord, players: Players, ranges: np.ndarray, matchups: Matchups
) -> np.ndarray:
    """Pot by pot. A tie counts half, which is exact unless three or more share."""
    won = np.zeros(HANDS, np.float32)
    ours, level, taken = players[hero].paid + players[hero].bet, -1.0, 0.0
    while level < ours:
        floor, level = level, ours
        for player in players:
            if player.live and floor < player.paid + player.bet < level - 1e-9:
                level = player.paid + player.bet
        so_far = spot.antes
        wins, ties = np.ones(HANDS, np.float32), np.ones(HANDS, np.float32)
        for seat, player in enumerate(players):
            so_far += min(player.paid + player.bet, level)
            if seat == hero:
                continue
            if player.live and player.paid + player.bet > level - 1e-9:
                wins *= ranges[seat] @ matchups.beaten[seat]
                ties *= ranges[seat] @ matchups.matched[seat]
            else:
                apart = ranges[seat] @ matchups.apart[seat]
                wins *= apart
                ties *= apart
        won += np.float32((so_far - taken) / 2) * (wins + ties)
        taken = so_far
    return won
