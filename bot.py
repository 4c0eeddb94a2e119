"""Croupier's entry point: `python bot.py` and the `croupier` command."""

import sys
from collections.abc import Sequence

from engine.terminal import cli

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand, or the bot if none is given, and return the exit status."""
    return cli.run(argv, default=_serve)


def _serve() -> int:
    # Imported late, so that the terminal games start without loading discord.py.
    from cogs.kit.launch import launch

    return launch()


if __name__ == "__main__":
    sys.exit(main())
