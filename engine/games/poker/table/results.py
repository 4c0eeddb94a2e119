"""How a finished hand ended for each person in it, for their history and statistics."""

from engine.games.poker.table.deal import Deal, people
from engine.games.poker.table.view import HandView
from engine.games.results import Result, outcome_of


def hand_results(deal: Deal) -> tuple[Result, ...]:
    def seen_by(player: int) -> Result:
        view = HandView.of(deal, player)
        net = view.nets()[deal.owners.index(player)]
        return Result(
            player=player, outcome=outcome_of(net), view=view, net=net, decks=(deal.deck,)
        )

    return tuple(map(seen_by, people(deal.owners)))
