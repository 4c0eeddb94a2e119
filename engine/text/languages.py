"""Put a Text into one language, through that language's gettext catalog."""

import gettext
from functools import cache
from pathlib import Path
from typing import cast

from engine.text.messages import Argument, Joined, Markup, Message, Number, Verbatim, msg_for

DOMAIN = "croupier"
LOCALES = Path(__file__).with_name("locales")
ENGLISH_LOCALE = "en-US"

_FALLBACKS = {"es-419": "es-ES"}  # Discord's own fallback for command descriptions
# Translators: the name of your language, in your language.
_NAME = msg_for("this language", "English")
# Translators: the same number with your language's two marks, such as "1.234,5".
NUMBER_FORMAT = msg_for("number format", "1,234.5")


class Language:
    def __init__(self, catalog: gettext.NullTranslations) -> None:
        # Templates are literals, so these caches stay small.
        self._gettext, self._pgettext = cache(catalog.gettext), cache(catalog.pgettext)
        self._ngettext = catalog.ngettext
        self.name = self.render(_NAME)
        example = self.render(NUMBER_FORMAT)
        self.group_mark, self.decimal_mark = example[1], example[-2]
        self._marks = str.maketrans(",.", self.group_mark + self.decimal_mark)

    def render(self, text: Argument) -> str:
        # A screen comes here about a hundred times, so the commonest kinds are tried first.
        if type(text) is Message:
            arguments = text.arguments
            if text.plural:
                template = self._ngettext(text.template, text.plural, cast(int, arguments["count"]))
            elif text.context:
                template = self._pgettext(text.context, text.template)
            else:
                template = self._gettext(text.template)
            if not arguments:
                return template
            rendered = {}
            for name, value in arguments.items():
                rendered[name] = value.text if type(value) is Verbatim else self.render(value)
            return template.format_map(rendered)
        if type(text) is Verbatim:
            return text.text
        if type(text) is int:
            return str(text) if -1000 < text < 1000 else format(text, ",").translate(self._marks)
        if type(text) is Joined:
            return text.separator.join(map(self.render, text.parts))
        if type(text) is Number:
            return format(text.value, text.spec).translate(self._marks)
        if type(text) is Markup:
            return text.pattern.format(*map(self.render, text.parts))
        if isinstance(text, str):
            return text
        raise TypeError(f"a {type(text).__name__} cannot be put into a message")


ENGLISH = Language(gettext.NullTranslations())
english = ENGLISH.render


@cache
def language_for(locale: str) -> Language:
    """The language of a locale such as "pt-BR". English, unless it has a compiled catalog."""
    folders = [each.replace("-", "_") for each in (locale, _FALLBACKS.get(locale, locale))]
    try:
        language = Language(gettext.translation(DOMAIN, LOCALES, folders))
    except FileNotFoundError:
        return ENGLISH
    if language.name == ENGLISH.name:  # not translated yet
        language.name = locale
    return language


def spoken() -> dict[str, Language]:
    """English and every language that has a catalog, by locale."""
    compiled = sorted(LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))
    locales = ("en", *(path.parents[1].name.replace("_", "-") for path in compiled))
    return {locale: language_for(locale) for locale in locales}
