"""Decide a turn by calculation, where one is possible, for the coach and for the computers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

import numpy as np

from engine.cards.card import Card
from engine.games.poker.analysis import push_fold, river
from engine.games.poker.analysis.lookahead import Lookahead
from engine.games.poker.analysis.payoffs import chip_worth
from engine.games.poker.analysis.ranges import ranges
from engine.games.poker.betting.hand import Hand
from engine.games.poker.field import Field
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.strategy.holdings import CLASS, holding
from engine.games.poker.strategy.leaning import NO_LEANING, Leaning
from engine.games.poker.strategy.mix import Mix, Play, as_mix, mix

Method = Literal["solver", "push or fold", "last call", "prizes", "strategy"]

FOLD, CALL = Play("fold"), Play("call")
SHORT_STACK = 12  # big blinds, at or under which the first player in pushes or folds

_DEALS, _DEALS_WITH_OTHERS = 20_000, 4_000
_MUCH = 0.2  # of a stack. A smaller risk is worth about the same in prizes as in chips.
CLEARLY = 0.1  # of the pot: a play that loses more is a mistake


class Figures(NamedTuple):
    """A call is worth more than a fold exactly when `equity` is above `needed`."""

    equity: float
    needed: float


class Analysis(NamedTuple):
    method: Method
    mix: Mix
    values: dict[Play, float]  # of those plays that the calculation gives: big blinds, or prizes
    figures: Figures | None = None


def method_for(hand: Hand, field: Field | None, *, solver: bool = True) -> Method:
    assert hand.actor is not None
    # With a prize at stake, a solution's bold bluffs are too much to suppose of a rival.
    could_go_out = hand.to_call(hand.actor) == hand.players[hand.actor].stack
    if solver and river.is_solved(hand) and not (could_go_out and pays_places(field)):
        return "solver"
    if pushes_or_folds(hand, field):
        return "push or fold"
    if is_last_call(hand):
        return "last call"
    return "prizes" if risks_much(hand, field, NO_LEANING) else "strategy"


def pays_places(field: Field | None) -> bool:
    """Whether a stack's worth is out of proportion to its chips."""
    return field is not None and len(field.prizes) > 1


def pushes_or_folds(hand: Hand, field: Field | None) -> bool:
    """True for a short stack, and for a middling one if the prizes may let a weak hand push."""
    if push_fold.applies(hand, SHORT_STACK):
        return True
    return pays_places(field) and push_fold.applies(hand) and mix(hand).get(FOLD, 0) > 50


def is_last_call(hand: Hand) -> bool:
    """Whether the actor faces an all-in or a bet on the river, or a call would be all-in."""
    assert hand.actor is not None
    owed, stack = hand.to_call(hand.actor), hand.players[hand.actor].stack
    if not owed:
        return False
    is_river = len(hand.board) == FULL_BOARD
    return owed == stack or is_river or faces_all_in(hand) or hand.call().betting_done


def faces_all_in(hand: Hand) -> bool:
    bets = [m for m in hand.moves if m.street == len(hand.board) and m.verb in ("bet", "raise")]
    return bool(bets) and bets[-1].all_in


def risks_much(hand: Hand, field: Field | None, leaning: Leaning) -> bool:
    """Whether the strategy might put in so much that prizes and chips would disagree."""
    assert hand.actor is not None
    if not pays_places(field):
        return False
    player, owed = hand.players[hand.actor], hand.to_call(hand.actor)
    risks = (max(p.at_risk(hand) - player.bet, owed) for p in mix(hand, leaning) if p != FOLD)
    return max(risks, default=0) >= _MUCH * player.start


def analyse(
    hand: Hand,
    field: Field | None = None,
    method: Method | None = None,
    leaning: Leaning = NO_LEANING,
) -> Analysis:
    """Analyse the actor's turn. No other seat's cards are read."""
    match method or method_for(hand, field):
        case "solver":
            return _solved(hand, field)
        case "push or fold":
            return _push_or_fold(hand, field)
        case "last call":
            return _last_call(hand, field)
        case "prizes":
            return _for_prizes(hand, field, mix(hand, leaning))
    return Analysis("strategy", mix(hand, leaning), {})


def lookahead(hand: Hand, field: Field | None, *, solved: bool = True) -> Lookahead:
    rivals = [seat for seat in hand.live if seat != hand.actor]
    count = _DEALS if hand.call().actor is None else _DEALS_WITH_OTHERS
    return Lookahead(hand, field, ranges(hand, rivals, field, solved=solved), count)


def own_holding(hand: Hand) -> int:
    assert hand.actor is not None
    return holding(cast(Sequence[Card], hand.players[hand.actor].hole))


def _passive(hand: Hand) -> Play:
    """Fold or, with nothing to call, check."""
    assert hand.actor is not None
    return FOLD if hand.to_call(hand.actor) else CALL


def _solved(hand: Hand, field: Field | None) -> Analysis:
    every = river.plays_of(hand.seen_by(None), field)
    at = every.holdings.index(own_holding(hand))
    values = dict(zip(every.plays, every.values[:, at].tolist(), strict=True))
    figures = Figures(float(every.equities[at]), float(every.needed))
    return Analysis("solver", as_mix(every.plays, every.shares[:, at]), values, figures)


def _push_or_fold(hand: Hand, field: Field | None) -> Analysis:
    solved = push_fold.solve(hand.seen_by(None), field)
    push = float(solved.push_values[CLASS[own_holding(hand)]])
    values = {_passive(hand): solved.fold_value, Play("raise", hand.raises()[-1]): push}
    return Analysis("push or fold", {max(values, key=values.__getitem__): 100}, values)


def _last_call(hand: Hand, field: Field | None) -> Analysis:
    ahead = lookahead(hand, field)
    calling = ahead.ends(CALL)
    lose, win = ahead.extremes(calling)
    fold, call = (float(ahead.values(e).mean()) for e in (ahead.ends(FOLD), calling))
    equity, needed = np.clip((np.array([call, fold]) - lose) / (win - lose), 0, 1).tolist()
    shares = {FOLD: 100}
    if call > fold:
        # Checking down cannot judge a raise, so how to stay is left to the strategy.
        usual = {play: float(share) for play, share in mix(hand).items() if play != FOLD}
        shares = as_mix([*usual], np.array([*usual.values()])) if usual else {CALL: 100}
    return Analysis("last call", shares, {FOLD: fold, CALL: call}, Figures(equity, needed))


def _for_prizes(hand: Hand, field: Field | None, shares: Mix) -> Analysis:
    """The strategy plays for chips. This drops any play that the prizes make a clear loss.

    Checking down misjudges a play, but by as much in chips as in prizes, so the two are compared.
    """
    assert hand.actor is not None
    ahead, passive = lookahead(hand, field), _passive(hand)
    ends = {play: ahead.ends(play) for play in dict.fromkeys([passive, CALL, *shares])}
    rate = chip_worth(hand, field, hand.actor)
    prizes = {play: ahead.values(ends[play]).mean() / rate for play in ends}
    chips = {play: ahead.chips(ends[play]) for play in ends}

    def is_sound(play: Play) -> bool:
        excused = max(0, chips[passive] - chips[play])
        return bool(prizes[passive] - prizes[play] - excused <= CLEARLY * hand.pot)

    if not (kept := [play for play in shares if is_sound(play)]):
        return Analysis("prizes", {max((passive, CALL), key=prizes.__getitem__): 100}, {})
    return Analysis("prizes", as_mix(kept, np.array([float(shares[play]) for play in kept])), {})
