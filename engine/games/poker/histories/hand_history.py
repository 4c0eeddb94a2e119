"""One hand as a file records it, whatever the file's format."""

from typing import NamedTuple

from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.betting.pots import AwardedPot
from engine.games.poker.histories.units import Unit
from engine.text.errors import CommandError

MOST_PLAYERS = 23  # as many as one deck can deal to
MOST_ACTIONS = 10_000
LARGEST_HAND = 1_000_000  # in characters
MOST_HANDS = 1_000_000  # in a file


class Payout(NamedTuple):
    """What a site paid, in chips."""

    won: list[int]  # by seat, after the rake
    rake: int
    cashed_out: frozenset[int] = frozenset()  # seats that were paid in place of any pot
    second_board: Cards = ()  # if it was run twice


class HandHistory(NamedTuple):
    names: list[str]
    stacks: list[int | None]  # before the hand; None is unknown. A cap keeps some out of `hand`.
    blinds: list[int]  # by seat, in full. A post out of position is negative.
    hand: Hand  # played as far as the record goes
    unit: Unit = Unit(0)
    number: int = 0
    hero: int | None = None  # the seat whose record it is
    awarded: tuple[AwardedPot, ...] = ()  # for writing
    payout: Payout | None = None
    decision: Hand | str | None = None  # the hero's last turn, or why none can be advised
    has_shows: bool = True  # False if it stops short of any showdown
    is_cut_short: bool = False  # a site's hand that lacks the totals to check it by

    def finished(self) -> Hand:
        hand = idle_check(self.hand)
        if hand.actor is not None:
            raise CommandError(f"The actions end before the hand does: {self._actor} is to act.")
        if not hand.over:
            raise CommandError("The actions end before the hand does: the board is not complete.")
        if not self.has_shows and any(None in hand.players[seat].hole for seat in hand.shown):
            raise CommandError(
                "The actions end before the showdown, and some hole cards are unknown."
            )
        if self.is_cut_short:
            raise CommandError("The hand ends before its summary.")
        return hand

    def at_decision(self) -> Hand:
        """The hand at the turn of a player whose cards are known, and who can be advised."""
        if not self.hand.variant.has_strategy:
            raise CommandError(
                f"This hand is {self.hand.variant.pokerstars_name}, for which there is no strategy "
                "to advise from. replay and odds take it."
            )
        if isinstance(self.decision, str):
            raise CommandError(self.decision)
        hand = self.decision or self.hand
        if hand.over:
            raise CommandError("The hand is over. Cut its actions off where a player must act.")
        if hand.betting_done:
            raise CommandError("The betting is over, so nobody has a decision left.")
        if hand.actor is None:
            raise CommandError("Nobody is to act until the next board cards are dealt.")
        if None in hand.players[hand.actor].hole:
            raise CommandError(f"{self._actor} is to act, but their cards are unknown.")
        if None in hand.board:
            raise CommandError("A card of the board is unknown.")
        return hand

    @property
    def _actor(self) -> str:
        assert self.hand.actor is not None
        return self.names[self.hand.actor]


def idle_check(hand: Hand) -> Hand:
    """Histories may leave out the check of a player against whom nobody can bet."""
    return hand.call() if hand.actor is not None and hand.unopposed(hand.actor) else hand
