"""A cash game as a Game: each choice, and each timeout, as a change to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self

import msgspec

from engine.cards.deck import NextDeck
from engine.games.common import LOBBY_SECONDS, SOLO_SECONDS
from engine.games.game import HOST, Action, Answer, CardPath, Context, News, Options, Step, Wait
from engine.games.menus import MY_CARDS
from engine.games.poker.cash import buttons, choices, waiting_list
from engine.games.poker.cash.change import IDLE_SECONDS, Change
from engine.games.poker.cash.hosting import play_host_move, remove
from engine.games.poker.cash.night import Account
from engine.games.poker.cash.night_screen import night_chart
from engine.games.poker.cash.options import check_options, read_level, read_stakes
from engine.games.poker.cash.screens import cash_screen, result_screen, summary
from engine.games.poker.cash.state import CashState
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.table import moves
from engine.games.poker.table.choices import NEXT
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import NO_PROOF, HandView, hand_results
from engine.games.results import Result
from engine.games.screen import Choice, Screen
from engine.games.seated import Announcement, Rule
from engine.structs import replace
from engine.text.messages import Text, msg_for

NEW_BLINDS_SECONDS = 4  # added to the wait for the next hand
PAUSE_SECONDS = 30 * 60  # at most


class CashGame(CashState, frozen=True, kw_only=True):
    """A game of this kind supplies its `variant` and its words, as `holdem.py` does."""

    family = "poker"
    new_label = msg_for("button", "New table")
    view_type = HandView
    why_no_proof = NO_PROOF
    accepts = frozenset({"buyin", "computers", "level", "blinds", "clock"})
    hides_folded_cards = True

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        staked = options.buyin is not None and context.balances is not None
        check_options(options, staked, context)
        buyin, blinds = read_stakes(options, staked, context)
        table = PokerTable(
            next_deck=NextDeck.private(seed),
            variant_name=cls.variant.name,
            top=options.top,
            turn_seconds=options.clock,
            level=read_level(options),
        )
        unlisted = bool(options.computers)
        game = cls(table=table, staked=staked, buyin=buyin, named_blinds=blinds, unlisted=unlisted)
        change = Change(game, context)
        change.sit(HOST, buyin)
        for name in list(COMPUTERS)[: options.computers or 0]:
            change.sit(name, buyin)
        if options.computers:
            change.deal(announced=False)
        return change.step()

    def rules(self, player: int, context: Context) -> Iterator[Rule]:
        return choices.rules(self, player, context)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        return buttons.public_buttons(self, context)

    def seat_buttons(self, player: int, context: Context) -> tuple[Choice, ...]:
        return buttons.seat_buttons(self, player, context)

    def screen(self, viewer: int | None, context: Context) -> Screen:
        return cash_screen(self, viewer, context)

    def wants_seat(self, player: int) -> bool:
        return player in self.seated or player in self.waiting

    def follows_play(self, player: int | None) -> bool:
        """One who has left follows their last hand to its end."""
        return player is not None and (
            player in self.waiting or bool(self.table.seats.find(player))
        )

    def is_watching(self, player: int | None, menu: str) -> bool:
        return player in self.waiting

    def announcement(self, news: Sequence[News], context: Context) -> Announcement | None:
        if self.closed and News("result") in news:
            result = replace(result_screen(self, context), chart=night_chart(self))
            return Announcement(result, self.buttons(context))
        return waiting_list.call_to_seat(self, news, context)

    def takes_joiner(self, player: int) -> bool:
        is_shut = self.closed or self.unlisted or self.locked or self.ending
        return not (is_shut or self.why_barred(player))

    def invitation(self, context: Context) -> Text:
        return summary(self, context)

    def options(self) -> Options:
        table = self.table
        return Options(
            buyin=str(self.buyin) if self.staked else None,
            blinds=self.named_blinds and "{}/{}".format(*self.named_blinds),
            clock=table.turn_seconds,
            level=None if self.staked else table.level,
        )

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        return [("table", *path) for path in self.table.hidden_cards(viewer)]

    def waits(self) -> tuple[Wait, ...]:
        return () if self.closed else (self._table_wait(), *waiting_list.held_seats(self))

    def _table_wait(self) -> Wait:
        table = self.table
        if table.is_running_out:
            return Wait(table.seconds, for_suspense=True)
        if self.stopped:
            return Wait(PAUSE_SECONDS)
        if table.actor is not None:
            seconds = table.seconds if self.has_turn_clock else SOLO_SECONDS
            return Wait(seconds, table.actor, remind=not self.alone)
        if table.deal and self.deals_by_itself:
            # New blinds start the wait again, and leave time to sit out.
            return Wait(table.seconds + NEW_BLINDS_SECONDS * (table.deal.blinds != self.blinds))
        ready = sum(seat.ready for seat in table.seats)
        return Wait(IDLE_SECONDS if table.deal else LOBBY_SECONDS, serial=ready)

    def timeout(self, wait: Wait, context: Context) -> Step:
        change = Change(self, context)
        if (player := waiting_list.held_for(wait)) is not None:
            change.stop_waiting(player)
        elif self.stopped:
            change.resume()
        elif self.in_round:
            change.put_table(self.table.timed_out())
        elif self.deals_by_itself and not self.stakes_are_barred(context):
            change.deal(announced=True)
        else:
            change.close()
        return change.step()

    def dismiss(self, player: int, context: Context) -> Step:
        change = Change(self, context)
        change.leave(player)
        return change.step()

    def dismiss_after_hand(self, player: int, context: Context) -> Step:
        deal = self.table.running
        if not (deal and player in deal.owners and player in self.seated):
            return self.dismiss(player, context)
        change = Change(self, context)
        change.put_seat(replace(self.table.seats.seat(player), leaving=True))
        return change.step()

    def why_barred(self, player: int) -> Text | None:
        return choices.REMOVED if self.night.of(player).removed else None

    def reseeded(self, seed: str, *, dealt_too: bool) -> Step:
        return Step(replace(self, table=self.table.reseeded(seed)))

    def call_off(self, context: Context) -> Step:
        table = self.table.without_hand()
        orbit = self.orbit if table.seats.positions else None
        change = Change(replace(self, table=table, orbit=orbit, turn=self.turn + 1), context)
        change.unseat_leavers()
        return change.step()

    def wind_up(self, context: Context) -> Step | None:
        if self.in_round:
            return None if self.ending else Change(replace(self, ending=True), context).step()
        change = Change(self, context)
        change.close()
        return change.step()

    def results(self) -> tuple[Result, ...]:
        return hand_results(self.table.deal) if self.table.deal and not self.in_round else ()

    def without_former_players(self, keep: Collection[int]) -> tuple[Self, Mapping[int, bytes]]:
        night, aside = self.night.split({*keep, *self.at_table})
        return replace(self, night=night), {int(a.owner): msgspec.json.encode(a) for a in aside}

    def with_former_players(self, saved: Iterable[bytes]) -> Self:
        accounts = (msgspec.json.decode(each, type=Account) for each in saved)
        return replace(self, night=self.night.joined(accounts))

    def needs_former_players(self, presser: int | None, menus: Collection[str]) -> bool:
        if self.night.is_whole:
            return False
        shows_result = self.closed or choices.RESULTS.name in menus
        may_be_back = presser is not None and presser not in self.seated
        new_blinds = self.orbit is not None and self.orbit.blinds != self.chosen_blinds
        # A deal at lower blinds charges those who left before paying the higher.
        return shows_result or may_be_back or (new_blinds and not self.in_round)

    def _why_not(self, action: Action, context: Context) -> Text:
        return choices.why_not(self, action, context) or super()._why_not(action, context)

    def _answer(self, action: Action, context: Context) -> Answer:
        if action.name == MY_CARDS.name:
            return self.screen(action.player, context)
        answer = moves.answer(self.table, action, for_chips=self.staked)
        return answer or buttons.menu(self, action.player, action.name, context)

    def _play(self, action: Action, context: Context) -> Step:
        change = Change(self, context)
        if play_host_move(change, action) or _play_seat_move(change, action):
            return change.step()
        table, quiet = moves.play(self.table, action, context.language)
        change.put_table(table)
        return change.step(quiet=quiet)


def _play_seat_move(change: Change, action: Action) -> bool:
    """False unless `action` is one that a cash game adds to those of its table."""
    table, player, name = change.table, action.player, action.name
    if not (seat := table.seats.find(player)):
        return _play_newcomer_move(change, action)
    match name:
        case choices.LEAVE.name:
            change.leave(player)
        case choices.REBUY.name if not (table.running and player in table.running.owners):
            change.rebuy(player)
        case choices.REBUY.name | choices.NO_REBUY.name:
            change.put_seat(replace(seat, rebuying=name == choices.REBUY.name))
        case choices.REST_AT_BLIND.name | choices.STAY_IN.name:
            change.put_seat(replace(seat, rests_at_big_blind=name == choices.REST_AT_BLIND.name))
        case choices.POST.name | choices.WAIT.name:
            change.put_seat(replace(seat, posts=name == choices.POST.name))
        case choices.START.name | NEXT.name:
            change.put_seat(replace(seat, misses=0))
            change.deal(announced=True)
        case _:
            return False
    return True


def _play_newcomer_move(change: Change, action: Action) -> bool:
    game, player = change.game, action.player
    match action.name:
        case choices.JOIN.name:
            if game.is_full and player not in game.waiting:
                change.game = replace(game, waiting=(*game.waiting, player))
                # A computer never leaves by itself, so one makes way.
                computers = [
                    s.owner for s in game.table.seats if isinstance(s.owner, str) and not s.leaving
                ]
                if computers:
                    remove(change, computers[-1])
            if player not in change.game.waiting or player in change.game.called:
                change.sit(player, game.join_chips(player, change.context))
        case waiting_list.STOP_WAITING.name:
            change.stop_waiting(player)
        case _:
            return False
    return True
