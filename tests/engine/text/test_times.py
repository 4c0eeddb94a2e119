"""Starts that are typed as a day and a time. test_waits.py has the rest."""

import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.text.errors import Malformed, Refused
from engine.text.languages import language_for
from engine.text.times import read_start

NOW = "2027-03-10T12:00Z"  # a Wednesday. New York's clocks change on the 14th, Berlin's on the 28th


def at(moment):
    return datetime.fromisoformat(moment).timestamp()


def read(text, locale="en", now=NOW, zone="Europe/Berlin"):
    return read_start(text, language_for(locale), at(now), zone)


@pytest.mark.parametrize(
    ("moment", "texts"),
    [
        ("2027-03-10T20:00Z", "20:00 UTC | 8pm gmt | 20:00Z | 22:00 UTC+2 | 17:00 GMT-3 | 8pm UK"),
        ("2027-03-10T19:00Z", "20:00 | 8 P.M. | tonight at 8 | today 20.00 | at 20 | ２０：００"),
        ("2027-03-12T19:30Z", "2027-03-12T19:30:00Z | 2027-03-13T01:00:00.000+05:30"),
        ("2027-03-12T19:30Z", "2027-03-12T16:30:00-03:00 | 2027-03-12 14:30 -0500"),
        ("2027-03-15T00:00Z", "sunday 8pm America/New_York | Sun, 8pm (new york time)"),
        ("2027-03-15T00:00Z", "8pm america/new_york on Sunday | sunday 8pm EST | sunday 5pm PT"),
        ("2027-03-12T20:15Z", 'Friday 9:15 PM CET | "this fri @ 9.15pm" | Friday - 21:15 in Paris'),
        ("2027-03-11T19:00Z", "tomorrow 20:00 | tomorrow\u00a0evening at 8 | 8pm tomorrow!"),
        ("2027-03-11T08:00Z", "09:00 | 9am | at 9 h | tomorrow morning at 9 o'clock"),
        ("2027-03-29T18:00Z", "2027-03-29 20:00 | 29/03 20:00 | 3/29/27 8pm | 29.3. 20:00"),
        ("2027-03-29T18:00Z", "Monday, March 29th, 2027 at 8pm | 8pm on the 29th of March"),
        ("2027-03-29T18:00Z", "29 March 20:00 CET | 29 March 20:00 CEST | 29 March 18:00 GMT"),
        ("2027-04-04T18:00Z", "04/04 20:00 | 04.04 20:00"),
        ("2027-03-17T09:00Z", "wednesday 10:00 | next Wednesday 10am"),
        ("2027-03-15T11:00Z", "next monday at noon | monday 12pm"),
        (
            "2027-03-12T23:00Z",
            "friday midnight | friday 24:00 | saturday 12am | friday night at 12",
        ),
        ("2027-03-11T00:00Z", "tonight at 1 | tonight 1am | Wednesday night 1am"),
        ("2027-03-11T04:00Z", "tonight 05:00"),
        ("2027-03-13T01:00Z", "8pm ET Friday | 5 pm PST friday"),
        ("2027-03-28T01:30Z", "2027-03-28 02:30 | 2027-03-28 03:30"),  # the clocks skip 02:30
    ],
)
def test_a_day_and_a_time_are_read_as_people_type_them(moment, texts):
    for text in texts.split(" | "):
        assert read(text) == at(moment), text


def test_a_time_that_the_clocks_repeat_is_the_first():
    assert read("sunday 02:30", now="2027-10-30T12:00Z") == at("2027-10-31T00:30Z")


def test_a_date_without_a_year_may_be_in_the_next():
    assert read("2 January 20:00", now="2026-12-30T12:00Z") == at("2027-01-02T19:00Z")


def test_tomorrow_is_by_the_zone_that_was_named():
    assert read("tomorrow 20:00 Auckland") == at("2027-03-12T07:00Z")


@pytest.mark.parametrize(
    ("locale", "texts"),
    [
        ("de", "Freitag 20 Uhr | am Freitag um 20:00 Uhr | Fr. 20.00 Uhr | 20 Uhr am Freitag"),
        ("de", "übermorgen 20h | Freitag Abend um 8 | 12. März, 20 Uhr MEZ | 12.03.2027 20:00"),
        ("de", "20 Uhr 12. März | freitag 20 uhr 00"),
        ("fr", "vendredi 20h | ce vendredi à 20 h 00 | après-demain 20 heures | 8h du soir ven."),
        ("fr", "le 12 mars à 20h, heure de Paris | « vendredi soir à 8h »"),
        ("es-ES", "el viernes a las 20:00 | pasado mañana a las 8 de la tarde | viernes 20 h"),
        ("es-419", "12 de marzo a las 8 p. m. | viernes 20:00 hora de Madrid"),
        ("pt-BR", "sexta às 20h | na sexta-feira as 20hs | depois de amanhã às 8 da noite"),
        ("pt-BR", "dia 12 de março às 20h00min | sexta 16h horário de Brasília"),
    ],
)
def test_each_language_has_its_usual_ways_and_english_too(locale, texts):
    for text in (*texts.split(" | "), "Friday at 8pm", "Friday 7am Etc/GMT+12"):
        assert read(text, locale) == at("2027-03-12T19:00Z"), text


def test_a_word_with_two_meanings_is_read_by_its_place():
    assert read("mañana a las 9 de la mañana", "es-ES") == at("2027-03-11T08:00Z")
    assert read("morgen 9 Uhr morgens", "de") == at("2027-03-11T08:00Z")
    with pytest.raises(Refused, match="08:00 or 20:00"):
        read("um 8 am Freitag", "de")


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("2027-04-03 or 2028-03-04", "03/04 | 03/04 20:00"),
        ("2027-03-04 or 2027-04-03", "03-04-2027 8pm"),
        ("Europe/Dublin, Asia/Kolkata or Asia/Jerusalem", "IST | 20:00 IST"),
        ("08:00, 20:00, in 8 min or in 8 h", "8"),
        ("be 20:00, in 20 min or in 20 h", "20"),
        ("08:00 or 20:00", "friday 8 | at 8 | 8:00 | 8 UTC"),
        ("2027-03-12 or 2027-03-19", "next Friday 20:00"),
        ("a time of day or a date", "03.04"),
        ("no time of day", "tomorrow | tonight | friday | 2027-03-29"),
        ("no such time", "25:00 | 20:60 | 24:01 | 13am | 0pm"),
        ("no such date", "30 February 20:00 | 13/13 20:00 | 0000-01-01 20:00"),
        ("2027-03-13 is not that day", "Friday 13 March 20:00"),
        ("not in the future", "today 10:00 | 9 March 20:00 | 0001-01-01 00:00"),
        ("30 days ahead", "2027-04-09 14:01 | 9999-12-31 24:00"),
        ("only once", "every Friday 20:00"),
        ("Did you mean Europe/Berlin", "20:00 Europe/Berln"),
        ("no time zone called", "20:00 UTC+25"),
        ("Write the start as", "friday saturday 20:00 | 20:00 21:00 | 09:00-11:00 | 8-9pm"),
        ("Write the start as", "tomorrow 12 March 20:00 | next 20:00 | 8pm Christmas"),
        ("too long", "Friday 20:00" + " " * 100),
    ],
)
def test_what_is_ambiguous_or_impossible_is_refused_with_the_cause(cause, texts):
    for text in texts.split(" | "):
        with pytest.raises(Refused, match=cause):
            read(text)


def test_a_word_that_is_not_known_is_quoted_for_escaping():
    with pytest.raises(Malformed, match=r'cannot place "\*\*Fryday"'):
        read("**Fryday 20:00")


WAYS = {
    "en": ("monday tuesday wednesday thursday friday saturday sunday", "{} at {:%I:%M %p}"),
    "de": ("Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag", "{} {:%H.%M} Uhr"),
    "fr": ("lundi mardi mercredi jeudi vendredi samedi dimanche", "{} {:%Hh%M}"),
    "es-ES": ("lunes martes miércoles jueves viernes sábado domingo", "{} a las {:%H:%M}"),
    "pt-BR": ("segunda terça quarta quinta sexta sábado domingo", "{} às {:%Hh%M}"),
}
TODAY_AND_TOMORROW = {
    "en": ("today", "tomorrow"),
    "de": ("heute", "morgen"),
    "fr": ("aujourd'hui", "demain"),
    "es-ES": ("hoy", "mañana"),
    "pt-BR": ("hoje", "amanhã"),
}
MONTHS = {
    "en": "January February March April May June July August September October November December",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "es-ES": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
    "diciembre",
    "pt-BR": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro "
    "dezembro",
}
ZONES = ("Europe/Berlin", "America/Los_Angeles", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC")


@pytest.mark.parametrize("locale", WAYS)
def test_a_moment_as_zoneinfo_writes_it_is_read_back(locale):
    rng, (weekdays, form) = random.Random(locale), WAYS[locale]
    for _ in range(300):
        now, zone = at("2027-01-01T00:00Z") + 60 * rng.randrange(365 * 1440), rng.choice(ZONES)
        ahead = timedelta(minutes=rng.randrange(61, rng.choice((2, 6, 29)) * 1440))
        today = datetime.fromtimestamp(now, ZoneInfo(zone))
        start = datetime.fromtimestamp(now + ahead.total_seconds(), today.tzinfo).replace(fold=0)
        days = [f"{start:%Y-%m-%d}", f"{start.day} {MONTHS[locale].split()[start.month - 1]}"]
        days += TODAY_AND_TOMORROW[locale][(start.date() - today.date()).days :][:1]
        days += [weekdays.split()[start.weekday()]] if ahead.days < 6 else []
        for text in (form.format(day, start) for day in days):
            for typed, servers in ((text, zone), (f"{text} {zone}", "Asia/Tokyo")):
                assert read_start(typed, language_for(locale), now, servers) == start.timestamp()


@pytest.mark.parametrize("locale", WAYS)
def test_any_jumble_is_read_or_refused(locale):
    rng = random.Random(locale)
    parts = [
        "0",
        "8",
        "12",
        "24",
        "99",
        "2027",
        "9999",
        ":",
        ".",
        "/",
        "-",
        "+",
        ",",
        "h",
        "am",
        "pm",
        "T",
        "Z",
        "UTC",
        "mar",
        "fri",
        "next",
        "noon",
        "²",
        "٣",
        "(",
        "a/b",
    ]
    for _ in range(1500):
        text = "".join(rng.choice(parts) + rng.choice(("", " ")) for _ in range(rng.randrange(8)))
        try:
            assert 0 < read(text, locale) - at(NOW) <= 30 * 86_400
        except Refused as refusal:
            assert language_for(locale).render(refusal.text)  # noqa: PT017


@pytest.mark.parametrize(
    ("text", "locale", "readings"),
    [
        ("viernes 12 de la mañana", "es-ES", "00:00 or 12:00"),
        ("3/12 8pm", "en", "2027-03-12 or 2027-12-03"),
    ],
)
def test_the_readings_that_are_offered_are_both_real(text, locale, readings):
    with pytest.raises(Refused, match=readings):
        read(text, locale)
