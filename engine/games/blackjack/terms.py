"""The server's choices that hold at every blackjack table with more than one person."""

from engine.games.game import Context
from engine.text.messages import Text, msg, plural


def server_terms(context: Context) -> tuple[Text, ...]:
    settings = context.settings
    clock = plural(
        "Turn clock: **{count} second**", "Turn clock: **{count} seconds**", settings.turn_seconds
    )
    no_hints = msg("Hints are turned off in this server.")
    return (clock,) * (not context.in_terminal) + (no_hints,) * (not settings.hints)
