"""Read a `Hand` as the strategy's spot. Only the betting is read, and no card."""

from engine.games.poker.betting.hand import Hand
from engine.games.poker.strategy.spot import DEEPEST, Player, Spot, note_move


def unit_of(hand: Hand) -> int:
    """The chips that count as one big blind: more, in a pot beyond any that training saw."""
    most_in = max(player.paid + player.bet for player in hand.players)
    return max(_big_blind(hand), 2 * most_in // int(DEEPEST))


def _big_blind(hand: Hand) -> int:
    """A straddle counts as the big blind."""
    return max([hand.min_bet, *(move.amount for move in hand.moves if move.verb == "blind")])


def spot_of(hand: Hand) -> tuple[Spot, list[Player]]:
    assert hand.actor is not None
    unit = unit_of(hand)
    spot, pot = Spot(actor=hand.actor, price=_big_blind(hand) / unit), 0.0
    players = [Player(p.stack / unit, live=p.live, due=p.due) for p in hand.players]
    for move in hand.moves:
        _begin_street(spot, players, move.street)
        player = players[move.seat]
        chips = move.amount / unit - (player.bet if move.verb == "raise" else 0)
        if move.verb == "ante":
            spot.antes += chips
        elif move.verb == "return":
            chips = -chips
        elif move.verb not in ("blind", "fold"):
            note_move(spot, player, chips, pot)
        if move.verb != "ante":
            player.bet += chips
            spot.price = max(spot.price, player.bet)
        pot += chips
    _begin_street(spot, players, len(hand.board))
    # Sums of fractions are not exact, and these are compared with each other.
    spot.price = hand.price / unit
    for player, in_hand in zip(players, hand.players, strict=True):
        player.bet = in_hand.bet / unit
        player.stack = min(player.stack, DEEPEST - player.paid - player.bet)
    spot.least_raise = allowed[0] / unit if (allowed := hand.raises()) else 0.0
    return spot, players


def _begin_street(spot: Spot, players: list[Player], board_size: int) -> None:
    street = max(0, board_size - 2)
    if street != spot.street:
        spot.street, spot.price, spot.raises = street, 0.0, 0
        for player in players:
            player.paid, player.bet = player.paid + player.bet, 0.0
