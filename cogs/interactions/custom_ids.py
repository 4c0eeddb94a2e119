"""Custom ids: a route and its arguments, joined by colons.

Posted buttons must work for ever, so a route keeps its name and its arguments.
"""

import re

from engine.text.errors import Refused
from engine.text.messages import msg

TABLE = "c"  # table, turn, choice, and from a form its subject, if it has one
SEAT = "s"  # the same
# Before a seat's choice. A menu may repeat a button, and an id may stand only once in a message.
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
