"""What a member is told when their command or click comes to nothing."""

import logging
from collections.abc import Mapping

from cogs.render.markdown import channel_list, named, plain, relative
from cogs.request_errors import UNDELIVERED, cause
from engine.store.guild_settings import WrongChannel
from engine.store.members import Member
from engine.store.wallets import Excluded
from engine.text.errors import Malformed, Refused, Unavailable

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE = 10008
_INVALID_BODY = 50035

_NO_DATABASE = (
    "I can't reach my database just now. Your hand and chips are safe; please try again shortly."
)
_GONE = "That message is gone. If you have a game here, /blackjack or /poker brings it back."
_APOLOGY = "Sorry, something went wrong on my side. Your hand and chips are safe."


def refusal_text(refusal: Refused, members: Mapping[int, Member]) -> str:
    match refusal:
        case Malformed():
            return plain(str(refusal))  # it quotes what was typed
        case WrongChannel():
            return f"{refusal} Play in {channel_list(refusal.channels)}."
        case Excluded():
            return f"{refusal} The break ends {relative(refusal.until)}."
    return named(str(refusal), members)


def explain(error: Exception) -> str | None:
    """Log `error` as it deserves, and say what the member should hear of it."""
    if isinstance(error, Refused):
        return refusal_text(error, {})
    if isinstance(error, Unavailable):
        log.warning("%s", error)
        return _NO_DATABASE
    code = getattr(error, "code", None)
    if isinstance(error, UNDELIVERED) and code != _INVALID_BODY:
        log.warning("Could not answer an interaction: %s", cause(error))
        return _GONE if code == _UNKNOWN_MESSAGE else None
    log.error("An interaction failed.", exc_info=error)
    return _APOLOGY
