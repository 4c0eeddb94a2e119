"""A made-up language, compiled from the real template, in which no word has a Latin letter."""

import re
import string
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.text import languages
from scripts.messages import TEMPLATE

_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
# Cards, digests, links and Discord's own markup are the same in every language.
_NOT_WORDS = re.compile(r"[AJQK][♠♥♦♣]|[0-9a-f]{32}|https://\S+|<t:\d+:\w>")


def pseudo(template):
    return re.sub(r"({\w+})|[^{]+", lambda part: part[1] or part[0].translate(_CYRILLIC), template)


def latin_words(text):
    """The words of `text` that did not come from the catalog."""
    return set(re.findall("[A-Za-z]+", _NOT_WORDS.sub("", text)))


def installed(folder, locale):
    """While this is entered, `locale` (such as "de") speaks the pseudo-language."""
    return compiled(folder, locale, _catalog())


@cache
def _catalog():
    catalog = Catalog(locale="de", fuzzy=False)  # for its two plural forms
    for message in filter(lambda m: m.id, read_po(BytesIO(TEMPLATE.read_bytes()))):
        forms = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
        catalog.add(message.id, forms, context=message.context)
    return catalog


@contextmanager
def compiled(folder, locale, catalog):
    path = folder / locale.replace("-", "_") / "LC_MESSAGES" / f"{languages.DOMAIN}.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalog)
    languages.language_for.cache_clear()
    try:
        with patch.object(languages, "LOCALES", folder):
            yield
    finally:
        languages.language_for.cache_clear()
