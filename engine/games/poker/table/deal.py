"""One hand at a table: who was dealt in, the deck, and the moves that need no person."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, Self, cast

from msgspec import Struct

from engine.cards.deck import Deck
from engine.games.poker import slow_work
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import AwardedPot, pots
from engine.games.poker.computers.play import Level, take_turn
from engine.games.poker.field import Field
from engine.games.poker.variant import KnownCards
from engine.structs import replace

Owner = int | str  # a player, or a computer's name


def people(owners: Iterable[Owner]) -> tuple[int, ...]:
    return tuple(owner for owner in owners if isinstance(owner, int))


EarlyKind = Literal["check-fold", "call-any", "call"]


class EarlyMove(Struct, frozen=True):
    """Chosen before the seat's turn, and played once."""

    seat: int
    kind: EarlyKind
    street: int
    price: int


class PotChances(Struct, frozen=True):
    chips: int
    shares: dict[int, float]  # by seat, on average


class HandFacts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a table and a member's history both keep of a hand."""

    number: int
    owners: tuple[Owner, ...]  # by the hand's seats
    hand: Hand
    awarded: tuple[AwardedPot, ...] = ()  # once it is settled
    posted: tuple[int, ...] = ()  # each seat's blind. One that is out of position is negative.
    field: Field | None = None  # in a tournament
    # Moves that no player chose, by their place in the hand's:
    timeouts: tuple[int, ...] = ()  # those made for one who was away, out of time or gone
    free_calls: tuple[int, ...] = ()  # calls of a bet whose maker had gone
    left_at: tuple[tuple[int, int], ...] = ()  # each forfeit's seat, and the moves made by then


class Deal(HandFacts, frozen=True, kw_only=True):
    deck: Deck
    blinds: tuple[int, int]  # the table's, for this hand
    turn_seconds: int
    forfeits: tuple[int, ...] = ()  # seats whose owners left with chips still to bet
    early: tuple[EarlyMove, ...] = ()
    extra_seconds: int = 0  # for the present turn
    was_paused: bool = False
    revealed: tuple[int, ...] = ()  # seats whose owners chose to show, afterwards
    level: Level = "easy"  # of its computers
    hints_give_moves: bool = False  # the host's switch for games with chips, at the deal
    folds_absent: bool = False  # a tournament folds them even where they could check
    last_positions: tuple[int, int, int] | None = None  # to go back to, if it is called off
    chances: tuple[PotChances, ...] = ()  # in a run-out, for each pot that two or more can win

    @property
    def solo(self) -> bool:
        return len(people(self.owners)) == 1

    @property
    def actor(self) -> Owner | None:
        return None if self.hand.actor is None else self.owners[self.hand.actor]

    @property
    def big_blind_owner(self) -> Owner:
        return self.owners[self.posted.index(max(self.posted))]

    @property
    def contenders(self) -> list[int]:
        return [seat for seat in self.hand.live if seat not in self.forfeits]

    @property
    def is_running_out(self) -> bool:
        """Whether the betting is over, the hands are face up, and some of the board is to come."""
        hand = self.hand
        return hand.betting_done and not hand.over and len(self.contenders) > 1

    def hidden_seats(self, viewer: int | None) -> list[int]:
        """Those whose hole cards `viewer` may not see."""
        shown = *(self.contenders if self.is_running_out else self.hand.shown), *self.revealed
        return [s for s, owner in enumerate(self.owners) if owner != viewer and s not in shown]

    def reveal(self, player: int) -> Self:
        return replace(self, revealed=(*self.revealed, self.owners.index(player)))

    def early_move(self, seat: int) -> EarlyMove | None:
        """A new street cancels any, and a raise cancels a call."""
        for move in self.early:
            if (move.seat, move.street) == (seat, len(self.hand.board)):
                return move if move.kind != "call" or move.price == self.hand.price else None
        return None

    def forfeit(self, seat: int) -> Self:
        """Give up a hand. The fold is played in its turn, so the history stays a legal one."""
        left_at = (*self.left_at, (seat, len(self.hand.moves)))
        return replace(self, forfeits=(*self.forfeits, seat), left_at=left_at)

    def timed_out(self) -> Self:
        """The actor's clock has run out."""
        assert self.hand.actor is not None
        return self._played_for(check_or_fold(self.hand, self.hand.actor))

    def play_on(self, away: Collection[Owner]) -> Self:
        """Play until the hand is over or a person who is not `away` must decide.

        A run-out stops before each street. No later card is drawn, so nothing can give it away.
        """
        deal = self
        while (further := deal._step(away)) is not None:
            deal = further
        return deal._with_chances() if deal.is_running_out else deal

    def with_next_street(self) -> Self:
        cards, deck = self.deck.deal(self.hand.cards_due)
        return replace(self, hand=self.hand.deal(cards), deck=deck, chances=())

    def _with_chances(self) -> Self:
        chances = None
        if self.hand.variant.has_slow_chances and not self.hand.board:
            chances = slow_work.answer((self.hand, self.forfeits), lambda: tuple(self._chances()))
        return replace(self, chances=chances or tuple(self._chances()))

    def _chances(self) -> Iterator[PotChances]:
        hand = self.hand
        holes = {seat: cast(KnownCards, hand.players[seat].hole) for seat in self.contenders}
        for pot in pots(hand):
            if len(seats := [seat for seat in pot.seats if seat in holes]) > 1:
                dead = tuple(card for seat in holes if seat not in seats for card in holes[seat])
                shares = hand.variant.scoring().chances(
                    [holes[s] for s in seats], cast(KnownCards, hand.board), dead
                )
                yield PotChances(pot.chips, dict(zip(seats, shares, strict=True)))

    def _step(self, away: Collection[Owner]) -> Self | None:
        hand = self.hand
        if hand.actor is not None:
            played = self._automatic_move(hand.actor, away)
            early = tuple(move for move in self.early if move.seat != hand.actor)
            return played and replace(played, early=early)
        if hand.over:
            gone = [seat for seat in hand.shown if seat in self.forfeits]
            return replace(self, hand=hand.muck(gone[0])) if gone else None
        return None if self.is_running_out else self.with_next_street()

    def _automatic_move(self, seat: int, away: Collection[Owner]) -> Self | None:
        hand, owner = self.hand, self.owners[seat]
        if hand.unopposed(seat):
            return replace(self, hand=hand.call())
        if self._faces_only_leavers(seat):
            return replace(self, hand=hand.call(), free_calls=(*self.free_calls, len(hand.moves)))
        if seat in self.forfeits:
            return self._played_for(hand.fold())
        if isinstance(owner, str):
            played = take_turn(hand, owner, self.level, self.deck.secret, self.field)
            return replace(self, hand=played)
        if early := self.early_move(seat):
            played = check_or_fold(hand, seat) if early.kind == "check-fold" else hand.call()
            return replace(self, hand=played)
        if owner not in away:
            return None
        return self._played_for(hand.fold()) if self.folds_absent else self.timed_out()

    def _played_for(self, hand: Hand) -> Self:
        return replace(self, hand=hand, timeouts=(*self.timeouts, len(self.hand.moves)))

    def _faces_only_leavers(self, seat: int) -> bool:
        """Whether all who could match a call have left. They will fold or muck, so it is free."""
        players = self.hand.players
        rivals = (players[other] for other in self.contenders if other != seat)
        return seat not in self.forfeits and all(
            rival.reach <= players[seat].bet for rival in rivals
        )


def check_or_fold(hand: Hand, seat: int) -> Hand:
    return hand.fold() if hand.to_call(seat) else hand.call()
