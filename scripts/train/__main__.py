"""Train the Hold'em strategy by self-play, and save its weights with how they were made.

python -m scripts.train [--seed N] [--steps N] [FOLDER]
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are small, and the workers have the cores

import argparse
import hashlib
import json
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np

from engine.games.poker import strategy
from scripts.train.training import BOARDS, DEALS_A_BOARD, WORKERS, train

_STEPS = 24_000
_STEPS_A_SAVE = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(strategy.__file__).parent)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=_STEPS)
    arguments = parser.parse_args()
    if arguments.steps < 1 or not arguments.folder.is_dir():
        parser.error("it takes at least one step, and a folder that exists")
    began, path = time.monotonic(), arguments.folder / "weights.npz"
    for step, weights in enumerate(train(arguments.seed, arguments.steps), 1):
        if step % _STEPS_A_SAVE and step < arguments.steps:
            continue
        np.savez(path, **weights._asdict())
        record = {
            "command": f"python -m scripts.train --seed {arguments.seed} --steps {arguments.steps}",
            "steps_done": step,
            "deals": step * WORKERS * BOARDS * DEALS_A_BOARD,
            "cpu_minutes": round(time.process_time() / 60, 1),
            "libraries": {name: version(name) for name in ("numpy", "numba", "scipy")},
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        }
        path.with_suffix(".json").write_text(json.dumps(record, indent=2) + "\n", "utf-8")
        minutes = (time.monotonic() - began) / 60
        print(f"Step {step:,} of {arguments.steps:,}, after {minutes:.0f} minutes", flush=True)


if __name__ == "__main__":
    main()
