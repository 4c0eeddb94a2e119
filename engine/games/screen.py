"""What a game shows, in a form that Discord and the terminal can both lay out.

Text may hold `**bold**` and the marks that `who` makes. It never holds anything that a person
typed, so a front end has only the names to escape, `given_name` among them.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from engine.cards.card import Card
from engine.text.messages import Text, Verbatim

MOST_LABELS = 8

_PLAYER_MARK = re.compile(r"\{(\d+)\}")


@lru_cache(maxsize=64)
def who(player: int) -> Text:
    """Stands for a player's name, which games never learn."""
    return Verbatim(f"{{{player}}}")


def with_names(rendered: str, name: Callable[[int], str]) -> str:
    return _PLAYER_MARK.sub(lambda mark: name(int(mark[1])), rendered)


class Style(Enum):
    PRIMARY = auto()
    PLAIN = auto()
    POSITIVE = auto()
    NEGATIVE = auto()


class Tone(Enum):
    WAITING = auto()
    PLAYING = auto()
    WIN = auto()
    LOSE = auto()
    NEUTRAL = auto()


class Prompt(Struct, frozen=True):
    """Asks for the text that goes with a choice."""

    title: Text  # at most 45 characters, like the label
    label: Text
    example: Text | None = None
    longest: int = 100
    note: Text | None = None  # to be read before answering; it names no player
    subject: str = ""  # what it asks about. An answer is refused if that has changed since.


class Choice(Struct, frozen=True):
    """Something that a player may do now: one button."""

    name: str  # posted buttons carry it, and those of a hand in progress outlast an upgrade
    label: Text
    style: Style = Style.PLAIN
    line: int = 0  # choices with the same number share a row of buttons
    prompt: Prompt | None = None
    private: bool = False  # changes nothing, and `Game.ask` answers it
    anytime: bool = False  # still good on a button from an earlier turn
    keeps_clock: bool = False  # the turn number rises, but the clock is not restarted
    opens_round: bool = False  # refused where the server no longer lets games start
    confirm: Text | None = None  # what a seat asks before it is carried out
    discord_only: bool = False  # needs a clock or a private seat, which the terminal lacks
    emoji: str = ""
    disabled: bool = False  # only keeps its place among a seat's buttons


class Row(Struct, frozen=True):
    """A hand, a seat or the board."""

    label: Text
    cards: tuple[Card | None, ...] = ()  # None lies face down
    note: Text | None = None
    active: bool = False
    player: int | None = None  # whose seat it is
    own: bool = False  # the viewer's seat


class Line(Struct, frozen=True):
    points: tuple[tuple[int, int], ...]
    label: Text | None = None  # for the key. Beside lines that have one, the rest are grey.


class Chart(Struct, frozen=True):
    """Chips, round by round. At most MOST_LABELS of its lines have a label."""

    lines: tuple[Line, ...]
    alt_text: Text
    caption: Text | None = None
    dates: tuple[str, str] | None = None  # the first and last, in place of numbers along the foot


class Screen(Struct, frozen=True, kw_only=True):
    title: Text
    banner: Text | None = None  # above all else, such as "Your turn"
    last_hand: "Screen | None" = None  # the one that closed the table
    given_name: str = ""  # what the host has called the game
    rule: Text | None = None  # the rule set's one surprising rule
    rows: tuple[Row, ...] = ()
    seats: tuple[Row, ...] = ()  # a line each. They tell the last moves, so Discord skips `story`.
    story: tuple[Text, ...] = ()  # the latest moves
    status: Text | None = None  # whose turn it is, or the result and why
    notes: tuple[Row, ...] = ()  # small print, a line each
    tone: Tone = Tone.NEUTRAL
    clock: Text | None = None  # what the deadline brings, such as "Closes"; the front end adds when
    deadline: float | None = None  # this viewer's, if it is not the table's
    dated: bool = False  # the deadline may be days away
    brief: bool = False  # it is seconds away and asks for nothing, so its time of day is left out
    moments: tuple[tuple[Text, float], ...] = ()  # what else is coming, and when
    commitment: tuple[Text, str] | None = None  # its label, and the whole hash
    chart: Chart | None = None  # shown only on news, and only where a file can be sent
    invites: int | None = None  # the one player whom posting this screen should notify
