"""Custom ids: a route and its arguments, joined by colons."""

import re

from engine.text.errors import Refused
from engine.text.messages import msg

# These take a table, a turn and a choice. A modal's id may end with its prompt's subject.
TABLE, SEAT = "c", "s"
NOTICE = "n"  # on a reminder or on news, which a press leaves as it is
LEAGUE = "league"  # takes "standings", "csv" or "end", and a league
HISTORY = "history"  # takes "page" or "biggest" and how many rounds back, or an action and an id
PRIVACY = "privacy"  # takes a page of /privacy, or "open" for its menu in a new message
BRING_BACK = "back"  # takes a table, which is posted again
# Prefixes of a seat's choice. Ids must be unique in a message, and a menu may repeat a button.
IN_MENU, CONFIRMED = "+", "!"


class UnknownButton(Refused):
    def __init__(self) -> None:
        super().__init__(msg("I don't know that button. /help lists what you can play."))


def join(route: str, *arguments: object) -> str:
    return ":".join(map(str, (route, *arguments)))


def number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) >= 1 << 63:
        raise UnknownButton
    return int(text)
