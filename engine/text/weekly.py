"""A time that comes round each week, by one zone's clocks."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from engine.text.errors import Refused
from engine.text.languages import Language
from engine.text.messages import Text, joined, msg, msg_for
from engine.text.typed_time import clock_text, take_apart
from engine.text.wall_clock import next_moment
from engine.text.zones import NAME_A_CITY

WEEKLY_EXAMPLE: Text = msg_for("typed time", "Friday 20:00 Europe/Berlin")

_HOW = msg("Write a day of the week and a time, such as {example}.", example=WEEKLY_EXAMPLE)
# Whole sentences, since "every" agrees with the day in some languages.
_EVERY = (
    msg("Every Monday at {time} ({zone})"),
    msg("Every Tuesday at {time} ({zone})"),
    msg("Every Wednesday at {time} ({zone})"),
    msg("Every Thursday at {time} ({zone})"),
    msg("Every Friday at {time} ({zone})"),
    msg("Every Saturday at {time} ({zone})"),
    msg("Every Sunday at {time} ({zone})"),
)


class Weekly(Struct, frozen=True):
    weekday: int  # 0 is Monday
    hour: int
    minute: int
    zone: str  # an IANA name

    def next_after(self, moment: float) -> float:
        return next_moment(moment, self._clock, ZoneInfo(self.zone), self.weekday)

    @property
    def text(self) -> Text:
        return _EVERY[self.weekday].fill(time=clock_text(self._clock), zone=self.zone)

    @property
    def _clock(self) -> timedelta:
        return timedelta(hours=self.hour, minutes=self.minute)


def read_weekly(text: str, language: Language, zone: str) -> Weekly:
    """Such as "every Friday at 20:00 Europe/Berlin". `zone` is for a text that names none."""
    given = take_apart(text, language, _HOW)
    if given.date or given.days_ahead is not None or given.says_next:
        raise Refused(joined(" ", msg("That is one day, and not every week."), _HOW))
    if given.weekday is None:
        raise Refused(joined(" ", msg("That has no day of the week."), _HOW))
    if isinstance(given.zone, ZoneInfo):
        zone = given.zone.key
    elif given.zone:
        raise Refused(NAME_A_CITY)
    clock = given.clock(_HOW)  # Friday at midnight is Saturday at 00:00
    return Weekly((given.weekday + clock.days) % 7, *divmod(clock.seconds // 60, 60), zone)
