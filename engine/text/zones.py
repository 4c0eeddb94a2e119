"""Time zones, by the names that people type for them."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from engine.text.errors import Malformed, Refused
from engine.text.messages import joined, msg, one_of, typed
from engine.text.quoting import quote
from engine.text.vocabulary import folded

ZONE_EXAMPLE = typed("Europe/Berlin")
LONGEST_ZONE = 60

# People write CET or EST all year, so each stands for its region's clocks and not for an offset.
# One that is listed under several zones is refused.
_ALSO_CALLED = {
    "UTC": "utc gmt z",
    "Europe/London": "bst uk",
    "Europe/Dublin": "ist",
    "Europe/Lisbon": "wet west lisboa",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "America/New_York": "et est edt eastern nyc",
    "America/Chicago": "ct cst cdt central",
    "America/Mexico_City": "cst cdmx",
    "America/Denver": "mt mst mdt mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt",
    "America/Puerto_Rico": "ast",
    "America/Sao_Paulo": "brt brasilia",
    "Pacific/Honolulu": "hst",
    "Asia/Kolkata": "ist india",
    "Asia/Jerusalem": "ist",
    "Asia/Riyadh": "ast",
    "Asia/Shanghai": "cst china",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Sydney": "aest aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst nzdt",
}
# Brazil/East and Australia/North do not end in a city, and "8pm Christmas" names no island.
_NO_CITY = re.compile(r"(Brazil|Canada|Chile|Etc|Mexico)/|.*/(North|South|West|Christmas|Easter)$")
_SEPARATORS = re.compile(r"[\s_/()'.,]+")
_OFFSET = re.compile(r"(utc|gmt)? ?[+−-] ?\d")
NAME_A_CITY = msg(
    "An offset does not follow the clocks when they change. Name a zone, such as {example}.",
    example=ZONE_EXAMPLE,
)


def read_zone(text: str) -> str:
    """The IANA name for "europe/berlin", "New York" or "CET"."""
    if len(text) <= LONGEST_ZONE and (zone := find_zone(text)):
        return zone
    if _OFFSET.match(_key(text[:LONGEST_ZONE])):
        raise Refused(NAME_A_CITY)
    raise unknown_zone(text)


def find_zone(text: str) -> str | None:
    """None if no zone has that name. A name that several share is refused."""
    zones = _zones_by_key().get(_key(text), [])
    if len(zones) > 1:
        readings = one_of(map(typed, zones))
        raise Refused(msg("That zone could be {readings}. Write one of those.", readings=readings))
    return zones[0] if zones else None


def unknown_zone(text: str) -> Malformed:
    known = _zones_by_key()
    if close := get_close_matches(_key(text[:LONGEST_ZONE]), known, 1, 0.8):
        advice = msg("Did you mean {zone}?", zone=one_of(map(typed, known[close[0]])))
    else:
        advice = msg("Name a zone or its main city, such as {example}.", example=ZONE_EXAMPLE)
    unknown = msg("I know no time zone called {name}.", name=quote(text.strip()))
    return Malformed(joined(" ", unknown, advice))


def zones_like(text: str) -> list[str]:
    """The zones that somebody may be typing, the likeliest first."""
    known, key = _zones_by_key(), _key(text[:LONGEST_ZONE])
    if not key:
        return list(_ALSO_CALLED)
    found = [each for each in known if key in each] or get_close_matches(key, known, 5, 0.7)
    found.sort(key=lambda each: (each != key, not each.startswith(key)))
    return list(dict.fromkeys(zone for each in found for zone in known[each]))


def _key(text: str) -> str:
    return folded(_SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).replace("’", "'")))


@cache
def _zones_by_key() -> dict[str, list[str]]:
    names = _present_names()
    zones = {_key(name): [zone] for name, zone in names.items()}
    cities: dict[str, set[str]] = {}
    for name, zone in names.items():
        if not _NO_CITY.match(name):
            cities.setdefault(_key(name.rpartition("/")[2]), set()).add(zone)
    others: dict[str, list[str]] = {}
    for zone, words in _ALSO_CALLED.items():
        for word in words.split():
            others.setdefault(word, []).append(zone)
    return {city: sorted(each) for city, each in cities.items()} | zones | others


def _present_names() -> dict[str, str]:
    """Every IANA name, with what its zone is called now: Asia/Calcutta is Asia/Kolkata."""
    # The package is read, not the system's files, so that every host knows the same names.
    data = files("tzdata")

    def rows(name: str) -> list[list[str]]:
        lines = data.joinpath(name).read_text("utf-8").splitlines()
        return [line.split() for line in lines if line and not line.startswith("#")]

    current = {row[2] for row in rows("zoneinfo/zone.tab")}
    links = {row[2]: row[1] for row in rows("zoneinfo/tzdata.zi") if row[0] == "L"}
    names = {name: name if name in current else links.get(name, name) for (name,) in rows("zones")}
    del names["Factory"]  # a placeholder
    return {name: "UTC" if zone in ("Etc/UTC", "Etc/GMT") else zone for name, zone in names.items()}
