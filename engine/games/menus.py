"""What a game with private seats needs beyond a Screen: menus, and the buttons that all have."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.games.screen import Choice, Screen, Style
from engine.structs import replace
from engine.text.messages import Text, msg_for

NAMES_A_ROW = 2  # more would wrap on a phone


class Menu(Struct, frozen=True):
    """Opens inside a seat, below its buttons."""

    text: tuple[Text, ...] = ()
    buttons: tuple[Choice, ...] = ()
    watched: Screen | None = None  # a table, drawn in place of `text`
    covers_seat: bool = False  # it is all that the message shows


def opener(name: str, label: Text) -> Choice:
    """The button of a menu."""
    return Choice(name, label, private=True, anytime=True, discord_only=True)


MORE = opener("more", msg_for("button", "More"))
LESS = opener("less", msg_for("button", "Less"))
MY_CARDS = Choice("cards", msg_for("button", "My cards"), private=True, anytime=True)
# Answered from the member's history, so they outlast the table.
ALL_HANDS = opener("hands", msg_for("button", "All my hands"))
REVIEW_NIGHT = opener("review-night", msg_for("button", "Review my night"))


class Offered(dict[str, Choice]):
    """A player's open choices, by name."""

    def __init__(self, choices: Iterable[Choice]) -> None:
        super().__init__({choice.name: choice for choice in choices})

    def or_disabled(self, *wanted: Choice) -> list[Choice]:
        """Each as it is offered, or else disabled."""
        return [self.get(c.name) or replace(c, disabled=True, style=Style.PLAIN) for c in wanted]

    def those_open(self, *wanted: Choice) -> list[Choice]:
        return [self[choice.name] for choice in wanted if choice.name in self]

    def starting(self, prefix: str, otherwise: Choice) -> Choice:
        """The one whose name starts so, or else `otherwise`, disabled."""
        found = (choice for name, choice in self.items() if name.startswith(prefix))
        return next(found, replace(otherwise, disabled=True))


def in_rows(*rows: Iterable[Choice]) -> tuple[Choice, ...]:
    return tuple(replace(choice, line=line) for line, row in enumerate(rows) for choice in row)


def rows_of(size: int, choices: Sequence[Choice]) -> list[Sequence[Choice]]:
    return [choices[at : at + size] for at in range(0, len(choices), size)]
