import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib import metadata

import pytest
from packaging.requirements import Requirement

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


def test_the_wheel_refuses_an_aiohttp_without_client_middlewares(built):
    (wheel,) = metadata.distributions(path=[str(built[0])])
    (aiohttp,) = [each for each in map(Requirement, wheel.requires) if each.name == "aiohttp"]
    assert list(aiohttp.specifier.filter(["3.11.18", "3.12.0"])) == ["3.12.0"]
