"""The words for days and times of day. Each is read as its first English spelling."""

from engine.text.messages import msg_for
from engine.text.vocabulary import Vocabulary

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "overmorrow": 2}

TIME_WORDS = Vocabulary(
    [msg_for("spellings", "monday, mondays, mon")],
    [msg_for("spellings", "tuesday, tuesdays, tue, tues")],
    [msg_for("spellings", "wednesday, wednesdays, wed, weds")],
    [msg_for("spellings", "thursday, thursdays, thu, thur, thurs")],
    [msg_for("spellings", "friday, fridays, fri")],
    [msg_for("spellings", "saturday, saturdays, sat")],
    [msg_for("spellings", "sunday, sundays, sun")],
    [msg_for("spellings", "jan, january")],
    [msg_for("spellings", "feb, february")],
    [msg_for("spellings", "mar, march")],
    [msg_for("spellings", "apr, april")],
    [msg_for("spellings", "may")],
    [msg_for("spellings", "jun, june")],
    [msg_for("spellings", "jul, july")],
    [msg_for("spellings", "aug, august")],
    [msg_for("spellings", "sep, sept, september")],
    [msg_for("spellings", "oct, october")],
    [msg_for("spellings", "nov, november")],
    [msg_for("spellings", "dec, december")],
    [msg_for("spellings", "today")],
    [msg_for("spellings", "tonight, tonite, this evening")],
    [msg_for("spellings", "tomorrow, tmrw, tmr")],
    [msg_for("spellings", "overmorrow, day after tomorrow")],
    [msg_for("spellings", "noon, midday")],
    [msg_for("spellings", "midnight")],
    [msg_for("spellings", "am, a.m., a.m, a. m.")],
    # Translators: as in "8 in the morning".
    [msg_for("spellings", "morning, in the morning")],
    # Translators: as in "3 in the afternoon".
    [msg_for("spellings", "pm, p.m., p.m, p. m., afternoon, in the afternoon")],
    # Translators: as in "8 in the evening".
    [msg_for("spellings", "night, nights, at night, evening, evenings, in the evening")],
    # Translators: what follows the hour on the 24-hour clock, as in "20h30" or "20 Uhr".
    [msg_for("spellings", "h, hrs")],
    # Translators: small words around a time of day, as in "at 20:00".
    [msg_for("spellings", "at, o'clock, oclock")],
    # Translators: small words that change nothing, as in "on the 12th of March" or "this Friday".
    [msg_for("spellings", "on, the, of, this, coming, st, nd, rd, th")],
    # Translators: as in "next Friday".
    [msg_for("spellings", "next")],
    # Translators: as in "every Friday".
    [msg_for("spellings", "every, each, weekly, every week")],
    # Translators: what comes before the name of a zone, as in "20:00 in Berlin".
    [msg_for("spellings", "zone, time zone, timezone, time, in")],
)
