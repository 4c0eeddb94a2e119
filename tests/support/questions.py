"""Questions for the coach, written briefly."""

from engine.cards.reader import read_cards
from engine.games.poker.table.question import PokerQuestion
from engine.games.questions import BlackjackQuestion
from tests.support.holdem import hand_of

OPENING = ("hit", "stand", "double", "surrender")


def ranks(text):
    """Such as "A 10". Suits mean nothing to the blackjack coach."""
    return tuple(read_cards(rank + "S")[0] for rank in text.split())


def casino(hand, upcard, moves=None, gone="", **more):
    hand = ranks(hand)
    if moves is None:
        moves = OPENING + ("split",) * (hand[0] == hand[1]) if len(hand) == 2 else OPENING[:2]
    return BlackjackQuestion(
        rules="casino", hand=hand, upcard=ranks(upcard)[0], moves=moves, gone=ranks(gone), **more
    )


def simple(hand):
    return BlackjackQuestion(rules="simple", hand=ranks(hand), moves=OPENING[:2])


def classroom(hand, gone=()):
    return BlackjackQuestion(rules="classroom", hand=ranks(hand), moves=OPENING[:2], gone=gone)


def holdem(hole, moves="", board="", *, stacks=(1000, 1000), seat=None, **more):
    """For the actor once `moves` are played, unless another `seat` asks."""
    hand = hand_of(stacks, moves, board=board)
    seat = hand.actor if seat is None else seat
    hand = hand.reveal(seat, read_cards(hole)).seen_by(seat)
    return PokerQuestion(hand=hand, seat=seat, **more)
