"""A finished hand of Hold'em: each of one player's decisions beside the strategy's mix."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cards.card import hand_text
from engine.coach.poker.wording import OPINION, mix_text, move_text
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.story import STREETS
from engine.games.poker.holdem.question import HoldemReview
from engine.games.poker.strategy.mix import Mix, Play, mix
from engine.text.messages import Text, Verbatim, bold, joined, msg, plural

_RARE = 10  # percent: a move that the strategy makes less often is a clear departure
# A raise is measured against the strategy's by how many times larger or smaller it is.
_USUAL_SIZE, _WILD_SIZE = 1.5, 3


class _Decision(NamedTuple):
    hand: Hand
    move: Move
    mix: Mix

    @property
    def departs(self) -> bool:
        return self.share(_WILD_SIZE) < _RARE

    def share(self, within: float) -> int:
        """How often the strategy makes this move, or a raise within this factor of it."""
        return sum(share for play, share in self.mix.items() if self._matches(play, within))

    def _matches(self, play: Play, within: float) -> bool:
        if play.as_move(self.hand).verb != self.move.verb:
            return False
        if play.verb != "raise":
            return True
        # Chips that no rival can match are not at risk.
        most = self.hand.rival_reach(self.move.seat)
        less, more = sorted(min(t, most) - self.hand.price for t in (play.total, self.move.amount))
        return more <= within * less


def review_drafts(review: HoldemReview) -> Iterator[Text]:
    """The review, and then without more and more of its last entries."""
    made = [
        _Decision(hand, move, mix(hand))
        for hand, move in decisions(review.hand)
        if move.seat == review.seat and not hand.unopposed(move.seat)
    ]
    if not made:
        yield msg("You had no decision to make in that hand, so there is nothing to review.")
        return
    departures = sorted((d for d in made if d.departs), key=lambda d: -d.hand.pot)
    entries = [_entry(d) for d in (*departures, *(d for d in made if not d.departs))]
    found = plural("{count} clear departure", "{count} clear departures", len(departures))
    heading = msg(
        "**Hand {number}, with {cards}: {departures}**",
        number=review.number,
        cards=hand_text(review.hand.players[review.seat].hole),
        departures=found if departures else msg("no clear departure"),
    )
    closing = joined(" ", OPINION, msg("It knows only what you could see at the time."))
    for dropped in range(len(entries)):
        rest = plural("…and {count} more.", "…and {count} more.", dropped) if dropped else None
        yield joined("\n\n", heading, *entries[: len(entries) - dropped], rest, closing)


def _entry(decision: _Decision) -> Text:
    hand, move = decision.hand, decision.move
    street = joined(
        " ", bold(STREETS[len(hand.board)]), Verbatim(hand_text(hand.board)) if hand.board else None
    )
    if owed := hand.to_call(move.seat):
        spot = msg("{street}, pot {pot}, {chips} to call", street=street, pot=hand.pot, chips=owed)
    else:
        spot = msg("{street}, pot {pot}", street=street, pot=hand.pot)
    yours = msg("✓ You: {move}")
    if decision.departs:
        yours = msg("⚠️ You: **{move}**")
    elif not decision.share(_USUAL_SIZE):
        yours = msg("✓ You: {move}, an unusual size")
    theirs = msg("The strategy plays {mix}", mix=mix_text(hand, decision.mix))
    return joined("\n", spot, yours.fill(move=move_text(move)), theirs)
