"""Nothing that a member can read bypasses the catalog."""

import re

import discord
import pytest

from engine.games.poker.computers.play import COMPUTERS
from tests.support.pseudo_language import installed, latin_words
from tests.support.tour import Tour
from tests.support.transcript import texts

NAMES = {"Ann", "Bob", "Cat", "Dan", "Eve", "Manager", "Croupier", *COMPUTERS}
# The rules fix /compare's line. The rest are what was typed, cards in letters, and file names.
FIXED = re.compile(
    r'\*\*(Black wins|White wins|Tie).*|"[^"]*"|proof-\d+\.json'
    r"|\b([2-9A]|10)[SHDC]\b|J, Q, K, A|S, H, D, C|(?<=[– ])A\b"
    r"|`\w+:`| game:Hold'em| (rules|game|computers):"  # options, whose names are not translated
    r"|\bUTC\b|\b[A-Z]\w+/[A-Z]\w+"  # time zones
    r"|user\d+|(?<=`) monthly"  # in the moderation log: a username, and a value as it is saved
)


@pytest.fixture
def pseudo_language(tmp_path):
    with installed(tmp_path, "en-US"):
        yield


async def test_every_reply_of_a_whole_tour_comes_from_the_catalog(pseudo_language, server):
    commands = {f"/{command.name}" for command in server.bot.tree.get_commands()}
    bypassing = []
    for _, requests in await Tour(server).take():
        for text in texts([request.json for request in requests]):
            text = re.sub("|".join(commands), "", FIXED.sub("", text))
            bypassing += [text] * bool(latin_words(text) - NAMES)
    assert "\n".join(bypassing) == ""


async def test_descriptions_and_choices_are_translated_and_names_are_not(server, tmp_path):
    tree = server.bot.tree
    with installed(tmp_path, "de"):
        synced = [
            await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()
        ]
    while synced:
        part = synced.pop()
        synced += [*part.get("options", ()), *part.get("choices", ())]
        translated = "name_localizations" if "value" in part else "description_localizations"
        assert part.pop(translated).keys() == {discord.Locale.german.value}, part["name"]
        assert not part.get("name_localizations"), part["name"]
