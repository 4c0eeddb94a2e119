"""What a game with private seats needs beyond a Screen: menus, and the buttons that all have."""

from msgspec import Struct

from engine.games.screen import Choice
from engine.text.messages import Text, msg_for


class Menu(Struct, frozen=True):
    """Opens inside a seat, below its buttons."""

    text: tuple[Text, ...] = ()
    buttons: tuple[Choice, ...] = ()


def opener(name: str, label: Text) -> Choice:
    """The button of a menu."""
    return Choice(name, label, private=True, anytime=True, online=True)


MORE = opener("more", msg_for("button", "More"))
LESS = opener("less", msg_for("button", "Less"))
MY_CARDS = Choice("cards", msg_for("button", "My cards"), private=True, anytime=True)
# Answered from the member's history, so it outlasts the table.
ALL_HANDS = opener("hands", msg_for("button", "All my hands"))
