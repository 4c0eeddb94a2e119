"""What a host sees when there is no token yet."""

import shutil
import sys
from getpass import getpass

from engine.settings import read_token
from engine.terminal import cli
from engine.text.env_file import ENV_FILE, save_token
from engine.text.errors import CommandError

_STEPS = f"""\
DISCORD_TOKEN is not set, and the bot needs a token. To get one:

  1. Open https://discord.com/developers/applications and press New Application.
  2. Open its Bot page, press Reset Token, and copy the token.
  3. In this folder, make a file that only you can read: touch {ENV_FILE} && chmod 600 {ENV_FILE}
  4. Put DISCORD_TOKEN=<the token> in it.
  5. Start Croupier again. It logs a link that invites the bot to your server.
"""
_OFFER = """\
  t  paste a token now, and save it
  b  play blackjack here, with no token
  p  play poker here
  q  quit
"""
_LONGEST_CHOICE = 20
_GAMES = {"b": "blackjack", "p": "poker"}


def ask_for_token() -> bool:
    """True once a token is saved, and False if the host chose to play or to quit."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise CommandError(f"{_STEPS}\nTo play without Discord: {_command()} play blackjack")
    print(f"{_STEPS}\nOr:\n{_OFFER}")
    try:
        while (typed := input("Choose t, b, p or q: ").strip().lower())[:1] != "q":
            answer = typed[:1]
            if len(typed) > _LONGEST_CHOICE:
                print("If that was the token, type t first, and then paste it.")
            elif answer in _GAMES:
                cli.run(["play", _GAMES[answer]], default=lambda: 0)
                break
            elif answer == "t" and _save(getpass("Paste the token (it will not show): ")):
                return True
    except EOFError:
        print()
    return False


def _command() -> str:
    """How the host must type the command. After `make run` it is not on the PATH."""
    if sys.argv[0].endswith(".py"):
        return f"{sys.executable} {sys.argv[0]}"
    return "croupier" if shutil.which("croupier") else sys.argv[0]


def _save(typed: str) -> bool:
    try:
        token = read_token(typed)
        if not token:
            return False
        save_token(token)
    except CommandError as fault:
        print(fault)
        return False
    except OSError as error:
        raise CommandError(f"Cannot write {ENV_FILE}: {error.strerror}.") from None
    print(f"Saved to {ENV_FILE.absolute()}, which only you can read.")
    return True
