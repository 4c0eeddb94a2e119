"""How strong the computers are, and how true the coach is.

    python -m benchmarks.computers [PART...] [--effort SHARE]

Win rates are in big blinds per 100 hands, 100 deep, with 95% intervals. It exits with 1 on a missed
target.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each core has a process of its own

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.computers.measures import PARTS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of deals")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    missed = False
    print("| Measure | Result | Target |\n|---|---:|---|")
    with ProcessPoolExecutor() as pool:
        for part in arguments.parts or PARTS:
            for line in PARTS[part](pool, lambda usual: max(4, int(usual * arguments.effort))):
                verdict = "" if line.met else ", **missed**"
                print(f"| {line.measure} | {line.result} | {line.target}{verdict} |", flush=True)
                missed |= not line.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
