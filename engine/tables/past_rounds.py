"""Look up finished rounds. A deck leaves here only as a proof, and only once it is out of play."""

from msgspec import Struct, field

from engine.cards.card_proof import prove_cards
from engine.cards.deck import Deck
from engine.cards.proof import Proof
from engine.cards.seed_proof import prove_deck
from engine.games.game import Game
from engine.games.questions import Question
from engine.games.registry import GAMES
from engine.games.results import Result, RoundView
from engine.games.rounds.game import RoundGame
from engine.store import history, live_tables
from engine.store.db.connection import Connection
from engine.store.history import HistoryRow
from engine.store.member_rows import Row
from engine.store.snapshots import Damaged
from engine.structs import replace
from engine.text.messages import Text

_EARLIER_LISTED = 8


class PastRound(Struct, frozen=True, kw_only=True):
    """A member's download gives these fields, under their encoded names."""

    id: int
    guild_id: int
    at: float
    game: str
    staked: bool
    result: Result  # without its decks
    proofs: tuple[Proof, ...]
    withheld: bool = field(name="sealed")  # a proof is held back, as its deck is still in play

    @property
    def review(self) -> Question | None:
        return self.result.review or self.result.view.review(self.result.player)

    @property
    def expects_proof(self) -> bool:
        """Whether its table showed a commitment, so that its player may ask what came of it."""
        is_hand = GAMES[self.game].hides_folded_cards and not self.result.view.why_no_proof
        return bool(self.proofs) or self.withheld or is_hand

    @property
    def why_withheld(self) -> Text:
        rules = GAMES[self.game]
        assert issubclass(rules, RoundGame)
        return rules.why_withheld

    @property
    def why_no_proof(self) -> Text:
        return self.result.view.why_no_proof or GAMES[self.game].why_no_proof


class HistoryPage(Struct, frozen=True):
    count: int
    back: int  # how many rounds are newer than `played`
    played: PastRound | None  # None if it is damaged
    earlier: list[HistoryRow]

    @property
    def is_oldest(self) -> bool:
        return self.back == self.count - 1


def page(
    db: Connection, guild_id: int, user_id: int, back: int, round_id: int | None
) -> HistoryPage:
    """At the round with that id, or else at the one that is `back` rounds before the latest."""
    count = history.count(db, guild_id, user_id)
    if round_id is not None:
        back = history.count_newer(db, guild_id, user_id, round_id)
    back = max(0, min(back, count - 1))
    played = next(iter(recent(db, guild_id, user_id, 1, back)), None)
    earlier = history.recent(db, guild_id, user_id, _EARLIER_LISTED, back + 1)
    return HistoryPage(count, back, played, earlier)


def recent(
    db: Connection, guild_id: int, user_id: int, most: int, skip: int = 0
) -> list[PastRound]:
    """The newest first."""
    return _with_proofs(db, history.recent(db, guild_id, user_id, most, skip))


def find(db: Connection, user_id: int, round_id: int) -> PastRound | None:
    return next(iter(_with_proofs(db, history.by_id(db, user_id, round_id))), None)


def everywhere(db: Connection, user_id: int) -> list[PastRound]:
    return _with_proofs(db, history.everywhere(db, user_id))


def from_rows(db: Connection, rows: list[Row]) -> list[PastRound]:
    """Rows of the history that an earlier job read."""
    return _with_proofs(db, history.from_rows(rows))


def proof_of(game: type[Game], view: RoundView, deck: Deck) -> Proof | None:
    """None for a stacked deck, and for one that only a seed which must stay secret could prove."""
    return prove_cards(deck, view.seen_places()) if game.hides_folded_cards else prove_deck(deck)


def _with_proofs(db: Connection, rows: list[HistoryRow]) -> list[PastRound]:
    table_ids = history.still_live(db, {row.table_id for row in rows})
    live = {table_id: _live_game(db, table_id) for table_id in table_ids}
    return [_past_round(row, live.get(row.table_id)) for row in rows]


def _past_round(row: HistoryRow, game: Game | None) -> PastRound:
    decks = [deck for deck in row.saved.result.decks if not deck.stacked]
    open_decks = [
        deck for deck in decks if not (isinstance(game, RoundGame) and game.withholds_proof(deck))
    ]
    rules, view = GAMES[row.saved.game], row.saved.result.view
    return PastRound(
        id=row.id,
        guild_id=row.guild_id,
        at=row.at,
        game=row.saved.game,
        staked=row.saved.staked,
        result=replace(row.saved.result, decks=()),
        proofs=tuple(filter(None, (proof_of(rules, view, deck) for deck in open_decks))),
        withheld=len(open_decks) < len(decks),
    )


def _live_game(db: Connection, table_id: int) -> Game | None:
    try:
        table = live_tables.load(db, table_id, lock=False)
    except Damaged:
        return None  # it will never deal again
    return table.game if table else None
