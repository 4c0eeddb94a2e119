"""Who reads which language, and that every language fits Discord and a phone."""

import os
from pathlib import Path

import pytest

from engine.text.languages import spoken
from tests.support.fits import check_it_fits
from tests.support.thorough import THOROUGH
from tests.support.tour import Tour
from tests.support.transcript import transcript

SHOW_SCREENS = os.environ.get("SHOW_SCREENS")
# English has its saved screens, and German's words are the longest.
TOURED = sorted(spoken().keys() - {"en"}) if THOROUGH or SHOW_SCREENS else ["de"]


@pytest.mark.parametrize("locale", TOURED)
async def test_a_whole_tour_fits_discords_limits_and_a_phone(server, locale):
    """With SHOW_SCREENS=FOLDER, this saves what it saw, for a translator to read."""
    server.speak(locale)
    seen = await Tour(server).take()
    if SHOW_SCREENS:
        Path(SHOW_SCREENS).mkdir(parents=True, exist_ok=True)
        Path(SHOW_SCREENS, f"{locale}.txt").write_text(transcript(seen), encoding="utf-8")
    check_it_fits(seen)


async def test_every_description_fits_in_every_language(server):
    tree = server.bot.tree
    parts = [await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()]
    assert max(map(size, parts)) <= 8000
    while parts:
        part = parts.pop()
        parts += [*part.get("options", ()), *part.get("choices", ())]
        field = "name" if "value" in part else "description"
        texts = part.get(f"{field}_localizations", {})
        assert texts.keys() >= spoken().keys() - {"en"}
        assert [text for text in texts.values() if len(text) > 100] == []


def size(part):
    """As Discord counts a command: each field in its longest language."""
    fields = (
        [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]
        for field in ("name", "description", "value")
    )
    inner = (*part.get("options", ()), *part.get("choices", ()))
    return sum(max(len(str(text)) for text in field) for field in fields) + sum(map(size, inner))
