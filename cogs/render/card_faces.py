"""Our own card faces, as application emoji. scripts/draw_cards.py draws the images."""

import logging
from importlib.resources import files

import discord

from cogs.api.request_errors import UNDELIVERED, cause
from engine.cards.card import PACK, Card, card_text

log = logging.getLogger(__name__)

# /compare reads these names in the cards that a member pastes.
_NAMES: dict[Card | None, str] = {**{card: f"card_{card}" for card in PACK}, None: "card_back"}
_FAILURES = (discord.DiscordException, *UNDELIVERED)


class CardFaces:
    """Writes cards as plain emoji text until every face is there, so no hand mixes the two."""

    def __init__(self) -> None:
        self._faces: dict[Card | None, str] = {}

    @property
    def ready(self) -> bool:
        return bool(self._faces)

    def text(self, card: Card | None) -> str:
        return self._faces.get(card) or card_text(card)

    async def load(self, client: discord.Client, *, upload: bool) -> bool:
        """Find the faces, uploading any missing ones if `upload`. Safe to call again."""
        try:
            found = await _listed(client)
            if upload:
                await _upload_missing(client, found)
        except _FAILURES as error:
            log.warning("Could not load the card faces: %s", cause(error))
            return False
        if missing := sum(name not in found for name in _NAMES.values()):
            self._faces = {}
            log.info("Cards show as text, since %d card faces are not uploaded yet.", missing)
        else:
            self._faces = {card: found[name] for card, name in _NAMES.items()}
        return self.ready


async def _listed(client: discord.Client) -> dict[str, str]:
    return {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}


async def _upload_missing(client: discord.Client, found: dict[str, str]) -> None:
    missing = [name for name in _NAMES.values() if name not in found]
    if missing:
        log.info("Uploading %d card faces. Cards show as text until that is done.", len(missing))
    # One at a time, so that discord.py can keep to the rate limit that each answer states.
    for name in missing:
        if name in found:
            continue
        image = (files(__package__) / "faces" / f"{name}.png").read_bytes()
        try:
            found[name] = str(await client.create_application_emoji(name=name, image=image))
        except _FAILURES:
            # The upload may have arrived although its answer did not. Only the list can tell.
            found.update(await _listed(client))
            if name not in found:
                raise
