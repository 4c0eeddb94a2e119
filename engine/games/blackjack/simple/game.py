"""Simple blackjack's table."""

from typing import Self

from engine.games.blackjack.simple.round import SimpleRound
from engine.games.blackjack.simple.view import SimpleView
from engine.games.game import HOST, Context
from engine.games.rounds.game import RoundGame
from engine.structs import replace
from engine.text.messages import markup, msg, msg_for, typed

# An option's name is the same in every language, but its choices are translated.
_CASINO_COMMAND = markup("{}{}", typed("/blackjack rules:"), msg_for("game", "Casino"))


class Simple(RoundGame[SimpleRound], frozen=True, tag="simple"):
    name = "simple"
    family = "blackjack"
    title = msg("Simple blackjack")
    short_title = msg_for("game", "Simple")
    rule = msg("An ace is always 11, and a tie goes to the player.")
    summary = msg(
        "You against the computer, with a fresh deck each round. Court cards count 10 and an ace "
        "is always 11, so two aces are a bust. 21 on the deal wins at once; over 21 loses. Once "
        "you stand, the computer draws to 17 or more. The higher total wins, and a tie is yours."
    )
    view_type = SimpleView
    suggestion = msg("Try Casino: {command}", command=_CASINO_COMMAND)

    def view(self, viewer: int | None) -> SimpleView:
        played = self.current
        return SimpleView(
            hand=played.hand,
            computer=played.computer,
            events=played.events,
            english_events=played.english_events,
            outcome=played.outcome(HOST) if played.actor is None else None,
        )

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        deck, game = self._take_deck(context, announced=announced)
        return replace(game, round=SimpleRound.deal(deck))
