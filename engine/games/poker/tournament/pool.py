"""What a step does to the pool and the entrants: buy-ins, refunds, places and prizes.

The pool is the sum of the entrants' stakes. A prize is taken from the stakes of those who went out
first, so a tournament that has to be set aside can always refund everyone who was still in.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from engine.games.game import Transfer
from engine.games.poker.betting.pots import shared
from engine.games.poker.table.deal import Owner
from engine.games.poker.tournament.change import TournamentChange
from engine.games.poker.tournament.prizes import icm
from engine.games.poker.tournament.state import Ending, Entrant, TournamentState
from engine.structs import replace


def buy_in(change: TournamentChange, owner: Owner) -> None:
    game = change.game
    if entrant := game.entrant(owner):
        change.put_entrant(
            replace(entrant, entries=entrant.entries + 1, stake=entrant.stake + game.buyin)
        )
        others = (tuple(other for other in tied if other != owner) for tied in game.out)
        change.game = replace(change.game, out=tuple(filter(None, others)))
    else:
        entrants = (*game.entrants, Entrant(owner, stake=game.buyin))
        no_shows = tuple(player for player in game.no_shows if player != owner)
        change.game = replace(game, entrants=entrants, no_shows=no_shows)
    if game.buyin and isinstance(owner, int):
        change.transfers.append(Transfer(owner, -game.buyin, game.buyin, "buy-in"))


def refund(change: TournamentChange, owner: Owner) -> None:
    if isinstance(owner, int) and (stake := change.game.stakes.get(owner)):
        change.transfers.append(Transfer(owner, stake, -stake, "refund"))
    change.put_entrant(replace(change.entrant(owner), stake=0))


def rank_busts(change: TournamentChange) -> None:
    change.game = replace(change.game, out=(*change.game.out, *_tied(change.game.busts)), busts=())


def pay_those_out(change: TournamentChange) -> None:
    """Once the entries are final, since until then neither places nor prizes are known."""
    game = change.game
    placed, worst = {e.owner for e in game.entrants if e.place}, len(game.entrants)
    for tied in game.out:
        best = worst - len(tied) + 1
        if tied[0] not in placed:
            _pay(change, tied, best, shared(sum(game.prizes[best - 1 : worst]), len(tied)))
        worst = best - 1


def end_by_stacks(change: TournamentChange, ending: Ending) -> None:
    """The largest stack comes first, but those who have left come after all who stayed."""
    rank_busts(change)
    stacks, gone = change.game.stacks.items(), change.game.gone
    left = _tied(each for each in stacks if each[0] in gone)
    stayed = _tied(each for each in stacks if each[0] not in gone)
    change.game = replace(change.game, out=(*change.game.out, *left, *stayed))
    pay_those_out(change)
    _close(change, ending)


def end_by_icm(change: TournamentChange, ending: Ending) -> None:
    rank_busts(change)
    pay_those_out(change)
    stacks, shares = change.game.stacks, icm_shares(change.game)
    for tied in _tied(stacks.items()):
        place = change.game.rank_of(tied[0])
        change.game = replace(change.game, out=(*change.game.out, tied))
        _pay(change, tied, place, [shares[owner] for owner in tied])
    _close(change, ending)


def end_by_refund(change: TournamentChange, ending: Ending) -> None:
    for entrant in change.game.entrants:
        refund(change, entrant.owner)
    _close(change, ending)


def icm_shares(game: TournamentState) -> Mapping[Owner, int]:
    """Of the prizes that are still to be won. A hand in progress does not count."""
    stacks = game.stacks
    return dict(zip(stacks, icm(list(stacks.values()), game.prizes[: len(stacks)]), strict=True))


def _pay(
    change: TournamentChange, tied: Sequence[Owner], place: int, prizes: Sequence[int]
) -> None:
    _take_from_stakes(change, sum(prizes))
    for owner, prize in zip(tied, prizes, strict=True):
        change.put_entrant(replace(change.entrant(owner), place=place, prize=prize))
        if prize and isinstance(owner, int):
            change.transfers.append(Transfer(owner, prize, 0, "prize"))
    change.game = replace(change.game, just_placed=(*change.game.just_placed, *tied))


def _take_from_stakes(change: TournamentChange, chips: int) -> None:
    stakes = change.game.stakes
    in_order = [*(owner for tied in change.game.out for owner in tied), *stakes]
    for owner in dict.fromkeys(in_order):
        if isinstance(owner, int) and (taken := min(chips, stakes.get(owner, 0))):
            change.put_entrant(replace(change.entrant(owner), stake=stakes[owner] - taken))
            change.transfers.append(Transfer(owner, 0, -taken, "pool"))
            chips -= taken


def _close(change: TournamentChange, ending: Ending) -> None:
    change.game = replace(change.game, closed=True, ending=ending, hold=None, offer=None)


def _tied(stacks: Iterable[tuple[Owner, int]]) -> list[tuple[Owner, ...]]:
    """The smallest first, and equal stacks together."""
    groups = groupby(sorted(stacks, key=lambda item: item[1]), lambda item: item[1])
    return [tuple(owner for owner, _ in group) for _, group in groups]
