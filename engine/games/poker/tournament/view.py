"""What a tournament leaves in a member's history: each of their hands, and how they finished."""

from engine.games.poker.table.deal import people
from engine.games.poker.table.view import HandView, hand_results
from engine.games.poker.tournament.state import Ending, TournamentState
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
        return finish_text(self.place, self.players, self.prize)


def finish_text(place: int, players: int, prize: int) -> Text:
    won = plural("You won {count} chip.", "You won {count} chips.", prize)
    finish = msg("**You finished in place {place} of {players}.**", place=place, players=players)
    return joined(" ", finish, won if prize else None)


def latest_results(game: TournamentState) -> tuple[Result, ...]:
    hands = (each for deal in game.deals_just_ended for each in hand_results(deal, TournamentHand))
    return (*hands, *(_finish(game, player) for player in people(game.just_placed)))


def _finish(game: TournamentState, player: int) -> Result:
    entrant = game.entrant(player)
    assert entrant
    assert entrant.place
    view = Finish(
        place=entrant.place,
        players=len(game.entrants),
        prize=entrant.prize,
        paid=entrant.entries * game.buyin,
        ending=game.ending if player in game.stacks else None,
    )
    # Statistics count a push as a finish in the money.
    outcome: Outcome = "win" if view.place == 1 else "push" if view.prize else "lose"
    return Result(player=player, outcome=outcome, view=view, net=view.prize - view.paid)
