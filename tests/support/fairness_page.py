"""The test vectors and the checker that docs/fairness.md gives."""

import re
import subprocess
import sys

from engine.cards.proof import write_proof
from tests.support.reference import ROOT


def documented(language, proof_format):
    page = (ROOT / "docs" / "fairness.md").read_text(encoding="utf-8")
    section = page.split(f"\n## Format {proof_format}")[1].split("\n## ")[0]
    (block,) = re.findall(f"```{language}\n(.*?)```", section, re.DOTALL)
    return block


def run_checker(proof, folder):
    """With only the standard library in reach."""
    (folder / "proof.json").write_bytes(write_proof(proof))
    script = documented("python", proof.format)
    command = [sys.executable, "-I", "-S", "-c", script, folder / "proof.json"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)
