"""A round of Showdown, which ends on the deal."""

from engine.cards.card import Card
from engine.games.game import HOST
from engine.games.poker.ranking import rank
from engine.games.results import Outcome
from engine.games.rounds.round import Round


class ShowdownRound(Round, frozen=True, kw_only=True):
    ranking: str
    opponent: int | None = None  # None is the computer
    hand: tuple[Card, ...]
    opposing: tuple[Card, ...]

    @property
    def people(self) -> tuple[int, ...]:
        return (HOST,) if self.opponent is None else (HOST, self.opponent)

    @property
    def actor(self) -> None:
        return None

    def outcome(self, player: int) -> Outcome:
        own, other = rank(self.hand, self.ranking), rank(self.opposing, self.ranking)
        if own == other:
            return "push"
        return "win" if (own > other) == (player == HOST) else "lose"
