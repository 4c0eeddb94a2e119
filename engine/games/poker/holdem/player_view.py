"""What one player alone is given: their screen, their question for the coach, and their result."""

from engine.games.poker.betting.pots import finishing_stacks, known_cards
from engine.games.poker.hand_names import describe, describe_hole
from engine.games.poker.holdem.deal import Deal, people
from engine.games.poker.holdem.view import BOARD, HoldemView
from engine.games.poker.ranking import best_five
from engine.games.questions import HoldemQuestion
from engine.games.results import Result, outcome_of
from engine.games.screen import Row, Screen
from engine.text.messages import msg, msg_for


def player_screen(deal: Deal, player: int) -> Screen:
    seat = deal.owners.index(player)
    cards = known_cards(deal.hand, seat)
    hole, board = cards[:2], cards[2:]
    rows = [Row(msg("Your cards"), hole)]
    if board:
        rows += [Row(BOARD, board), Row(msg("Best five"), best_five(cards))]
    if seat in deal.contenders:
        status = msg("You have **{hand}**.")
    else:
        status = msg("You folded, and would have **{hand}**.")
    return Screen(
        title=msg_for("poker", "Hand {number}", number=deal.number),
        rows=tuple(rows),
        status=status.fill(hand=describe(cards) if board else describe_hole(hole)),
    )


def question(deal: Deal, player: int) -> HoldemQuestion:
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


def results(deal: Deal) -> tuple[Result, ...]:
    stacks = finishing_stacks(deal.hand)

    def seen_by(player: int) -> Result:
        seat = deal.owners.index(player)
        net = stacks[seat] - deal.hand.players[seat].start
        view = HoldemView.of(deal, player)
        return Result(
            player=player, outcome=outcome_of(net), view=view, net=net, decks=(deal.deck,)
        )

    return tuple(map(seen_by, people(deal.owners)))
