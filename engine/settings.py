"""The host's settings, from the environment or a .env file. .env.example describes each."""

import io
import logging
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import platformdirs
from dotenv.parser import parse_stream

from engine.text.errors import CommandError
from engine.text.files import open_text, read_bytes, unreadable

ENV_FILE = Path(".env")

_LARGEST_FILE = 100_000
_MOST_SPACES = 1_000  # dotenv's time grows with the square of a run of them
_REFERENCE = re.compile(r"\$\{(\w+)\}")

_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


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
    if emoji not in _SWITCH:
        raise CommandError(f"CARD_EMOJI must be on or off, not {emoji!r}.")
    return Settings(
        token=read_token(values.get("DISCORD_TOKEN", "")),
        database_url=database_url(values),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        card_emoji=_SWITCH[emoji],
        history_days=_number(values, "HISTORY_DAYS", 1, 3650) or Settings.history_days,
        health_host=values.get("HEALTH_HOST", Settings.health_host),
        health_port=_number(values, "HEALTH_PORT", 1, 65535, unset="off"),
        log_level=logging.getLevelNamesMapping()[level],
    )


def read_values() -> dict[str, str]:
    """The environment over .env. A blank value counts as not set."""
    pairs = (*_read_env_file(), *os.environ.items())
    return {name: bare for name, value in pairs if (bare := _unwrapped(value))}


def database_url(values: Mapping[str, str]) -> str:
    folder = platformdirs.user_data_path("croupier", appauthor=False)
    path = re.sub("[%?]", lambda mark: quote(mark[0]), str(folder / "croupier.sqlite3"))
    return values.get("DATABASE_URL", f"sqlite:///{path}")


def read_token(text: str) -> str:
    """A token as people paste it: perhaps in quotes, or after the "Bot" of an HTTP header."""
    token = _unwrapped(text).removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise CommandError("DISCORD_TOKEN holds a space or a character that no token has.")
    return token


def save_token(token: str) -> None:
    """Put the token in .env, which only its owner may read, and keep the other lines."""
    lines = _env_text().splitlines()
    kept = [line for line in lines if not re.match(r"\s*(export\s+)?DISCORD_TOKEN\s*=", line, re.I)]
    draft = ENV_FILE.with_name(".env.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    draft.write_text("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), encoding="utf-8")
    draft.replace(ENV_FILE)


def _env_text() -> str:
    try:
        if not ENV_FILE.is_file():  # a folder of this name is somebody's virtual environment
            return ""
    except OSError as error:
        raise unreadable(ENV_FILE, error) from None
    text = open_text(io.BytesIO(read_bytes(ENV_FILE, limit=_LARGEST_FILE))).read()
    if any(len(run) > _MOST_SPACES for run in re.findall(r"[^\S\n]+", text)):
        raise CommandError(f"{ENV_FILE} has more than {_MOST_SPACES:,} spaces in a row.")
    if "\0" in text:
        raise CommandError(f"{ENV_FILE} is not a text file in UTF-8 or UTF-16. Save it as UTF-8.")
    return text


def _unwrapped(value: str) -> str:
    # `docker run --env-file` keeps quotes, and a word processor curls them.
    return value.strip().strip("\"'“”‘’<>\u200b\ufeff").strip()


def _read_env_file() -> Iterator[tuple[str, str]]:
    earlier: dict[str, str] = {}
    filled_in = 0
    for binding in parse_stream(io.StringIO(_env_text())):
        if binding.error or (binding.key and binding.value is None):
            text = binding.original.string
            line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            # The line is not quoted, since it may be a token.
            raise CommandError(f"Line {line} of {ENV_FILE} is not of the form NAME=value.")
        if binding.key and binding.value is not None:
            value = binding.value
            if re.search("[\a-\r]", value) and binding.original.string.count('"') == 2:
                value = binding.original.string.split('"')[1]  # a Windows path, and not escapes
            # Values that each name the last one twice would double with every line.
            filled_in += sum(len(earlier.get(name, "")) for name in _REFERENCE.findall(value))
            if filled_in > _LARGEST_FILE:
                raise CommandError(
                    f"The ${{NAME}}s in {ENV_FILE} stand for over {_LARGEST_FILE:,} characters."
                )
            # Only the file's own names are filled in, so that a password keeps its dollars.
            value = _REFERENCE.sub(lambda name: earlier.get(name[1], name[0]), value)
            earlier[binding.key] = value
            yield binding.key.upper(), value


def _number(
    values: Mapping[str, str], name: str, low: int, high: int, unset: str = ""
) -> int | None:
    text = values.get(name)
    if text is None or text.lower() == unset:
        return None
    if not re.fullmatch(r"\d{1,9}", text) or not low <= int(text) <= high:
        raise CommandError(f"{name} must be a whole number from {low} to {high}, not {text!r}.")
    return int(text)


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
