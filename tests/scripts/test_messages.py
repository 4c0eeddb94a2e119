"""`make messages`, as a volunteer uses it."""

import shutil

import pytest

from engine.text import languages
from engine.text.messages import plural
from scripts import messages

CHIPS = 'msgid "{net} chip"\nmsgid_plural "{net} chips"\nmsgstr[0] ""\nmsgstr[1] ""\n'


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """A copy of the template, where the docs say to put it."""
    path = tmp_path / "pl/LC_MESSAGES/croupier.po"
    path.parent.mkdir(parents=True)
    shutil.copy(messages.TEMPLATE, path)
    extracted = messages.read(path, "en")
    monkeypatch.setattr(messages, "extract", lambda: extracted)
    for name, value in (("ROOT", tmp_path), ("LOCALES", tmp_path), ("TEMPLATE", tmp_path / "pot")):
        monkeypatch.setattr(messages, name, value)
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    languages.language_for.cache_clear()
    yield path
    languages.language_for.cache_clear()


def translate(path, *forms):
    """After one run, which gives the file as many plural forms as its language has."""
    assert messages.main() == 0
    filled = "".join(f'msgstr[{at}] "{form}"\n' for at, form in enumerate(forms))
    blank = CHIPS + 'msgstr[2] ""\n'
    text = path.read_text(encoding="utf-8").replace(blank, CHIPS.split("msgstr")[0] + filled)
    path.write_text(text, encoding="utf-8")


def test_one_po_file_adds_a_language_with_its_own_plurals(polish):
    translate(polish, "{net} żeton", "{net} żetony", "{net} żetonów")
    assert messages.main() == 0
    render = languages.spoken()["pl"].render
    chips = [render(plural("{net} chip", "{net} chips", n, net=n)) for n in (1, 2, 5)]
    assert chips == ["1 żeton", "2 żetony", "5 żetonów"]
    assert render(plural("{count} won", "{count} won", 3)) == "3 won"


def test_a_mistake_is_named_and_the_file_is_left_as_it_was(polish, capsys):
    translate(polish, "{net} żeton", "{nett} żetony", "{net} żetonów")
    written = polish.read_bytes()
    assert messages.main() == 1
    assert "cannot use {nett}" in capsys.readouterr().err
    assert polish.read_bytes() == written


@pytest.mark.parametrize("folder", ["ja", "zh_CN", "sv_SE", "es_419"])
def test_any_language_can_start_from_the_template(polish, folder):
    polish.parents[1].rename(polish.parents[2] / folder)
    assert [messages.main(), messages.main()] == [0, 0]
    locale = folder.replace("_", "-")
    assert languages.spoken()[locale].name == locale
