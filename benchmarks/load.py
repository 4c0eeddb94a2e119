"""Measure the bot's speed and memory, and print each figure beside its target.

The exit status is 1 if a target is missed. Databases go in the temporary folder, so set TMPDIR
to measure another disk.
"""

import argparse
import asyncio
import os
import platform
import re
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import discord
import psutil

from benchmarks import measures
from benchmarks.figures import Figure, report

Row = Callable[[measures.Size], AsyncIterator[Figure]]

USUAL_ROWS: dict[str, Row] = {
    "answer": measures.answer,
    "cpu": measures.cpu,
    "memory": measures.memory,
    "requests": measures.requests,
    "tournament": measures.tournament,
    "cash": measures.cash,
    "burst": measures.burst,
}
ROWS = USUAL_ROWS | {"night": measures.night, "stored": measures.stored, "growth": measures.growth}


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(
        r"(?m)^(?:model name|Model)\s*: (.+)", cpuinfo.read_text()
    )
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, load {psutil.getloadavg()[0]:.1f}\n"
        f"{platform.system()}, Python {platform.python_version()}, "
        f"discord.py {discord.__version__}, "
        f"SQLite {sqlite3.sqlite_version} in {tempfile.gettempdir()}"
    )


async def run(rows: list[Row], size: measures.Size) -> bool:
    print(hardware(), end="\n\n", flush=True)
    all_met = True
    for row in rows:
        async for figure in row(size):
            all_met &= report([figure])
    return all_met


def row_named(name: str) -> Row:
    if name not in ROWS:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(ROWS)}")
    return ROWS[name]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument(
        "rows",
        nargs="*",
        type=row_named,
        default=list(USUAL_ROWS.values()),
        metavar="ROW",
        help=f"any of {', '.join(ROWS)} (default: {', '.join(USUAL_ROWS)})",
    )
    parser.add_argument("--short", action="store_true", help="fewer legs, games and interactions")
    args = parser.parse_args()
    return 0 if asyncio.run(run(args.rows, measures.SHORT if args.short else measures.FULL)) else 1


if __name__ == "__main__":
    sys.exit(main())
