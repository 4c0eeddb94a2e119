from datetime import datetime

import pytest

from engine.text.errors import Refused
from engine.text.languages import ENGLISH, english, language_for, spoken
from engine.text.weekly import WEEKLY_EXAMPLE, Weekly, read_weekly

FRIDAYS = Weekly(4, 20, 0, "Europe/Berlin")


def at(moment):
    return datetime.fromisoformat(moment).timestamp()


@pytest.mark.parametrize(
    ("weekly", "moments"),
    [
        (FRIDAYS, "03-26T18:59 03-26T19:00 04-02T18:00 04-09T18:00"),
        (Weekly(6, 2, 30, "Europe/Berlin"), "03-21T01:30 03-28T01:30 04-04T00:30"),  # skipped
        (Weekly(6, 2, 30, "Europe/Berlin"), "10-24T00:30 10-31T00:30 11-07T01:30"),  # repeated
        (Weekly(5, 23, 30, "America/Nuuk"), "03-28T01:10 03-28T01:30"),  # skipped, into Sunday
    ],
)
def test_the_local_hour_holds_when_the_clocks_change(weekly, moments):
    moments = [at(f"2027-{each}Z") for each in moments.split()]
    assert list(map(weekly.next_after, moments[:-1])) == moments[1:]


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("en", "fridays 8pm"),
        ("en", "every Friday at 20.00"),
        ("de", "jeden Freitag 20 Uhr"),
        ("de", "freitags um 8 Uhr abends"),
        ("fr", "tous les vendredis à 20h"),
        ("es-ES", "todos los viernes a las 20:00"),
        ("pt-BR", "todas as sextas-feiras às 20h"),
    ],
)
def test_it_is_in_the_servers_zone_unless_it_names_one(locale, text):
    assert read_weekly(text, language_for(locale), "Europe/Berlin") == FRIDAYS
    assert read_weekly(f"{text} berlin", language_for(locale), "UTC") == FRIDAYS


def test_midnight_ends_the_day_that_is_named():
    assert read_weekly("Sunday midnight", ENGLISH, "UTC") == Weekly(0, 0, 0, "UTC")


@pytest.mark.parametrize("locale", spoken())
def test_what_is_shown_can_be_typed_back(locale):
    language = language_for(locale)
    assert english(FRIDAYS.text) == "Every Friday at 20:00 (Europe/Berlin)"
    for weekly in (Weekly(day, 9, 5, "America/Port-au-Prince") for day in range(7)):
        assert read_weekly(language.render(weekly.text), language, "UTC") == weekly
    example = read_weekly(language.render(WEEKLY_EXAMPLE), language, "UTC")
    assert (example.weekday, example.hour, "/" in example.zone) == (4, 20, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20:00", "no day of the week"),
        ("Friday", "no time of day"),
        ("Friday 8", "08:00 or 20:00"),
        ("tomorrow 20:00", "not every week"),
        ("Friday 2027-03-12 20:00", "not every week"),
        ("Friday 20:00 UTC+2", "does not follow the clocks"),
        ("Friday and Saturday 20:00", 'cannot place "and"'),
    ],
)
def test_any_other_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_weekly(text, ENGLISH, "UTC")
