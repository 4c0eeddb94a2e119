"""What each player of a replayed hand won or lost, as far as its history tells."""

from typing import NamedTuple

from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import finishing_stacks, known_cards, pots
from engine.games.poker.histories.hand_history import HandHistory


class Settlement(NamedTuple):
    """In chips, by seat. None is unknown."""

    stacks: list[int | None]
    nets: list[int | None]


def settlement_of(history: HandHistory, hand: Hand) -> Settlement:
    if history.payout:
        seats = zip(hand.players, history.payout.won, strict=True)
        nets = [player.stack + won - player.start for player, won in seats]
        stacks = [(start or 0) + net for start, net in zip(history.stacks, nets, strict=True)]
        return Settlement([*stacks], [*nets])
    unjudged = _unjudged(hand)
    for seat in unjudged:
        hand = hand.muck(seat)  # this does not change the other players' shares
    settlement = Settlement([], [])
    for seat, stack in enumerate(finishing_stacks(hand)):
        judged = seat not in unjudged
        settlement.stacks.append(stack if judged and history.stacks[seat] else None)
        settlement.nets.append(stack - hand.players[seat].start if judged else None)
    return settlement


def _unjudged(hand: Hand) -> set[int]:
    """The seats that contest a pot in which nobody's cards are known."""
    seats: set[int] = set()
    for pot in pots(hand) if hand.shown else ():
        live = [seat for seat in pot.seats if hand.players[seat].live]
        if len(live) > 1 and not any(known_cards(hand, seat) for seat in live):
            seats.update(live)
    return seats
