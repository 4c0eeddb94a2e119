"""Lines that a tournament's screens and its result share."""

from engine.games.poker.table.view import name_of
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.tournament.state import TournamentState
from engine.games.poker.tournament.view import finish_of
from engine.games.screen import Row, Screen, who
from engine.text.messages import Number, Text, joined, markup, msg

_RULINGS_SHOWN, _NO_SHOWS_NAMED = 4, 3


def heading(game: TournamentState) -> Screen:
    buyin = msg("Buy-in {chips}", chips=game.buyin) if game.staked else msg("Practice")
    terms = joined(" · ", buyin, msg("stack {chips}", chips=game.stack), SPEEDS[game.speed].title)
    return Screen(title=game.variant.tournament_title, given_name=game.given_name, rule=terms)


def own_state(game: TournamentState, viewer: int | None) -> Text | None:
    entrant, table = game.entrant(viewer), game.table_of(viewer)
    if viewer in game.no_shows:
        refunded = msg("Your buy-in was returned.") if game.staked else None
        return joined(" ", msg("**You did not play, so you were taken out.**"), refunded)
    if not entrant:
        return None
    if entrant.place:
        return finish_of(game, entrant).verdict(0)
    if not table or entrant.owner not in table.stacks:
        if game.entry_is_open:
            return msg("**You are out.** Your place is settled once entry has closed.")
        if game.unseen:
            return msg("**You are out.** Your place is settled once any no-shows are taken out.")
        return msg("**You are out.** Your place is settled once every table has finished its hand.")
    if entrant.gone:
        return msg("You have left this tournament. Your stack is being blinded away.")
    seat = table.seats.seat(entrant.owner)
    if seat.resting and not seat.timed_out:
        return msg("You sit out from the next hand.")
    if seat.timed_out:
        return msg("**You are away.** You pay blinds, and your hands are folded, until you sit in.")
    return None


def no_shows_note(game: TournamentState) -> Text | None:
    if not game.no_shows:
        return None
    named, others = game.no_shows[:_NO_SHOWS_NAMED], game.no_shows[_NO_SHOWS_NAMED:]
    more = markup("+{}", Number(len(others))) if others else None
    if game.staked:
        note = msg("No-shows, refunded: {names}")
    else:
        note = msg("No-shows, taken out: {names}")
    return note.fill(names=joined(", ", *map(who, named), more))


def rulings_notes(game: TournamentState) -> list[Text]:
    return [
        msg("{manager} cancelled the tournament.", manager=who(ruling.by))
        if ruling.player is None
        else msg("{manager} removed {name}.", manager=who(ruling.by), name=name_of(ruling.player))
        for ruling in game.rulings[-_RULINGS_SHOWN:]
    ]


def note_rows(*notes: Text | None) -> tuple[Row, ...]:
    return tuple(Row(note) for note in notes if note)
