"""What one seat alone is told: its cards, its question for the coach, and its record of a hand."""

from engine.cards.card import value, value_name
from engine.games.game import Attachment, Result
from engine.games.poker.betting import story
from engine.games.poker.betting.pots import finishing_stacks, known_cards
from engine.games.poker.holdem.deal import Deal, blinds, people
from engine.games.poker.holdem.screens import board_row, outcomes, seat_label
from engine.games.poker.phh.writer import write_history
from engine.games.poker.ranking import PLURALS, best_five, describe
from engine.games.questions import HoldemQuestion
from engine.games.rounds.round import outcome_of
from engine.games.screen import Row, Screen


def my_cards(deal: Deal, seat: int) -> Screen:
    cards = known_cards(deal.hand, seat)
    hole, board = cards[:2], cards[2:]
    rows = [Row("Your cards", hole)]
    if board:
        rows += [Row("Board", board), Row("Best five", best_five(cards))]
        holding = describe(cards)
    elif hole[0][0] == hole[1][0]:
        holding = f"a pair of {PLURALS[value(hole[0]) - 2]}"
    else:
        high, low = map(value_name, sorted(map(value, hole), reverse=True))
        holding = f"{high}-{low}, {'suited' if hole[0][1] == hole[1][1] else 'offsuit'}"
    verb = "have" if seat in deal.contenders else "folded, and would have"
    return Screen(
        title=f"Hand {deal.number:,}", rows=tuple(rows), status=f"You {verb} **{holding}**."
    )


def question(deal: Deal, seat: int) -> HoldemQuestion:
    cards = known_cards(deal.hand, seat)
    price = min(deal.hand.price, deal.hand.players[seat].reach)
    rivals = [deal.hand.players[other] for other in deal.contenders if other != seat]
    return HoldemQuestion(
        hole=cards[:2],
        board=cards[2:],
        opponents=len(rivals),
        pot=deal.hand.winnable(seat),
        to_call=deal.hand.to_call(seat),
        owed=sum(max(0, min(price, rival.reach) - rival.bet) for rival in rivals),
    )


def history(deal: Deal, seat: int) -> Attachment:
    posted = blinds(deal.hand.min_bet, len(deal.owners))
    text = write_history(deal.hand, posted, viewer=seat, number=deal.number)
    return Attachment(f"holdem-hand-{deal.number}.phh", text)


def results(deal: Deal) -> tuple[Result, ...]:
    hand, names = deal.hand, deal.names
    moves = [line for heading, told in story.streets(hand, names) for line in (heading, *told)]
    moves += story.showdown(hand, names)
    verdict = " ".join(f"**{line}**" for line in story.verdicts(hand, names))
    stacks = finishing_stacks(hand)
    rows = [
        Row(seat_label(deal, seat), spot.hole, " · ".join(notes))
        for seat, (spot, notes) in enumerate(zip(hand.players, outcomes(hand), strict=True))
    ]

    def seen_by(player: int) -> Result:
        seat = deal.owners.index(player)
        net = stacks[seat] - hand.players[seat].start
        return Result(
            player=player,
            outcome=outcome_of(net),
            rows=(board_row(hand), *(rows[seen] for seen in sorted({seat, *hand.shown}))),
            moves=tuple(moves),
            verdict=verdict,
            net=net,
            attachment=history(deal, seat),
            decks=(deal.deck,),
        )

    return tuple(map(seen_by, people(deal.owners)))
