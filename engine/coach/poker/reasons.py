"""A hint's first sentence: what to do, and why."""

from engine.coach.figures import chance
from engine.coach.poker.odds import counted_rivals, have_acted
from engine.coach.poker.outs import outs
from engine.games.poker.analysis.analyse import CALL, FOLD, Analysis, Figures
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.strategy.mix import Mix, Play
from engine.text.messages import Message, Text, msg

_CLOSE = 0.03  # a call is close if its equity is within this of the price
_STRONG, _WEAK = 0.6, 0.4  # equity, as if against one rival
_OFTEN = 30  # percent
_DRAW = 8  # outs to better than a pair

_PRICED = msg("{move}: you need to win {needed} of the time, and you will win about {equity}.")
_EITHER = msg(
    "Call or fold, it is close: you need to win {needed} of the time, and you will win about "
    "{equity}."
)
_CLOSE_TO = msg(
    "{move}, but it is close: you need to win {needed} of the time, and you will win about "
    "{equity}."
)


def first_sentence(hand: Hand, analysis: Analysis, figures: Figures, move: Text) -> Text:
    """`move` names the likeliest play."""
    return _reason(hand, analysis, likeliest(analysis.mix), figures).fill(
        move=move,
        equity=chance(figures.equity, 0),
        needed=chance(figures.needed, 0),
    )


def likeliest(mix: Mix) -> Play:
    """The commonest play of the commonest verb, so that a check cannot outvote three bet sizes."""

    def share(play: Play) -> tuple[int, int]:
        return sum(n for other, n in mix.items() if other.verb == play.verb), mix[play]

    return max(mix, key=share)


def _reason(hand: Hand, analysis: Analysis, play: Play, figures: Figures) -> Message:
    assert hand.actor is not None
    rivals = counted_rivals(hand, hand.actor)
    # Beating three rivals a quarter of the time is as good as beating one half of the time.
    strength = figures.equity * (len(rivals) + 1) / 2 if len(rivals) > 1 else figures.equity
    if not hand.board and not analysis.figures and not have_acted(hand).intersection(rivals):
        return _opening(analysis, play)
    if play.verb == "raise":
        return _raising(hand, strength)
    if hand.to_call(hand.actor):
        return _facing_a_bet(analysis, play, figures)
    if strength >= _STRONG + 0.15:
        return msg("{move}: your hand is strong, and checking may draw a bet from a worse one.")
    if strength >= _WEAK:
        return msg("{move}: your hand may be the best, but is not worth a bigger pot.")
    return msg("{move}: your hand is probably behind, and checking costs nothing.")


def _opening(analysis: Analysis, play: Play) -> Message:
    if play == FOLD:
        return msg("{move}: this hand is too weak to play from your seat.")
    if play == CALL:
        return msg("{move}: this hand is worth seeing a cheap flop with.")
    if analysis.method == "push or fold":
        return msg("{move}: with stacks this short, this hand is good enough to risk it.")
    return msg("{move}: this hand is good enough to raise from your seat.")


def _raising(hand: Hand, strength: float) -> Message:
    assert hand.actor is not None
    if strength >= _STRONG:
        return msg("{move}: your hand is probably the best, so make worse hands pay.")
    if 0 < len(hand.board) < FULL_BOARD:
        cards = known_cards(hand, hand.actor)
        found = outs(cards[:2], cards[2:])
        if sum(len(each) for made, each in found.items() if made != "pair") >= _DRAW:
            return msg("{move}: you may win the pot now, and if not, your draw may still come.")
    if strength >= _WEAK:
        return msg("{move}: your hand is fair, and you may well win the pot at once.")
    return msg("{move} as a bluff: your hand is probably behind, but better ones may fold.")


def _facing_a_bet(analysis: Analysis, play: Play, figures: Figures) -> Message:
    margin = figures.equity - figures.needed
    if analysis.figures and abs(margin) <= _CLOSE:
        return _EITHER if {FOLD, CALL} <= analysis.mix.keys() else _CLOSE_TO
    if min(analysis.mix.get(each, 0) for each in (FOLD, CALL)) >= _OFTEN:
        return msg("Call or fold: it is close, and a strong player does both.")
    if play == CALL and margin > 0:
        return _PRICED if margin > _CLOSE else _CLOSE_TO
    if play == FOLD and margin < -_CLOSE:
        return _PRICED
    if play == CALL:
        return msg("{move}: the price is high, but you can win much more if your hand improves.")
    return msg("{move}: the price looks fair, but more bets will probably push this hand out.")
