"""Save what callers rely on in this checkout, as a release that every later one is held to.

    python -m tests.release.record COMMIT

It writes tests/fixtures/release-COMMIT/. A folder that exists is never replaced.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.release import posted, terminal
from tests.support.loopback import Loopback
from tests.support.reference import FIXTURES


async def record_discord(target, folder):
    async with Loopback(haste=10) as discord:
        bot = await discord.launch(folder)
        presses = await posted.post_everything(discord)
        await bot.terminate()
        with closing(sqlite3.connect(folder / "croupier.db")) as database:
            database.execute("VACUUM INTO ?", (str(target / "database.sqlite3"),))
        saved_at = time.time() + discord.skipped
        await bot.restart()
        for press in presses:
            press["result"] = await posted.press_saved(discord, press)
        ours = ("id", "application_id")
        commands = [
            {k: v for k, v in c.items() if k not in ours} for c in discord.commands.values()
        ]
    _write(target / "commands.json", commands)
    _write(target / "presses.json", [{"saved_at": saved_at}, *presses])


def _write(path, items):
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


def main():
    target = FIXTURES / f"release-{sys.argv[1]}"
    target.mkdir()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        calls = terminal.results(folder, terminal.CALLS)
        _write(target / "terminal.json", [terminal.flags(), *calls])
        asyncio.run(record_discord(target, folder))


if __name__ == "__main__":
    main()
