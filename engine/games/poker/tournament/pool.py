"""The entries' side of a step: buy-ins, refunds, places and prizes.

The pool is the sum of the entrants' stakes. A prize is taken from the stakes of those who went out
first, so a tournament that has to be set aside can always refund everyone who was still in.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.games.game import Transfer
from engine.games.poker.betting.pots import shared
from engine.games.poker.holdem.deal import Owner
from engine.games.poker.tournament.prizes import icm
from engine.games.poker.tournament.state import Ending, Entrant, TournamentState


class Pool:
    def __init__(self, game: TournamentState) -> None:
        self.game = replace(game, just_ended=(), just_placed=())
        self.transfers: list[Transfer] = []

    def set(self, **fields: object) -> None:
        self.game = replace(self.game, **fields)

    def set_entrant(self, owner: Owner, **fields: object) -> None:
        entrants = (replace(e, **fields) if e.owner == owner else e for e in self.game.entrants)
        self.set(entrants=tuple(entrants))

    def buy_in(self, owner: Owner) -> None:
        game = self.game
        if entrant := game.entrant(owner):
            self.set_entrant(owner, entries=entrant.entries + 1, stake=entrant.stake + game.buyin)
            others = (tuple(other for other in tied if other != owner) for tied in game.out)
            self.set(out=tuple(filter(None, others)))
        else:
            self.set(entrants=(*game.entrants, Entrant(owner, stake=game.buyin)))
        if game.buyin and isinstance(owner, int):
            self.transfers.append(Transfer(owner, -game.buyin, game.buyin, "buy-in"))

    def refund(self, owner: Owner) -> None:
        if isinstance(owner, int) and (stake := self.game.stakes.get(owner)):
            self.transfers.append(Transfer(owner, stake, -stake, "refund"))
        self.set_entrant(owner, stake=0)

    def rank_busts(self) -> None:
        self.set(out=(*self.game.out, *_tied(self.game.busts)), busts=())

    def pay_those_out(self) -> None:
        """Once entry has closed, since until then neither places nor prizes are known."""
        game = self.game
        placed, worst = {e.owner for e in game.entrants if e.place}, len(game.entrants)
        for tied in game.out:
            best = worst - len(tied) + 1
            if tied[0] not in placed:
                self._pay(tied, best, shared(sum(game.prizes[best - 1 : worst]), len(tied)))
            worst = best - 1

    def end_by_stacks(self, ending: Ending) -> None:
        """The largest stack comes first, but those who have left come after all who stayed."""
        self.rank_busts()
        stacks, gone = self.game.stacks.items(), self.game.gone
        left = _tied(each for each in stacks if each[0] in gone)
        stayed = _tied(each for each in stacks if each[0] not in gone)
        self.set(out=(*self.game.out, *left, *stayed))
        self.pay_those_out()
        self._close(ending)

    def end_by_icm(self, ending: Ending) -> None:
        self.rank_busts()
        self.pay_those_out()
        stacks, shares = self.game.stacks, icm_shares(self.game)
        for tied in _tied(stacks.items()):
            place = 1 + sum(stack > stacks[tied[0]] for stack in stacks.values())
            self.set(out=(*self.game.out, tied))
            self._pay(tied, place, [shares[owner] for owner in tied])
        self._close(ending)

    def end_by_refund(self, ending: Ending) -> None:
        for entrant in self.game.entrants:
            self.refund(entrant.owner)
        self._close(ending)

    def _pay(self, tied: Sequence[Owner], place: int, prizes: Sequence[int]) -> None:
        self._take_from_stakes(sum(prizes))
        for owner, prize in zip(tied, prizes, strict=True):
            self.set_entrant(owner, place=place, prize=prize)
            if prize and isinstance(owner, int):
                self.transfers.append(Transfer(owner, prize, 0, "prize"))
        self.set(just_placed=(*self.game.just_placed, *tied))

    def _take_from_stakes(self, chips: int) -> None:
        stakes = self.game.stakes
        in_order = [*(owner for tied in self.game.out for owner in tied), *stakes]
        for owner in dict.fromkeys(in_order):
            if isinstance(owner, int) and (taken := min(chips, stakes.get(owner, 0))):
                self.set_entrant(owner, stake=stakes[owner] - taken)
                self.transfers.append(Transfer(owner, 0, -taken, "pool"))
                chips -= taken

    def _close(self, ending: Ending) -> None:
        self.set(closed=True, ending=ending, hold=None, offer=None)


def icm_shares(game: TournamentState) -> Mapping[Owner, int]:
    """Of the prizes that are still to be won. A hand in progress does not count."""
    stacks = game.stacks
    return dict(zip(stacks, icm(list(stacks.values()), game.prizes[: len(stacks)]), strict=True))


def _tied(stacks: Iterable[tuple[Owner, int]]) -> list[tuple[Owner, ...]]:
    """The smallest first, and equal stacks together."""
    groups = groupby(sorted(stacks, key=lambda item: item[1]), lambda item: item[1])
    return [tuple(owner for owner, _ in group) for _, group in groups]
