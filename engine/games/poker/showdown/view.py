"""A round of Showdown as players see it, with both hands face up."""

from engine.cards.card import Card
from engine.cards.names import value_name
from engine.games.common import COMPUTER
from engine.games.game import HOST
from engine.games.poker.hand_names import CATEGORY_NAMES, describe, named_part
from engine.games.poker.ranking import rank
from engine.games.results import Outcome, RoundView
from engine.games.screen import Row, who
from engine.text.messages import Text, msg


class ShowdownView(RoundView, frozen=True, kw_only=True):
    ranking: str
    opponent: int | None = None  # None is the computer
    hand: tuple[Card, ...]
    opposing: tuple[Card, ...]
    outcome: Outcome  # the host's

    @property
    def is_duel(self) -> bool:
        return True

    def rows(self) -> tuple[Row, ...]:
        return (
            Row(who(HOST), self.hand, describe(self.hand, self.ranking)),
            Row(self._opponent_name, self.opposing, describe(self.opposing, self.ranking)),
        )

    def verdict(self, player: int) -> Text:
        if self.outcome == "win":
            return self._victory(who(HOST), self.hand, self.opposing)
        if self.outcome == "lose":
            return self._victory(self._opponent_name, self.opposing, self.hand)
        if self.ranking != "category":
            return msg("**A tie**: the hands are equal, and suits never rank.")
        category = CATEGORY_NAMES[rank(self.hand, self.ranking).category]
        return msg("**A tie**: both hands are in the same category, {category}.", category=category)

    @property
    def _opponent_name(self) -> Text:
        return COMPUTER if self.opponent is None else who(self.opponent)

    def _victory(self, name: Text, won: tuple[Card, ...], lost: tuple[Card, ...]) -> Text:
        ranking = self.ranking
        if named_part(won, ranking) != named_part(lost, ranking):
            return msg(
                "**{name} wins**: {better} beats {worse}.",
                name=name,
                better=describe(won, ranking),
                worse=describe(lost, ranking),
            )
        pairs = zip(rank(won, ranking).values, rank(lost, ranking).values, strict=True)
        return msg(
            "**{name} wins**: both have {hand}, and the {value} decides.",
            name=name,
            hand=describe(won, ranking),
            value=value_name(next(own for own, other in pairs if own != other)),
        )
