import os
import shutil
import subprocess
import sys
import tarfile
import textwrap
import zipfile

import pytest

from scripts.messages import catalog_files
from tests.support.reference import ROOT

SOURCE = ("bot.py", "cogs", "engine", "pyproject.toml", "README.md")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A wheel and an sdist, from a copy of the source that has a token lying in it."""
    folder = tmp_path_factory.mktemp("source")
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    (folder / ".env").write_text("DISCORD_TOKEN=secret\n")
    subprocess.run([sys.executable, "-m", "hatchling", "build"], cwd=folder, check=True)
    return next(folder.glob("dist/*.whl")), next(folder.glob("dist/*.tar.gz"))


def test_no_package_holds_the_env_file(built):
    with zipfile.ZipFile(built[0]) as wheel, tarfile.open(built[1]) as sdist:
        names = wheel.namelist() + sdist.getnames()
    assert not [name for name in names if name.endswith(".env")]
    assert sum(name.endswith("faces/card_AS.png") for name in names) == 2


def test_both_packages_hold_every_compiled_catalog(built):
    with zipfile.ZipFile(built[0]) as wheel, tarfile.open(built[1]) as sdist:
        names = wheel.namelist() + sdist.getnames()
    locales = [name.split("/")[-3] for name in names if name.endswith(".mo")]
    assert sorted(locales) == sorted(2 * [path.parents[1].name for path in catalog_files()])


def test_the_wheel_alone_creates_a_database_from_any_folder(built, tmp_path):
    shutil.unpack_archive(built[0], tmp_path / "site", "zip")
    program = "import bot, cogs.app.launch as l; print(l.__file__); bot.main(['migrate'])"
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "DATABASE_URL": "sqlite:///a/b.db"}
    shown = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=env)
    assert str(tmp_path / "site").encode() in shown
    assert (tmp_path / "a/b.db").stat().st_size


@pytest.mark.skipif(sys.platform != "linux", reason="the container's shell tools are GNU's")
def test_a_crash_loop_under_compose_stays_far_below_discords_login_limit(tmp_path):
    block = (ROOT / "compose.yaml").read_text().split("      - |\n")[1].split("      - ")[0]
    script = textwrap.dedent(block).replace("$$", "$")
    for name, body in (("sleep", 'echo "$1"'), ("croupier", "exit 1")):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TMPDIR": str(tmp_path)}
    starts = [subprocess.run(["sh", "-c", script], env=env, capture_output=True) for _ in range(33)]
    waits = [int(start.stdout) for start in starts]
    assert waits[:4] == [0, 1, 4, 9]
    assert waits[-3:] == [900] * 3
    assert {start.returncode for start in starts} == {1}
