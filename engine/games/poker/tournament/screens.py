"""What a tournament shows: the lobby, the standings, a player's table, and the result."""

from collections.abc import Mapping

from engine.games.common import CLOSES, cut_story
from engine.games.game import PUBLIC, Context
from engine.games.poker.table.screens import hints_note, last_cards, seen_by, table_screen
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import name_of
from engine.games.poker.tournament import no_shows, standings
from engine.games.poker.tournament.levels import SPEEDS, expected_minutes
from engine.games.poker.tournament.state import Ending, HoldKind, TournamentState
from engine.games.poker.tournament.view import ENDINGS, finish_text
from engine.games.poker.tournament.waits import HOLD, LEVEL, deadline_at
from engine.games.screen import Row, Screen, who
from engine.structs import replace
from engine.text.messages import Number, Text, joined, markup, msg, msg_for, plural

_RULINGS_SHOWN, _NO_SHOWS_NAMED = 4, 3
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
_CALLED_OFF: Mapping[Ending | None, Text] = {
    "too few": msg("Too few entered, so it was called off."),
    "chips off": msg("Chips were turned off in this server, so it was called off."),
    "season over": msg("The season ended before it began, so it was called off."),
    "unplayed": msg("Nobody played, so it was called off."),
    "no-shows": msg("Too few showed up, so it was called off."),
}
_REFUNDED = msg("Every buy-in is back in its wallet.")
_REFUNDED_LATE = msg("Every buy-in was returned.")
_AFTER_THE_SEASON = msg(
    "⚠️ The season ends before this starts. It will then be called off, and the buy-ins returned."
)


def tournament_screen(game: TournamentState, viewer: int | None, context: Context) -> Screen:
    if game.closed:
        return _result(game, viewer, context)
    if not game.started:
        screen = _lobby(game) if viewer is PUBLIC else _waiting(game, viewer)
        starts, season_ends = game.hold and game.hold.until, context.season_ends_at
        if starts and season_ends and season_ends <= starts:
            screen = replace(screen, status=joined("\n", screen.status, _AFTER_THE_SEASON))
    elif table := shown_table(game, viewer):
        screen = _at_table(game, table, viewer, context)
    else:
        screen = _standings(game) if viewer is PUBLIC else _away_from_tables(game, viewer)
    if game.started and not game.hold:
        rise = msg_for("before a time", "Next level"), context.deadlines.get(LEVEL, 0)
        return replace(screen, moments=(rise,)) if follows_play(game, viewer) else screen
    assert game.hold
    said, brings = _HOLDS[game.hold.kind]
    if game.hold.kind == "lobby" and viewer is not PUBLIC:  # each entry moves its clock
        return screen
    status = joined(
        "\n", screen.status, said, *(_offer(game) if follows_play(game, viewer) else ())
    )
    return replace(screen, status=status, clock=brings, deadline=context.deadlines.get(HOLD))


def shown_table(game: TournamentState, viewer: int | None) -> PokerTable | None:
    """A player's own, and for the public, the final one."""
    final = game.tables[0] if len(game.tables) == 1 else None
    table = final if viewer is PUBLIC else game.table_of(viewer)
    return table if table and table.deal else None


def follows_play(game: TournamentState, viewer: int | None) -> bool:
    """Anyone else's seat is not redrawn as levels rise and players go out, so it shows neither."""
    return viewer is PUBLIC or game.table_of(viewer) is not None


def _lobby(game: TournamentState) -> Screen:
    count = len(game.entrants)
    entered = plural("**{count} has entered**", "**{count} have entered**", count)
    names = joined(", ", *(name_of(entrant.owner) for entrant in game.entrants))
    length = msg(
        "With {players} players it takes about {minutes} min.",
        players=max(count, 2),
        minutes=expected_minutes(SPEEDS[game.speed], count),
    )
    return replace(
        _heading(game),
        status=joined("\n", entered, names if count else None, standings.prizes_text(game)),
        notes=_rows(_how_it_starts(game), length, standings.levels_text(game), *_notes(game)),
        dated=game.is_scheduled,
    )


def _waiting(game: TournamentState, player: int) -> Screen:
    if game.entrant(player):
        status = msg(
            "**You are in.** Your cards will come here. My cards, on the lobby, reopens this."
        )
    else:
        status = msg("You have not entered.")
    notes = _rows(_how_it_starts(game))
    return replace(_heading(game), status=status, notes=notes, dated=game.is_scheduled)


def _heading(game: TournamentState) -> Screen:
    buyin = msg("Buy-in {chips}", chips=game.buyin) if game.staked else msg("Practice")
    terms = joined(" · ", buyin, msg("stack {chips}", chips=game.stack), SPEEDS[game.speed].title)
    return Screen(title=game.title, given_name=game.given_name, rule=terms)


def _how_it_starts(game: TournamentState) -> Text | None:
    if game.is_scheduled or game.host is None:
        return None
    return msg("It begins when {name} presses Start.", name=who(game.host))


def _standings(game: TournamentState) -> Screen:
    tables = plural("{count} table", "{count} tables", len(game.tables))
    return replace(
        _heading(game),
        rule=joined(" · ", _level(game), standings.left_text(game), tables),
        seats=standings.stack_rows(game),
        status=standings.prizes_text(game),
        notes=_rows(*_notes(game)),
    )


def _level(game: TournamentState) -> Text:
    return msg(
        "Level {level}: {blinds}", level=game.level, blinds=standings.blinds_text(game.blinds)
    )


def _at_table(
    game: TournamentState, table: PokerTable, viewer: int | None, context: Context
) -> Screen:
    if table.number not in game.table_screens:
        game.table_screens[table.number] = _table_screen(game, table)
    screen = seen_by(viewer, game.table_screens[table.number], table)
    rank = msg("you are #{rank}", rank=game.rank_of(viewer)) if viewer in game.stacks else None
    prizes = standings.prizes_text(game) if viewer is PUBLIC else None
    due = deadline_at(table, context.deadlines)
    return replace(
        screen,
        given_name=game.given_name if viewer is PUBLIC else "",
        rule=joined(" · ", standings.left_text(game), rank),
        status=joined("\n", screen.status, _own_state(game, viewer)),
        notes=(*screen.notes, *_rows(prizes, *cut_story(table.next_deck), *_notes(game, table))),
        clock=None if due is None else screen.clock,
        deadline=due,
    )


def _table_screen(game: TournamentState, table: PokerTable) -> Screen:
    number = msg("Table {number}", number=table.number)
    where = number if len(game.tables) > 1 else msg("Final table")
    screen = table_screen(table, joined(" · ", where, _level(game)))
    has_risen = table.running and table.running.blinds != game.blinds[:2]
    rises = msg("The new level begins with the next hand.") if has_risen else None
    names = [name_of(seat.owner) for seat in table.seats if seat.stack and seat.timed_out]
    away = msg("Away: {names}", names=joined(", ", *names)) if names else None
    return replace(screen, notes=(*screen.notes, *_rows(away, rises)))


def _away_from_tables(game: TournamentState, player: int) -> Screen:
    status = _own_state(game, player)
    if table := game.table_of(player):
        status = status or msg(
            "You are at table {number}, which is about to deal or waits for players.",
            number=table.number,
        )
    return replace(_heading(game), status=status or msg("You are not in this tournament."))


def _own_state(game: TournamentState, viewer: int | None) -> Text | None:
    entrant, table = game.entrant(viewer), game.table_of(viewer)
    if viewer in game.no_shows:
        refunded = msg("Your buy-in was returned.") if game.staked else None
        return joined(" ", msg("**You did not play, so you were taken out.**"), refunded)
    if not entrant:
        return None
    if entrant.place:
        return finish_text(entrant.place, len(game.entrants), entrant.prize)
    if not table or entrant.owner not in table.stacks:
        if game.entry_is_open:
            return msg("**You are out.** Your place is settled once entry has closed.")
        if game.unseen:
            return msg("**You are out.** Your place is settled once any no-shows are taken out.")
        return msg("**You are out.** Your place is settled once every table has finished its hand.")
    if entrant.gone:
        return msg("You have left this tournament. Your stack is being blinded away.")
    if table.seats.seat(entrant.owner).timed_out:
        return msg("**You are away.** You pay blinds, and your hands are folded, until you sit in.")
    return None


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
        late if game.late_levels and game.entry_is_open and not table else None,
        msg("One from the money: tables play hand for hand.") if game.hand_for_hand else None,
        msg("{name} offers a deal after this hand.", name=who(offer.by)) if offer else None,
        hints_note(now=in_hand, later=game.hints_give_moves),
        warning if game.unseen_and_away else None,
        _no_shows(game),
        *_rulings(game),
    ]


def _no_shows(game: TournamentState) -> Text | None:
    if not game.no_shows:
        return None
    named, others = game.no_shows[:_NO_SHOWS_NAMED], game.no_shows[_NO_SHOWS_NAMED:]
    more = markup("+{}", Number(len(others))) if others else None
    if game.staked:
        note = msg("No-shows, refunded: {names}")
    else:
        note = msg("No-shows, taken out: {names}")
    return note.fill(names=joined(", ", *map(who, named), more))


def _rulings(game: TournamentState) -> list[Text]:
    return [
        msg("{manager} cancelled the tournament.", manager=who(ruling.by))
        if ruling.player is None
        else msg("{manager} removed {name}.", manager=who(ruling.by), name=name_of(ruling.player))
        for ruling in game.rulings[-_RULINGS_SHOWN:]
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


def _result(game: TournamentState, viewer: int | None, context: Context) -> Screen:
    places, entrant = standings.place_rows(game), game.entrant(viewer)
    if places:
        how = ENDINGS.get(game.ending) if game.ending else None
    else:
        called_off = _CALLED_OFF.get(game.ending, msg("It was called off."))
        is_late = context.season_over or game.ending == "season over"
        refunded = _REFUNDED_LATE if is_late else _REFUNDED
        how = joined(" ", called_off, refunded if game.staked else None)
    is_settled = viewer in game.no_shows or (entrant and entrant.place)
    own = _own_state(game, viewer) if is_settled else None
    table = shown_table(game, PUBLIC) if game.ending in ("won", "stacks") else None
    last = table_screen(table, game.title) if table else None
    return replace(
        _heading(game),
        seats=places,
        story=last.story if last else (),
        status=joined("\n", own, how) if own or how else msg("The tournament is over."),
        notes=(
            *(last_cards(table.deal) if table and table.deal else ()),
            *_rows(last.status if last else None, _no_shows(game), *_rulings(game)),
        ),
    )


def _rows(*notes: Text | None) -> tuple[Row, ...]:
    return tuple(Row(note) for note in notes if note)
