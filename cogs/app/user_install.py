"""Whether members may add the bot to their own accounts, as Discord said at the login."""

import discord

_LINK = "https://discord.com/oauth2/authorize?client_id={}&integration_type=1&scope=applications.commands"


def is_on(client: discord.Client) -> bool:
    return bool(client.application and client.application.user_integration_config)


def public_link(client: discord.Client) -> str | None:
    """None unless it would work for anyone: only its owner can install a private bot."""
    is_public = client.application and client.application.bot_public
    return _LINK.format(client.application_id) if is_on(client) and is_public else None


def log_line(client: discord.Client) -> str:
    if is_on(client):
        link = _LINK.format(client.application_id)
        return f"To play in any group chat, add it to your account with {link}"
    return (
        "To allow games in any group chat, tick User Install on the Developer Portal's "
        "Installation page, and restart."
    )
