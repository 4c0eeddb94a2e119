"""Write things in Discord's markdown."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache

from cogs.render.namesakes import look, marks, shortened
from engine.cards.card import PACK, Card, card_text
from engine.games.blackjack.wording import DEALER
from engine.games.common import COMPUTER
from engine.games.poker.computers.play import COMPUTERS
from engine.games.screen import with_names
from engine.store.members import ERASED, Member
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim, markup, msg

CardText = Callable[[Card | None], str]

LONGEST_NAME = 32
LONGEST_CONTENT = 2000

# Discord drops a backslash before any punctuation, so escaping too much does no harm.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.+\-]")
_UNWANTED = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_CARDS = {card_text(card): card for card in PACK}
_CARD = re.compile("(?:10|[2-9JQKA])[♠♥♦♣]\ufe0f")
_FORMER = msg("A former player")
_NAMELESS = msg("Player")
_NOT_MEMBERS: tuple[Text, ...] = (COMPUTER, DEALER, _FORMER, *map(Verbatim, COMPUTERS))


def plain(text: str) -> str:
    """`text` as it was typed: nothing in it renders, links or pings."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def heading(text: Text) -> Text:
    return markup("### {}", text)


def small(text: Text) -> Text:
    return markup("-# {}", text)


def tidy_name(name: str) -> str:
    """One line, with none of the controls that could reorder the text around it."""
    return _UNWANTED.sub(" ", name).strip()[:LONGEST_NAME]


@lru_cache(maxsize=256)
def member_name(member: Member, longest: int = LONGEST_NAME) -> Text:
    if member == ERASED:
        return _FORMER
    return Verbatim(_written(member.name, longest)) if look(member.name) else _NAMELESS


def fill_names(
    rendered: str,
    members: Mapping[int, Member],
    language: Language,
    longest: int = LONGEST_NAME,
    *,
    escaped: bool = True,
) -> str:
    """A game's text with its players' names put in, and a mark on any that could be mistaken.

    A name and its mark take at most `longest` characters. A button's label is not `escaped`.
    """
    if "{" not in rendered:
        return rendered
    names = _names(tuple(members.items()), language, longest, escaped=escaped)

    def name(player: int) -> str:
        return names.get(player) or language.render(msg("Player {number}", number=player + 1))

    return with_names(rendered, name)


@lru_cache(maxsize=256)
def _names(
    members: tuple[tuple[int, Member], ...], language: Language, longest: int, *, escaped: bool
) -> Mapping[int, str]:
    say = language.render
    present = {
        player: member if look(member.name) else Member(member.user_id, say(_NAMELESS))
        for player, member in members
        if member != ERASED
    }
    marked = marks(present, map(say, _NOT_MEMBERS), longest)
    names = {player: say(_FORMER) for player, member in members if member == ERASED}
    for player, member in present.items():
        mark = marked.get(player, "")
        names[player] = _written(member.name, longest - len(mark), escaped=escaped) + mark
    return names


def _written(name: str, longest: int, *, escaped: bool = True) -> str:
    text = plain(shortened(name, longest)) if escaped else shortened(name, longest)
    # Unless it is isolated, a right-to-left name pulls the numbers after it to its other side.
    if any(unicodedata.bidirectional(letter) in {"R", "AL"} for letter in name):
        return f"\u2068{text}\u2069"
    return text


def with_faces(text: str, card: CardText) -> str:
    """`text` with the cards in it drawn by `card`, unless it would then outgrow a message."""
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
