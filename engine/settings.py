"""The host's settings, from the environment or a .env file. .env.example describes each."""

import logging
import os
import re
from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from urllib.parse import quote

import platformdirs

from engine.store.db.database import Database, beside
from engine.text.days import read_day
from engine.text.env_file import read_env_file
from engine.text.errors import CommandError

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_WIPING_HOSTS = {"DYNO": "Heroku", "RENDER": "Render", "RAILWAY_ENVIRONMENT": "Railway"}
_LONGEST_ADDRESS = 512  # Discord's limit for a link button
_LONGEST_CONTACT = 200
# No space, and nothing that would end a Markdown link. A name before an @ could be a password.
_WEB_ADDRESS = re.compile(r"https?://[\w-]+(\.[\w-]+)+\.?(:\d{1,5})?([/?#][^\s<>\"\\]*)?")


@dataclass(frozen=True, kw_only=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(repr=False)
    shard_count: int | None = None  # None asks Discord
    shard_ids: tuple[int, ...] | None = None  # None is all of them
    card_emoji: bool = True
    history_days: int = 30
    health_host: str = "127.0.0.1"
    health_port: int | None = None
    log_level: int = logging.INFO
    privacy_policy_url: str | None = None
    host_contact: str | None = None
    start_afresh: date | None = None

    @property
    def data_folder(self) -> Path:
        """Where the files that belong outside the database are kept. It may not exist yet."""
        path = Database(self.database_url).path
        return beside(path, "").parent if path else _user_folder()

    @property
    def is_primary(self) -> bool:
        """Whether this is the one process that syncs commands, uploads emoji and tidies up."""
        return self.shard_ids is None or 0 in self.shard_ids


def load_settings() -> Settings:
    values = read_values()
    shard_count = _number(values, "SHARD_COUNT", 1, 4096, unset="auto")
    level = re.sub("^WARN$", "WARNING", values.get("LOG_LEVEL", "INFO").upper())
    if level not in _LOG_LEVELS:
        raise CommandError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}, not {level!r}.")
    emoji = values.get("CARD_EMOJI", "on").lower()
    if emoji not in ConfigParser.BOOLEAN_STATES:
        raise CommandError(f"CARD_EMOJI must be on or off, not {emoji!r}.")
    return Settings(
        token=read_token(values.get("DISCORD_TOKEN", "")),
        database_url=database_url(values),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        card_emoji=ConfigParser.BOOLEAN_STATES[emoji],
        history_days=_number(values, "HISTORY_DAYS", 1, 3650) or Settings.history_days,
        health_host=values.get("HEALTH_HOST", Settings.health_host),
        health_port=_number(values, "HEALTH_PORT", 1, 65535, unset="off"),
        log_level=logging.getLevelNamesMapping()[level],
        privacy_policy_url=_web_address(values, "PRIVACY_POLICY_URL"),
        host_contact=_line(values, "HOST_CONTACT", _LONGEST_CONTACT),
        start_afresh=_day(values, "START_AFRESH"),
    )


def read_values() -> dict[str, str]:
    """The environment over .env. A blank value counts as not set."""
    pairs = (*read_env_file(), *os.environ.items())
    return {name: bare for name, value in pairs if (bare := _unwrapped(value))}


def database_url(values: Mapping[str, str]) -> str:
    path = re.sub("[%?]", lambda mark: quote(mark[0]), str(_user_folder() / "croupier.sqlite3"))
    return values.get("DATABASE_URL", f"sqlite:///{path}")


def require_lasting_place(values: Mapping[str, str]) -> None:
    """Call it before making a database."""
    for name, host in _WIPING_HOSTS.items():
        if name in values and "DATABASE_URL" not in values:
            raise CommandError(
                f"{name} is set, so this looks like {host}, which wipes the disk at each deploy. "
                "A database at the default path would be lost, with every wallet and game, so none "
                "has been made. Set DATABASE_URL to PostgreSQL, or to a file on a volume: "
                'read "Hosts that wipe the disk" in docs/hosting.md.'
            )


def read_token(text: str) -> str:
    """A token as people paste it: perhaps in quotes, or after the "Bot" of an HTTP header."""
    token = _unwrapped(text).removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise CommandError("DISCORD_TOKEN holds a space or a character that no token has.")
    return token


def _user_folder() -> Path:
    return platformdirs.user_data_path("croupier", appauthor=False)


def _unwrapped(value: str) -> str:
    # `docker run --env-file` keeps quotes, and a word processor curls them.
    return value.strip().strip("\"'“”‘’<>\u200b\ufeff").strip()


def _number(
    values: Mapping[str, str], name: str, low: int, high: int, unset: str = ""
) -> int | None:
    text = values.get(name)
    if text is None or text.lower() == unset:
        return None
    if not re.fullmatch(r"\d{1,9}", text) or not low <= int(text) <= high:
        raise CommandError(f"{name} must be a whole number from {low} to {high}, not {text!r}.")
    return int(text)


def _day(values: Mapping[str, str], name: str) -> date | None:
    text = values.get(name)
    if text is None:
        return None
    if not (day := read_day(text)):
        raise CommandError(f"{name} must be a date, as in {date.today()}, not {text!r}.")
    return day


def _line(values: Mapping[str, str], name: str, longest: int) -> str | None:
    text = values.get(name)
    if text is None:
        return None
    # As in "Ann <ann@example.org>", whose last mark was taken for a wrapper.
    text += ">" * (text.count("<") > text.count(">"))
    if len(text) > longest or re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", text):
        raise CommandError(f"{name} must be one line of at most {longest} characters.")
    return text


def _web_address(values: Mapping[str, str], name: str) -> str | None:
    text = _line(values, name, _LONGEST_ADDRESS)
    if text is None:
        return None
    address = re.sub("^[A-Za-z]+:", lambda scheme: scheme[0].lower(), text)
    if not _WEB_ADDRESS.fullmatch(address):
        raise CommandError(f"{name} must be a web address, such as https://example.org/privacy.")
    return address


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise CommandError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    ids: set[int] = set()
    spaced = " ".join(text.split()).strip("[](), ")
    for part in set(re.split(r"[ ,;]+", re.sub(" ?- ?", "-", spaced))):
        span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise CommandError(
                f"SHARD_IDS must list shards from 0 to {count - 1}, as in 0,1 or 0-3, not {text!r}."
            )
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
