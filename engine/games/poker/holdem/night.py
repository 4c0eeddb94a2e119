"""The night's accounts: what each player has brought to the table, and taken from it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.games.poker.holdem.deal import Owner


class Account(Struct, frozen=True, omit_defaults=True):
    owner: Owner
    bought: int = 0
    cashed: int = 0
    played: bool = False  # was dealt a hand
    left_with: int = 0  # since they last sat down
    place: int = -1  # where they last sat
    came_in_free: bool = False  # as their seat had it
    owes: int = 0  # of a big blind that they sat out, and that was then lowered
    removed: bool = False  # by the host, so they cannot come back


class Night(Struct, frozen=True, omit_defaults=True):
    accounts: tuple[Account, ...] = ()  # in order of arrival
    hands: int = 0
    biggest_pot: int = 0

    def of(self, owner: Owner) -> Account:
        return next((each for each in self.accounts if each.owner == owner), Account(owner))

    def change(self, owner: Owner, **fields: object) -> Self:
        changed = replace(self.of(owner), **fields)
        accounts = [changed if each.owner == owner else each for each in self.accounts]
        return replace(
            self, accounts=tuple(accounts if changed in accounts else [*accounts, changed])
        )

    def without(self, owner: Owner) -> Self:
        return replace(self, accounts=tuple(each for each in self.accounts if each.owner != owner))

    def after_hand(self, owners: tuple[Owner, ...], pot: int) -> Self:
        accounts = tuple(
            replace(each, played=True) if each.owner in owners and not each.played else each
            for each in self.accounts
        )
        return replace(
            self, accounts=accounts, hands=self.hands + 1, biggest_pot=max(self.biggest_pot, pot)
        )
