"""Drive the real bot process over loopback sockets, and print each figure beside its target.

The exit status is 1 if a target is missed. Databases go in the temporary folder, so set TMPDIR
to measure another disk.
"""

import argparse
import asyncio
import os
import platform
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path

import discord
import psutil

from benchmarks import measures
from benchmarks.figures import Figure, report

PARTS = {
    "cpu": measures.cpu,
    "night": measures.night,
    "stored": measures.stored,
    "memory": measures.memory,
    "burst": measures.burst,
}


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


Part = Callable[[measures.Size], AsyncIterator[Figure]]


async def run(parts: list[Part], size: measures.Size) -> bool:
    print(hardware(), end="\n\n", flush=True)
    all_met = True
    for part in parts:
        async for figure in part(size):
            all_met &= report([figure])
    return all_met


def installed_croupier(python: str) -> Path:
    path = Path(shutil.which(python) or python).absolute()  # not resolved: that leaves a venv
    # -I keeps this checkout off its path.
    if not shutil.which(path) or subprocess.run([path, "-I", "-c", "import bot"]).returncode:
        raise argparse.ArgumentTypeError(f"{python} is not a Python with Croupier installed")
    return path


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    which.add_argument(
        "--against",
        type=installed_croupier,
        metavar="PYTHON",
        help="compare CPU with the Croupier that this interpreter has installed; "
        "the targets are for release 2551d7e",
    )
    parser.add_argument("--short", action="store_true", help="fewer legs, games and interactions")
    args = parser.parse_args()
    size = measures.SHORT if args.short else measures.FULL
    parts: list[Part] = [PARTS[name] for name in args.only or PARTS]
    if args.against:
        parts = [partial(measures.against, args.against)]
    return 0 if asyncio.run(run(parts, size)) else 1


if __name__ == "__main__":
    sys.exit(main())
