"""The betting rules of one hand. Tables, hand histories and benchmarks all play through them.

Seats are numbered from the button's left, so the button is the last. Cards come from outside.
"""

from collections.abc import Collection, Sequence
from typing import Literal, Self

from msgspec import Struct, field

from engine.cards.card import Card
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.variant import HOLDEM, VARIANTS, Variant
from engine.structs import replace
from engine.text.errors import CommandError

Cards = tuple[Card | None, ...]  # None is a card that a hand history leaves unknown
Verb = Literal["ante", "blind", "fold", "check", "call", "bet", "raise", "return", "muck"]


class IllegalMove(CommandError):
    """Raised only by a replayed hand history, since a table offers only legal moves."""


class Move(Struct, frozen=True, array_like=True):
    street: int  # how many cards the board had
    seat: int
    verb: Verb
    amount: int = 0  # a bet's or raise's total; otherwise the chips that moved
    all_in: bool = False


class PlayerInHand(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One seat's part in a hand."""

    hole: Cards
    start: int  # the stack before the hand
    stack: int
    bet: int = 0  # on this street
    paid: int = 0  # before this street
    acted: bool = False  # on this street
    due: bool = False  # has yet to act on the current bet
    folded: bool = False
    mucked: bool = False

    @property
    def live(self) -> bool:
        return not (self.folded or self.mucked)

    @property
    def reach(self) -> int:
        """The most that they can have in on this street."""
        return self.bet + self.stack

    def __repr__(self) -> str:
        # The default would put hole cards into any log line or traceback that shows a hand.
        return f"<Player with {self.stack}>"


class Hand(Struct, frozen=True, kw_only=True, omit_defaults=True):
    players: tuple[PlayerInHand, ...] = field(name="spots")  # the name in saved history
    variant_name: str = HOLDEM.name
    min_bet: int
    full_raise: int  # the last full bet or raise on this street
    price: int = 0  # the bet to match
    dead: int = 0  # antes that go to the main pot whoever paid them
    # Before the flop, a pot limit counts the blinds as if both were posted in full, and no ante.
    missing_blind: int = 0  # a small blind that nobody posted
    short_blinds: int = 0  # what the posters lacked
    antes_count: bool = False  # as some sites have it
    board: Cards = ()
    actor: int | None = None
    moves: tuple[Move, ...] = ()

    @classmethod
    def open(
        cls,
        stacks: Sequence[int],
        holes: Sequence[Cards],
        blinds: Sequence[int],
        min_bet: int,
        *,
        antes: Sequence[int] = (),
        matched_antes: bool = False,
        variant: Variant = HOLDEM,
        small_blind: int | None = None,
        antes_count: bool = False,
    ) -> Self:
        """Post each seat's ante and blind. A negative blind is a newcomer's, out of position.

        With `matched_antes`, a seat that is short of its ante wins only as much of the others'.
        `small_blind` is the table's, for a hand without one. It is half of the big unless given.
        """
        players = (
            PlayerInHand(hole=h, start=s, stack=s) for h, s in zip(holes, stacks, strict=True)
        )
        hand = cls(
            players=tuple(players), variant_name=variant.name, min_bet=min_bet, full_raise=min_bet
        )
        for seat, ante in enumerate(antes):
            hand = hand._post(seat, "ante", ante)
        if matched_antes:
            hand = hand._collect()
        else:
            cleared = tuple(replace(player, bet=0) for player in hand.players)
            hand = replace(hand, players=cleared, dead=hand.pot)
        posting = sorted(range(len(blinds)), key=lambda seat: blinds[seat])
        for seat in posting:
            hand = hand._post(seat, "blind", abs(blinds[seat]))
        if variant.pot_limit:
            small = min_bet // 2 if small_blind is None else small_blind
            posts = zip(blinds, hand.players, strict=True)
            hand = replace(
                hand,
                missing_blind=small if sum(blind > 0 for blind in blinds) == 1 else 0,
                short_blinds=sum(blind - player.bet for blind, player in posts if blind > 0),
                antes_count=antes_count,
            )
        # The price is the whole big blind, even if its seat could not pay that much.
        return replace(hand, price=max(map(abs, blinds)))._open_betting(after=posting[-1])

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.variant_name]

    @property
    def live(self) -> list[int]:
        return [
            seat for seat, player in enumerate(self.players) if not (player.folded or player.mucked)
        ]

    @property
    def pot(self) -> int:
        """Every chip that has been put in, this street's bets included."""
        return self.dead + sum(player.paid + player.bet for player in self.players)

    @property
    def betting_done(self) -> bool:
        """Whether the last bet of the whole hand has been made."""
        with_chips = sum(player.live and player.stack > 0 for player in self.players)
        return self.actor is None and (len(self.board) == FULL_BOARD or with_chips < 2)

    @property
    def over(self) -> bool:
        return self.actor is None and (len(self.board) == FULL_BOARD or len(self.live) == 1)

    @property
    def cards_due(self) -> int:
        """How many board cards must be dealt before anything else can happen."""
        if self.actor is not None or self.over:
            return 0
        return 1 if self.board else 3

    @property
    def shown(self) -> list[int]:
        """The seats whose cards have reached a showdown."""
        return self.live if self.over and len(self.live) > 1 else []

    def rival_reach(self, seat: int) -> int:
        """The most that anyone else can have in on this street."""
        # Asked many times for each move, so it avoids the `live` and `reach` properties.
        most = 0
        for other, player in enumerate(self.players):
            if (
                other != seat
                and not (player.folded or player.mucked)
                and player.bet + player.stack > most
            ):
                most = player.bet + player.stack
        return most

    def unopposed(self, seat: int) -> bool:
        """Whether nobody else can put in more than this seat already has."""
        return self.rival_reach(seat) <= self.players[seat].bet

    def to_call(self, seat: int) -> int:
        player = self.players[seat]
        return 0 if self.unopposed(seat) else min(player.stack, self.price - player.bet)

    def winnable(self, seat: int) -> int:
        """As much of the pot as this seat has the chips to play for."""
        most = self.players[seat].paid + self.players[seat].reach
        return self.dead + sum(min(most, player.paid + player.bet) for player in self.players)

    def raises(self) -> range:
        """The totals that the actor may bet or raise to."""
        if self._bar_to_raising():
            return range(0)
        most = self.players[self._turn()].reach
        least = min(most, self.price + self.full_raise)
        if self.variant.pot_limit:
            most = min(most, max(least, self.pot_raise(1)))
        return range(least, most + 1)

    def pot_raise(self, share: float) -> int:
        """The total that calls, and then raises by this share of the pot."""
        pot = self.pot
        if self.variant.pot_limit and not self.board:
            pot = pot if self.antes_count else sum(player.bet for player in self.players)
            pot += self.missing_blind + self.short_blinds
        return self.price + int(share * (pot + self.to_call(self._turn())))

    def fold(self) -> Self:
        seat = self._turn()
        return (
            self._with(seat, replace(self.players[seat], folded=True))
            ._put(seat, "fold", 0)
            ._end_turn(seat)
        )

    def call(self) -> Self:
        """Check, or call."""
        seat = self._turn()
        owed = self.to_call(seat)
        return self._put(seat, "call" if owed else "check", owed)._end_turn(seat)

    def raise_to(self, total: int) -> Self:
        seat = self._turn()
        if bar := self._bar_to_raising():
            raise IllegalMove(bar)
        if total not in (allowed := self.raises()):
            raise IllegalMove(
                f"A bet or raise here is to between {allowed[0]:,} and {allowed[-1]:,}."
            )
        hand = self._put(seat, "raise" if self.price else "bet", total - self.players[seat].bet)
        return replace(
            hand,
            players=tuple(
                replace(player, due=player.live and player.stack > 0) for player in hand.players
            ),
            price=total,
            full_raise=max(self.full_raise, total - self.price),
        )._end_turn(seat)

    def deal(self, cards: Cards) -> Self:
        if not self.cards_due:
            raise IllegalMove("The hand is over." if self.over else "The betting is not finished.")
        if len(cards) != self.cards_due:
            raise IllegalMove(f"The board takes {self.cards_due} here, not {len(cards)}.")
        return replace(self, board=self.board + cards)._open_betting(after=-1)

    def muck(self, seat: int) -> Self:
        """Give up at the showdown without showing."""
        return self._with(seat, replace(self.players[seat], mucked=True))._put(seat, "muck", 0)

    def reveal(self, seat: int, hole: Cards) -> Self:
        return self._with(seat, replace(self.players[seat], hole=hole))

    def folded_round(self) -> Self:
        """The hand at the end of this street, if everyone left to act checks or folds."""
        hand = self
        while hand.actor is not None:
            hand = hand.fold() if hand.to_call(hand.actor) else hand.call()
        return hand

    def seen_by(self, seat: int | None) -> Self:
        """The hand with every other seat's hole cards face down."""
        return self.face_down([other for other in range(len(self.players)) if other != seat])

    def face_down(self, seats: Collection[int]) -> Self:
        hole = (None,) * self.variant.hole_cards
        players = (replace(p, hole=hole) if s in seats else p for s, p in enumerate(self.players))
        return replace(self, players=tuple(players))

    def _turn(self) -> int:
        if self.actor is None:
            raise IllegalMove("The hand is over." if self.over else "It is nobody's turn to bet.")
        return self.actor

    def _bar_to_raising(self) -> str | None:
        seat = self._turn()
        player = self.players[seat]
        if player.reach <= self.price:
            return "A call already takes the whole stack."
        if self.rival_reach(seat) <= self.price:
            return "Nobody has the chips to call a raise."
        if player.acted and self.price - player.bet < self.full_raise:
            return "An all-in short of a full raise does not reopen the betting."
        return None

    def _with(self, seat: int, player: PlayerInHand) -> Self:
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def _post(self, seat: int, verb: Verb, amount: int) -> Self:
        chips = min(amount, self.players[seat].stack)
        return self._put(seat, verb, chips) if chips else self

    def _put(self, seat: int, verb: Verb, chips: int) -> Self:
        """Move chips from a stack to its bet, and record the move."""
        stack, bet = self.players[seat].stack - chips, self.players[seat].bet + chips
        amount = bet if verb == "raise" else abs(chips)
        move = Move(len(self.board), seat, verb, amount, all_in=chips > 0 and not stack)
        hand = self._with(seat, replace(self.players[seat], stack=stack, bet=bet))
        return replace(hand, moves=(*self.moves, move))

    def _open_betting(self, *, after: int) -> Self:
        due = [s for s in self.live if self.players[s].stack and not self.unopposed(s)]
        if len(due) == 1 and not self.to_call(due[0]):
            due = []
        players = tuple(
            replace(player, due=seat in due) for seat, player in enumerate(self.players)
        )
        return replace(self, players=players)._pass_turn(after)

    def _end_turn(self, seat: int) -> Self:
        return self._with(seat, replace(self.players[seat], acted=True, due=False))._pass_turn(seat)

    def _pass_turn(self, after: int) -> Self:
        count = len(self.players)
        if len(self.live) > 1:
            for seat in range(after + 1, after + 1 + count):
                if self.players[seat % count].due:
                    return replace(self, actor=seat % count)
        return self._collect()

    def _collect(self) -> Self:
        """End a street: return the part of a bet that nobody called, and take in the rest."""
        bets = [player.bet for player in self.players]
        called, top = sorted(bets)[-2:]
        hand = self._put(bets.index(top), "return", called - top) if top > called else self
        players = tuple(
            replace(player, bet=0, paid=player.paid + player.bet, acted=False, due=False)
            for player in hand.players
        )
        return replace(hand, players=players, price=0, full_raise=self.min_bet, actor=None)


def usual_blinds(big_blind: int, count: int) -> list[int]:
    """What each seat posts, with no newcomer. Heads-up, the button has the small blind."""
    if count == 2:
        return [big_blind, big_blind // 2]
    return [big_blind // 2, big_blind] + [0] * (count - 2)
