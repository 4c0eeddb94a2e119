"""Read .env as people save it, and write the token into it."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv import set_key
from dotenv.parser import parse_stream

from engine.text.errors import CommandError
from engine.text.files import read_text, unreadable

ENV_FILE = Path(".env")

_LARGEST_FILE = 100_000
_MOST_SPACES = 1_000  # dotenv's time grows with the square of a run of them
_REFERENCE = re.compile(r"\$\{(\w+)\}")


def read_env_file() -> Iterator[tuple[str, str]]:
    # Not `dotenv_values`, which skips a bad line and blanks an unknown ${NAME} in a password.
    earlier: dict[str, str] = {}
    filled_in = 0
    for name, value, (text, line), is_bad in parse_stream(io.StringIO(_env_text())):
        line += text.removesuffix(text.lstrip()).count("\n")  # `text` includes blank lines above
        # The line is not quoted in an error, since it may be a token.
        if is_bad or (name and value is None):
            raise CommandError(f"Line {line} of {ENV_FILE} is not of the form NAME=value.")
        if name and value is not None:
            if "\ufffd" in value:
                raise CommandError(f"Line {line} of {ENV_FILE} is not in UTF-8. Save it as UTF-8.")
            if re.search("[\a-\r]", value) and text.count('"') == 2:
                value = text.split('"')[1]  # the backslashes of a Windows path are not escapes
            # Values that each name the last one twice would double with every line.
            filled_in += sum(len(earlier.get(each, "")) for each in _REFERENCE.findall(value))
            if filled_in > _LARGEST_FILE:
                raise CommandError(
                    f"The ${{NAME}}s in {ENV_FILE} stand for over {_LARGEST_FILE:,} characters."
                )
            earlier[name] = _REFERENCE.sub(lambda found: earlier.get(found[1], found[0]), value)
            yield name.upper(), earlier[name]


def save_token(token: str) -> None:
    """Put the token in .env, which only its owner may read, and keep the other lines."""
    draft = ENV_FILE.with_name(".env.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    draft.write_text(_env_text(), encoding="utf-8")
    set_key(draft, "DISCORD_TOKEN", token, quote_mode="never")
    draft.replace(ENV_FILE)


def _env_text() -> str:
    try:
        if not ENV_FILE.is_file():  # a folder of this name is somebody's virtual environment
            return ""
    except OSError as error:
        raise unreadable(ENV_FILE, error) from None
    # Not strict, since a comment in another encoding does no harm.
    text = read_text(str(ENV_FILE), limit=_LARGEST_FILE, errors="replace")
    if any(len(run) > _MOST_SPACES for run in re.findall(r"[^\S\n]+", text)):
        raise CommandError(f"{ENV_FILE} has more than {_MOST_SPACES:,} spaces in a row.")
    return text
