"""What a tournament shows: the lobby, the standings, a player's table, and the result."""

from collections.abc import Iterator, Mapping

from engine.games.common import CLOSES, cut_story
from engine.games.game import PUBLIC, Context
from engine.games.poker.table.screens import clock_text, hints_note, seen_by, table_screen
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import name_of
from engine.games.poker.tournament import no_shows, standings
from engine.games.poker.tournament.levels import SPEEDS, blinds_at, expected_minutes
from engine.games.poker.tournament.notes import (
    heading,
    no_shows_note,
    note_rows,
    own_state,
    rulings_notes,
)
from engine.games.poker.tournament.result import result_screen
from engine.games.poker.tournament.state import HoldKind, TournamentState
from engine.games.poker.tournament.waits import HOLD, LEVEL, deadline_at, entry_closes_at
from engine.games.screen import Screen, who
from engine.structs import replace
from engine.text.messages import Number, Text, joined, markup, msg, msg_for, plural

_STARTS = msg_for("before a time", "Starts")
_ENDS = msg_for("before a time", "Ends")
# What is said during each, and what its end brings.
_HOLDS: Mapping[HoldKind, tuple[Text | None, Text]] = {
    "lobby": (None, CLOSES),
    "scheduled": (None, _STARTS),
    "seating": (msg("Seats are drawn, and the first hand is coming."), _STARTS),
    "paused": (msg("⏸️ The tournament is paused."), msg_for("before a time", "Resumes")),
    "deal": (None, msg_for("before a time", "Play goes on")),
    "re-entry": (msg("Unless someone enters, the tournament ends."), _ENDS),
    "absent": (msg("Everyone is away. Unless someone sits in, places go by stacks."), _ENDS),
}
_AFTER_THE_SEASON = msg(
    "⚠️ The season ends before this starts. It will then be called off, and the buy-ins returned."
)


def tournament_screen(game: TournamentState, viewer: int | None, context: Context) -> Screen:
    if game.closed:
        return result_screen(game, viewer, context)
    if not game.started:
        screen = _lobby(game, context) if viewer is PUBLIC else _waiting(game, viewer)
        starts, season_ends = game.starts_at, context.season_ends_at
        if starts and season_ends and season_ends <= starts:
            screen = replace(screen, status=joined("\n", screen.status, _AFTER_THE_SEASON))
    elif table := shown_table(game, viewer):
        screen = _at_table(game, table, viewer, context)
    else:
        screen = _standings(game, context) if viewer is PUBLIC else _away_from_tables(game, viewer)
    if game.started and not game.hold:
        return replace(screen, moments=tuple(_moments(game, viewer, context)))
    assert game.hold
    said, brings = _HOLDS[game.hold.kind]
    if game.hold.kind == "lobby" and viewer is not PUBLIC:  # each entry moves its clock
        return screen
    status = joined(
        "\n", screen.status, said, *(_offer(game) if follows_play(game, viewer) else ())
    )
    return replace(
        screen, status=status, clock=brings, brief=False, deadline=context.deadlines.get(HOLD)
    )


def watched_screen(game: TournamentState, table: PokerTable) -> Screen:
    """A table as anyone may watch it."""
    rule = joined(" · ", _unusual_game(game), standings.left_text(game))
    return replace(_table_screen(game, table), rule=rule)


def invitation(game: TournamentState, context: Context) -> Text:
    names = joined(", ", *(name_of(owner) for owner in game.still_in[: standings.MOST_ROWS]))
    level = standings.level_text(game) if game.started else None
    return markup("{}\n-# {}", names, joined(" · ", level, _entry_terms(game, context)))


def _moments(
    game: TournamentState, viewer: int | None, context: Context
) -> Iterator[tuple[Text, float]]:
    if follows_play(game, viewer):
        blinds = standings.blinds_text(blinds_at(game.level + 1, game.stack))
        yield (
            msg_for("before a time", "⏫ Blinds {blinds}", blinds=blinds),
            context.deadlines.get(LEVEL, 0),
        )
    if closes := entry_closes_at(game, context.deadlines):
        yield msg_for("before a time", "🚪 Entry closes"), closes


def shown_table(game: TournamentState, viewer: int | None) -> PokerTable | None:
    """A player's own, and for the public, the final one."""
    final = game.tables[0] if len(game.tables) == 1 else None
    table = final if viewer is PUBLIC else game.table_of(viewer)
    return table if table and table.deal else None


def follows_play(game: TournamentState, viewer: int | None) -> bool:
    """Anyone else's seat is not redrawn as levels rise and players go out, so it shows neither."""
    return viewer is PUBLIC or game.table_of(viewer) is not None


def _lobby(game: TournamentState, context: Context) -> Screen:
    count = len(game.entrants)
    entered = plural("**{count} has entered**", "**{count} have entered**", count)
    names = joined(", ", *(name_of(entrant.owner) for entrant in game.entrants))
    length = msg(
        "With {players} players it takes about {minutes} min.",
        players=max(count, 2),
        minutes=expected_minutes(SPEEDS[game.speed], count),
    )
    clock = clock_text(game.turn_seconds(context), context)
    if game.given_name:  # the name takes the place of the game's title
        clock = joined(" · ", _unusual_game(game), clock)
    return replace(
        heading(game),
        status=joined("\n", entered, names if count else None, standings.prizes_text(game)),
        notes=note_rows(
            _lobby_note(game),
            clock,
            length,
            standings.levels_text(game),
            *_notes(game),
        ),
        dated=game.is_scheduled,
    )


def _unusual_game(game: TournamentState) -> Text | None:
    """For a screen whose title does not name the game. Hold'em goes without saying."""
    return game.variant.short_title if game.variant.reminder else None


def _waiting(game: TournamentState, player: int) -> Screen:
    if game.entrant(player):
        status = msg(
            "**You are in.** Your cards will come here. My cards, on the lobby, reopens this."
        )
    else:
        status = msg("You have not entered.")
    notes = note_rows(game.variant.reminder, _lobby_note(game))
    return replace(heading(game), status=status, notes=notes, dated=game.is_scheduled)


def _lobby_note(game: TournamentState) -> Text | None:
    if game.league:
        return msg("Every place earns points in /league standings.")
    if game.is_scheduled or game.host is None:
        return None
    return msg("It begins when {name} presses Start.", name=who(game.host))


def _standings(game: TournamentState, context: Context) -> Screen:
    tables = plural("{count} table", "{count} tables", len(game.tables))
    return replace(
        heading(game),
        rule=joined(" · ", standings.level_text(game), standings.left_text(game), tables),
        seats=standings.stack_rows(game),
        status=standings.prizes_text(game),
        notes=note_rows(_entry_terms(game, context), *_notes(game)),
    )


def _entry_terms(game: TournamentState, context: Context) -> Text | None:
    """For someone who may yet enter."""
    clock = clock_text(game.turn_seconds(context), context)
    terms = joined(" ", joined(" · ", heading(game).rule, clock), game.variant.reminder)
    return terms if game.entry_is_open else None


def _at_table(
    game: TournamentState, table: PokerTable, viewer: int | None, context: Context
) -> Screen:
    if table.number not in game.table_screens:
        game.table_screens[table.number] = _table_screen(game, table)
    screen = seen_by(viewer, game.table_screens[table.number], table)
    # Beside the game's name, the longer one would wrap on a phone.
    said = msg("rank {rank}") if _unusual_game(game) else msg("you are #{rank}")
    rank = said.fill(rank=game.rank_of(viewer)) if viewer in game.stacks else None
    public = (standings.prizes_text(game), _entry_terms(game, context)) if viewer is PUBLIC else ()
    due = deadline_at(table, context.deadlines)
    return replace(
        screen,
        given_name=game.given_name if viewer is PUBLIC else "",
        rule=joined(" · ", _unusual_game(game), standings.left_text(game), rank),
        status=joined("\n", screen.status, own_state(game, viewer)),
        notes=(
            *screen.notes,
            *note_rows(*public, *cut_story(table.next_deck), *_notes(game, table)),
        ),
        clock=None if due is None else screen.clock,
        deadline=due,
    )


def _table_screen(game: TournamentState, table: PokerTable) -> Screen:
    number = msg("Table {number}", number=table.number)
    where = number if len(game.tables) > 1 else msg("Final table")
    screen = table_screen(table, joined(" · ", where, standings.level_text(game)))
    has_risen = table.running and table.running.blinds != game.blinds[:2]
    rises = msg("The new level begins with the next hand.") if has_risen else None
    names = [name_of(seat.owner) for seat in table.seats if seat.stack and seat.timed_out]
    away = msg("Away: {names}", names=joined(", ", *names)) if names else None
    return replace(screen, notes=(*screen.notes, *note_rows(away, rises)))


def _away_from_tables(game: TournamentState, player: int) -> Screen:
    status = own_state(game, player)
    if table := game.table_of(player):
        status = status or msg(
            "You are at table {number}, which is about to deal or waits for players.",
            number=table.number,
        )
    return replace(heading(game), status=status or msg("You are not in this tournament."))


def _notes(game: TournamentState, table: PokerTable | None = None) -> list[Text | None]:
    late = plural(
        "Entry and re-entry are open for the first level.",
        "Entry and re-entry are open for the first {count} levels.",
        game.late_levels,
    )
    warning = msg(
        "Whoever is away and has not played yet is taken out by level {level}.",
        level=no_shows.OUT_AT_LEVEL,
    )
    offer = game.offer if game.offer and not game.offer.shares else None
    in_hand = table.running.hints_give_moves if table and table.running else game.hints_give_moves
    return [
        late if game.late_levels and not game.started else None,
        msg("One from the money: tables play hand for hand.") if game.hand_for_hand else None,
        msg("{name} offers a deal after this hand.", name=who(offer.by)) if offer else None,
        hints_note(now=in_hand, later=game.hints_give_moves),
        warning if game.unseen_and_away else None,
        no_shows_note(game),
        *rulings_notes(game),
    ]


def _offer(game: TournamentState) -> list[Text]:
    if not (game.offer and game.offer.shares):
        return []
    heading = msg(
        "**{name} offers a deal.** If all agree, each gets what their stack is worth (ICM):",
        name=who(game.offer.by),
    )
    shares = (
        markup("{} **{}**" + " ✅" * (owner in game.offer.agreed), name_of(owner), Number(chips))
        for owner, chips in game.offer.shares
    )
    return [heading, *shares]
