"""A Hold'em table's moves: sitting down and leaving, and one hand after another."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.cards.deck import Deck, NextDeck
from engine.games.common import CHIPS_OFF, CUT
from engine.games.game import (
    HOST,
    LOBBY_SECONDS,
    NEWCOMER,
    SOLO_SECONDS,
    Action,
    Answer,
    CardPath,
    Context,
    Options,
    Step,
    Transfer,
    Wait,
)
from engine.games.poker.betting.pots import finishing_stacks
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.holdem import choices, screens
from engine.games.poker.holdem.bets import bet
from engine.games.poker.holdem.deal import Deal, Owner, check_or_fold, people
from engine.games.poker.holdem.question import coach_question
from engine.games.poker.holdem.results import hand_results
from engine.games.poker.holdem.seats import MOST_SEATS, Seat, Seats
from engine.games.poker.holdem.state import HoldemState
from engine.games.poker.holdem.view import HoldemView
from engine.games.results import Result
from engine.games.screen import Choice, Screen
from engine.games.stakes import read_buyin
from engine.text.errors import Refused
from engine.text.messages import Text, msg, msg_for, plural

PRACTICE_STACK = 1_000


class Holdem(HoldemState, frozen=True, kw_only=True, tag="holdem"):
    name = "holdem"
    family = "poker"
    title = msg("No-limit Hold'em")
    short_title = msg_for("game", "Hold'em")
    rule = msg("A typed raise is the total that you raise to.")
    summary = msg(
        "Two to eight players each get two private cards and share five, with a round of betting "
        "before the flop and after the flop, turn and river. The best five cards win, or the last "
        "player not to fold. Buy in with chips, or practise for nothing, against computers if you "
        "like. A timeout checks or folds, and two in a row sit you out. Leave pays your stack "
        "back. A deal's proof shows folded cards, so it waits until everyone has left the table."
    )
    why_withheld = msg(
        "This deal's seed would give away folded cards. Ask again once everyone has left and the "
        "table has closed."
    )
    view_type = HoldemView
    accepts = frozenset({"buyin", "computers"})

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        staked = options.buyin is not None and context.balances is not None
        _check_options(options, staked, context)
        buyin = _read_buyin(options.buyin, staked, context)
        owners: list[Owner] = [HOST, *list(COMPUTERS)[: options.computers or 0]]
        seats = Seats(tuple(Seat(owner, buyin) for owner in owners))
        table = cls(
            next_deck=NextDeck(seed), staked=staked, buyin=buyin, seats=seats, top=options.top
        )
        if options.computers:
            return table._deal(context, announced=False)
        return table._step(Transfer(HOST, -buyin, buyin, "buy-in"))

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        return choices.open_choices(self, player, context)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        # Join and Rebuy are drawn for those who cannot pay too: a press tells them the price.
        anyone = dict.fromkeys((*self.players, NEWCOMER), self.buyin)
        return super().buttons(replace(context, balances=anyone) if self.staked else context)

    def screen(self, viewer: int | None, context: Context) -> Screen:
        if viewer is not None and self.deal and viewer in self.deal.owners:
            return screens.player_screen(self.deal, viewer)
        return screens.public_screen(self, context)

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        seats = self.deal.hidden_seats(viewer) if self.deal else ()
        return [("deal", "hand", "players", seat, "hole", at) for seat in seats for at in (0, 1)]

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
            return self._cash_out(self.seated)
        late = self.seats.seat(deal.owners[deal.hand.actor])
        table = replace(self, seats=self.seats.change(late.owner, misses=late.misses + 1))
        return table._play_on(replace(deal, hand=check_or_fold(deal.hand, deal.hand.actor)))

    def dismiss(self, player: int, context: Context) -> Step:
        table = replace(self, next_deck=self.next_deck.uncut_by(player))
        return table._leave(player) if player in self.seated else Step(table)

    def call_off(self, seed: str, context: Context) -> Step:
        table = replace(self, next_deck=NextDeck(context.entropy))
        if not self.running:
            return Step(table)
        # A stack stays as it was at the deal until its hand is settled, so every bet is in it.
        leavers = people([seat.owner for seat in self.seats if seat.left])
        return replace(table, deal=None, turn=self.turn + 1)._cash_out(leavers)

    def results(self) -> tuple[Result, ...]:
        return hand_results(self.deal) if self.deal and not self.running else ()

    def withholds_proof(self, deck: Deck) -> bool:
        # A seed gives away folded cards, which would show how someone still at the table plays.
        return not self.closed

    def _why_not(self, action: Action, context: Context) -> Text:
        return choices.why_not(self, action, context) or super()._why_not(action, context)

    def _answer(self, action: Action, context: Context) -> Answer:
        assert self.deal
        if action.name == choices.CARDS.name:
            return self.screen(action.player, context)
        if action.name == choices.PHH.name:
            return HoldemView.of(self.deal, action.player).attachment(action.player)
        return coach_question(self.deal, action.player)

    def _play(self, action: Action, context: Context) -> Step:
        player, seats, buyin = action.player, self.seats, self.buyin
        match action.name:
            case choices.JOIN.name:
                table = replace(self, seats=seats.add(Seat(player, buyin)))
                return table._step(Transfer(player, -buyin, buyin, "buy-in"))
            case choices.REBUY.name:
                short = buyin - seats.seat(player).stack
                table = replace(self, seats=seats.change(player, stack=buyin))
                return table._step(Transfer(player, -short, short, "rebuy"))
            case choices.LEAVE.name:
                return self.dismiss(player, context)
            case choices.SIT_IN.name:
                return Step(replace(self, seats=seats.change(player, misses=0)))
            case CUT.name:
                return Step(replace(self, next_deck=self.next_deck.cut(player, action.text)))
            case choices.START.name | choices.NEXT.name:
                return self._deal(context, announced=True)
        assert self.deal
        table = replace(self, seats=seats.change(player, misses=0))
        return table._play_on(replace(self.deal, hand=bet(self.deal.hand, action)))

    def _leave(self, player: int) -> Step:
        deal = self.running
        if not deal or player not in deal.owners:
            return self._cash_out({player})
        seat = deal.owners.index(player)
        in_hand = deal.hand.players[seat]
        # What they have put in stays at stake until the hand is settled.
        table = replace(
            self, seats=self.seats.change(player, stack=in_hand.start - in_hand.stack, left=True)
        )
        if not in_hand.stack:
            return Step(table)
        cash_out = Transfer(player, in_hand.stack, -in_hand.stack, "cash-out")
        return table._play_on(deal.forfeit(seat), cash_out)

    def _deal(self, context: Context, *, announced: bool) -> Step:
        seats = self.seats.move_button()
        for seat in seats.from_the_button():
            if isinstance(seat.owner, str) and seat.stack < self.big_blind:
                seats = seats.change(seat.owner, stack=self.buyin)
        deal = Deal.open(
            self.deal.number + 1 if self.deal else 1,
            {seat.owner: seat.stack for seat in seats.from_the_button()},
            self.big_blind,
            self.next_deck.deck(announced=announced).stack(self.top),
            context.settings.turn_seconds,
        )
        return replace(self, seats=seats, next_deck=NextDeck(context.entropy), top=())._play_on(
            deal
        )

    def _play_on(self, deal: Deal, *transfers: Transfer) -> Step:
        deal = deal.play_on(away=[seat.owner for seat in self.seats if seat.sitting_out])
        moved = not self.deal or deal.hand != self.deal.hand
        table = replace(self, deal=deal, turn=self.turn + moved)
        return table._settle(deal, *transfers) if deal.hand.over else table._step(*transfers)

    def _settle(self, deal: Deal, *transfers: Transfer) -> Step:
        seats, hand = self.seats, deal.hand
        for owner, in_hand, stack in zip(
            deal.owners, hand.players, finishing_stacks(hand), strict=True
        ):
            net = stack - in_hand.start
            seats = seats.change(owner, stack=seats.seat(owner).stack + net)
            if isinstance(owner, int):
                transfers += (Transfer(owner, 0, net, "hand"),)
        leavers = people([seat.owner for seat in seats if seat.left])
        return replace(replace(self, seats=seats)._cash_out(leavers, *transfers), finished=True)

    def _cash_out(self, players: Collection[int], *transfers: Transfer) -> Step:
        """Pay these players off, and close the table if nobody is left."""
        seats = self.seats
        for player in sorted(players):
            stack = seats.seat(player).stack
            transfers += (Transfer(player, stack, -stack, "cash-out"),)
            seats = seats.remove(player)
        table = replace(self, seats=seats)
        if not table.seated and not table.running:
            table = replace(table, seats=Seats(()), closed=True, turn=self.turn + 1)
        return table._step(*transfers)

    def _step(self, *transfers: Transfer) -> Step:
        return Step(self, tuple(t for t in transfers if self.staked and t.stake))


def _check_options(options: Options, staked: bool, context: Context) -> None:
    if options.computers is not None:
        if not 0 < options.computers < MOST_SEATS:
            raise Refused(
                plural(
                    "A table takes 1 to {count} computer.",
                    "A table takes 1 to {count} computers.",
                    MOST_SEATS - 1,
                )
            )
        if options.buyin is not None:
            raise Refused(msg("A table with computers is always practice, so it takes no buy-in."))
    if staked and not context.settings.chips:
        raise Refused(CHIPS_OFF)
    if staked and options.top:
        raise Refused(msg("Cards can be chosen only at a practice table."))
    # A lobby deals later, and impossible cards must be refused now.
    Deck.shuffled("").stack(options.top)


def _read_buyin(text: str | None, staked: bool, context: Context) -> int:
    if text is None:
        return PRACTICE_STACK
    most = context.settings.max_buyin
    holding = context.balance(HOST) if staked else PRACTICE_STACK
    high = min(most, holding) if staked else most
    return read_buyin(text, high=high, holding=holding)
