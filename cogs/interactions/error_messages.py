"""What a member is told when their command or click comes to nothing."""

import logging
from collections.abc import Mapping

from cogs.api.request_errors import (
    BLOCKED_BY_AUTOMOD,
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    UNDELIVERED,
    UNKNOWN_MESSAGE,
    cause,
)
from cogs.render.markdown import channel_list, date_and_time, plain, relative
from cogs.render.names import fill_names
from engine.store.db.errors import Unavailable
from engine.store.members import Member
from engine.tables.apply_step import Excluded
from engine.tables.eligibility import TooNew
from engine.tables.server_settings import WrongChannel
from engine.text.errors import Malformed, Refused
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim, joined, msg

log = logging.getLogger(__name__)

_INVALID_BODY = 50035

_NO_DATABASE = msg(
    "I can't reach my database just now. Your hand and chips are safe; please try again shortly."
)
_GONE = msg("That message is gone. If you have a game here, /blackjack or /poker brings it back.")
_CLOSED_THREAD = msg(
    "This thread is archived or locked, so I cannot update that. Your hand and chips are safe."
)
BLOCKED = msg("This server's AutoMod blocked my message, so the others cannot see it.")
_APOLOGY = msg("Sorry, something went wrong on my side. Your hand and chips are safe.")


def refusal_text(refusal: Refused, members: Mapping[int, Member], language: Language) -> Text:
    match refusal:
        case Malformed():
            return Verbatim(plain(language.render(refusal.text)))  # it quotes what was typed
        case WrongChannel():
            where = msg("Play in {channels}.", channels=channel_list(refusal.channels))
            return joined(" ", refusal.text, where)
        case TooNew():
            when = msg("You can play for chips from {date}.", date=date_and_time(refusal.until))
            return joined(" ", refusal.text, when)
        case Excluded():
            until = msg("The break ends {when}.", when=relative(refusal.until))
            return joined(" ", refusal.text, until)
    return Verbatim(fill_names(language.render(refusal.text), members, language))


def report(error: Exception, language: Language) -> Text | None:
    """Log `error` at the level that it calls for, and return what the member should be told."""
    if isinstance(error, Refused):
        return refusal_text(error, {}, language)
    if isinstance(error, Unavailable):
        log.warning("%s", error)
        return _NO_DATABASE
    code = getattr(error, "code", None)
    if isinstance(error, UNDELIVERED) and code != _INVALID_BODY:
        log.warning("Could not answer an interaction: %s", cause(error))
        if code in (THREAD_ARCHIVED, THREAD_LOCKED):
            return _CLOSED_THREAD
        if code == BLOCKED_BY_AUTOMOD:
            return BLOCKED
        return _GONE if code == UNKNOWN_MESSAGE else None
    log.error("An interaction failed.", exc_info=error)
    return _APOLOGY
