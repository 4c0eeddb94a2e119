"""Heads-up rivers, played against a whole range at once: what Hard gives away, and what it wins."""

import statistics
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, cast

import numpy as np

from benchmarks.computers.best_response import Target
from benchmarks.computers.matches import BIG_BLIND, Player, play_out
from benchmarks.computers.players import QUICK, hard_ranges, quick_ranges
from benchmarks.intervals import Estimate
from engine.cards.card import PACK, Card
from engine.games.poker.analysis import river
from engine.games.poker.analysis.payoffs import nets
from engine.games.poker.analysis.showdowns import Showdowns
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.betting.hand import Hand
from engine.games.poker.strategy.board import rank_holdings
from engine.games.poker.strategy.holdings import EVERY, Floats, holding, possible
from engine.games.poker.strategy.mix import Play

_BETS, _RAISES = (0.2, 0.5, 1, 2), (1,)  # a best response's sizes besides all-in, in pots
_RIVAL_HANDS, _MOST_TRIES = 30, 1_500


class River(NamedTuple):
    hand: Hand  # as its betting begins
    seat: int  # Hard's
    rival: Player
    hands_dealt: int  # since the last river


def rivers(rivals: Sequence[Player], seats: int, seed: int) -> Iterator[River]:
    luck, dealt = Random(seed), 0
    while True:
        dealt, table, seat = dealt + 1, luck.choices(rivals, k=seats), luck.randrange(seats)
        table[seat] = QUICK
        *turns, _ = play_out(luck.sample(PACK, len(PACK)), table, luck)
        if hand := next((t for t in turns if river.is_solved(t) and seat in t.live), None):
            (other,) = set(hand.live) - {seat}
            yield River(hand, seat, table[other], dealt)
            dealt = 0


def given_away(target: Target, count: int, seed: int = 1) -> list[float]:
    """By river, the share of the pot that a best response wins, as the mean of the two seats."""
    shares = []
    for hand, *_ in islice(rivers([QUICK], 2, seed), count):
        hand, showdowns = hand.seen_by(None), Showdowns(_board(hand))
        held = {seat: _range(hand, seat)[showdowns.holdings] for seat in hand.live}
        won = 0.0
        for seat in hand.live:
            ours, theirs = held[seat], held[1 - seat]
            values = _best_response(hand, seat, target, theirs, showdowns)
            won += values @ ours / (showdowns.met(theirs[None])[0] @ ours)
        shares.append(won / 2 / hand.pot)
    return shares


def solver_gain(rivals: Sequence[Player], seats: int, count: int) -> Estimate:
    """What the solver adds to Hard's win rate, in big blinds per 100 hands.

    Each river is played both ways, by Hard's whole range against hands that the rival could hold.
    """
    found, luck, gains = list(islice(rivers(rivals, seats, 1), count)), Random(1), []
    for each in found:
        held, won, weight = _range(each.hand, each.seat), 0.0, 0.0
        for hand, hole in _with_other_cards(each, luck):
            weights, dice = held * possible(hole), luck.random()
            solved, quick = (
                _winnings(each._replace(hand=hand), target, weights, dice)
                for target in (hard_ranges, quick_ranges)
            )
            won, weight = won + solved - quick, weight + weights.sum()
        gains.append(won / weight / BIG_BLIND)
    per_100_hands = 100 / statistics.fmean(each.hands_dealt for each in found)
    return Estimate.of([gain * per_100_hands for gain in gains])


def _board(hand: Hand) -> tuple[Card, ...]:
    return cast(tuple[Card, ...], hand.board)


def _range(hand: Hand, seat: int) -> Floats:
    """Exactly how often Hard would have come this far with each holding."""
    weights = possible(_board(hand)).astype(float)
    for then, move in decisions(hand):
        if move.seat == seat:
            plays, shares = quick_ranges(then, EVERY[weights > 0])
            weights[weights > 0] *= shares[:, plays.index(Play.of(move))]
    return weights


def _best_response(
    hand: Hand, seat: int, target: Target, theirs: Floats, showdowns: Showdowns
) -> Floats:
    """The chips that each of the seat's holdings wins, times the weight that it meets."""
    if not theirs.any():
        return theirs
    if hand.actor is None:
        lose, tie, win = nets(hand, {s: (0, 1, 2) if s == seat else 1 for s in (0, 1)})[:, seat]
        beaten, not_lost = showdowns.beaten(theirs[None])
        values: Floats = lose * showdowns.met(theirs[None]) + (tie - lose) * not_lost
        return cast(Floats, (values + (win - tie) * beaten)[0])
    if hand.actor != seat:
        plays, shares = target(hand, showdowns.holdings)
        after = zip(plays, shares.T * theirs, strict=True)
        parts = [_best_response(p.make(hand), seat, target, part, showdowns) for p, part in after]
        return cast(Floats, np.sum(parts, axis=0))
    options = [hand.call(), *([hand.fold()] if hand.to_call(seat) else [])]
    if allowed := hand.raises():
        raised = any(move.verb == "raise" and move.street == len(hand.board) for move in hand.moves)
        sizes = () if raised else _RAISES if hand.price else _BETS
        totals = {max(allowed[0], min(hand.pot_raise(size), allowed[-1])) for size in sizes}
        options += [hand.raise_to(total) for total in {*totals, allowed[-1]}]
    parts = [_best_response(option, seat, target, theirs, showdowns) for option in options]
    return cast(Floats, np.max(parts, axis=0))


def _with_other_cards(found: River, luck: Random) -> Iterator[tuple[Hand, Sequence[Card]]]:
    """The hand, and then with other cards with which the rival would have bet just the same."""
    hand = found.hand
    (seat,) = set(hand.live) - {found.seat}
    yield hand, cast(Sequence[Card], hand.players[seat].hole)
    made = [(then, move) for then, move in decisions(hand) if move.seat == seat]
    unseen = [card for card in PACK if card not in hand.board]
    tries = (tuple(luck.sample(unseen, 2)) for _ in range(_MOST_TRIES))
    fitting = (
        hole
        for hole in tries
        if all(
            found.rival(then.reveal(seat, hole), luck).moves[len(then.moves)] == move
            for then, move in made
        )
    )
    for hole in islice(fitting, _RIVAL_HANDS - 1):
        yield hand.reveal(seat, hole), hole


def _winnings(found: River, target: Target, weights: Floats, dice: float) -> float:
    """Added up over Hard's range."""
    hand, seat = found.hand, found.seat
    if not weights.any():
        return 0
    if hand.actor is None:
        scores = rank_holdings(_board(hand)).scores
        shown = {
            s: scores if s == seat else scores[holding(cast(Sequence[Card], hand.players[s].hole))]
            for s in {seat, *hand.live}
        }
        return float(nets(hand, shown)[:, seat] @ weights)
    if hand.actor != seat:
        played = found.rival(hand, Random(f"{dice} {len(hand.moves)}"))
        return _winnings(found._replace(hand=played), target, weights, dice)
    (held,), won = weights.nonzero(), 0.0
    plays, shares = target(hand, held)
    for play, share in zip(plays, shares.T, strict=True):
        after = np.zeros_like(weights)
        after[held] = weights[held] * share
        won += _winnings(found._replace(hand=play.make(hand)), target, after, dice)
    return won
