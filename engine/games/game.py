"""The one interface behind every game.

A game is a frozen value, and its methods are pure: they read no clock and no random source.
Its fields are saved, so renaming or removing one needs an upgrade in `store/snapshots.py`.
Players are small numbers that the table hands out; a game never learns who they are.
A move saves facts. `screen` and `ask` put them into words, after the move is committed.
"""

from collections.abc import Iterable, Mapping
from types import UnionType
from typing import ClassVar, Literal

from msgspec import Struct

from engine.cards.card import Card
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
    game: str | None = None  # the poker that a tournament plays
    top: tuple[Card, ...] = ()


class Context(Struct, frozen=True, kw_only=True):
    """What a game needs from the world outside it."""

    entropy: str  # a fresh secret, to become the next deck's seed
    settings: GuildSettings = GuildSettings()
    balances: Mapping[int, int] | None = None  # by player; None where there are no wallets
    now: float = 0
    others_present: bool = False  # someone else could join, where the player is acting or looking
    in_server: bool = True  # one that has the bot, and so wallets and managers
    in_terminal: bool = False  # which has no wallets, turn clocks or slash commands
    season_over: bool = False  # the stakes and `balances` are those of a season that has ended
    season_ends_at: float | None = None  # given only to draw a staked game that is scheduled
    language: Language = ENGLISH  # in which the acting player types
    manager: int | None = None  # the player who is acting or looking, if they have Manage Server
    deadlines: Mapping[int, float] = {}  # by `Wait.key`; given only to draw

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


TransferReason = Literal[
    "bet", "double", "split", "insurance", "payout", "refund",
    "buy-in", "rebuy", "hand", "cash-out", "prize", "pool",
]  # fmt: skip


class Transfer(Struct, frozen=True):
    """One ledger row: the change to a player's wallet, and to their stake at this table."""

    player: int
    wallet: int
    stake: int
    reason: TransferReason


class Wait(Struct, frozen=True, omit_defaults=True):
    """Something that a game waits for. `store/clocks.py` times it, and the game reads no clock.

    Its clock restarts when any field changes, or the turn of its player does.
    """

    seconds: float
    on: int | None = None  # whose decision it is
    key: int = 0  # tells a game's waits apart
    serial: int = 0  # changed by the game to restart the clock
    at: float | None = None  # a set time, in place of `seconds`
    remind: bool = False  # mention the player once if they idle
    closes_silently: bool = False  # its timeout deletes the table, and leaves the result on show
    on_seats: bool = False  # shown on private seats, so the public message does not hold it up
    keeps_time: bool = False  # after downtime or a hold it goes on, where others start afresh
    held: bool = False  # stops the clock of one that keeps its time
    for_suspense: bool = False  # nothing is decided in it, so the terminal does not wait


class News(Struct, frozen=True, omit_defaults=True):
    """Something that the channel is to be told in a new message. It is saved until then."""

    kind: Literal[
        "final table", "bubble", "result", "free seat", "moved", "starts soon", "all away"
    ]
    player: int | None = None  # whom it is for


class Step(Struct, frozen=True):
    game: "Game"
    transfers: tuple[Transfer, ...] = ()  # none at a practice table
    finished: bool = False  # a round ended in this step, and `Game.results` describes it
    quiet: bool = False  # nothing changed but what the acting player alone sees
    summons: bool = False  # play begins, so every player is to be mentioned
    news: tuple[News, ...] = ()


Answer = Screen | Menu | Question | Attachment


class Game(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    name: ClassVar[str]  # as in commands and statistics, and equal to the struct's tag
    family: ClassVar[Literal["blackjack", "poker", "tournament"]]
    title: ClassVar[Text]
    short_title: ClassVar[Text]  # as its command's option lists it
    rule: ClassVar[Text]  # the one surprising rule, shown on every table
    summary: ClassVar[Text]  # the rules in a paragraph, for /help
    why_no_proof: ClassVar[Text]  # for a game in which some rounds never get one
    view_type: ClassVar[type[RoundView] | UnionType]  # of the views in its results
    accepts: ClassVar[frozenset[str]] = frozenset()  # the Options that fit, `top` aside
    hides_folded_cards: ClassVar[bool] = False  # if so, its seeds are never revealed

    turn: int = 0  # rises whenever the buttons on show must stop working
    staked: bool = False  # played for chips from wallets
    closed: bool = False  # over for good, with nobody seated and nothing at stake

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        """Open a table for HOST, whose first deck comes from `seed`."""
        raise NotImplementedError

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
    def actor(self) -> int | None:
        """Whose decision it is. Of several, the first."""
        return next((wait.on for wait in self.waits() if wait.on is not None), None)

    @property
    def in_round(self) -> bool:
        """Whether cards have been dealt that are not yet settled."""
        raise NotImplementedError

    @property
    def can_be_called_off(self) -> bool:
        """Whether a round has decisions left, which someone who had seen its cards could use."""
        return self.in_round

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        """The one source of legality: buttons are drawn from it and actions checked by it."""
        raise NotImplementedError

    def screen(self, viewer: int | None, context: Context) -> Screen:
        """What PUBLIC, or one player, may see."""
        raise NotImplementedError

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        """Those on the public message."""
        raise NotImplementedError

    def turn_of(self, player: int | None) -> int:
        """The turn that this player's buttons must carry."""
        return self.turn

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        """Where the dealt cards are that `viewer` may not see.

        The contract suite changes each, and checks that nothing which `viewer` is shown changes.
        """
        raise NotImplementedError

    def waits(self) -> tuple[Wait, ...]:
        """At least one until it closes, and then none."""
        raise NotImplementedError

    def timeout(self, wait: Wait, context: Context) -> Step:
        """What happens when one of `waits` runs out. Timeouts alone must close any table."""
        raise NotImplementedError

    def dismiss(self, player: int, context: Context) -> Step:
        """Take a player away, whatever is going on. They are never waited for again."""
        raise NotImplementedError

    def dismiss_after_hand(self, player: int, context: Context) -> Step:
        """As `dismiss`, but they first play out any hand that they are in."""
        raise NotImplementedError

    def reseeded(self, seed: str, *, dealt_too: bool) -> Step:
        """Give each undealt deck a new seed. The step is quiet if no commitment had been shown.

        With `dealt_too`, no later round is dealt from a deck that is in use either.
        Cuts are dropped: a seed must be committed to before the phrases that are mixed into it.
        """
        raise NotImplementedError

    def call_off(self, context: Context) -> Step:
        """Void the round in progress, and return its bets."""
        raise NotImplementedError

    def wind_up(self, context: Context) -> Step | None:
        """Its stakes' season is over: close now or after this round. None if nothing changes."""
        raise NotImplementedError

    def results(self) -> tuple[Result, ...]:
        """One for each person in the round that has just ended."""
        raise NotImplementedError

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

    def _why_not(self, action: Action, context: Context) -> Text:
        """Why `choices` does not offer this action."""
        if action.name == JOIN.name:
            return ALREADY_SEATED if action.player in self.seated else NO_FREE_SEAT
        return self._why_not_now(action, self.actor, context)

    def _why_not_now(self, action: Action, actor: int | None, context: Context) -> Text:
        if action.name == HINT.name and not context.settings.hints:
            return msg("Hints are turned off in this server.")
        if action.player not in self.players:
            return self._not_playing()
        if actor is not None and actor != action.player:
            return msg("The table is waiting for {name}.", name=who(actor))
        return NOT_OPEN

    def _not_playing(self) -> Text:
        return msg("You are not in this game. Start your own with /{command}.", command=self.family)
