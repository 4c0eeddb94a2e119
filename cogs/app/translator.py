"""Put the descriptions of commands, options and choices through the same catalogs as replies."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import locale_str

from engine.text.languages import ENGLISH, english, language_for
from engine.text.messages import Text

T = TypeVar("T")


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        # The names of commands and options have no Text: they are the same in every language.
        text, language = string.extras.get("text"), language_for(locale.value)
        return None if text is None or language is ENGLISH else language.render(text)


def localized(text: Text) -> locale_str:
    return locale_str(english(text), text=text)


def describe(**options: Text) -> Callable[[T], T]:
    return app_commands.describe(**{name: localized(text) for name, text in options.items()})


def choices(names: Mapping[str, Text]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=localized(name), value=value) for value, name in names.items()]
