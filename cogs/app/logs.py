"""Logging that gives away no secret."""

import logging
import re

from cogs.api.request_errors import cause
from engine.settings import Settings

# Its lines are logged whatever LOG_LEVEL says, since a host needs them at every start.
startup_log = logging.getLogger("croupier")

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+")


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(settings.token))
    # Libraries never go below INFO: discord.py's debug lines hold tokens and private cards.
    logging.basicConfig(level=max(settings.log_level, logging.INFO), handlers=[handler], force=True)
    for ours in ("cogs", "engine"):
        logging.getLogger(ours).setLevel(settings.log_level)
    startup_log.setLevel(logging.INFO)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # discord.py warns at each start that voice is not installed.
    logging.getLogger("discord.client").addFilter(lambda line: "voice" not in str(line.msg))
    logging.getLogger("discord.shard").addFilter(_in_one_line)


def _in_one_line(line: logging.LogRecord) -> bool:
    """A failed try to reach the gateway needs its cause, and no traceback."""
    if line.exc_info and (error := line.exc_info[1]):
        line.msg, line.args, line.exc_info = f"{line.getMessage()} ({cause(error)})", (), None
    return True


class _RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        return line.replace(self._token, "***")
