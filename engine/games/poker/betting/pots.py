"""The main pot and side pots, and who wins each."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from msgspec import Struct

from engine.cards.card import Card
from engine.games.poker.betting.hand import Hand, IllegalMove
from engine.games.poker.ranking import best_rank


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]  # those who paid into it and have not folded


class AwardedPot(Struct, frozen=True):
    """History saves these, so a later rule fix changes no past hand."""

    chips: int
    seats: tuple[int, ...]
    shares: dict[int, int]  # the chips that each winning seat takes


def pots(hand: Hand) -> list[Pot]:
    """The chips from finished streets, the main pot first."""
    paid = {seat: player.paid for seat, player in enumerate(hand.players) if not player.folded}
    levels = sorted(set(paid.values()))
    found, taken = [], 0
    for level in levels:
        # The last pot also takes whatever folded seats paid beyond it.
        cap = hand.pot if level == levels[-1] else level
        so_far = hand.dead + sum(min(player.paid, cap) for player in hand.players)
        if so_far > taken:
            found.append(Pot(so_far - taken, tuple(s for s in paid if paid[s] >= level)))
        taken = so_far
    return found


def awards(hand: Hand) -> tuple[AwardedPot, ...]:
    """The pots of a finished hand, and who takes what of each."""
    awarded = []
    for pot in pots(hand):
        winners = _winners(hand, pot)
        # Seats count from the button's left, which is where the odd chips go.
        shares = dict(zip(winners, shared(pot.chips, len(winners)), strict=True))
        awarded.append(AwardedPot(pot.chips, pot.seats, shares))
    return tuple(awarded)


def shared(chips: int, among: int) -> list[int]:
    """Split chips equally. Odd chips go to the first shares, one each."""
    each, odd = divmod(chips, among)
    return [each + (at < odd) for at in range(among)]


def stacks_after(hand: Hand, awarded: Iterable[AwardedPot]) -> list[int]:
    stacks = [player.stack for player in hand.players]
    for pot in awarded:
        for seat, chips in pot.shares.items():
            stacks[seat] += chips
    return stacks


def nets_after(hand: Hand, awarded: Iterable[AwardedPot]) -> list[int]:
    """What each seat won or lost."""
    stacks = stacks_after(hand, awarded)
    return [stack - player.start for stack, player in zip(stacks, hand.players, strict=True)]


def finishing_stacks(hand: Hand) -> list[int]:
    return stacks_after(hand, awards(hand))


def pot_odds(hand: Hand, seat: int, callers: Iterable[int] = ()) -> float:
    """The share of the pot that a call needs, if the seats in `callers` call too."""
    call, price = hand.to_call(seat), min(hand.price, hand.players[seat].reach)
    players = (hand.players[caller] for caller in callers)
    owed = sum(max(0, min(price, player.reach) - player.bet) for player in players)
    return call / (hand.winnable(seat) + call + owed) if call else 0


def known_cards(hand: Hand, seat: int) -> tuple[Card, ...]:
    """The cards that make a seat's hand, or nothing if any of them is unknown."""
    hole, board = hand.players[seat].hole, hand.board
    if None in hole + board:
        return ()
    return hand.variant.playable(cast(tuple[Card, ...], hole), cast(tuple[Card, ...], board))


def _winners(hand: Hand, pot: Pot) -> list[int]:
    live = [seat for seat in pot.seats if hand.players[seat].live]
    if not live:
        # The last to muck had won this pot already, when the others gave it up.
        return [m.seat for m in hand.moves if m.verb == "muck" and m.seat in pot.seats][-1:]
    if len(live) == 1:
        return live
    ranks = {seat: best_rank(cards) for seat in live if (cards := known_cards(hand, seat))}
    if not ranks:
        raise IllegalMove("The showdown cannot be judged, because its cards are unknown.")
    best = max(ranks.values())
    return [seat for seat in ranks if ranks[seat] == best]
