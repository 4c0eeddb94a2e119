"""Who runs this bot, as /privacy and /help say it."""

from cogs.render.markdown import escaped, small
from engine.settings import Settings
from engine.text.messages import Text, Verbatim, joined, msg


def host_details(settings: Settings) -> Text | None:
    """None if the host has given none."""
    lines = []
    if url := settings.privacy_policy_url:
        # In angle brackets, a link is taken whole and gets no preview.
        lines.append(msg("Privacy policy: {link}", link=Verbatim(f"<{url}>")))
    if contact := settings.host_contact:
        lines.append(msg("Who runs this bot: {contact}", contact=Verbatim(_as_typed(contact))))
    return joined("\n", *map(small, lines)) if lines else None


def _as_typed(contact: str) -> str:
    """A link stays one, and an address can be copied. The bot's messages ping nobody."""
    return " ".join(
        f"<{word}>" if word.startswith(("https://", "http://")) else escaped(word)
        for word in contact.split()
    )
