"""A Hold'em table as a Game: each choice, and each timeout, as a change to it."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from engine.games.common import CUT, HINT
from engine.games.game import (
    HOST,
    LOBBY_SECONDS,
    SOLO_SECONDS,
    Action,
    Answer,
    CardPath,
    Context,
    Game,
    Options,
    Step,
    Wait,
)
from engine.games.menus import MY_CARDS
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.holdem import buttons, choices
from engine.games.poker.holdem.bets import bet
from engine.games.poker.holdem.change import IDLE_SECONDS, Change
from engine.games.poker.holdem.deal import Deal
from engine.games.poker.holdem.early import choose_early
from engine.games.poker.holdem.hosting import play_host_move
from engine.games.poker.holdem.night import Night
from engine.games.poker.holdem.options import check_options, read_level, read_stakes
from engine.games.poker.holdem.question import HoldemQuestion
from engine.games.poker.holdem.results import hand_results
from engine.games.poker.holdem.screens import table_screen
from engine.games.poker.holdem.seats import Seats
from engine.games.poker.holdem.state import HoldemState
from engine.games.poker.holdem.view import HoldemView
from engine.games.results import Result
from engine.games.screen import Choice, Screen
from engine.text.messages import Text, msg, msg_for

DEAL_SECONDS, SHOWDOWN_SECONDS = 4, 8  # before the next hand
NEW_BLINDS_SECONDS = 4  # more
PAUSE_SECONDS = 30 * 60  # at most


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
        "like. You play from a private seat, which My cards reopens, and hands are dealt by "
        "themselves. A timeout checks or folds, and two in a row sit you out. Leave, under More, "
        "pays your stack back. No other player sees the cards that you fold, even in a proof."
    )
    why_no_proof = msg(
        "This hand has no proof. It was dealt by an earlier version of me, whose proofs would give "
        "away folded cards."
    )
    view_type = HoldemView
    accepts = frozenset({"buyin", "computers", "level", "blinds", "clock"})
    has_seats = True
    hides_folded_cards = True
    change_type: ClassVar[type[Change]] = Change

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        staked = options.buyin is not None and context.balances is not None
        check_options(options, staked, context)
        buyin, blinds = read_stakes(options, staked, context)
        table = cls(
            next_deck=cls.new_deck(seed),
            staked=staked,
            buyin=buyin,
            seats=Seats(()),
            top=options.top,
            named_blinds=blinds,
            clock=options.clock,
            saved_night=Night(),
            unlisted=bool(options.computers),
            level=read_level(options),
        )
        change = Change(table, context)
        change.sit(HOST, buyin)
        for name in list(COMPUTERS)[: options.computers or 0]:
            change.sit(name, buyin)
        if options.computers:
            change.deal(announced=False)
        return change.step()

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        return choices.open_choices(self, player, context)

    def check(self, action: Action, context: Context) -> Choice:
        return choices.open_choice(self, action, context) or Game.check(self, action, context)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        return buttons.public_buttons(self)

    def seat_buttons(self, player: int, context: Context) -> tuple[Choice, ...]:
        return buttons.seat_buttons(self, player, context)

    def screen(self, viewer: int | None, context: Context) -> Screen:
        return table_screen(self, viewer, context)

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        return [
            (name, "hand", "players", seat, "hole", at)
            for name, deal in (("deal", self.deal), ("previous", self.previous))
            for seat in (deal.hidden_seats(viewer) if deal else ())
            for at in (0, 1)
        ]

    def wait(self) -> Wait:
        deal = self.deal
        if self.stopped:
            return Wait(PAUSE_SECONDS)
        if deal and isinstance(deal.actor, int):
            seconds = SOLO_SECONDS if self.alone and not self.clock else deal.turn_seconds
            return Wait(seconds + deal.extra_seconds, deal.actor, remind=not self.alone)
        if deal and self.deals_by_itself:
            # New blinds start the wait again, and leave time to sit out.
            warning = NEW_BLINDS_SECONDS * (deal.blinds not in (None, self.blinds))
            return Wait(warning + (SHOWDOWN_SECONDS if deal.hand.shown else DEAL_SECONDS))
        ready = sum(seat.ready for seat in self.seats)
        return Wait(IDLE_SECONDS if deal else LOBBY_SECONDS, gathered=ready)

    def timeout(self, context: Context) -> Step:
        change, deal = self.change_type(self, context), self.running
        if self.stopped:
            change.resume()
        elif deal and deal.hand.actor is not None:
            late = self.seats.seat(deal.owners[deal.hand.actor])
            change.set_seat(late.owner, misses=late.misses + 1)
            change.play_on(deal.timed_out())
        elif self.deals_by_itself and not self.stakes_are_barred(context):
            change.deal(announced=True)
        else:
            change.close()
        return change.step()

    def dismiss(self, player: int, context: Context) -> Step:
        change = self.change_type(self, context)
        change.leave(player)
        return change.step()

    def why_barred(self, player: int) -> Text | None:
        return choices.REMOVED if self.night.of(player).removed else None

    def call_off(self, context: Context) -> Step:
        change = Change(replace(self.without_hand(), turn=self.turn + 1), context)
        change.unseat_leavers()
        return change.step()

    def wind_up(self, context: Context) -> Step | None:
        change = Change(self, context)
        if not self.running:
            change.close()
        elif self.ending:
            return None
        else:
            change.set(ending=True)
        return change.step()

    def results(self) -> tuple[Result, ...]:
        return hand_results(self.deal) if self.deal and not self.running else ()

    def _why_not(self, action: Action, context: Context) -> Text:
        return choices.why_not(self, action, context) or super()._why_not(action, context)

    def _answer(self, action: Action, context: Context) -> Answer:
        player = action.player
        match action.name:
            case MY_CARDS.name:
                return self.screen(player, context)
            case choices.PHH.name if self.last_hand:
                return HoldemView.of(self.last_hand, player).attachment(player)
            case HINT.name if self.deal:
                with_moves = not self.is_for_chips or self.deal.hints_give_moves
                return HoldemQuestion.of(self.deal, player, with_moves=with_moves)
            case choices.REVIEW.name if self.last_hand:
                return HoldemView.of(self.last_hand, player).review(player)
        return buttons.menu(self, player, action.name, context)

    def _play(self, action: Action, context: Context) -> Step:
        change = self.change_type(self, context)
        if not (play_host_move(change, action) or _play_seat_move(change, action, context)):
            assert self.deal
            return _play_hand_move(change, self.deal, action)
        return change.step()


def _play_seat_move(change: Change, action: Action, context: Context) -> bool:
    """False unless `action` is about the player's seat, and not the hand that is being played."""
    table, player = change.table, action.player
    match action.name:
        case choices.JOIN.name:
            change.sit(player, table.join_chips(player, context))
        case choices.LEAVE.name:
            change.leave(player)
        case choices.REBUY.name if not (table.running and player in table.running.owners):
            change.rebuy(player)
        case choices.REBUY.name | choices.NO_REBUY.name:
            change.set_seat(player, rebuying=action.name == choices.REBUY.name)
        case choices.SIT_IN.name | choices.SIT_OUT.name:
            change.set_seat(player, misses=0, resting=action.name == choices.SIT_OUT.name)
        case choices.POST.name | choices.WAIT.name:
            change.set_seat(player, posts=action.name == choices.POST.name)
        case choices.START.name | choices.NEXT.name:
            change.set_seat(player, misses=0)
            change.deal(announced=True)
        case name if name == CUT.name or name.startswith(choices.CUT_PREFIX):
            change.set(next_deck=table.next_deck.cut(player, action.text))
        case name if name.startswith(choices.SHOW.name) and table.last_hand:
            shown = table.last_hand.reveal(player)
            change.set(**{"previous" if table.running else "deal": shown})
        case _:
            return False
    return True


def _play_hand_move(change: Change, deal: Deal, action: Action) -> Step:
    player = action.player
    was_present = not change.table.seats.seat(player).misses
    change.set_seat(player, misses=0)
    if action.name == choices.MORE_TIME.name:
        change.set_seat(player, had_more_time=True)
        change.set(deal=replace(deal, extra_seconds=choices.MORE_SECONDS))
    elif early := choose_early(deal, deal.owners.index(player), action.name):
        change.play_on(early)
        return change.step(quiet=was_present and deal.actor != player)
    else:
        change.play_on(replace(deal, hand=bet(deal.hand, action, change.context.language)))
    return change.step()
