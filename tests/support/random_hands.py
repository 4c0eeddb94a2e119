"""Hands of any size and depth, played at random."""

from engine.cards.card import PACK
from engine.games.poker.betting.hand import Hand, usual_blinds

BIG_BLIND = 16  # so that amounts in big blinds are exact as floats


def random_opening(luck, most_seats=8):
    """The hand, its board, its blinds and its antes."""
    seats = luck.randint(2, most_seats)
    cards = luck.sample(PACK, 5 + 2 * seats)
    stacks = [luck.randint(1, BIG_BLIND * luck.choice((2, 15, 200, 200))) for _ in range(seats)]
    blinds = usual_blinds(BIG_BLIND, seats)
    antes = luck.choice(([0] * seats, [2] * seats, [b * (b == BIG_BLIND) for b in blinds]))
    holes = [tuple(cards[at : at + 2]) for at in range(5, len(cards), 2)]
    return Hand.open(stacks, holes, blinds, BIG_BLIND, antes=antes), tuple(cards[:5]), blinds, antes


def random_turns(luck, hand, board):
    """The hand at each turn, and at its end."""
    while not hand.over:
        if hand.cards_due:
            hand = hand.deal(board[len(hand.board) :][: hand.cards_due])
            continue
        yield hand
        roll, allowed = luck.random(), hand.raises()
        if allowed and roll < 0.3:
            hand = hand.raise_to(allowed[min(len(allowed) - 1, int(luck.expovariate(0.01)))])
        else:
            hand = hand.fold() if roll > 0.8 and hand.to_call(hand.actor) else hand.call()
    yield hand


def some_turns(luck, hands, most_seats=8):
    for _ in range(hands):
        yield from list(random_turns(luck, *random_opening(luck, most_seats)[:2]))[:-1]
