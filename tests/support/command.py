"""Run the `croupier` command as its user would."""

import os
import subprocess
import sys

from tests.support.reference import ROOT


def croupier(*words, typed="", env=None, cwd=None):
    """Returns the finished process. No token or database of the developer's reaches it."""
    return subprocess.run(
        [sys.executable, str(ROOT / "bot.py"), *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "DISCORD_TOKEN": "", "DATABASE_URL": "sqlite:///", **(env or {})},
        cwd=cwd,
        timeout=120,
    )
