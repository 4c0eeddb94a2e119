"""Put a Text into one language, through that language's gettext catalog."""

import gettext
from functools import cache
from pathlib import Path

from engine.text.messages import Argument, Joined, Markup, Message, Number, Verbatim

DOMAIN = "croupier"
LOCALES = Path(__file__).with_name("locales")


class Language:
    def __init__(self, catalog: gettext.NullTranslations) -> None:
        self._catalog = catalog

    def render(self, text: Argument) -> str:
        # A screen comes here about a hundred times, so the commonest kinds are tried first.
        if type(text) is Message:
            template = self._template(text)
            if not text.arguments:
                return template
            render = self.render
            return template.format_map({name: render(v) for name, v in text.arguments.items()})
        if type(text) is Verbatim:
            return text.text
        if type(text) is int:
            return format(text, ",")
        if type(text) is Joined:
            return text.separator.join(map(self.render, text.parts))
        if type(text) is Number:
            return format(text.value, text.spec)
        if type(text) is Markup:
            return text.pattern.format(*map(self.render, text.parts))
        if isinstance(text, str):
            return text
        raise TypeError(f"a {type(text).__name__} cannot be put into a message")

    def _template(self, message: Message) -> str:
        if message.plural:
            count = message.arguments["count"]
            assert isinstance(count, int)
            return self._catalog.ngettext(message.template, message.plural, count)
        if message.context:
            return self._catalog.pgettext(message.context, message.template)
        return self._catalog.gettext(message.template)


ENGLISH = Language(gettext.NullTranslations())
english = ENGLISH.render


@cache
def language_for(locale: str) -> Language:
    """The language of a locale such as "pt-BR". English, unless it has a compiled catalog."""
    try:
        return Language(gettext.translation(DOMAIN, LOCALES, [locale.replace("-", "_")]))
    except FileNotFoundError:
        return ENGLISH
