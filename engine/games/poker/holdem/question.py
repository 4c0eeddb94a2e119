"""What the coach is told of a hand: only what the player who asks can see."""

from engine.games.poker.betting.pots import known_cards
from engine.games.poker.holdem.deal import Deal
from engine.games.questions import HoldemQuestion


def coach_question(deal: Deal, player: int) -> HoldemQuestion:
    hand, seat = deal.hand, deal.owners.index(player)
    cards = known_cards(hand, seat)
    price = min(hand.price, hand.players[seat].reach)
    rivals = [hand.players[other] for other in deal.contenders if other != seat]
    return HoldemQuestion(
        hole=cards[:2],
        board=cards[2:],
        opponents=len(rivals),
        pot=hand.winnable(seat),
        to_call=hand.to_call(seat),
        owed=sum(max(0, min(price, rival.reach) - rival.bet) for rival in rivals),
    )
