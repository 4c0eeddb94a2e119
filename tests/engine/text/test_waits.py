import pytest

from engine.text.errors import Refused
from engine.text.languages import ENGLISH, language_for
from engine.text.times import read_start

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (
            20,
            [
                "in 20 minutes",
                "20m",
                " In 20 MIN. ",
                "20\u00a0mins",
                "２０m",
                "20 minutes from now",
            ],
        ),
        (120, ["2h", "in 2 hours", "<t:1800007200:R>", "<t:1800007200>", "`<t:1800007200:F>`"]),
        (90, ["1h30", "1h 30m", "1.5h", "1,5 hours", "1 hour and 30 minutes"]),
        (60, ["in an hour"]),
        (30, ["in half an hour"]),
        (7 * 24 * 60, ["1 week", "7d"]),
        (30 * 24 * 60, ["30 days"]),
    ],
)
def test_a_start_is_read_as_people_type_it(minutes, texts):
    assert {read_start(text, ENGLISH, NOW, "UTC") for text in texts} == {NOW + 60 * minutes}


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        (
            "Write the start as",
            ["", "in 20", "2h ago", "-2h", "in 2h UTC", "1" * 500 + "m"],
        ),
        ("in digits", ["in two hours", "an hour and a half"]),
        ("not in the future", ["0m", "<t:1700000000:R>"]),
        (
            "30 days ahead",
            ["31d", "721h", "<t:1900000000>", "1 month", "in a month", "1mo", "1 year"],
        ),
    ],
)
def test_any_other_is_refused_with_the_cause(cause, texts):
    for text in texts:
        with pytest.raises(Refused, match=cause):
            read_start(text, ENGLISH, NOW, "UTC")


@pytest.mark.parametrize(
    ("locale", "text", "as_a_wait", "hours"),
    [
        ("fr", "21h", "dans 21h", 21),
        ("fr", "20 h 30", "dans 20 h 30", 20.5),
        ("pt-BR", "21h30min", "em 21h30min", 21.5),
        ("es-ES", "21 horas", "en 21 horas", 21),
        ("es-419", "9 HS", "en 9 hs", 9),
        ("de", "20.30h", "20 Stunden", 20),
        ("de", "20,30h", "in 20,5h", 20.5),
        ("fr", "00h30", "dans 0h30", 0.5),
        ("fr", "«\xa021h\xa0»", "« dans 21h »", 21),
        ("pt-BR", "20h e 30min", "em 20h e 30min", 20.5),
        ("es-ES", "21 horas y 30 minutos", "en 21 horas y 30 minutos", 21.5),
    ],
)
def test_a_time_of_day_is_not_taken_for_a_wait(locale, text, as_a_wait, hours):
    language = language_for(locale)
    with pytest.raises(Refused, match="could be a time of day"):
        read_start(text, language, 0, "UTC")
    assert read_start(as_a_wait, language, 0, "UTC") == hours * 3600
    assert read_start("1h30", language, 0, "UTC") == 90 * 60
    assert read_start("21h", ENGLISH, 0, "UTC") == 21 * 3600


@pytest.mark.parametrize(
    ("locale", "text"),
    [("de", "in 1 Monat"), ("fr", "dans un mois"), ("es-ES", "1 mes"), ("pt-BR", "em 1 mês")],
)
def test_a_month_is_too_far_ahead_in_every_language(locale, text):
    with pytest.raises(Refused, match="30 days ahead"):
        read_start(text, language_for(locale), NOW, "UTC")
