"""The night's accounts: what each player has brought to the table, and taken from it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Self

from msgspec import Struct

from engine.games.poker.chip_history import ChipHistory
from engine.games.poker.table.deal import Owner, people
from engine.structs import replace


class Account(Struct, frozen=True, omit_defaults=True):
    owner: Owner
    arrival: int  # rises with each newcomer
    bought: int = 0
    cashed: int = 0
    played: bool = False  # was dealt a hand
    left_with: int = 0  # since they last sat down
    place: int = -1  # where they last sat
    came_in_free: bool = False  # kept from their last Seat, so that leaving does not clear it
    blind_unpaid: bool = False  # was dealt into an orbit at these blinds, and has yet to post
    owes: int = 0  # of a big blind that they sat out, and that was then lowered
    removed: bool = False  # by the host, so they cannot come back
    winnings: ChipHistory | None = None

    def after_hand(self, hand: int, net: int, stack: int) -> Self:
        won = self.cashed + stack - self.bought
        winnings = (self.winnings or ChipHistory()).after_hand(hand, won - net, won)
        return replace(self, played=True, winnings=winnings)


class Night(Struct, frozen=True, omit_defaults=True):
    accounts: tuple[Account, ...] = ()  # in order of arrival
    arrivals: int = 0
    hands: int = 0
    biggest_pot: int = 0
    is_whole: bool = True  # or else the accounts of some who have left are not loaded

    def of(self, owner: Owner) -> Account:
        found = (each for each in self.accounts if each.owner == owner)
        return next(found, None) or Account(owner, self.arrivals)

    def put(self, changed: Account) -> Self:
        if changed.arrival == self.arrivals:
            return replace(self, accounts=(*self.accounts, changed), arrivals=self.arrivals + 1)
        accounts = (changed if each.owner == changed.owner else each for each in self.accounts)
        return replace(self, accounts=tuple(accounts))

    def without(self, owner: Owner) -> Self:
        return replace(self, accounts=tuple(each for each in self.accounts if each.owner != owner))

    def after_hand(self, nets: Mapping[Owner, int], stacks: Mapping[Owner, int], pot: int) -> Self:
        accounts = tuple(
            each.after_hand(self.hands + 1, nets[each.owner], stacks.get(each.owner, 0))
            if each.owner in nets
            else each
            for each in self.accounts
        )
        return replace(
            self, accounts=accounts, hands=self.hands + 1, biggest_pot=max(self.biggest_pot, pot)
        )

    def split(self, keep: Collection[Owner]) -> tuple[Self, list[Account]]:
        """Set aside the people who are not in `keep`."""
        gone = set(people(account.owner for account in self.accounts)) - set(keep)
        aside = [account for account in self.accounts if account.owner in gone]
        kept = tuple(account for account in self.accounts if account.owner not in gone)
        return replace(self, accounts=kept, is_whole=self.is_whole and not aside), aside

    def joined(self, aside: Iterable[Account]) -> Self:
        """With every account that was set aside."""
        accounts = sorted((*self.accounts, *aside), key=lambda account: account.arrival)
        return replace(self, accounts=tuple(accounts), is_whole=True)
