"""The version moves with every commit, however the source was obtained."""

import os
import shutil
import subprocess
import sys

import pytest
from packaging.version import Version

from tests.support.reference import ROOT

FILES = ("pyproject.toml", "README.md", "Makefile", "bot.py", ".gitattributes", ".git_archival.txt")
FIRST_RELEASES = Version("0.1.0")


def run(*words, cwd, **env):
    # A hook's GIT_DIR would point these commands at the developer's own repository.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = list(map(str, words))
    return subprocess.check_output(command, cwd=cwd, env=inherited | env, text=True).strip()


def commit(folder, second=0):
    git = "git", "-c", "user.name=Ann", "-c", "user.email=ann@example.org"
    words = "commit", "--allow-empty", "--no-gpg-sign", "--message", "Deal"
    run(*git, *words, cwd=folder, GIT_COMMITTER_DATE=f"{1_800_000_000 + second} +0000")


def version(folder, **env):
    return Version(run(sys.executable, "-m", "hatchling", "version", cwd=folder, **env))


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def repository(copy):
    run("git", "init", "--quiet", cwd=copy)
    run("git", "add", ".", cwd=copy)
    commit(copy)
    return copy


def test_each_commit_is_newer_even_within_a_second(repository):
    versions = [FIRST_RELEASES, version(repository)]
    for second in (0, 0, 1):
        commit(repository, second)
        versions.append(version(repository))
    public = [Version(each.public) for each in versions]
    assert public == sorted(set(public))


def test_a_shallow_clone_or_an_archive_is_newer_than_an_earlier_whole_clone(repository, tmp_path):
    commit(repository)
    earlier = version(repository)
    commit(repository, second=1)
    run("git", "clone", "--quiet", "--depth=1", repository.as_uri(), "shallow", cwd=tmp_path)
    run("git", "archive", "--output", tmp_path / "source.zip", "HEAD", cwd=repository)
    shutil.unpack_archive(tmp_path / "source.zip", tmp_path / "archive")
    assert version(tmp_path / "shallow") == version(tmp_path / "archive") > earlier


def test_an_sdist_keeps_its_commits_version(repository, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", cwd=repository)
    shutil.unpack_archive(next(repository.glob("dist/*.tar.gz")), tmp_path / "sdist")
    assert version(next((tmp_path / "sdist").iterdir())) == version(repository)


def test_a_copy_without_history_is_newer_than_the_first_releases(copy):
    assert version(copy) > FIRST_RELEASES


def test_so_is_a_clone_on_a_machine_without_git(repository):
    assert version(repository, PATH="") > FIRST_RELEASES


def test_make_run_installs_again_only_after_a_new_commit(repository):
    programs = repository / ".venv/bin"
    programs.mkdir(parents=True)
    for name, says in (("python", "installed"), ("croupier", "ran")):
        (programs / name).write_text(f"#!/bin/sh\necho {says}\n")
        (programs / name).chmod(0o755)
    (repository / "requirements.txt").touch()

    def make_run():
        shown = run("make", "run", "PYTHON=true", cwd=repository, MAKEFLAGS="").splitlines()
        return [line for line in shown if line in ("installed", "ran")]

    assert (make_run(), make_run()) == (["installed", "ran"], ["ran"])
    commit(repository)
    assert (make_run(), make_run()) == (["installed", "ran"], ["ran"])
