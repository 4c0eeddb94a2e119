"""Send a member their data, without holding up anyone else."""

import asyncio

from cogs.api.clock import now
from cogs.interactions.rate_limit import RateLimit
from cogs.interactions.reply import Reply
from cogs.render.components import TextMessage
from engine.store import member_rows
from engine.store.db.connection import Connection
from engine.store.db.workers import Store
from engine.store.member_pages import RowsDeleted
from engine.tables.export_data import export_data, export_in_parts
from engine.tables.export_files import TooLarge, unpacked
from engine.text.errors import Refused
from engine.text.messages import msg

_NAME = "croupier-data"
_MOST_BYTES = 24_000_000  # Discord takes no request over 25 MB, whatever a member may upload
_MOST_SECONDS = 14 * 60  # a token lasts 15 minutes, and must still work for the refusal

_HERE = msg("Here is what I store about you.")
_TOO_SOON = msg("You have just had that file. Please wait a little before the next.")
_UNDER_WAY = msg("You have played a lot, so I am still writing your file. It will appear here.")
_TOO_LARGE = msg("Your data is too large for Discord to carry. Ask the bot's host for it.")
_TOO_SLOW = msg("I could not finish your download in time. Please try again later.")
_TOO_MANY_PARTS = msg(
    "Discord lets me send no more parts here. Press Download in a server that has Croupier."
)
_CHANGED = msg("Some of your data was deleted as I read it. Please press Download again.")


class Downloads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rate_limit = RateLimit(burst=4, interval=10)
        # One download at a time bounds the memory in use. Short and long ones have separate
        # locks, so that a short one never waits for a long one.
        self._short_lock, self._long_lock = asyncio.Lock(), asyncio.Lock()
        self._long_for: set[int] = set()  # the members whose long download is unfinished

    async def send(self, reply: Reply) -> None:
        user_id, guild_id = reply.member.user_id, reply.place.guild_id
        if user_id in self._long_for:
            raise Refused(_UNDER_WAY)
        if not self._rate_limit.allows(user_id):
            raise Refused(_TOO_SOON)

        def export_if_short(db: Connection) -> bytes | None:
            many = member_rows.are_many(db, user_id)
            return None if many else export_data(db, user_id, now(), guild_id)

        async with self._short_lock:
            data = await self._store.read(export_if_short)
        most_bytes = min(reply.interaction.filesize_limit, _MOST_BYTES)
        if data and len(data) <= most_bytes:
            await reply.privately(TextMessage(_HERE, {f"{_NAME}.json": data}))
        else:
            await self._send_long(reply, most_bytes)

    async def _send_long(self, reply: Reply, most_bytes: int) -> None:
        user_id = reply.member.user_id
        if user_id in self._long_for:  # two presses came together
            raise Refused(_UNDER_WAY)
        self._long_for.add(user_id)
        try:
            async with asyncio.timeout(_MOST_SECONDS), self._long_lock:
                await self._send_parts(reply, most_bytes)
        except TimeoutError:
            raise Refused(_TOO_SLOW) from None
        except RowsDeleted:
            raise Refused(_CHANGED) from None
        except TooLarge:
            raise Refused(_TOO_LARGE) from None
        finally:
            self._long_for.remove(user_id)

    async def _send_parts(self, reply: Reply, most_bytes: int) -> None:
        user_id, guild_id = reply.member.user_id, reply.place.guild_id
        number = 0
        async for part in export_in_parts(self._store, user_id, now(), guild_id, most_bytes):
            if not part.is_last and reply.followups_left < 2:  # the last one has to say so
                raise Refused(_TOO_MANY_PARTS)
            number += 1
            name, data = f"{_NAME}-part-{number}.json.gz", part.gzipped
            if not part.is_last:
                text = msg("Here is part {number} of your data. More follows.", number=number)
            elif number > 1:
                text = msg("Here is part {number} of your data, the last.", number=number)
            elif plain := await asyncio.to_thread(unpacked, data, most_bytes):
                text, name, data = _HERE, f"{_NAME}.json", plain
            else:
                text, name = _HERE, f"{_NAME}.json.gz"
            await reply.privately(TextMessage(text, {name: data}))
