"""The host's controls that cash games and tournaments share."""

from engine.games.menus import opener
from engine.games.screen import Choice, Style
from engine.text.messages import Text, msg, msg_for


def control(name: str, label: Text, style: Style = Style.PLAIN) -> Choice:
    return Choice(name, label, style, anytime=True, discord_only=True)


HOST_MENU = opener("host", msg_for("button", "Host"))
REMOVE_MENU = opener("removing", msg_for("button", "Remove…"))
PAUSE = control("pause", msg_for("button", "Pause"))
RESUME = control("resume", msg_for("button", "Resume"), Style.PRIMARY)
FULL_HINTS = control("full-hints", msg_for("button", "Let hints give moves"))
ODDS_ONLY = control("odds-only", msg_for("button", "Keep hints to the odds"))

FOR_THE_HOST = msg("That is for the host, or for someone with Manage Server.")
REMOVE_PREFIX = "remove-"
