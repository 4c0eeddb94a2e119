"""Take a typed time apart: "Friday 8pm CET" is a day, a time of day and a zone."""

import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from msgspec import Struct

from engine.text.errors import Malformed, Refused
from engine.text.languages import Language
from engine.text.messages import Text, joined, msg, one_of, typed
from engine.text.quoting import quote
from engine.text.time_words import DAYS_AHEAD, MONTHS, TIME_WORDS, WEEKDAYS
from engine.text.vocabulary import QUOTES, folded
from engine.text.zones import find_zone, unknown_zone

LONGEST_TIME = 100

_MONTH = f"(?P<name>{'|'.join(MONTHS)})"
_YEAR = r"(?:\.? (?:on )?(?P<year>20\d\d))?"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"(?P<day>\d\d?)\.? ?(?:on )*{_MONTH}{_YEAR}",
    rf"{_MONTH}\.? ?(?:on )?(?P<day>\d\d?)(?:on)?{_YEAR}",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)?",
    r"(?P<day>\d\d?)(?P<either>[/-])(?P<month>\d\d?)(?:[/-](?P<year>\d{4}|\d\d))?",
)
_SHORT_DATE = r"(?P<day>\d\d?)\.(?P<month>\d\d?)"  # a time too, so only beside another
_REST_OF_DATE = rf"[./-]\d|\.? ?(?:on )*(?:{'|'.join(MONTHS)})"
_CLEAR_CLOCKS = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?(?P<h> ?h)?",
    r"(?P<hour>\d\d?)[.,](?P<minute>\d\d)(?P<h> ?h)",
    rf"(?P<hour>\d\d?)(?P<h> ?h)(?: ?(?P<minute>\d\d)(?: ?min|m)?(?!{_REST_OF_DATE}))?",
    r"(?P<hour>\d\d?)(?:\.?(?P<minute>\d\d))?(?= ?[ap]m\b)",
)
_BARE_CLOCK = r"(?P<hour>\d\d?)(?:\.(?P<minute>\d\d))?"
_NAMED_HOURS = {"noon": 12, "midnight": 24}
_OFFSET = re.compile(r"(?:\b(?:utc|gmt) ?|(?=\+))([+-]) ?(\d\d?):?(\d\d)?$")
# Only after a full date, since "09:00-11:00" is otherwise from nine to eleven.
_ISO_WEST = re.compile(r"^(\d{4}-\d\d-\d\d \d\d:[\d:.]+) ?(?=-\d\d)")
_ZONE_NAME = re.compile(r"\b[a-z]{2,}/[a-z][\w/+-]*")
_ZONE_BEFORE_DAY = re.compile(
    r"\b([A-Z]{1,3}T|UTC),? ((?!time\b)[^\W\d].*)"
)  # as in "8pm ET Friday"
_MOST_ZONE_WORDS = 4
_ISO_LETTER = re.compile(r"(?<=\d)t(?=\d)|(?<=\d)(?=(?:z|utc|gmt)\b)")
_ENGLISH_AM = re.compile(r"(?<=\d)(?:am\b| am$)")  # in German, "am" also comes before a day
_PUNCTUATION = re.compile(r"(?<!\d),|,(?!\d\d ?h)| [-–] |[()@]")
_NO_SUCH_TIME = msg("There is no such time of day.")


class TypedDate(Struct, frozen=True):
    year: int | None
    month: int
    day: int
    either_order: bool  # as 03/04 is


class TypedTime(Struct, frozen=True):
    """What was typed, and None for what was not."""

    clocks: tuple[timedelta, ...]  # after midnight: none, one, or the readings of a bare "8"
    weekday: int | None
    days_ahead: int | None
    date: TypedDate | None
    zone: tzinfo | None
    says_next: bool
    says_every: bool

    def clock(self, how: Text) -> timedelta:
        if not self.clocks:
            raise Refused(joined(" ", msg("That has no time of day."), how))
        if len(self.clocks) > 1:
            raise could_be(*(typed(clock_text(clock)) for clock in self.clocks))
        return self.clocks[0]


def could_be(*readings: Text) -> Refused:
    return Refused(msg("That could be {readings}. Write one of those.", readings=one_of(readings)))


def clock_text(clock: timedelta) -> str:
    return "{:02}:{:02}".format(*divmod(int(clock.total_seconds()) // 60, 60))


def tidied(text: str, how: Text) -> str:
    if len(text) > LONGEST_TIME:
        raise Refused(joined(" ", msg("That is too long for a time."), how))
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def take_apart(text: str, language: Language, how: Text) -> TypedTime:
    """`how` is the advice that follows a refusal. No word is ignored, nor read twice."""
    original = tidied(text, how)
    text = _ZONE_BEFORE_DAY.sub(_zone_last, original)
    text, zone = _without_zone(_ISO_LETTER.sub(" ", folded(text).strip(QUOTES + "'\\!.")))
    text = TIME_WORDS.read(_ENGLISH_AM.sub(" a.m.", text), language)
    rest = _Rest(_PUNCTUATION.sub(" ", text.removesuffix("zone") if zone else text))
    found = rest.take(*_CLEAR_CLOCKS)
    named_hour = None if found else rest.word(*_NAMED_HOURS)
    day = rest.take(*_DATES) or (rest.take(_SHORT_DATE) if found or named_hour else None)
    found = found or (None if named_hour else rest.take(_BARE_CLOCK))
    weekday, relative = rest.word(*WEEKDAYS), rest.word(*DAYS_AHEAD)
    part = rest.word("am", "pm", "morning")
    at_night = bool(rest.word("night")) or relative == "tonight"
    says_next, says_every = bool(rest.word("next")), bool(rest.word("every"))
    if left := rest.words() - {"on", "at"}:
        raise _unreadable(left, original, how)
    if (day and relative) or (says_next and weekday is None):
        raise Refused(how)
    clocks: tuple[timedelta, ...] = ()
    if named_hour:
        clocks = (timedelta(hours=_NAMED_HOURS[named_hour]),)
    elif found:
        clocks = _readings(found, part, at_night=at_night)
    return TypedTime(
        clocks=clocks,
        weekday=WEEKDAYS.index(weekday) if weekday else None,
        days_ahead=DAYS_AHEAD[relative] if relative else None,
        date=_date(day) if day else None,
        zone=zone,
        says_next=says_next,
        says_every=says_every,
    )


class _Rest:
    """The part of a text that has not been read yet."""

    def __init__(self, text: str) -> None:
        self._text = " ".join(text.split())

    def take(self, *patterns: str) -> dict[str, str] | None:
        for pattern in patterns:
            if found := re.search(rf"(?<![\d:/])(?<!\d\.)(?:{pattern})(?![\d:/])", self._text):
                # The stop keeps what stood on either side from being read as one.
                self._text = f"{self._text[: found.start()]} . {self._text[found.end() :]}"
                return {name: part for name, part in found.groupdict().items() if part}
        return None

    def word(self, *words: str) -> str | None:
        found = self.take(rf"\b(?P<word>{'|'.join(words)})\b")
        return found["word"] if found else None

    def words(self) -> set[str]:
        return set(self._text.replace(".", " ").split())


def _zone_last(found: re.Match[str]) -> str:
    return f"{found[2]} {found[1]}" if find_zone(found[1].lower()) else found[0]


def _without_zone(text: str) -> tuple[str, tzinfo | None]:
    """The zone goes first, since "Los Angeles" and "La Paz" hold words for times."""
    if name := _ZONE_NAME.search(text):
        # To the end of the text if it can, for "America/New York".
        for end in (len(text), name.end()):
            if zone := find_zone(text[name.start() : end]):
                return f"{text[: name.start()]} {text[end:]}", ZoneInfo(zone)
        raise unknown_zone(name[0])
    bare = " ".join(re.sub(r"[()]", " ", text).split()).rstrip(".").removesuffix(" time")
    bare = _ISO_WEST.sub(r"\1 utc", bare)
    if offset := _OFFSET.search(bare):
        hours, minutes = int(offset[2]), int(offset[3] or 0)
        if hours > 14 or minutes > 59:
            raise unknown_zone(offset[0])
        ahead = timedelta(hours=hours, minutes=minutes)
        return bare[: offset.start()], timezone(ahead if offset[1] == "+" else -ahead)
    words = bare.split()
    for start in range(max(0, len(words) - _MOST_ZONE_WORDS), len(words)):
        if zone := find_zone(" ".join(words[start:])):
            return " ".join(words[:start]), ZoneInfo(zone)
    return text, None


def _readings(found: dict[str, str], part: str | None, *, at_night: bool) -> tuple[timedelta, ...]:
    hour, minute, second = (int(found.get(unit, 0)) for unit in ("hour", "minute", "second"))
    if minute > 59 or second > 59 or (hour, minute, second) > (24, 0, 0):
        raise Refused(_NO_SUCH_TIME)
    is_24_hour = "h" in found or (len(found["hour"]) == 2 and "minute" in found)
    is_early = part in ("am", "morning")
    if (is_early and hour > 12) or (part == "pm" and hour == 0):
        raise Refused(_NO_SUCH_TIME)
    is_small_hour = hour < 5 or hour == 12 or found["hour"] in ("05", "06")
    if at_night and (is_early or (is_small_hour and not part)):
        hours = [24 + hour % 12]  # on the day after the one that was named
    elif not 1 <= hour <= 12 or (is_24_hour and not (part or at_night)):
        hours = [hour]
    elif (part or at_night) and (part, hour) != ("morning", 12):  # which is noon to some
        hours = [hour % 12 + (0 if is_early else 12)]
    else:
        hours = [hour % 12, hour % 12 + 12]
    return tuple(timedelta(hours=each, minutes=minute, seconds=second) for each in hours)


def _date(found: dict[str, str]) -> TypedDate:
    year = found.get("year")
    return TypedDate(
        year=int(year) + (2000 if len(year) == 2 else 0) if year else None,
        month=MONTHS.index(found["name"]) + 1 if "name" in found else int(found["month"]),
        day=int(found["day"]),
        either_order="either" in found,
    )


def _unreadable(left: set[str], original: str, how: Text) -> Refused:
    for word in original.split():
        if folded(word).strip(".,!()") in left:
            return Malformed(joined(" ", msg("I cannot place {word}.", word=quote(word)), how))
    return Refused(how)
