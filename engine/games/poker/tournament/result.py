"""A tournament's result: the champion, the hand that ended it, and the places."""

from collections.abc import Mapping

from engine.games.game import Context
from engine.games.poker.stack_chart import stack_chart
from engine.games.poker.table.screens import last_hand_screen
from engine.games.poker.table.view import name_of
from engine.games.poker.tournament import standings
from engine.games.poker.tournament.notes import (
    heading,
    no_shows_note,
    note_rows,
    own_state,
    rulings_notes,
)
from engine.games.poker.tournament.state import Ending, TournamentState
from engine.games.poker.tournament.view import ENDINGS
from engine.games.screen import MOST_LABELS, Chart, Screen
from engine.structs import replace
from engine.text.messages import Text, joined, msg

_CALLED_OFF: Mapping[Ending | None, Text] = {
    "too few": msg("Too few entered, so it was called off."),
    "chips off": msg("Chips were turned off in this server, so it was called off."),
    "season over": msg("The season ended before it began, so it was called off."),
    "unplayed": msg("Nobody played, so it was called off."),
    "skipped": msg("This week is skipped."),
    "missed": msg("I was offline at its start, so this week is skipped."),
    "no-shows": msg("Too few showed up, so it was called off."),
}
_CHAMPION = msg("🥇 **{name} is the champion!**")
_WINS_EVENING = msg("🥇 **{name} wins the evening!**")
_REFUNDED = msg("Every buy-in is back in its wallet.")
_REFUNDED_LATE = msg("Every buy-in was returned.")


def result_screen(
    game: TournamentState,
    viewer: int | None,
    context: Context,
    most_places: int = standings.MOST_ROWS,
) -> Screen:
    places, entrant = standings.place_rows(game, most_places), game.entrant(viewer)
    if places:
        how = ENDINGS.get(game.ending) if game.ending else None
    else:
        called_off = _CALLED_OFF.get(game.ending, msg("It was called off."))
        is_late = context.season_over or game.ending == "season over"
        refunded = _REFUNDED_LATE if is_late else _REFUNDED
        how = joined(" ", called_off, refunded if game.staked else None)
    is_settled = viewer in game.no_shows or (entrant and entrant.place)
    own = own_state(game, viewer) if is_settled else None
    champion = None
    if game.champion is not None and game.champion != viewer:
        champion = (_WINS_EVENING if game.league else _CHAMPION).fill(name=name_of(game.champion))
    last = game.deals_just_ended if len(game.tables) == 1 else ()
    return replace(
        heading(game),
        banner=joined("\n", champion, own) if champion or own else None,
        last_hand=last_hand_screen(last[0]) if last and last[0].hand.board else None,
        seats=places,
        status=how or (None if game.champion is not None else msg("The tournament is over.")),
        notes=note_rows(no_shows_note(game), *rulings_notes(game)),
    )


def result_chart(game: TournamentState) -> Chart | None:
    """The best places are named. One that was called off has no places, and so no chart."""
    placed = sorted((e for e in game.entrants if e.place), key=lambda e: e.place or 0)
    lines = [(name_of(e.owner), e.stack_history) for e in placed if e.stack_history]
    others = [history for _, history in lines[MOST_LABELS:]]
    return stack_chart(lines[:MOST_LABELS], others, msg("Stacks, hand by hand."))
