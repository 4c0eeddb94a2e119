"""Which language a message that everyone sees is in."""

import discord

from engine.games.guild_settings import GuildSettings
from engine.text.languages import ENGLISH_LOCALE, Language, language_for


def public_language(
    settings: GuildSettings, guild_locale: discord.Locale | None, dm_locale: str = ENGLISH_LOCALE
) -> Language:
    return language_for(settings.language or (guild_locale.value if guild_locale else dm_locale))
