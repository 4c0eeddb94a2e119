"""A tournament as a Game: each choice, and each timeout, as a step of its director."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from engine.cards.deck import NextDeck
from engine.games.common import NOT_OPEN
from engine.games.game import HOST, Action, Answer, CardPath, Context, Options, Step, Wait
from engine.games.menus import MY_CARDS
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.holdem import choices as holdem
from engine.games.poker.holdem import hosting
from engine.games.poker.holdem.deal import people
from engine.games.poker.holdem.game import Holdem
from engine.games.poker.tournament import buttons, choices, options, pool
from engine.games.poker.tournament.director import Director, table_seed
from engine.games.poker.tournament.picture_key import picture_key
from engine.games.poker.tournament.screens import tournament_screen
from engine.games.poker.tournament.state import Hold, Offer, Ruling, TournamentState
from engine.games.poker.tournament.view import Finish, TournamentHand, latest_results
from engine.games.results import Result
from engine.games.screen import Choice, Screen
from engine.text.messages import Text, msg, msg_for
from engine.text.times import read_start

_TABLE_ANSWERS = {holdem.ASK_HINT.name, holdem.REVIEW.name, holdem.PHH.name}


class Tournament(TournamentState, frozen=True, kw_only=True, tag="tournament"):
    name = "tournament"
    family = "tournament"
    title = msg("Hold'em tournament")
    short_title = msg_for("game", "Tournament")
    rule = msg("If you are away, you still pay blinds.")
    summary = msg(
        "Two to 64 players start with the same stack, and play no-limit Hold'em until one has it "
        "all. The blinds rise by the clock. Buy-ins make the prizes; without one it is practice. "
        "Join gives you a private seat, which follows you from table to table, and My cards "
        "reopens it. After two timeouts in a row you are away: you pay blinds and your hands are "
        "folded, until you press Sit in."
    )
    why_no_proof = Holdem.why_no_proof
    view_type = TournamentHand | Finish
    accepts = frozenset({"buyin", "speed", "stack", "starts", "late", "computers", "name"})
    has_seats = True
    hides_folded_cards = True
    has_many_players = True

    @classmethod
    def start(cls, given: Options, seed: str, context: Context) -> Step:
        options.check_options(given, context)
        buyin = options.read_entry_fee(given, context)
        starts = (
            None
            if given.starts is None
            else read_start(given.starts, context.language, context.now)
        )
        game = cls(
            next_deck=NextDeck(seed),
            staked=buyin > 0,
            buyin=buyin,
            stack=options.read_stack(given, context),
            speed=options.read_speed(given),
            late_levels=given.late or 0,
            given_name=(given.name or "")[: options.LONGEST_NAME],
            top=given.top,
            hold=None if starts is None else Hold("scheduled", starts),
            read_at=context.now,
        )
        director = Director(game, context)
        director.enter(HOST)
        for name in list(COMPUTERS)[: given.computers or 0]:
            director.enter(name)
        return director.step()

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        if self.closed:
            return ()
        table = choices.own_table(self, player)
        own = table.choices(player, context) if table else ()
        rest = (choice for choice, bar in choices.rules(self, player, context) if bar is None)
        return (*own, *rest)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        return buttons.public_buttons(self)

    def seat_buttons(self, player: int, context: Context) -> tuple[Choice, ...]:
        return buttons.seat_buttons(self, player, context)

    def screen(self, viewer: int | None, context: Context) -> Screen:
        return tournament_screen(self, viewer, context)

    def turn_of(self, player: int | None) -> int:
        return table.turn if (table := self.table_of(player)) else 0

    def wants_seat(self, player: int) -> bool:
        return player in self.seated or self.is_waiting_to_start(player)

    def picture_key(self, viewer: int | None, menu: str = "") -> object:
        return picture_key(self, viewer, menu)

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        tables = enumerate(self.tables)
        return [
            ("tables", at, *path) for at, table in tables for path in table.hidden_cards(viewer)
        ]

    def wait(self) -> Wait:
        if self.closed:
            return Wait(0)
        if self.hold:
            return Wait(0, until=self.hold.until)
        dues = self.dues
        soonest = min(self.tables, key=lambda table: dues.get(table.number, float("inf")))
        return Wait(0, soonest.wait().on, until=self.time_at(dues[soonest.number]))

    def timeout(self, context: Context) -> Step:
        director, interrupted = Director(self, context), context.online_since > self.read_at
        director.run_clock(context.now if interrupted else max(context.now, self.wait().until or 0))
        director.run_what_is_due()
        return director.step()

    def dismiss(self, player: int, context: Context) -> Step:
        director = Director(self, context)
        # The context may not tell of downtime here, so the clock runs only to the next deadline.
        director.run_clock(max(self.read_at, min(context.now, self.wait().until or 0)))
        if self.entrant(player):
            director.leave(player)
        if player == director.game.host:
            director.pass_host()
        return director.step()

    def why_barred(self, player: int) -> Text | None:
        return choices.why_barred(self, player)

    def reseeded(self, seed: str, *, dealt_too: bool) -> Self:
        tables = tuple(
            table.reseeded(table_seed(seed, table.number), dealt_too=dealt_too)
            for table in self.tables
        )
        # Its own seed serves only until the start, and no commitment is shown before that.
        return replace(self, tables=tables, next_deck=NextDeck(seed, unannounced=self.started))

    def call_off(self, context: Context) -> Step:
        director = Director(self, context)
        director.call_off_hands()
        return director.step()

    def wind_up(self, context: Context) -> Step | None:
        if not self.entry_is_open:
            return None
        director = Director(self, context)
        if self.started:
            director.set(late_levels=0)
        else:
            pool.end_by_refund(director, "season over")
        return director.step()

    def results(self) -> tuple[Result, ...]:
        return latest_results(self)

    def _why_not(self, action: Action, context: Context) -> Text:
        bars = {c.name: bar for c, bar in choices.rules(self, action.player, context)}
        if action.name.startswith(hosting.REMOVE_PREFIX) and action.player != context.manager:
            return choices.why_not_remove(self)
        if bar := bars.get(action.name):
            return bar
        if table := choices.own_table(self, action.player):
            return table.why_not(action, context)
        return NOT_OPEN

    def _answer(self, action: Action, context: Context) -> Answer:
        if action.name == MY_CARDS.name:
            return self.screen(action.player, context)
        if action.name in _TABLE_ANSWERS and (table := self.table_of(action.player)):
            return table.ask(action, context)
        return buttons.menu(self, action.player, action.name, context)

    def _play(self, action: Action, context: Context) -> Step:
        director = Director(self, context)
        director.run_clock(max(context.now, self.read_at))
        director.mark_seen(action.player)
        if _play_own_move(director, action) or _play_host_move(director, action, context):
            return director.step()
        table = director.game.table_of(action.player)
        assert table
        step = table.apply(action, context)
        director.set(played=True)
        director.take(step)
        return director.step(quiet=step.quiet)


def _play_own_move(director: Director, action: Action) -> bool:
    game, player = director.game, action.player
    match action.name:
        case choices.JOIN.name:
            director.enter(player)
        case choices.LEAVE.name | choices.FORFEIT.name:
            director.leave(player)
        case holdem.NEXT.name:
            director.deal([table.number for table in game.tables])
        case choices.OFFER.name:
            director.set_entrant(player, offered_at=game.level)
            director.set(offer=Offer(player))
        case choices.DECLINE.name:
            director.decline()
        case name if name.startswith(choices.AGREE.name) and game.offer:
            director.set(offer=replace(game.offer, agreed=(*game.offer.agreed, player)))
            if {*game.offer.agreed, player} == game.stacks.keys():
                pool.end_by_icm(director, "deal")
        case _:
            return False
    return True


def _play_host_move(director: Director, action: Action, context: Context) -> bool:
    game, player = director.game, action.player
    match action.name:
        case choices.START.name:
            director.start()
        case hosting.PAUSE.name:
            director.set(pauses=game.pauses + (player != context.manager))
            director.hold("paused")
        case hosting.RESUME.name:
            director.resume()
        case hosting.FULL_HINTS.name | hosting.ODDS_ONLY.name:
            director.set(hints_give_moves=action.name == hosting.FULL_HINTS.name)
        case name if name.startswith(choices.CANCEL.name):
            director.set(rulings=(*game.rulings, Ruling(player)))
            director.cancel()
        case name if name.startswith(hosting.REMOVE_PREFIX):
            owner = next(
                e.owner for e in game.entrants if choices.removal(game, e.owner).name == name
            )
            if game.started:
                director.set_entrant(owner, removed=True)
                director.set(rulings=(*game.rulings, Ruling(player, owner)))
            else:
                director.set(barred=(*game.barred, *people([owner])))
            director.leave(owner)
        case _:
            return False
    return True
