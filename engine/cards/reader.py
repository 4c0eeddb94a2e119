"""Read cards as people type, paste and save them."""

import re

from engine.cards.card import FACE_DOWN, RANKS, Card
from engine.text.errors import Malformed
from engine.text.messages import Text, msg, one_of, plural, typed
from engine.text.quoting import quote

LONGEST_LINE = 1000
LONGEST_QUOTE = 24

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    **{rank.lower(): rank for rank in RANKS},
    "10": "T",
}
_SUIT_SYMBOLS = dict(zip("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", strict=True))

# What may stand between cards: spaces (invisible ones too), list punctuation, quotes and markdown.
GAP = (
    r"[\s\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff"
    r",;、·|()\[\]\"'`‘’‚“”„«»*#]"
)
# These join cards too, but a bad card is quoted with them in it: "2-H" and not "2".
_JOINER = r"[-–—./&+]|(?<![a-z])(?:and|the|vs)(?![a-z])"
_GAPS = re.compile(f"(?:{GAP}|{_JOINER})*", re.IGNORECASE)
_WORD = re.compile(f"(?:(?!{GAP}).)+")

_RANK = "10|[2-9tjqka]"
_SUIT_WORD = "(?:spade|heart|diamond|club)s"
# Each spelling captures a rank and then a suit. `?a` keeps "ſ" from passing for an "s".
_SPELLINGS = (
    rf"(?a:({'|'.join(_RANKS)}))\s+of\s+(?a:({_SUIT_WORD}))",
    rf"(?a:({_RANK})([shdc]))",
    rf"(?a:({_RANK}))\s*([{''.join(_SUIT_SYMBOLS)}])",
    rf"(?a:({_RANK}) ?:({_SUIT_WORD}):)",  # how Discord copies a suit emoji
    rf"(?a:<:card_({_RANK})([shdc]):\d+>)",
    rf"(?a::card_({_RANK})([shdc]):)",
)
_CARD = re.compile("|".join(_SPELLINGS), re.IGNORECASE)
_SUIT = f"[shdc{''.join(_SUIT_SYMBOLS)}]"
_EITHER_WAY_ROUND = re.compile(f"(?:(?:{_RANK}){_SUIT}|{_SUIT}(?:{_RANK})){{5}}", re.IGNORECASE)
_FACE_DOWN = re.compile(f"{FACE_DOWN}|<?:card_back:", re.IGNORECASE)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def read_cards(text: str) -> tuple[Card, ...]:
    """Any number of cards, repeats included, in the order written."""
    return read_spaced_cards(text)[0]


def read_spaced_cards(text: str) -> tuple[tuple[Card, ...], list[str]]:
    """The cards, and what stands after each."""
    text = tidy_line(text)
    cards, gaps = [], []
    position = _skip_gaps(text, 0)
    while position < len(text):
        found = _CARD.match(text, position)
        if not found:
            raise Malformed(_fault(text, position))
        rank, suit = filter(None, found.groups())
        cards.append(Card(_RANKS[rank.lower()] + _SUIT_SYMBOLS.get(suit[0], suit[0].upper())))
        position = _skip_gaps(text, found.end())
        gaps.append(text[found.end() : position])
    return tuple(cards), gaps


def tidy_line(text: str) -> str:
    """The text with East Asian keyboards' full-width letters made plain. Refuses a long one."""
    check_length(text, LONGEST_LINE)
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def check_length(line: str, longest: int) -> None:
    if len(line) > longest:
        raise Malformed(
            plural(
                "That line is too long: the limit is {count} character.",
                "That line is too long: the limit is {count} characters.",
                longest,
            )
        )


def is_blank(text: str) -> bool:
    """Whether a line holds only separators, as a spreadsheet's empty row does."""
    return len(text) <= LONGEST_LINE and _GAPS.fullmatch(text) is not None


def resembles_cards(text: str) -> bool:
    """Whether this is an attempt at cards, however mistyped, as opposed to prose."""
    if _EITHER_WAY_ROUND.match(_GAPS.sub("", text)):
        return True
    words = list(_WORD.finditer(text))
    starts = {word.start() for word in words if re.fullmatch(r"\d\d?[^\d]", word[0])}
    for run in re.finditer(rf"(?<![^\W_])(?:{_CARD.pattern})+(?![a-z]{{3}})", text, re.I):
        starts |= {card.start() for card in _CARD.finditer(text, *run.span())}
    # A title may hold a word or two, such as "as" or "3D", that could be a card.
    return len(starts) >= 3 or 2 * len(starts) > len(words)


def _skip_gaps(text: str, position: int) -> int:
    gaps = _GAPS.match(text, position)
    return gaps.end() if gaps else position


def _fault(text: str, position: int) -> Text:
    if _FACE_DOWN.match(text, position):
        return msg("A face-down card cannot be read.")
    word = next(word for word in _WORD.finditer(text) if word.end() > position)
    if "\ufffd" in word[0]:
        shown = quote(word[0], LONGEST_QUOTE)
        return msg("{word} is not text in UTF-8 or UTF-16. Save it as UTF-8.", word=shown)
    # A run of cards with no separators is quoted from where it goes wrong.
    start = position if position - word.start() > 3 else word.start()
    return msg(
        "{word} is not a card. Write a rank ({ranks}) and then a suit ({suits}), "
        "such as {examples}.",
        word=quote(text[start : word.end()], LONGEST_QUOTE),
        ranks=typed("2-10, J, Q, K, A"),
        suits=typed("S, H, D, C"),
        examples=one_of(map(typed, ("AS", "10H"))),
    )
