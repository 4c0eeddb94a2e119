"""What one page of /moderate log says."""

from cogs.render.components import Layout, panel
from cogs.render.markdown import channel_list, date, heading, hour_and_minute, plain, small
from cogs.render.names import member_name
from cogs.server.page_buttons import page_buttons
from cogs.server.short_lists import some_of
from engine.store.members import ERASED
from engine.store.moderation_log import KEPT_DAYS, Entry
from engine.store.paging import Page
from engine.text.messages import (
    Number,
    Text,
    Verbatim,
    bold,
    joined,
    markup,
    msg,
    msg_for,
    plural,
    typed,
)

_MOST_CHANNELS = 5
_KEPT = plural("Entries are kept for {count} day.", "Entries are kept for {count} days.", KEPT_DAYS)
_WITH_DETAILS = {
    "settings": msg("{moderator} changed the settings."),
    "start league": msg("{moderator} started a league."),
    "change league": msg("{moderator} changed a league."),
    "skip league": msg("{moderator} skipped a league's evening."),
    "end league": msg("{moderator} ended a league."),
}


def log_sheet(page: Page[Entry]) -> Layout:
    return panel(
        heading(msg("Moderation log")),
        [_entry_text(entry) for entry in page.rows] or msg("Nothing has been logged."),
        buttons=page_buttons(page, "log"),
        footer=small(_KEPT),
    )


def _entry_text(entry: Entry) -> Text:
    changes = (
        markup("`{}:` {}", typed(name), _value_text(value))
        for name, value in entry.settings.items()
    )
    when = Verbatim(f"{date(entry.at)} {hour_and_minute(entry.at)}")
    # One who has left the server can be named in a command only by their id.
    member_id = None if entry.member == ERASED else small(Verbatim(f"`{entry.member.user_id}`"))
    return joined("\n", _what_was_done(entry), *changes, small(when), member_id)


def _what_was_done(entry: Entry) -> Text:
    by, name = bold(member_name(entry.by)), bold(member_name(entry.member))
    match entry.action:
        case "grant":
            return plural(
                "{moderator} granted {count} chip to {name}.",
                "{moderator} granted {count} chips to {name}.",
                entry.number,
                moderator=by,
                name=name,
            )
        case "take":
            return plural(
                "{moderator} took {count} chip from {name}.",
                "{moderator} took {count} chips from {name}.",
                -entry.number,
                moderator=by,
                name=name,
            )
        case "reset":
            reset = msg("{moderator} reset the wallet of {name} ({change}).")
            return reset.fill(moderator=by, name=name, change=Number(entry.number, "+,"))
        case "bar":
            return msg("{moderator} barred {name}.", moderator=by, name=name)
        case "unbar":
            return msg("{moderator} lifted the bar on {name}.", moderator=by, name=name)
        case "end season":
            return msg("{moderator} ended season {number}.", moderator=by, number=entry.number)
    return _WITH_DETAILS[entry.action].fill(moderator=by)


def _value_text(value: object) -> Text:
    """By its type, so that a new setting needs nothing here."""
    match value:
        case bool():
            return msg_for("a setting", "on") if value else msg_for("a setting", "off")
        case int():
            return Number(value)
        case None | []:
            return msg_for("a setting", "not set")
        case list():
            # The latest to be added come last, and are the ones to show.
            shown = [Verbatim(channel_list((each,))) for each in value[-_MOST_CHANNELS:]]
            return some_of(shown, len(value))
    return typed(plain(str(value)))
