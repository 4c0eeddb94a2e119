import tomllib

from tests.support.command import croupier
from tests.support.reference import ROOT


def test_the_version_is_the_packages():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = croupier("--version")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"croupier {version}\n", "")
