"""Write things in Discord's markdown."""

import re
from collections.abc import Callable

from engine.cards.card import FACE_DOWN, PACK, Card, card_text
from engine.text.messages import Text, markup

CardText = Callable[[Card | None], str]

LONGEST_CONTENT = 2000
LONGEST_TEXT = 4000  # in all of a message's components

# Discord drops a backslash before any punctuation, so escaping too much does no harm.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.+\-]")
# Invites are found in the raw text, where a backslash or an invisible character may be passed
# over. Only a space is sure to end an address, so the narrowest goes inside anything like one.
_DOTS = ".。．｡"
_NOT_A_WORD = rf"[^\w\s:{_DOTS}]*"
_IN_ADDRESS = re.compile(
    rf"[{_DOTS}](?={_NOT_A_WORD}[^\W\d_])|:(?={_NOT_A_WORD}/)|%(?=[0-9A-Fa-f]{{2}})"
)
_HAIR_SPACE = "\u200a"
_CARDS = {card_text(card): card for card in (*PACK, None)}
_CARD = re.compile(f"(?:10|[2-9JQKA])[♠♥♦♣]\ufe0f|{FACE_DOWN}")


def plain(text: str) -> str:
    """`text` as it was typed: nothing in it renders, links or pings."""
    unlinked = _IN_ADDRESS.sub(rf"\g<0>{_HAIR_SPACE}", text)
    return escaped(unlinked).replace("@", "@\u200b")


def escaped(text: str) -> str:
    """Escapes markup but adds no invisible characters, so the text can be copied."""
    return _MARKUP.sub(r"\\\g<0>", text)


def heading(text: Text) -> Text:
    return markup("### {}", text)


def small(text: Text) -> Text:
    return markup("-# {}", text)


def with_faces(text: str, card: CardText) -> str:
    """`text` with the cards in it drawn by `card`, unless it would then outgrow a message."""
    if "\ufe0f" not in text and FACE_DOWN not in text:
        return text
    drawn = _CARD.sub(lambda written: card(_CARDS[written[0]]), text)
    return drawn if length(drawn) <= LONGEST_CONTENT else text


def relative(moment: float) -> str:
    """Shown as "in 40 seconds" or "2 days ago". It does not tick on a phone."""
    return f"<t:{int(moment)}:R>"


def date(moment: float) -> str:
    """In each reader's own language and time zone."""
    return f"<t:{int(moment)}:D>"


def time_of_day(moment: float) -> str:
    """To the second, in each reader's own time zone."""
    return f"<t:{int(moment)}:T>"


def hour_and_minute(moment: float) -> str:
    return f"<t:{int(moment)}:t>"


def date_and_time(moment: float) -> str:
    """With the day of the week, in each reader's own time zone."""
    return f"<t:{int(moment)}:F>"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def channel_list(channels: tuple[int, ...]) -> str:
    return ", ".join(f"<#{channel}>" for channel in channels)


def length(text: str) -> int:
    """In UTF-16 units: the stricter of the two ways in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2
