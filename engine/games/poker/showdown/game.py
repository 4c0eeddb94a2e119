"""Showdown: five cards each, and the better hand wins at once."""

from typing import Self

from msgspec.structs import replace

from engine.cards.card import Card, value_name
from engine.games.game import HOST, Context, Options, Outcome, Step
from engine.games.poker.ranking import HAND_SIZE, RANKINGS, describe, rank
from engine.games.rounds.game import RoundGame
from engine.games.rounds.round import Round
from engine.games.screen import Row, Screen, who
from engine.text.errors import Refused
from engine.text.words import listed

_RULES = {
    "category": "Category ranking: hands of the same category always tie.",
    "standard": "Standard ranking: within a category, the higher cards win.",
    "interview": "Interview ranking: only a flush, three of a kind, a pair and a high card count.",
}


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

    def rows(self) -> tuple[Row, ...]:
        opponent = "Computer" if self.opponent is None else who(self.opponent)
        return (
            Row(who(HOST), self.hand, describe(self.hand, self.ranking)),
            Row(opponent, self.opposing, describe(self.opposing, self.ranking)),
        )

    def verdict(self, player: int) -> str:
        own, opposing = self.rows()
        match self.outcome(HOST):
            case "push" if self.ranking == "category":
                category = rank(self.hand, self.ranking).category
                return f"**A tie**: both hands are in the same category, {category}."
            case "push":
                return "**A tie**: the hands are equal, and suits never rank."
            case "lose":
                return self._victory(opposing, self.opposing, self.hand)
        return self._victory(own, self.hand, self.opposing)

    def _victory(self, winner: Row, won: tuple[Card, ...], lost: tuple[Card, ...]) -> str:
        better, worse = describe(won, self.ranking), describe(lost, self.ranking)
        if better != worse:
            return f"**{winner.label} wins**: {better} beats {worse}."
        pairs = zip(rank(won, self.ranking).values, rank(lost, self.ranking).values, strict=True)
        deciding = value_name(next(own for own, other in pairs if own != other))
        return f"**{winner.label} wins**: both have {better}, and the {deciding} decides."


class Showdown(RoundGame[ShowdownRound], frozen=True, kw_only=True, tag="showdown"):
    name = "showdown"
    family = "poker"
    title = "Showdown"
    rule = _RULES["category"]
    summary = (
        "You and the computer, or a member who accepts your challenge, get five cards each. There "
        "is no draw, bet or fold: the better hand wins at once. Under the category ranking, the "
        "default, hands of one category tie, so a pair of kings ties a pair of aces. The standard "
        "ranking breaks such ties; interview counts only flush, three of a kind, pair and high "
        "card."
    )
    accepts = frozenset({"ranking", "opponent"})
    offer = "a showdown"

    ranking: str

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        ranking = "category" if options.ranking is None else options.ranking
        if ranking not in RANKINGS:
            raise Refused(f"The ranking can be {listed(RANKINGS, 'or')}.")
        return cls._table(options, seed, ranking=ranking)._proceed(context, announced=False)

    def screen(self, context: Context) -> Screen:
        return replace(super().screen(context), rule=_RULES[self.ranking])

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        deck, game = self._next_deck(context, announced=announced)
        hand, deck = deck.deal(HAND_SIZE)
        opposing, deck = deck.deal(HAND_SIZE)
        dealt = ShowdownRound(
            deck=deck, ranking=self.ranking, opponent=self.lobby.guest, hand=hand, opposing=opposing
        )
        return replace(game, round=dealt)
