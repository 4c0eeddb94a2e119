"""Read .env as people save it, and write the token into it."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import parse_stream

from engine.text.errors import CommandError
from engine.text.files import open_text, read_bytes, unreadable

ENV_FILE = Path(".env")

_LARGEST_FILE = 100_000
_MOST_SPACES = 1_000  # dotenv's time grows with the square of a run of them
_REFERENCE = re.compile(r"\$\{(\w+)\}")


def read_env_file() -> Iterator[tuple[str, str]]:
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
