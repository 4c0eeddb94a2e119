"""Croupier's entry point: `python bot.py` and the `croupier` command."""

import os
import signal
import sys
from collections.abc import Sequence

from engine.terminal import cli


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand, or the bot if none is given, and return the exit status."""
    return cli.run(argv, default=_serve)


def _serve() -> int:
    # Safe until the bot sets its own handler: nothing is unsaved, and a migration is atomic.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    # Imported late, so that the terminal games start without loading discord.py.
    from cogs.app.launch import launch
    from cogs.registry import COGS

    return launch(COGS)


if __name__ == "__main__":
    sys.exit(main())
