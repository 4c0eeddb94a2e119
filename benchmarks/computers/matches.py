"""Play one player against others on duplicate deals, and give a mean with its 95% interval."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from random import Random

from benchmarks.intervals import Estimate
from engine.cards.card import PACK, Card
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.betting.pots import finishing_stacks
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.variant import HOLDEM, Variant
from engine.structs import replace

BIG_BLIND = 100
STACK = 100 * BIG_BLIND

Player = Callable[[Hand, Random], Hand]


def open_hand(
    cards: Sequence[Card], seats: int, stack: int = STACK, variant: Variant = HOLDEM
) -> Hand:
    """The board is the first five of `cards`, and the seats' follow."""
    each = variant.hole_cards
    holes = [tuple(cards[FULL_BOARD + each * seat :][:each]) for seat in range(seats)]
    return Hand.open(
        [stack] * seats, holes, usual_blinds(BIG_BLIND, seats), BIG_BLIND, variant=variant
    )


def deal_board(hand: Hand, cards: Sequence[Card]) -> Hand:
    return hand.deal(tuple(cards[len(hand.board) :][: hand.cards_due]))


def play_out(
    cards: Sequence[Card],
    players: Sequence[Player],
    luck: Random,
    stack: int = STACK,
    variant: Variant = HOLDEM,
) -> Iterator[Hand]:
    """The hand at each turn, and at its end."""
    hand = open_hand(cards, len(players), stack, variant)
    while not hand.over:
        if hand.actor is None:
            hand = deal_board(hand, cards)
        else:
            yield hand
            hand = players[hand.actor](hand, luck)
    yield hand


def win_rate(
    heroes: Player | Sequence[Player],
    rivals: Sequence[Player],
    seats: int,
    deals: int,
    stack: int = STACK,
    variant: Variant = HOLDEM,
) -> Estimate:
    """In big blinds per 100 hands. One of the heroes plays each deal from every seat."""
    luck = Random(1)
    rates = []
    for _ in range(deals):
        cards = luck.sample(PACK, len(PACK))
        table, dice = luck.choices(rivals, k=seats), luck.random()
        hero, won = heroes if callable(heroes) else luck.choice(heroes), 0.0
        for seat in range(seats):
            *_, last_turn, end = play_out(
                cards, [*table[:seat], hero, *table[seat + 1 :]], Random(dice), stack, variant
            )
            won += _net(last_turn, end, seat, cards, luck)
        rates.append(won / seats / BIG_BLIND * 100)
    return Estimate.of(rates)


def habits(hero: Player, rivals: Sequence[Player], deals: int) -> str:
    """How often the hero comes in and raises before the flop, and bets or raises after it."""
    luck, entered, raised, later = Random(1), 0, 0, list[bool]()
    for deal in range(deals):
        table, seat = luck.choices(rivals, k=6), deal % 6
        table[seat] = hero
        *_, end = play_out(luck.sample(PACK, len(PACK)), table, luck)
        moves = [move for move in end.moves if move.seat == seat and move.verb != "return"]
        early = {move.verb for move in moves if not move.street}
        entered += bool(early & {"call", "raise"})
        raised += "raise" in early
        later += [move.verb in ("bet", "raise") for move in moves if move.street]
    aggression = sum(later) / max(1, len(later))  # a few deals may bring no flop
    return (
        f"plays {entered / deals:.0%} of hands and raises {raised / deals:.0%}; "
        f"after the flop, {aggression:.0%} of its moves are bets or raises"
    )


def _net(last_turn: Hand, end: Hand, seat: int, cards: Sequence[Card], luck: Random) -> float:
    """An all-in is run several times, which takes luck out and leaves the mean as it is."""
    known, ends = last_turn.board, [end]
    if seat in end.shown and len(known) < FULL_BOARD:
        stub = cards[FULL_BOARD + end.variant.hole_cards * len(end.players) :]
        boards = (known + tuple(luck.sample(stub, FULL_BOARD - len(known))) for _ in range(20))
        ends += [replace(end, board=board) for board in boards]
    return statistics.fmean(finishing_stacks(end)[seat] for end in ends) - end.players[seat].start
