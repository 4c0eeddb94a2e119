"""What a host sees when there is no token yet."""

import sys
from getpass import getpass

from engine.errors import Malformed, Refused
from engine.settings import ENV_FILE, read_token, save_token
from engine.terminal import cli

_STEPS = f"""\
Croupier needs a Discord bot token, and DISCORD_TOKEN is not set. To get one:

  1. Open https://discord.com/developers/applications and press New Application.
  2. Open its Bot page, press Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named {ENV_FILE}, in this folder.
  4. Start Croupier again. It logs a link that invites the bot to your server.
"""
_OFFER = """\
  t  paste a token now, and save it
  b  play blackjack here, with no token
  p  play poker here
  q  quit
"""
_GAMES = {"b": "blackjack", "p": "poker"}


def ask_for_token() -> bool:
    """True once a token is saved, and False if the host chose to play or to quit."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused(f"{_STEPS}\nTo play without Discord: croupier play blackjack")
    print(f"{_STEPS}\nOr:\n{_OFFER}")
    try:
        while (answer := input("Choose t, b, p or q: ").strip().lower()[:1]) != "q":
            if answer in _GAMES:
                cli.run(["play", _GAMES[answer]], default=int)
                break
            if answer == "t" and _save(getpass("Paste the token (it will not show): ")):
                return True
    except EOFError:
        print()
    return False


def _save(typed: str) -> bool:
    try:
        token = read_token(typed)
        if not token:
            return False
        save_token(token)
    except Malformed as fault:
        print(fault)
        return False
    except OSError as error:
        raise Refused(f"Cannot write {ENV_FILE}: {error.strerror}.") from None
    print(f"Saved to {ENV_FILE.absolute()}, which only you can read.")
    return True
