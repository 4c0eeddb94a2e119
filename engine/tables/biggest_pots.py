"""Pick a member's biggest rounds out of their history."""

from collections import defaultdict
from heapq import nlargest

from engine.games.poker.table.tally import Tally
from engine.games.poker.table.view import HandView
from engine.games.results import Result
from engine.store import history
from engine.store.history import HistoryRow
from engine.store.member_rows import Row

ROUNDS_SEARCHED = 2000
_LISTED, _LEAST_OF_A_GAME = 8, 2


def biggest(rows: list[Row]) -> list[list[HistoryRow]]:
    """A list for each game, since a tournament's chips, or practice ones, are not a wallet's."""
    by_game = defaultdict[tuple[str, bool], list[HistoryRow]](list)
    for row in history.from_rows(rows):
        if size_of(row.saved.result):
            by_game[row.saved.game, row.saved.staked].append(row)
    games = list(by_game.values())[: _LISTED // _LEAST_OF_A_GAME]  # those played last
    return [
        nlargest(_LISTED // len(games), rounds, key=lambda row: size_of(row.saved.result))
        for rounds in games
    ]


def size_of(result: Result) -> int:
    """As much of a poker pot as the player's own chips played for, or blackjack's net."""
    view = result.view
    if not isinstance(view, HandView):
        return abs(result.net or 0) if view.tournament_prize is None else 0
    seat, moves = view.owners.index(result.player), view.hand.moves
    folded_early = any((move.seat, move.verb, move.street) == (seat, "fold", 0) for move in moves)
    if folded_early and not Tally.of(view, result.player).entered:
        return 0
    paid = [player.paid for player in view.hand.players]
    return sum(min(each, paid[seat]) for each in paid)
