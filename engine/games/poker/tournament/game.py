"""A tournament as a Game: each choice, and each timeout, as a step of its director."""

from collections.abc import Iterable, Iterator, Sequence

from engine.cards.deck import NextDeck
from engine.games.common import NOT_OPEN
from engine.games.game import (
    HOST,
    Action,
    Answer,
    CardPath,
    Context,
    Game,
    News,
    Options,
    Step,
    Wait,
)
from engine.games.menus import MY_CARDS
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.table import controls, moves
from engine.games.poker.table.choices import NEXT
from engine.games.poker.table.view import NO_PROOF
from engine.games.poker.tournament import buttons, choices, options, pool
from engine.games.poker.tournament.director import Director, table_seed
from engine.games.poker.tournament.news import announcement
from engine.games.poker.tournament.screens import invitation, tournament_screen
from engine.games.poker.tournament.state import Offer, TournamentState, scheduled_for
from engine.games.poker.tournament.view import Finish, TournamentHand, latest_results
from engine.games.poker.tournament.view_key import view_key
from engine.games.poker.tournament.waits import waits
from engine.games.results import Result
from engine.games.screen import Choice, Screen
from engine.games.seated import Announcement, Rule
from engine.structs import replace
from engine.text.errors import Refused
from engine.text.messages import Text, msg, msg_for
from engine.text.times import read_start


class Tournament(TournamentState, frozen=True, kw_only=True, tag="tournament"):
    name = "tournament"
    family = "tournament"
    title = msg("Poker tournament")
    short_title = msg_for("game", "Tournament")
    rule = msg("If you are away, you still pay blinds.")
    summary = msg(
        "Two to 64 players start with the same stack, and play Hold'em or Omaha until one has it "
        "all. The blinds rise by the clock. Buy-ins make the prizes; without one it is practice. "
        "Join gives you a private seat, which follows you from table to table, and My cards "
        "reopens it. After two timeouts in a row you are away: you pay blinds and your hands are "
        "folded, until you press Sit in."
    )
    new_label = msg_for("button", "New tournament")
    why_no_proof = NO_PROOF
    view_type = TournamentHand | Finish
    accepts = frozenset({"game", "buyin", "speed", "stack", "starts", "late", "computers", "name"})
    hides_folded_cards = True

    @classmethod
    def start(cls, given: Options, seed: str, context: Context) -> Step:
        options.check_options(given, context)
        buyin = options.read_entry_fee(given, context)
        hold = None
        if given.starts is not None:
            start = read_start(
                given.starts, context.language, context.now, context.settings.timezone
            )
            hold = scheduled_for(start, context.now)
        game = cls(
            next_deck=NextDeck(seed),
            variant_name=options.read_variant(given),
            staked=buyin > 0,
            buyin=buyin,
            stack=options.read_stack(given, context),
            speed=options.read_speed(given),
            late_levels=given.late or 0,
            given_name=(given.name or "")[: options.LONGEST_NAME],
            top=given.top,
            hold=hold,
        )
        director = Director(game, context)
        director.enter(HOST)
        for name in list(COMPUTERS)[: given.computers or 0]:
            director.enter(name)
        return director.step()

    def rules(self, player: int, context: Context) -> Iterator[Rule]:
        return choices.rules(self, player, context)

    def buttons(self, context: Context) -> tuple[Choice, ...]:
        return buttons.public_buttons(self, context)

    def seat_buttons(self, player: int, context: Context) -> tuple[Choice, ...]:
        return buttons.seat_buttons(self, player, context)

    def screen(self, viewer: int | None, context: Context) -> Screen:
        return tournament_screen(self, viewer, context)

    def turn_of(self, player: int | None) -> int:
        return self.turns.get(table.number, 0) if (table := self.table_of(player)) else 0

    def wants_seat(self, player: int) -> bool:
        return player in self.seated or self.is_waiting_to_start(player)

    def is_watching(self, player: int | None, menu: str) -> bool:
        return player not in self.seated and menu.startswith(choices.WATCH.name)

    def announcement(self, news: Sequence[News], context: Context) -> Announcement | None:
        return announcement(self, news, context)

    def is_like(self, other: Game) -> bool:
        return isinstance(other, Tournament) and other.variant_name == self.variant_name

    def takes_joiner(self, player: int) -> bool:
        is_in = self.is_waiting_to_start(player) or player in self.stacks
        return self.entry_is_open and not (self.is_scheduled or is_in or self.why_barred(player))

    def invitation(self, context: Context) -> Text:
        return invitation(self, context)

    def options(self) -> Options | None:
        if self.given_name or len(self.entrants) > 1:
            return None
        buyin = str(self.buyin) if self.staked else None
        return Options(
            game=self.variant_name,
            buyin=buyin,
            speed=self.speed,
            stack=str(self.stack),
            late=self.late_levels,
        )

    def view_key(self, viewer: int | None, menu: str, context: Context) -> object:
        return view_key(self, viewer, menu, context)

    def hidden_cards(self, viewer: int | None) -> Iterable[CardPath]:
        tables = enumerate(self.tables)
        return [
            ("tables", at, *path) for at, table in tables for path in table.hidden_cards(viewer)
        ]

    def waits(self) -> tuple[Wait, ...]:
        return waits(self)

    def timeout(self, wait: Wait, context: Context) -> Step:
        director = Director(self, context)
        director.time_out(wait)
        return director.step()

    def dismiss(self, player: int, context: Context) -> Step:
        director = Director(self, context)
        if self.entrant(player):
            director.leave(player)
        if player == director.game.host:
            director.pass_host()
        return director.step()

    def dismiss_after_hand(self, player: int, context: Context) -> Step:
        entrant = self.entrant(player)
        if not (entrant and self.is_in_hand(player)):
            return self.dismiss(player, context)
        director = Director(self, context)
        director.put_entrant(replace(entrant, leaving=True))
        return director.step()

    def why_barred(self, player: int) -> Text | None:
        return choices.why_barred(self, player)

    def reseeded(self, seed: str, *, dealt_too: bool) -> Step:
        tables = tuple(table.reseeded(table_seed(seed, table.number)) for table in self.tables)
        return Step(replace(self, tables=tables, next_deck=NextDeck(seed)), quiet=not self.started)

    def call_off(self, context: Context) -> Step:
        director = Director(self, context)
        director.call_off_hands()
        return director.step()

    def wind_up(self, context: Context) -> Step | None:
        if not self.entry_is_open:
            return None
        director = Director(self, context)
        if self.started:
            director.game = replace(director.game, late_levels=0)
        else:
            pool.end_by_refund(director, "season over")
        return director.step()

    def results(self) -> tuple[Result, ...]:
        return latest_results(self)

    def _why_not(self, action: Action, context: Context) -> Text:
        bars = {c.name: bar for c, bar in choices.rules(self, action.player, context)}
        removes = action.name.startswith((controls.REMOVE_PREFIX, controls.REMOVE_MENU.name))
        if removes and action.player != context.manager:
            return choices.why_not_remove(self)
        if bar := bars.get(action.name):
            return bar
        if table := choices.own_table(self, action.player):
            return self._why_not_now(action, table.actor, context)
        return NOT_OPEN

    def _answer(self, action: Action, context: Context) -> Answer:
        if action.name == MY_CARDS.name:
            return self.screen(action.player, context)
        table = self.table_of(action.player)
        answer = table and moves.answer(table, action, for_chips=self.staked)
        return answer or buttons.menu(self, action.player, action.name, context)

    def _play(self, action: Action, context: Context) -> Step:
        director = Director(self, context)
        director.mark_seen(action.player)
        if _play_own_move(director, action) or _play_host_move(director, action, context):
            return director.step()
        table = self.table_of(action.player)
        assert table
        table, quiet = moves.play(table, action, context.language)
        director.game = replace(director.game, played=True)
        director.put_table(table)
        return director.step(quiet=quiet)


def _read_new_start(game: TournamentState, text: str, context: Context) -> float:
    start = read_start(text, context.language, context.now, game.zone(context))
    if game.league and start > game.league.latest_start:
        raise Refused(
            msg(
                "A league's evening can be put off by up to two days. Use /league skip or "
                "/league change."
            )
        )
    return start


def _play_own_move(director: Director, action: Action) -> bool:
    game, player = director.game, action.player
    match action.name:
        case choices.JOIN.name:
            director.enter(player)
        case choices.LEAVE.name | choices.FORFEIT.name:
            director.leave(player)
        case NEXT.name:
            director.deal([table.number for table in game.tables])
        case choices.OFFER.name:
            director.put_entrant(replace(director.entrant(player), offered_at=game.level))
            director.game = replace(director.game, offer=Offer(player))
        case choices.DECLINE.name:
            director.decline()
        case name if name.startswith(choices.AGREE.name) and game.offer:
            agreed = (*game.offer.agreed, player)
            director.game = replace(game, offer=replace(game.offer, agreed=agreed))
            if {*agreed} == game.stacks.keys():
                pool.end_by_icm(director, "deal")
        case _:
            return False
    return True


def _play_host_move(director: Director, action: Action, context: Context) -> bool:
    game, player = director.game, action.player
    match action.name:
        case choices.START.name:
            director.start()
        case choices.MOVE.name:
            director.game = replace(game, moves=game.moves + (player != context.manager))
            director.move_start(_read_new_start(game, action.text, context))
        case controls.PAUSE.name:
            director.game = replace(game, pauses=game.pauses + (player != context.manager))
            director.hold("paused")
        case controls.RESUME.name:
            director.resume()
        case controls.FULL_HINTS.name | controls.ODDS_ONLY.name:
            director.game = replace(game, hints_give_moves=action.name == controls.FULL_HINTS.name)
        case name if name.startswith(choices.CANCEL.name):
            director.cancel(by=player)
        case name if name.startswith(controls.REMOVE_PREFIX):
            owners = (entrant.owner for entrant in game.entrants)
            director.remove(
                next(o for o in owners if choices.removal(game, o).name == name), player
            )
        case _:
            return False
    return True
