"""What a server's managers may set."""

from typing import Literal

from msgspec import Struct

LEAST_BET = 10
LEAST_BUYIN = 200
LARGEST_STAKE = 1_000_000
OPENING_CHIPS = 1_000
SHORTEST_TURN, LONGEST_TURN = 15, 600
TURN_SECONDS = range(SHORTEST_TURN, LONGEST_TURN + 1)


class ZoneChange(Struct, frozen=True):
    """Where the server's calendar stood when its zone was last changed."""

    day: int
    day_ends: float  # at the earliest, among the zones that it was in that day
    week: int
    week_ends: float


class GuildSettings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    blackjack: str = "simple"
    poker: str = "showdown"
    chips: bool = True
    min_bet: int = LEAST_BET
    max_bet: int = LARGEST_STAKE
    max_buyin: int = LARGEST_STAKE
    hits_soft_17: bool = False
    turn_seconds: int = 60
    hints: bool = True
    opening_chips: int = OPENING_CHIPS
    daily_chips: int = 500
    seasons: Literal["off", "monthly", "manual"] = "off"
    language: str | None = None  # of public messages; None means the server's own locale
    timezone: str = "UTC"  # an IANA name
    zone_change: ZoneChange | None = None
    min_account_days: int = 0  # the least age of an account that may have a wallet
    channels: tuple[int, ...] = ()  # where games may start; empty means anywhere
