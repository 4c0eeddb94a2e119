"""Record the stacks after each hand, for the result's chart."""

from engine.games.poker.betting.pots import stacks_after
from engine.games.poker.chip_history import MOST_POINTS, ChipHistory
from engine.games.poker.table.deal import Deal
from engine.games.poker.tournament.state import Entrant, TournamentState
from engine.structs import replace

_FEWEST_POINTS = 10
_SHARED_POINTS = 320  # among those who are still in, so each line gets finer as the field shrinks


def with_stacks_recorded(game: TournamentState, deal: Deal) -> TournamentState:
    latest = {e.owner: e.stack_history.hands[-1] for e in game.entrants if e.stack_history}
    # Tables play side by side, so hands are counted along each player's own way through them.
    # A table of late entrants takes up the count where the others are.
    here = [latest[owner] for owner in deal.owners if owner in latest]
    hand = 1 + max(here or (latest.values() if game.level > 1 else ()), default=0)
    most = min(MOST_POINTS, max(_FEWEST_POINTS, _SHARED_POINTS // len(game.stacks)))
    after = stacks_after(deal.hand, deal.awarded)

    def recorded(entrant: Entrant) -> Entrant:
        seat, history = deal.owners.index(entrant.owner), entrant.stack_history or ChipHistory()
        history = history.after_hand(hand, deal.hand.players[seat].start, after[seat], most)
        return replace(entrant, stack_history=history)

    entrants = (recorded(e) if e.owner in deal.owners else e for e in game.entrants)
    return replace(game, entrants=tuple(entrants))
