"""Who is at a table: the players' seats, and the member invited to play the other side."""

from typing import Self

from msgspec import Struct

from engine.games.game import HOST, Options
from engine.structs import replace
from engine.text.errors import Refused
from engine.text.messages import plural

MOST_SEATS = 5


class Lobby(Struct, frozen=True, kw_only=True, omit_defaults=True):
    capacity: int
    players: tuple[int, ...]  # in seat order
    guest: int | None = None  # the named dealer or opponent, who takes none of the seats
    invited: int | None = None  # the member who has yet to press Accept

    @classmethod
    def of(cls, options: Options) -> Self:
        capacity = 1 if options.seats is None else options.seats
        if not 1 <= capacity <= MOST_SEATS:
            raise Refused(
                plural(
                    "A table has 1 to {count} seat, not {asked}.",
                    "A table has 1 to {count} seats, not {asked}.",
                    MOST_SEATS,
                    asked=capacity,
                )
            )
        guest = options.opponent if options.dealer is None else options.dealer
        return cls(capacity=capacity, players=(HOST,), guest=guest, invited=guest)

    @property
    def members(self) -> tuple[int, ...]:
        return self.players if self.guest is None else (*self.players, self.guest)

    @property
    def seated(self) -> frozenset[int]:
        """An invited member is not seated until they accept."""
        return frozenset(member for member in self.members if member != self.invited)

    @property
    def shared(self) -> bool:
        """Whether others may join and leave between rounds."""
        return self.capacity > 1

    @property
    def solo(self) -> bool:
        return not self.shared and self.guest is None

    @property
    def full(self) -> bool:
        return len(self.players) == self.capacity

    @property
    def ready(self) -> bool:
        return bool(self.players) and self.invited is None

    def joined_by(self, player: int) -> Self:
        if player == self.invited:
            return replace(self, invited=None)
        return replace(self, players=(*self.players, player))

    def reopened_by(self, player: int) -> Self:
        """The lobby for another round, in which only `player` has agreed to play so far."""
        if player != self.guest:
            return replace(self, players=(player,), invited=self.guest)
        if self.shared:
            return replace(self, players=())
        return replace(self, invited=self.players[0])

    def without(self, player: int) -> Self:
        return replace(
            self,
            players=tuple(other for other in self.players if other != player),
            guest=None if player == self.guest else self.guest,
            invited=None if player == self.invited else self.invited,
        )
