"""What a game adds to `Game` when each player has a private message: their seat."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

from engine.games.game import Action, Context, Game, News, Options
from engine.games.screen import Choice, Screen
from engine.text.messages import Text

# A choice, and what bars it, if anything does.
Rule = tuple[Choice, Text | None]


class Announcement(NamedTuple):
    """A new message in the channel, which is edited only to add its chart."""

    body: Screen | Text  # a text pings the players whom it names
    buttons: tuple[Choice, ...] = ()
    moment: float | None = None  # follows a text, in each reader's own time


class SeatedGame(Game, frozen=True, kw_only=True):
    new_label: ClassVar[Text]  # of the button that opens another, where one is running

    @property
    def has_public_message(self) -> bool:
        return True

    @property
    def bettors(self) -> Iterable[int]:
        """Those whose balances a step may read, besides anyone who is joining."""
        return ()

    def rules(self, player: int, context: Context) -> Iterator[Rule]:
        """Choices and refusals both come from these."""
        raise NotImplementedError

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        return tuple([choice for choice, bar in self.rules(player, context) if bar is None])

    def check(self, action: Action, context: Context) -> Choice:
        for choice, bar in self.rules(action.player, context):  # no later rule is worked out
            if choice.name == action.name and bar is None:
                return choice
        return super().check(action, context)

    def seat_buttons(self, player: int, context: Context) -> tuple[Choice, ...]:
        """Any that is not one of `choices` is disabled."""
        raise NotImplementedError

    def wants_seat(self, player: int) -> bool:
        """Whether Join, or a move from the public message, is to open their seat."""
        return player in self.seated

    def follows_play(self, player: int | None) -> bool:
        """In a game with no `view_key`: whether their seat is to show each move."""
        return player in self.seated

    def is_watching(self, player: int | None, menu: str) -> bool:
        """Whether their seat shows play in which they have no move, and so nothing to press."""
        raise NotImplementedError

    def announcement(self, news: Sequence[News], context: Context) -> Announcement | None:
        """One message for all of `news`, as things stand now. None if it is out of date."""
        raise NotImplementedError

    # Someone who asks for a new table is first offered those that take a joiner.

    def is_like(self, other: Game) -> bool:
        """Whether someone who asked for `other` would get the same game here."""
        return other.name == self.name

    def takes_joiner(self, player: int) -> bool:
        return False

    def invitation(self, context: Context) -> Text:
        """Who is playing, and for what."""
        raise NotImplementedError

    def options(self) -> Options | None:
        """Those that would open a table like this new one. None if it is plainly meant."""
        raise NotImplementedError

    def view_key(self, viewer: int | None, menu: str, context: Context) -> object:
        """While this stays equal, the viewer's message needs no edit. None if it always may."""
        return None

    def why_barred(self, player: int) -> Text | None:
        """Why a player may never join this table again. None if they may."""
        raise NotImplementedError

    # Those who have left are saved in rows of their own, which most moves do not load.

    def without_former_players(self, keep: Collection[int]) -> tuple[Self, Mapping[int, bytes]]:
        """This game without them, and what to save for each. Those in `keep` stay."""
        return self, {}

    def with_former_players(self, saved: Iterable[bytes]) -> Self:
        return self

    def needs_former_players(self, presser: int | None, menus: Collection[str]) -> bool:
        """Whether a step by `presser`, or else by the clock, needs them, or an open menu does."""
        return False
