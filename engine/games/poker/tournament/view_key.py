"""All that a viewer's message depends on, found without drawing it.

A test holds this to the screens: wherever the key stays equal, so must the message.
"""

from engine.games.game import PUBLIC, Context
from engine.games.poker.table.state import PokerTable
from engine.games.poker.tournament import choices
from engine.games.poker.tournament.buttons import watched_table
from engine.games.poker.tournament.screens import follows_play, shown_table
from engine.games.poker.tournament.state import TournamentState
from engine.games.poker.tournament.waits import HOLD, LEVEL, deadline_at, entry_closes_at
from engine.structs import replace


def view_key(game: TournamentState, viewer: int | None, menu: str, context: Context) -> object:
    deadlines = context.deadlines
    entrant = game.entrant(viewer)
    shown = entrant and replace(entrant, stack_history=None)
    own = shown, game.entry_is_open, game.host, game.started, game.closed
    hold = game.hold, deadlines.get(HOLD), entry_closes_at(game, deadlines)
    if not game.started:
        if viewer is PUBLIC or menu:
            return own, game.entrants, game.hints_give_moves, hold, game.turn_seconds(context)
        may_start = viewer == game.host and len(game.entrants) > 1
        return own, may_start, game.starts_at
    stacks = game.stacks
    waits_for_place = entrant is not None and viewer not in stacks
    missing = viewer in game.no_shows, waits_for_place and bool(game.unseen)
    if not (follows_play(game, viewer) or menu):
        return own, hold, missing
    table = shown_table(game, PUBLIC) if viewer is PUBLIC else game.table_of(viewer)
    lists_stacks = table is None or menu == choices.STANDINGS.name
    return (
        own,
        (
            game.level,
            len(game.tables),
            game.entries,
            game.hand_for_hand,
            game.rulings,
            game.turn_seconds(context),
        ),
        (missing, game.no_shows, bool(game.unseen_and_away)),
        (hold, game.offer, deadlines.get(LEVEL), game.hints_give_moves),
        list(stacks.items()) if lists_stacks else len(stacks),
        viewer is not None and viewer in stacks and game.rank_of(viewer),
        table and deadline_at(table, deadlines),
        _table_key(game, table),
        menu and _table_key(game, watched_table(game, menu)),
    )


def _table_key(game: TournamentState, table: PokerTable | None) -> object:
    """All that shows of a table and is not a function of its turn."""
    if table is None:
        return None
    shown = [deal.revealed for deal in (table.deal, table.previous) if deal]
    return table.number, game.turns.get(table.number), table.seats, table.next_deck.cuts, shown
