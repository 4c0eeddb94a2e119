"""Put the words that a member types into English, so that one reader serves every language."""

import re
import unicodedata
from collections.abc import Iterable

from engine.text.languages import ENGLISH, Language
from engine.text.messages import Message

QUOTES = '"“”„«»` \u00a0\u202f'  # with the spaces that French puts inside them

_LETTER = r"[^\W\d_]"
_ACCENTS = re.compile("[\u0300-\u036f]")
_COMMAS = re.compile("[,，、،]")  # with the Chinese, Japanese and Arabic ones
_HYPHEN = re.compile(f"(?<={_LETTER})-(?={_LETTER})")


class Vocabulary:
    """A word is one or more messages, each a list of spellings with commas between them."""

    def __init__(self, *words: Iterable[Message]) -> None:
        self._words = [tuple(word) for word in words]
        self._compiled: dict[Language, tuple[re.Pattern[str], dict[str, str]]] = {}

    def read(self, text: str, language: Language) -> str:
        """`text` in lower case, with each known word in its first English spelling."""
        if language not in self._compiled:
            self._compiled[language] = self._compile(language)
        pattern, meanings = self._compiled[language]
        return pattern.sub(lambda found: meanings[found[0]], folded(text))

    def _compile(self, language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
        # English is understood everywhere, unless the member's language has the same spelling.
        meanings = {
            spelling: _spellings(word, ENGLISH)[0]
            for each in (ENGLISH, language)
            for word in self._words
            for spelling in _spellings(word, each)
        }
        longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
        return re.compile(f"(?<!{_LETTER})(?:{longest_first})(?!{_LETTER})"), meanings


def _spellings(word: Iterable[Message], language: Language) -> list[str]:
    listed = ",".join(map(language.render, word))
    return list(filter(None, map(folded, _COMMAS.split(listed))))


def folded(text: str) -> str:
    """Phones add capitals and curly quotes, and people leave out accents and hyphens."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).replace("’", "'")
    return " ".join(_HYPHEN.sub(" ", bare).split()).strip(QUOTES)
