"""A Hold'em table: who sits at it, their chips, and one hand after another."""

from collections.abc import Collection, Mapping

from msgspec import field
from msgspec.structs import replace

from engine.cards.card import Card
from engine.cards.deck import Deck, NextDeck
from engine.games.game import (
    CUT,
    HOST,
    LOBBY_SECONDS,
    NEWCOMER,
    SOLO_SECONDS,
    Action,
    Answer,
    Context,
    Game,
    Options,
    Result,
    Step,
    Transfer,
    Wait,
)
from engine.games.guild_settings import CHIPS_OFF, LEAST_BUYIN
from engine.games.poker.betting.pots import finishing_stacks
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.holdem import choices, player_view, screens
from engine.games.poker.holdem.bets import bet
from engine.games.poker.holdem.deal import Deal, Owner, check_or_fold, people
from engine.games.poker.holdem.seats import MOST_SEATS, Seat, Seats
from engine.games.screen import Choice, Screen
from engine.text.amounts import read_amount
from engine.text.errors import Refused

PRACTICE_STACK = 1_000


class Holdem(Game, frozen=True, kw_only=True, tag="holdem"):
    name = "holdem"
    family = "poker"
    title = "No-limit Hold'em"
    rule = "A typed raise is the total that you raise to."
    summary = (
        "Two to eight players each get two private cards and share five, with a round of betting "
        "before the flop and after the flop, turn and river. The best five cards win, or the last "
        "player not to fold. Buy in with chips, or practise for nothing, against computers if you "
        "like. A timeout checks or folds, and two in a row sit you out. Leave pays your stack "
        "back. A deal's proof shows folded cards, so it waits until everyone has left the table."
    )
    why_withheld = (
        "This deal's seed would give away folded cards. Ask again once everyone has left and the "
        "table has closed."
    )
    accepts = frozenset({"buyin", "computers"})

    buyin: int
    seats: Seats = field(name="ring")
    deal: Deal | None = None  # the hand being played, or else the last one
    top: tuple[Card, ...] = ()  # chosen for the first hand

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        staked = options.buyin is not None and context.balances is not None
        _check_options(options, staked, context)
        buyin = _read_buyin(options.buyin, staked, context)
        owners: list[Owner] = [HOST, *list(COMPUTERS)[: options.computers or 0]]
        ring = Seats(tuple(Seat(owner, buyin) for owner in owners))
        table = cls(
            next_deck=NextDeck(seed), staked=staked, buyin=buyin, seats=ring, top=options.top
        )
        if options.computers:
            return table._deal(context, announced=False)
        return table._step(Transfer(HOST, -buyin, buyin, "buy-in"))

    @property
    def big_blind(self) -> int:
        return self.buyin // 100

    @property
    def running(self) -> Deal | None:
        """The hand that is being played, if one is."""
        return self.deal if self.deal and not self.deal.hand.over else None

    @property
    def players(self) -> tuple[int, ...]:
        dealt_in = self.deal.owners if self.deal else ()
        return people([*dict.fromkeys([*(seat.owner for seat in self.seats), *dealt_in])])

    @property
    def seated(self) -> frozenset[int]:
        return frozenset(
            s.owner for s in self.seats.seats if isinstance(s.owner, int) and not s.left
        )

    @property
    def stakes(self) -> Mapping[int, int]:
        seats = self.seats if self.staked else ()
        return {s.owner: s.stack for s in seats if isinstance(s.owner, int) and s.stack}

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        return choices.choices(self, player, context)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        # Join and Rebuy are drawn for those who cannot pay too: a press tells them the price.
        anyone = dict.fromkeys((*self.players, NEWCOMER), self.buyin)
        return super().buttons(replace(context, balances=anyone) if self.staked else context)

    def screen(self, context: Context) -> Screen:
        return screens.table_screen(self, context)

    def wait(self) -> Wait:
        deal = self.deal
        alone = deal is not None and len(self.seated) == 1 and deal.solo
        if deal and isinstance(deal.actor, int):
            return Wait(SOLO_SECONDS if alone else deal.turn_seconds, deal.actor, remind=not alone)
        ready = sum(seat.ready for seat in self.seats)
        return Wait(SOLO_SECONDS if alone else LOBBY_SECONDS, gathered=ready)

    def timeout(self, context: Context) -> Step:
        deal = self.running
        if not deal or deal.hand.actor is None:
            return self._part_with(self.seated)
        late = self.seats.seat(deal.owners[deal.hand.actor])
        table = replace(self, seats=self.seats.change(late.owner, misses=late.misses + 1))
        return table._play_on(replace(deal, hand=check_or_fold(deal.hand, deal.hand.actor)))

    def dismiss(self, player: int, context: Context) -> Step:
        table = replace(self, next_deck=self.next_deck.uncut_by(player))
        return table._leave(player) if player in self.seated else Step(table)

    def results(self) -> tuple[Result, ...]:
        return player_view.results(self.deal) if self.deal and not self.running else ()

    def withholds_proof(self, deck: Deck) -> bool:
        # A seed gives away folded cards, which would show how someone still at the table plays.
        return not self.closed

    def _why_not(self, action: Action, context: Context) -> str:
        return choices.why_not(self, action, context) or super()._why_not(action, context)

    def _answer(self, action: Action, context: Context) -> Answer:
        assert self.deal
        seat = self.deal.owners.index(action.player)
        if action.name == choices.CARDS.name:
            return player_view.my_cards(self.deal, seat)
        if action.name == choices.PHH.name:
            return player_view.history(self.deal, seat)
        return player_view.question(self.deal, seat)

    def _play(self, action: Action, context: Context) -> Step:
        player, ring, buyin = action.player, self.seats, self.buyin
        match action.name:
            case choices.JOIN.name:
                table = replace(self, seats=ring.add(Seat(player, buyin)))
                return table._step(Transfer(player, -buyin, buyin, "buy-in"))
            case choices.REBUY.name:
                short = buyin - ring.seat(player).stack
                table = replace(self, seats=ring.change(player, stack=buyin))
                return table._step(Transfer(player, -short, short, "rebuy"))
            case choices.LEAVE.name:
                return self.dismiss(player, context)
            case choices.SIT_IN.name:
                return Step(replace(self, seats=ring.change(player, misses=0)))
            case CUT.name:
                return Step(replace(self, next_deck=self.next_deck.cut(player, action.text)))
            case choices.START.name | choices.NEXT.name:
                return self._deal(context, announced=True)
        assert self.deal
        table = replace(self, seats=ring.change(player, misses=0))
        return table._play_on(replace(self.deal, hand=bet(self.deal.hand, action)))

    def _leave(self, player: int) -> Step:
        deal = self.running
        if not deal or player not in deal.owners:
            return self._part_with({player})
        seat = deal.owners.index(player)
        spot = deal.hand.players[seat]
        # What they have put in stays at stake until the hand is settled.
        table = replace(
            self, seats=self.seats.change(player, stack=spot.start - spot.stack, left=True)
        )
        if not spot.stack:
            return Step(table)
        cash_out = Transfer(player, spot.stack, -spot.stack, "cash-out")
        return table._play_on(deal.forfeit(seat), cash_out)

    def _deal(self, context: Context, *, announced: bool) -> Step:
        ring = self.seats.move_button()
        for seat in ring.from_the_button():
            if isinstance(seat.owner, str) and seat.stack < self.big_blind:
                ring = ring.change(seat.owner, stack=self.buyin)
        deal = Deal.open(
            self.deal.number + 1 if self.deal else 1,
            {seat.owner: seat.stack for seat in ring.from_the_button()},
            self.big_blind,
            self.next_deck.deck(announced=announced).stack(self.top),
            context.settings.turn_seconds,
        )
        return replace(self, seats=ring, next_deck=NextDeck(context.entropy), top=())._play_on(deal)

    def _play_on(self, deal: Deal, *transfers: Transfer) -> Step:
        deal = deal.play_on(away=[seat.owner for seat in self.seats if seat.sitting_out])
        moved = not self.deal or deal.hand != self.deal.hand
        table = replace(self, deal=deal, turn=self.turn + moved)
        return table._settle(deal, *transfers) if deal.hand.over else table._step(*transfers)

    def _settle(self, deal: Deal, *transfers: Transfer) -> Step:
        ring, hand = self.seats, deal.hand
        for owner, spot, stack in zip(
            deal.owners, hand.players, finishing_stacks(hand), strict=True
        ):
            net = stack - spot.start
            ring = ring.change(owner, stack=ring.seat(owner).stack + net)
            if isinstance(owner, int):
                transfers += (Transfer(owner, 0, net, "hand"),)
        leavers = people([seat.owner for seat in ring if seat.left])
        return replace(replace(self, seats=ring)._part_with(leavers, *transfers), finished=True)

    def _part_with(self, players: Collection[int], *transfers: Transfer) -> Step:
        """Pay these players off, and close the table if nobody is left."""
        ring = self.seats
        for player in sorted(players):
            stack = ring.seat(player).stack
            transfers += (Transfer(player, stack, -stack, "cash-out"),)
            ring = ring.remove(player)
        table = replace(self, seats=ring)
        if not table.seated and not table.running:
            table = replace(table, seats=Seats(()), closed=True, turn=self.turn + 1)
        return table._step(*transfers)

    def _step(self, *transfers: Transfer) -> Step:
        return Step(self, tuple(t for t in transfers if self.staked and t.stake))


def _check_options(options: Options, staked: bool, context: Context) -> None:
    if options.computers is not None:
        if not 0 < options.computers < MOST_SEATS:
            raise Refused(f"A table takes 1 to {MOST_SEATS - 1} computers.")
        if options.buyin is not None:
            raise Refused("A table with computers is always practice, so it takes no buy-in.")
    if staked and not context.settings.chips:
        raise Refused(CHIPS_OFF)
    if staked and options.top:
        raise Refused("Cards can be chosen only at a practice table.")
    # A lobby deals later, and impossible cards must be refused now.
    Deck.shuffled("").stack(options.top)


def _read_buyin(text: str | None, staked: bool, context: Context) -> int:
    if text is None:
        return PRACTICE_STACK
    most = context.settings.max_buyin
    holding = context.balance(HOST) if staked else PRACTICE_STACK
    high = min(most, holding) if staked else most
    return read_amount(text, what="A buy-in", low=LEAST_BUYIN, high=high, holding=holding)
