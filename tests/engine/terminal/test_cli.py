from importlib import metadata

import pytest

from bot import main
from tests.support.command import croupier


def test_the_version_is_the_packages():
    version = metadata.version("croupier")
    done = croupier("--version")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"croupier {version}\n", "")


def test_a_copy_that_is_not_installed_has_no_version(monkeypatch, capsys):
    monkeypatch.setattr(metadata.Distribution, "discover", lambda **_: iter(()))
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, "croupier 0+unknown\n")
