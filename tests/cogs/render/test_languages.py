"""Who reads which language, and that every language fits Discord and a phone."""

import os
from pathlib import Path

import pytest

from engine.text.languages import spoken
from tests.support.button_rows import wrapped_rows
from tests.support.tour import Tour
from tests.support.transcript import transcript

_LABEL = 18  # of a box in a modal


def too_long(body):
    if isinstance(body, list):
        for item in body:
            yield from too_long(item)
    elif isinstance(body, dict):
        label = 45 if body.get("type") == _LABEL else 80
        for key, most in {"title": 45, "label": label, "placeholder": 100}.items():
            if len(body.get(key) or "") > most:
                yield body[key], most
        yield from too_long(list(body.values()))


@pytest.mark.parametrize("locale", spoken())
async def test_a_whole_tour_fits_discords_limits_and_a_phone(server, locale):
    """With SHOW_SCREENS=FOLDER, this saves what it saw, for a translator to read."""
    server.speak({"en": "en-GB"}.get(locale, locale))
    seen = await Tour(server).take()
    if folder := os.environ.get("SHOW_SCREENS"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        Path(folder, f"{locale}.txt").write_text(transcript(seen), encoding="utf-8")
    bodies = [request.json for _, requests in seen for request in requests]
    assert dict(too_long(bodies)) == {}
    assert dict(wrapped_rows(bodies)) == {}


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
