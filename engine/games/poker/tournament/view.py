"""What a tournament leaves in a member's history: each of their hands, and how they finished."""

from engine.games.poker.table.deal import people
from engine.games.poker.table.view import HandView, hand_results
from engine.games.poker.tournament.state import Ending, Entrant, TournamentState
from engine.games.results import Outcome, Result, RoundView
from engine.games.screen import Row
from engine.text.messages import Text, joined, msg, plural

ENDINGS: dict[Ending, Text] = {
    "deal": msg("The last players agreed to share the prizes by what their stacks were worth."),
    "cancelled": msg(
        "It was cancelled, and the prizes that were left went by what each stack was worth."
    ),
    "stacks": msg("Play could not go on, so the last places went by stacks."),
}


class TournamentHand(HandView, frozen=True, kw_only=True, tag="hand"):
    is_counted = False


class Finish(RoundView, frozen=True, kw_only=True, tag="finish"):
    why_no_proof = msg("This is a tournament's result. Its hands come before it in /history.")

    place: int
    players: int
    prize: int = 0
    paid: int = 0  # in buy-ins
    ending: Ending | None = None  # if they were still in at the end
    shared: bool = False  # another has the same place

    @property
    def tournament_prize(self) -> int:
        return self.prize

    def rows(self) -> tuple[Row, ...]:
        return ()

    def story(self) -> tuple[Text, ...]:
        paid = plural(
            "You paid {count} chip to play.", "You paid {count} chips to play.", self.paid
        )
        ending = ENDINGS.get(self.ending) if self.ending else None
        return tuple(filter(None, (paid if self.paid else None, ending)))

    def verdict(self, player: int) -> Text:
        won = plural("You won {count} chip.", "You won {count} chips.", self.prize)
        if self.place == 1 and self.ending != "cancelled" and not self.shared:
            finish = msg("🥇 **You won the tournament!**")
            won = plural("Your prize is {count} chip.", "Your prize is {count} chips.", self.prize)
        else:
            finish = msg("**You finished in place {place} of {players}.**")
            finish = finish.fill(place=self.place, players=self.players)
        return joined(" ", finish, won if self.prize else None)


def finish_of(game: TournamentState, entrant: Entrant) -> Finish:
    assert entrant.place
    return Finish(
        place=entrant.place,
        players=len(game.entrants),
        prize=entrant.prize,
        paid=entrant.entries * game.buyin,
        ending=game.ending if entrant.owner in game.stacks else None,
        shared=sum(other.place == entrant.place for other in game.entrants) > 1,
    )


def latest_results(game: TournamentState) -> tuple[Result, ...]:
    hands = (each for deal in game.deals_just_ended for each in hand_results(deal, TournamentHand))
    return (*hands, *(_finish(game, player) for player in people(game.just_placed)))


def _finish(game: TournamentState, player: int) -> Result:
    entrant = game.entrant(player)
    assert entrant
    view = finish_of(game, entrant)
    # Statistics count a push as a finish in the money.
    outcome: Outcome = "win" if view.place == 1 else "push" if view.prize else "lose"
    return Result(player=player, outcome=outcome, view=view, net=view.prize - view.paid)
