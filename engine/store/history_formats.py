"""How a finished round is saved. No format names a member, so deleting one leaves no trace."""

import msgspec
from msgspec import Raw, Struct

from engine.cards.card import Card
from engine.cards.deck import Deck
from engine.games.questions import Review
from engine.games.registry import GAMES
from engine.games.results import Attachment, Outcome, Result, RoundView
from engine.games.screen import Row
from engine.structs import replace
from engine.text.languages import english
from engine.text.messages import Text, Verbatim


class SavedRound(Struct, frozen=True):
    game: str
    staked: bool
    result: Result


class _Format2(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="format", tag=2):
    game: str
    staked: bool
    player: int
    outcome: Outcome
    view: Raw  # the game's own `view_type`
    net: int | None = None
    review: Review | None = None
    decks: tuple[Deck, ...] = ()


class _EnglishRow(Struct, frozen=True, omit_defaults=True):
    label: str
    cards: tuple[Card | None, ...] = ()
    note: str = ""
    active: bool = False


class EnglishResult(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A result as format 1 saved it, and as a member's download gives every result."""

    player: int
    outcome: Outcome
    rows: tuple[_EnglishRow, ...]
    moves: tuple[str, ...]
    verdict: str
    net: int | None = None
    review: Review | None = None
    attachment: Attachment | None = None
    decks: tuple[Deck, ...] = ()


class _Format1(Struct, frozen=True, tag_field="format", tag=1):
    game: str
    staked: bool
    result: EnglishResult


class EnglishView(RoundView, frozen=True, kw_only=True):
    """Format 1 kept no facts, so its rounds are shown in the words that it saved."""

    saved: EnglishResult

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(Verbatim(row.label), row.cards, Verbatim(row.note) if row.note else None)
            for row in self.saved.rows
        )

    def story(self) -> tuple[Text, ...]:
        return tuple(map(Verbatim, self.saved.moves))

    def verdict(self, player: int) -> Text:
        return Verbatim(self.saved.verdict)

    def attachment(self, player: int) -> Attachment | None:
        return self.saved.attachment


_DECODER: msgspec.json.Decoder[_Format1 | _Format2] = msgspec.json.Decoder(_Format1 | _Format2)


def encode(game: str, staked: bool, result: Result) -> bytes:
    saved = _Format2(
        game=game,
        staked=staked,
        player=result.player,
        outcome=result.outcome,
        view=Raw(msgspec.json.encode(result.view)),
        net=result.net,
        review=result.review,
        decks=result.decks,
    )
    return msgspec.json.encode(saved)


def decode(data: bytes) -> SavedRound:
    """Raises `msgspec.DecodeError` for anything but a saved round."""
    saved = _DECODER.decode(data)
    if saved.game not in GAMES:
        raise msgspec.DecodeError(f"unknown game {saved.game!r}")
    source: EnglishResult | _Format2
    if isinstance(saved, _Format1):
        source = saved.result
        # Without the decks, whose seeds may have to stay secret.
        view: RoundView = EnglishView(saved=replace(source, decks=()))
    else:
        source = saved
        view = msgspec.json.decode(saved.view, type=GAMES[saved.game].view_type)
    result = Result(
        player=source.player,
        outcome=source.outcome,
        view=view,
        net=source.net,
        review=source.review,
        decks=source.decks,
    )
    return SavedRound(saved.game, saved.staked, result)


def in_english(result: Result) -> EnglishResult:
    view, player = result.view, result.player
    rows = (_EnglishRow(english(r.label), r.cards, english(r.note or "")) for r in view.rows())
    return EnglishResult(
        player=player,
        outcome=result.outcome,
        rows=tuple(rows),
        moves=tuple(map(english, view.story())),
        verdict=english(view.verdict(player)),
        net=result.net,
        review=result.review,
        attachment=view.attachment(player),
        decks=result.decks,
    )
