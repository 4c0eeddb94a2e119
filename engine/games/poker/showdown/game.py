"""Showdown's table."""

from typing import Self

from engine.games.game import HOST, Context, Options, Step
from engine.games.poker.hand_names import RANKING_NAMES
from engine.games.poker.ranking import HAND_SIZE, RANKINGS
from engine.games.poker.showdown.round import ShowdownRound
from engine.games.poker.showdown.view import ShowdownView
from engine.games.rounds.game import RoundGame
from engine.games.screen import Screen
from engine.structs import replace
from engine.text.errors import Refused
from engine.text.messages import msg, msg_for, one_of, typed

_RULES = {
    "category": msg("Category ranking: hands of the same category always tie."),
    "standard": msg("Standard ranking: within a category, the higher cards win."),
    "interview": msg(
        "Interview ranking: only a flush, three of a kind, a pair and a high card count."
    ),
}


class Showdown(RoundGame[ShowdownRound], frozen=True, kw_only=True, tag="showdown"):
    name = "showdown"
    family = "poker"
    title = short_title = msg_for("game", "Showdown")
    rule = _RULES["category"]
    summary = msg(
        "You and the computer, or a member who accepts your challenge, get five cards each. There "
        "is no draw, bet or fold: the better hand wins at once. Under the category ranking, the "
        "default, hands of one category tie, so a pair of kings ties a pair of aces. The standard "
        "ranking breaks such ties; interview counts only flush, three of a kind, pair and high "
        "card."
    )
    accepts = frozenset({"ranking", "opponent"})
    view_type = ShowdownView
    invitation = msg("**{guest}**, {host} invites you to a showdown. Do you accept?")
    # With computers it deals at once, and works in a DM too.
    suggestion = msg("Try Hold'em: {command}", command=typed("/poker game:Hold'em computers:3"))

    ranking: str

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        ranking = "category" if options.ranking is None else options.ranking
        if ranking not in RANKINGS:
            raise Refused(msg("The ranking can be {names}.", names=one_of(RANKING_NAMES.values())))
        return cls._table(options, seed, ranking=ranking)._deal_if_ready(context, announced=False)

    def view(self, viewer: int | None) -> ShowdownView:
        played = self.current
        return ShowdownView(
            ranking=played.ranking,
            opponent=played.opponent,
            hand=played.hand,
            opposing=played.opposing,
            outcome=played.outcome(HOST),
        )

    def screen(self, viewer: int | None, context: Context) -> Screen:
        return replace(super().screen(viewer, context), rule=_RULES[self.ranking])

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        deck, game = self._take_deck(context, announced=announced)
        hand, deck = deck.deal(HAND_SIZE)
        opposing, deck = deck.deal(HAND_SIZE)
        dealt = ShowdownRound(
            deck=deck, ranking=self.ranking, opponent=self.lobby.guest, hand=hand, opposing=opposing
        )
        return replace(game, round=dealt)
