"""The one interface behind every game.

A game is a frozen value, and its methods are pure: they read no clock and no random source.
Its fields are the saved snapshot, so one may be added (with a default) but never renamed.
Players are small numbers that the table hands out; a game never learns who they are.
A move saves facts. `screen` and `ask` put them into words, after the move is committed.
"""

from collections.abc import Iterable, Mapping
from types import UnionType
from typing import ClassVar, Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from engine.cards.card import Card
from engine.cards.deck import Deck, NextDeck
from engine.games.common import (
    ALREADY_SEATED,
    CHIPS_OFF,
    HINT,
    JOIN,
    NO_FREE_SEAT,
    NOT_OPEN,
    SEASON_OVER,
)
from engine.games.guild_settings import GuildSettings
from engine.games.menus import Menu
from engine.games.questions import Question
from engine.games.results import Attachment, Result, RoundView
from engine.games.screen import Choice, Screen, who
from engine.text.errors import Refused
from engine.text.languages import ENGLISH, Language
from engine.text.messages import Text, msg

HOST = 0  # whoever opened the table
GUEST = 1  # whoever they named as opponent or dealer
NEWCOMER = -1  # anyone else, when working out which buttons to draw
PUBLIC = None  # as a viewer: everyone in the channel

SOLO_SECONDS = 10 * 60
LOBBY_SECONDS = 5 * 60
LINGER_SECONDS = 15 * 60

# The attributes and indexes that lead from a game to one card: ("round", "dealer", 1).
CardPath = tuple[str | int, ...]


class Options(Struct, frozen=True, kw_only=True):
    """A command's options, under the names that members see. None means not given."""

    deck: str | None = None
    dealer: int | None = None  # GUEST, if a member was named
    opponent: int | None = None  # likewise
    seats: int | None = None
    ranking: str | None = None
    bet: str | None = None
    buyin: str | None = None
    computers: int | None = None
    blinds: str | None = None
    clock: int | None = None
    level: str | None = None
    speed: str | None = None
    stack: str | None = None
    starts: str | None = None
    late: int | None = None
    name: str | None = None
    top: tuple[Card, ...] = ()


class Context(Struct, frozen=True, kw_only=True):
    """What a game needs from the world outside it."""

    entropy: str  # a fresh secret, to become the next deck's seed
    settings: GuildSettings = GuildSettings()
    balances: Mapping[int, int] | None = None  # by player; None where there are no wallets
    now: float = 0
    others_present: bool = False  # someone else could join, where the player is acting or looking
    season_over: bool = False  # the stakes and `balances` are those of a season that has ended
    season_ends_at: float | None = None  # given only to draw a staked game that is scheduled
    language: Language = ENGLISH  # in which the acting player types
    manager: int | None = None  # the player who is acting or looking, if they have Manage Server
    # These two are for a game that keeps its own clocks.
    online_since: float = 0  # before this, nobody could move
    unshown: frozenset[int] = frozenset()  # players who have not been told that it is their turn

    @property
    def why_no_stakes(self) -> Text | None:
        """Why no round for chips may be joined or dealt. None if one may."""
        if self.season_over:
            return SEASON_OVER
        return None if self.settings.chips else CHIPS_OFF

    def balance(self, player: int) -> int:
        return self.balances.get(player, 0) if self.balances else 0


class Action(Struct, frozen=True):
    player: int
    name: str
    text: str = ""  # the answer to the choice's prompt


class Transfer(Struct, frozen=True):
    """One ledger row: the change to a player's wallet, and to their stake at this table."""

    player: int
    wallet: int
    stake: int
    reason: Literal[
        "bet", "double", "split", "insurance", "payout", "refund",
        "buy-in", "rebuy", "hand", "cash-out", "prize", "pool",
    ]  # fmt: skip


class Wait(Struct, frozen=True):
    """What the table waits for. The clock restarts when this or the turn changes."""

    seconds: int
    on: int | None = None  # whose decision it is
    remind: bool = False  # mention them once if they idle
    gathered: int = 0  # how many wait for a deal, so that a late Join restarts the clock
    only_play_again: bool = False  # so closing needs no new picture
    until: float | None = None  # in place of `seconds`, from a game that keeps its own clocks


class Step(Struct, frozen=True):
    game: "Game"
    transfers: tuple[Transfer, ...] = ()  # none at a practice table
    finished: bool = False  # a round ended in this step, and `Game.results` describes it
    quiet: bool = False  # nothing changed but what the acting player alone sees
    summons: bool = False  # play begins, so every player is to be mentioned


Answer = Screen | Menu | Question | Attachment


class Game(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    name: ClassVar[str]  # as in commands and statistics, and equal to the struct's tag
    family: ClassVar[Literal["blackjack", "poker", "tournament"]]
    title: ClassVar[Text]
    short_title: ClassVar[Text]  # as its command's option lists it
    rule: ClassVar[Text]  # the one surprising rule, shown on every table
    summary: ClassVar[Text]  # the rules in a paragraph, for /help
    why_withheld: ClassVar[Text]  # until when `withholds_proof` holds one back, if it ever does
    why_no_proof: ClassVar[Text]  # for a game in which some rounds never get one
    view_type: ClassVar[type[RoundView] | UnionType]  # of the views in its results
    accepts: ClassVar[frozenset[str]] = frozenset()  # the Options that fit, `top` aside
    has_seats: ClassVar[bool] = False  # each player has a private message, with `seat_buttons`
    hides_folded_cards: ClassVar[bool] = False  # so its seeds are never revealed
    has_many_players: ClassVar[bool] = False  # so a step locks only the wallets that it needs

    next_deck: NextDeck = field(name="upcoming")
    turn: int = 0  # rises whenever the buttons on show must stop working
    staked: bool = False  # played for chips from wallets
    closed: bool = False  # over for good, with nobody seated and nothing at stake

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        """Open a table for HOST, whose first deck comes from `seed`."""
        raise NotImplementedError

    @classmethod
    def new_deck(cls, seed: str) -> NextDeck:
        return NextDeck.private(seed) if cls.hides_folded_cards else NextDeck(seed)

    @property
    def players(self) -> tuple[int, ...]:
        """Everyone who has a choice, a stake or a result here, or whom the screen names."""
        raise NotImplementedError

    @property
    def seated(self) -> frozenset[int]:
        """Those who may not start or join another game in this channel."""
        raise NotImplementedError

    @property
    def stakes(self) -> Mapping[int, int]:
        """The sum of each player's `Transfer.stake` so far, where it is not zero."""
        return {}

    @property
    def takes_seats(self) -> bool:
        """Whether to join it now uses up a member's one game in the channel."""
        return True

    @property
    def awaited(self) -> frozenset[int]:
        """In a game that keeps its own clocks: everyone whose turn it is."""
        return frozenset()

    @property
    def has_public_message(self) -> bool:
        return True

    @property
    def in_round(self) -> bool:
        """Whether cards have been dealt that are not yet settled."""
        raise NotImplementedError

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        """The one source of legality: buttons are drawn from it and actions checked by it."""
        raise NotImplementedError

    def screen(self, viewer: int | None, context: Context) -> Screen:
        """What PUBLIC, or one player, may see."""
        raise NotImplementedError

    def seat_buttons(self, player: int, context: Context) -> tuple[Choice, ...]:
        """Those on a player's private seat. Any that is not one of `choices` is disabled."""
        raise NotImplementedError

    def wants_seat(self, player: int) -> bool:
        """Whether Join, or a move from the public message, is to give them a private one."""
        return self.has_seats and player in self.seated

    def turn_of(self, player: int | None) -> int:
        """The turn that this player's buttons must carry."""
        return self.turn

    def picture_key(self, viewer: int | None, menu: str = "") -> object:
        """While this stays equal, the viewer's message needs no edit. None if it always may."""
        return None

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        """Where the dealt cards are that `viewer` may not see.

        The contract suite changes each, and checks that nothing which `viewer` is shown changes.
        """
        raise NotImplementedError

    def wait(self) -> Wait:
        raise NotImplementedError

    def timeout(self, context: Context) -> Step:
        """What happens when the wait runs out. Timeouts alone must close any table."""
        raise NotImplementedError

    def dismiss(self, player: int, context: Context) -> Step:
        """Take a player away, whatever is going on. They are never waited for again."""
        raise NotImplementedError

    def why_barred(self, player: int) -> Text | None:
        """Why a player may never join this table again. None if they may."""
        return None

    def reseeded(self, seed: str, *, dealt_too: bool) -> Self:
        """With a new seed for each undealt deck. With `dealt_too`, no later round is dealt from a
        deck that is in use either.

        Cuts are dropped: a seed must be committed to before the phrases that are mixed into it.
        """
        return replace(self, next_deck=replace(self.new_deck(seed), unannounced=True))

    def call_off(self, context: Context) -> Step:
        """Void the round in progress, and return its bets."""
        raise NotImplementedError

    def wind_up(self, context: Context) -> Step | None:
        """Its stakes' season is over: close now or after this round. None if nothing changes."""
        raise NotImplementedError

    def results(self) -> tuple[Result, ...]:
        """One for each person in the round that has just ended."""
        raise NotImplementedError

    def withholds_proof(self, deck: Deck) -> bool:
        """Whether a finished round's deck must stay secret while the table is as it is."""
        return False

    def _play(self, action: Action, context: Context) -> Step:
        """Carry out a checked action, and the computer's moves until a person must decide."""
        raise NotImplementedError

    def _answer(self, action: Action, context: Context) -> Answer:
        """Answer a checked private choice."""
        raise NotImplementedError

    def apply(self, action: Action, context: Context, checked: Choice | None = None) -> Step:
        """`checked` is what `check` has just returned for this action, to spare a second look."""
        if (checked or self.check(action, context)).private:
            raise ValueError(f"{action.name} is a question, not a move")
        return self._play(action, context)

    def ask(self, action: Action, context: Context) -> Answer:
        if not self.check(action, context).private:
            raise ValueError(f"{action.name} is a move, not a question")
        return self._answer(action, context)

    def check(self, action: Action, context: Context) -> Choice:
        """The choice that `action` takes, or a refusal that says why it is not open."""
        if self.closed:
            raise Refused(
                msg("This table has closed. Start a new game with /{command}.", command=self.family)
            )
        for choice in self.choices(action.player, context):
            if choice.name == action.name:
                return choice
        raise Refused(self._why_not(action, context))

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        """Those on the public message. Without seats, that is each choice open to anyone."""
        if self.closed:
            return ()
        actor = self.wait().on
        offered: dict[str, Choice] = {}
        for player in sorted((*self.players, NEWCOMER), key=lambda player: player != actor):
            for choice in self.choices(player, context):
                offered.setdefault(choice.name, choice)
        return tuple(sorted(offered.values(), key=lambda choice: choice.line))

    def _why_not(self, action: Action, context: Context) -> Text:
        """Why `choices` does not offer this action."""
        if action.name == HINT.name and not context.settings.hints:
            return msg("Hints are turned off in this server.")
        if action.name == JOIN.name:
            return ALREADY_SEATED if action.player in self.seated else NO_FREE_SEAT
        if action.player not in self.players:
            return self._not_playing()
        actor = self.wait().on
        if actor is not None and actor != action.player:
            return msg("The table is waiting for {name}.", name=who(actor))
        return NOT_OPEN

    def _not_playing(self) -> Text:
        return msg("You are not in this game. Start your own with /{command}.", command=self.family)
