"""Entrants who never come: when they are taken out, with their chips, and refunded."""

from collections.abc import Collection

from engine.games.poker.table.deal import Owner, people
from engine.games.poker.tournament import pool, prizes
from engine.games.poker.tournament.balancing import with_table
from engine.games.poker.tournament.change import TournamentChange
from engine.games.poker.tournament.state import TournamentState
from engine.structs import replace

OUT_AT_LEVEL = 3


def due(game: TournamentState) -> list[int]:
    """Those to take out now. One who has been dealt in waits for that hand to end."""
    if not (unseen := game.unseen):
        return []
    stacks, away = game.stacks, game.unseen_and_away
    blinded_out = [player for player in unseen if player not in stacks]
    if not (away and (game.level >= OUT_AT_LEVEL or _would_be_paid(game, away))):
        return blinded_out
    in_hands = {owner for table in game.tables if table.running for owner in table.running.owners}
    return [*blinded_out, *(player for player in away if player not in in_hands)]


def take_out(change: TournamentChange, players: Collection[int]) -> None:
    for player in players:
        pool.refund(change, player)
        if table := change.game.table_of(player):
            emptier = replace(table, seats=table.seats.remove(player))
            change.game = replace(change.game, tables=with_table(change.game.tables, emptier))
    game = change.game
    removed = people([e.owner for e in game.entrants if e.removed and e.owner in players])
    change.game = replace(
        change.game,
        entrants=tuple(entrant for entrant in game.entrants if entrant.owner not in players),
        busts=tuple(bust for bust in game.busts if bust[0] not in players),
        barred=(*game.barred, *removed),
        no_shows=(*game.no_shows, *players),
    )


def _would_be_paid(game: TournamentState, away: Collection[Owner]) -> bool:
    """Whether the next of the others to go out would leave a paid place to a no-show."""
    remaining = [entrant.owner for entrant in game.entrants if entrant.owner not in away]
    if len(remaining) < 2 or not people(remaining):
        return False  # it would be called off, with no prize, so they may as well be waited for
    others = [owner for owner in game.still_in if owner not in away]
    return len(others) <= prizes.paid_places(game.entries, len(game.entrants))
