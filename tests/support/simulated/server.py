"""The simulated server: the bot in it, its time and decks, and the faults that it can have."""

import asyncio
import contextvars
import hashlib
from contextlib import asynccontextmanager
from importlib.resources import files
from itertools import chain, count
from unittest.mock import patch

import discord
import simcord
from msgspec.structs import replace
from simcord.backend.cdn import CDN_BASE
from simcord.backend.serializers import message_payload
from simcord.http.client import _path_of
from simcord.interactions import base_payload
from yarl import URL

from cogs.app.client import Croupier
from cogs.delivery.table_messages import TableMessages
from cogs.registry import COGS
from engine.cards.deck import NextDeck
from engine.cards.reader import read_cards
from engine.settings import Settings
from engine.store.db.upgrade import open_database
from engine.store.db.workers import Store
from tests.support.simulated.message import BUTTON, Message
from tests.support.simulated.person import Answer, Person

_EPHEMERAL = 64
_LAST_SECONDS = 2


@asynccontextmanager
async def simulated(path, **settings):
    """A Server whose bot keeps its database at `path`. Its decks are the same in every run."""
    settings = {"card_emoji": False, "shard_count": 1, **settings}
    server = Server(Settings(database_url=f"sqlite:///{path}", **settings))
    shuffled = NextDeck.deck

    def chosen(next_deck, **how):
        deck = shuffled(next_deck, **how)
        return replace(deck, top=server.tops.pop(0)) if server.tops else deck

    with (
        patch("engine.tables.seeds.new_seed", server.new_seed),
        patch.object(NextDeck, "deck", chosen),
        patch("simcord.interactions.base_payload", server.payload),
        # aiohttp sends discord.py's "%40original" as "@original", and simcord leaves that step out.
        patch("simcord.http.client._path_of", lambda url: _path_of(str(URL(url)))),
    ):
        try:
            async with _running(server.new_bot(), server.context) as env:
                await server.open(env)
                yield server
        finally:
            await server.bot.outbox.close()
            await server.bot.store.close()
            server.bot.coach.close()


@asynccontextmanager
async def _running(bot, context):
    """simcord must start and stop in one context, and pytest gives a fixture two."""
    run = simcord.run(bot, settle_timeout=30)
    env = await asyncio.Task(run.__aenter__(), context=context)
    try:
        yield env
    finally:
        await asyncio.Task(run.__aexit__(None, None, None), context=context)


class Server:
    def __init__(self, settings):
        self.settings = settings
        self.context = contextvars.copy_context()
        self.tops = []
        self.secrets = []
        self.reseed("secret")
        self.failing = False
        self._group_dms = set()
        self.locale, self.locales = "en-US", {}  # everyone's, but for these user ids
        self._usernames = (f"user{number}" for number in count())

    def new_bot(self):
        store = Store(open_database(self.settings.database_url))
        self.bot = Croupier(self.settings, store, TableMessages(store), COGS)
        return self.bot

    async def open(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        manage = discord.Permissions(manage_guild=True)
        self._managers = self.guild.create_role("managers", permissions=manage)
        await env.settle()

    def payload(self, backend, **about):
        """Of an interaction. simcord's own is always in English."""
        record, payload = base_payload(backend, **about)
        payload["locale"] = self.locales.get(about["user_id"], self.locale)
        if about["guild_id"]:
            payload["guild_locale"] = backend.get_guild(about["guild_id"]).preferred_locale
        if about["channel_id"] in self._group_dms:
            del payload["guild_id"], payload["guild_locale"]
            channel = {"id": payload["channel_id"], "type": discord.ChannelType.group.value}
            user = payload.pop("member")["user"]
            payload.update(context=2, channel=channel, user=user, app_permissions="0")
        return record, payload

    def speak(self, locale):
        """Make this the server's own locale, and that of its members."""
        self.locale = self.env.backend.get_guild(self.guild.id).preferred_locale = locale
        self.bot.get_guild(self.guild.id).preferred_locale = discord.Locale(locale)

    def reseed(self, label):
        self._seeds = (f"{label} {number}" for number in count())

    def new_seed(self):
        self.secrets.append(hashlib.sha256(next(self._seeds).encode()).hexdigest())
        return self.secrets[-1]

    def deal(self, *tops):
        """Choose the first cards of the next decks. The proofs of those will not hold."""
        self.tops += map(read_cards, tops)

    def member(self, name, *, manager=False, bot=False, guild=None, locale=None):
        user = self.env.create_user(next(self._usernames), global_name=name, bot=bot)
        if locale:
            self.locales[user.id] = locale
        return self.admit(user, guild or self.guild, name, [self._managers] * manager)

    def admit(self, user, guild, name, roles=()):
        actor = guild.add_member(user, nick=name, roles=roles)
        return Person(self, actor, next(iter(guild.channels.values())))

    async def limit_bot(self, **permissions):
        """Change what the bot's own role allows."""
        role = self.bot.get_guild(self.guild.id).me.top_role
        allowed = discord.Permissions(role.permissions.value)
        allowed.update(**permissions)
        self.env.backend.edit_role(self.guild.id, role.id, {"permissions": allowed.value})
        await self.env.settle()

    def other_guild(self):
        guild = self.env.create_guild("Elsewhere")
        guild.create_text_channel("cards")
        return guild

    def new_channel(self):
        return self.guild.create_text_channel("other")

    def new_group_dm(self):
        """simcord has none, so this is a channel whose interactions come without their server."""
        channel = self.new_channel()
        self._group_dms.add(channel.id)
        return channel

    def new_thread(self):
        self.env.backend.create_thread(self.channel.id, "thread", self.guild.owner.id)
        return self.channel.threads[-1]

    def let_anyone_run(self, name):
        """As a server's owner can, under Integrations."""
        command_id = int(self.env.backend.find_command(name, self.guild.id, type=1)["id"])
        self.guild.set_command_permissions(command_id, {self.guild.default_role: True})

    @property
    def public(self):
        """The messages that everyone sees in the channel."""
        return self.public_in(self.channel)

    def public_in(self, channel):
        stored = self.env.backend.messages[channel.id].values()
        return [Message(self, message) for message in stored if not message.is_ephemeral]

    @property
    def requests(self):
        return self.env.http_requests

    def sent_to(self, person, requests=None):
        """The bodies of the requests that wrote a person's private messages, or the public ones."""
        reader = person.id if person else None
        requests = self.requests if requests is None else requests
        return [r.json for r in requests if r.json and self._reader(r) == reader]

    def _reader(self, request):
        """The only user who sees what a request writes, if there is one."""
        backend, parts = self.env.backend, request.path.split("/")
        record = next((r for r in backend.interactions.values() if r.token in parts), None)
        if record is None:
            return None
        if parts[-1] == record.token:  # a follow-up
            return record.user_id if request.json.get("flags", 0) & _EPHEMERAL else None
        target = parts[-1] if parts[-1].isdigit() else record.message_id or record.source_message_id
        message = backend.messages[record.channel_id].get(int(target or 0))
        return record.user_id if record.modal or (message and message.is_ephemeral) else None

    @property
    def kept_views(self):
        """All that discord.py holds on to for messages and modals."""
        store = self.bot._connection._view_store
        return [*store._views, *store._synced_message_views, *store._modals]

    async def wait(self, seconds):
        """Let time pass, skipping the idle sweeps. Several deadlines in a row need a call each."""
        if (skipped := seconds - _LAST_SECONDS) > 0:
            self.env.backend.advance_clock(skipped)
        await self.env.advance_time(min(seconds, _LAST_SECONDS))

    async def run_out(self):
        """Let the streets after an all-in come, for as long as a message shows one."""
        for _ in range(12):
            messages = chain(*(each.values() for each in self.env.backend.messages.values()))
            if any("🔥" in Message(self, message).text for message in messages):
                await self.wait(1)

    async def restart(self, down_for=0):
        """Replace the bot without a goodbye, as a crash would."""
        old = self.bot
        old.jobs.stop()
        await self.wait(down_for)
        outbox = self.bot.outbox
        await asyncio.Task(self.env.restart_bot(self.new_bot()), context=self.context)
        await outbox.close()
        await old.store.close()
        old.coach.close()

    def slowed(self):
        """While this is entered, the store's first answer comes two seconds late."""
        store, delays = self.bot.store, [2]

        def late(run):
            async def run_late(*arguments):
                if delays:
                    self.env.backend.advance_clock(delays.pop())
                    await asyncio.sleep(0.06)
                return await run(*arguments)

            return run_late

        return patch.multiple(store, read=late(store.read), write=late(store.write))

    async def picture(self, message, viewer, width):
        """A PNG of an imitation of Discord's client. Needs simcord's `screenshot` extra."""
        backend, faces = self.env.backend, files("cogs.render") / "faces"
        backend.edit_bot_profile("Croupier")
        assets = {
            f"{CDN_BASE}/emojis/{number}.png": (name, (faces / name).read_bytes())
            for number, emoji in backend.application_emojis.items()
            if (name := f"{emoji.name}.png")
        }
        async with self.env.preview(
            self.channel, viewers=[viewer.actor], width=width, height=1400, assets=assets
        ) as preview:
            return (await preview.screenshot(target=message.handle)).png

    def fail_next(self, method, path, status, code):
        self.failing = True
        self.env.inject_error(method, path, status=status, code=code)

    async def at_once(self, *presses):
        """Deliver (person, message, custom id) clicks before the bot can answer any of them."""
        start, records = len(self.requests), []
        for person, message, custom_id in presses:
            record, payload = self.payload(
                self.env.backend,
                type=discord.InteractionType.component.value,
                channel_id=message.stored.channel_id,
                guild_id=self.env.backend.get_channel(message.stored.channel_id).guild_id,
                user_id=person.id,
                data={"custom_id": custom_id, "component_type": BUTTON},
            )
            payload["message"] = message_payload(self.env.backend, message.stored)
            record.source_message_id = message.stored.id
            self.env.backend.emit("INTERACTION_CREATE", payload)
            records.append(record)
        await self.env.settle()
        return [Answer(self, simcord.InteractionResult(self.env, r), start) for r in records]

    async def redeliver(self):
        """Send the last interaction again, as the gateway may."""
        events = reversed(self.env.backend.transcript)
        payload = next(payload for _, name, payload in events if name == "INTERACTION_CREATE")
        self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
