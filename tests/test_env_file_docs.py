"""A .env made by the manual's own commands is readable only by its owner."""

import getpass
import re
import shutil
import subprocess

import pytest

from tests.support.reference import ROOT

PAGES = [ROOT / "README.md", ROOT / ".env.example", *ROOT.glob("docs/*.md")]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
COMMANDS = sorted(set(re.findall(r"\b(?:cp|install|mv|cat) [^`\n]*\.env\.example [^`#\n]*", TEXT)))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_makes_a_private_file(command, tmp_path):
    shutil.copy(ROOT / ".env.example", tmp_path)
    (tmp_path / ".env.example").chmod(0o644)
    here = re.sub(r"(-[og]) croupier", rf"\1 {getpass.getuser()}", command).replace(" /", " ./")
    subprocess.run(here, shell=True, cwd=tmp_path, umask=0o022, check=True)
    (made,) = tmp_path.rglob(".env")
    assert made.stat().st_mode & 0o777 == 0o600


def test_the_example_itself_gives_a_command_and_systemds_file_is_the_bots_own():
    assert any(each.strip() in (ROOT / ".env.example").read_text() for each in COMMANDS)
    (systemd,) = [each for each in COMMANDS if "/etc/croupier" in each]
    assert "-o croupier" in systemd
