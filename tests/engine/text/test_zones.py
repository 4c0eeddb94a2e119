from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from engine.text.errors import Malformed, Refused
from engine.text.zones import read_zone, zones_like


@pytest.mark.parametrize(
    ("zone", "texts"),
    [
        ("Europe/Berlin", ["berlin", " EUROPE / BERLIN ", "`Europe/Berlin`", "CET", "mesz"]),
        ("America/New_York", ["new york", "America/New York", "US/Eastern", "est"]),
        ("America/Sao_Paulo", ["São Paulo", "Brasília"]),
        ("Asia/Kolkata", ["Asia/Calcutta", "india"]),
        ("Europe/Oslo", ["oslo"]),
        ("UTC", ["utc", "Etc/UTC", "GMT"]),
    ],
)
def test_a_zone_is_read_as_people_type_it(zone, texts):
    assert {read_zone(text) for text in texts} == {zone}


def test_every_countrys_zones_are_read_as_themselves_and_suggested_first():
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    for zone in (line.split()[2] for line in table if not line.startswith("#")):
        assert ZoneInfo(read_zone(zone.lower())).key == zones_like(zone)[0] == zone


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("IST", Refused, "Europe/Dublin, Asia/Kolkata or Asia/Jerusalem"),
        ("UTC+2", Refused, "does not follow the clocks"),
        ("berln", Malformed, "Did you mean Europe/Berlin"),
        ("Factory", Malformed, "no time zone called"),
        ("x" * 6000, Malformed, 'called "x{40}…"'),
    ],
)
def test_any_other_is_refused_with_the_cause(text, kind, cause):
    with pytest.raises(kind, match=cause):
        read_zone(text)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "UTC"),
        ("BERL", "Europe/Berlin"),
        ("new y", "America/New_York"),
        ("tokio", "Asia/Tokyo"),
    ],
)
def test_the_likeliest_zone_is_suggested_first(typed, first):
    assert zones_like(typed)[0] == first
