"""The real bot in a simulated server. Nothing else of ours knows simcord or its internals."""

import asyncio
import contextvars
import hashlib
import re
from contextlib import asynccontextmanager
from importlib.resources import files
from itertools import count
from unittest.mock import patch

import discord
import simcord
from msgspec.structs import replace
from simcord.backend.cdn import CDN_BASE
from simcord.backend.serializers import message_payload
from simcord.components import walk_components
from simcord.interactions import base_payload

from cogs.app.client import Croupier
from cogs.registry import COGS
from engine.cards.deck import NextDeck
from engine.cards.reader import read_cards
from engine.settings import Settings
from engine.store.db.upgrade import open_database
from engine.store.db.workers import Store

_ROW, _BUTTON, _TEXT = 1, 2, 10
_EPHEMERAL = 64
_MENUS = {"More", "Host", "Remove…", "Results"}
_LAST_SECONDS = 2
_SECONDS_A_CLICK = 0.125  # any faster is spam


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
        # simcord holds timers still while it steps through time, so this pause would never end.
        patch("engine.store.db.workers._BATCH_PAUSE_SECONDS", 0),
    ):
        try:
            async with _running(server.new_bot(), server.context) as env:
                await server.open(env)
                yield server
        finally:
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
        self.locale, self.locales = "en-US", {}  # everyone's, but for these user ids
        self._usernames = (f"user{number}" for number in count())

    def new_bot(self):
        self.bot = Croupier(self.settings, Store(open_database(self.settings.database_url)), COGS)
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

    def other_guild(self):
        guild = self.env.create_guild("Elsewhere")
        guild.create_text_channel("cards")
        return guild

    def new_channel(self):
        return self.guild.create_text_channel("other")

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

    async def restart(self, down_for=0):
        """Replace the bot without a goodbye, as a crash would."""
        old = self.bot
        for cog in ("Sweeper", "Seasons"):
            await old.remove_cog(cog)
        await self.wait(down_for)
        await asyncio.Task(self.env.restart_bot(self.new_bot()), context=self.context)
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
                data={"custom_id": custom_id, "component_type": _BUTTON},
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


class Person:
    def __init__(self, server, actor, channel):
        self.server, self.actor, self.channel, self.id = server, actor, channel, actor.id

    def at(self, channel):
        return Person(self.server, self.actor, channel)

    @property
    def in_dm(self):
        return Person(self.server, self.actor.user, None)

    @property
    def private(self):
        """The messages here that nobody else sees, the oldest first."""
        backend = self.server.env.backend
        channel = self.channel or self.actor.dm_channel
        return [
            Message(self.server, message)
            for message in backend.messages[channel.id].values()
            if message.visible_to(self.id) and (message.is_ephemeral or not self.channel)
        ]

    @property
    def seats(self):
        """Those of them that have a seat's buttons."""
        return [m for m in self.private if any(i.startswith("s:") for i in m.custom_ids)]

    @property
    def seat(self):
        return self.seats[-1]

    async def tap(self, *labels):
        """Press on the seat, under More if need be. Returns what is then below its buttons."""
        seat = self.seat
        for label in labels:
            before = len(self.private)
            if not seat.has(label):
                for opener in ("Less", "More"):
                    if seat.has(opener):
                        await self.press(seat, opener)
            await self.press(seat, label)
            assert len(self.private) == before, f"{label} was answered outside the seat"
        return seat.below

    async def act(self, *labels):
        """Make moves on the seat, none of which may be refused or left unconfirmed."""
        seat = self.seat
        for label in labels:
            if (below := await self.tap(label)) and label not in _MENUS:
                assert seat.has("Confirm"), f"{label}: {below}"
                assert not await self.tap("Confirm")

    async def ask(self, *labels):
        """Open menus on the seat, and press the last label for a form or a file."""
        await self.tap(*labels[:-1])
        if not self.seat.has(labels[-1]):
            await self.tap("More")
        return await self.press(self.seat, labels[-1])

    async def run(self, command, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        place = [self.channel] if self.channel else []
        return await self._answer(self.actor.slash(*place, command, **options))

    async def open(self, command, **options):
        """The message with which a command is answered."""
        return (await self.run(command, **options)).message

    async def press(self, message, label):
        return await self.click(message, message.id_of(label))

    async def click(self, message, custom_id):
        return await self._answer(self.actor.click(message.handle, custom_id=custom_id))

    async def play(self, message, *labels):
        for label in labels:
            answer = await self.press(message, label)
            assert not answer.private, f"{label}: {answer.private}"

    async def press_id(self, message, custom_id):
        """Press a button that is on this member's screen, and perhaps on nobody else's."""
        return (await self.server.at_once((self, message, custom_id)))[0]

    async def submit(self, form, text):
        return await self._answer(self.actor.submit_modal(form.result, {"text": text}))

    async def fill(self, message, label, text):
        return await self.submit(await self.press(message, label), text)

    async def balance(self):
        text = (await self.run("chips")).private
        return int(re.search(r"Balance: \**([\d,]+)", text)[1].replace(",", ""))

    async def _answer(self, acting):
        self.server.env.backend.advance_clock(_SECONDS_A_CLICK)
        start = len(self.server.requests)
        return Answer(self.server, await acting, start)


class Answer:
    """What came of one interaction. Every one must be acknowledged, unless a fault is injected."""

    def __init__(self, server, result, start):
        self.result, self.requests = result, server.requests[start:]
        self.deferred = any((r.json or {}).get("type") in {5, 6} for r in self.requests)
        assert result.acknowledged or server.failing
        sent = [result.response, *result.followups]
        self.messages = [Message(server, each._message) for each in sent if each]
        hidden = [message for message in self.messages if message.stored.is_ephemeral]
        self.private = "\n".join(message.text for message in hidden)
        self.files = {name: data for m in hidden for name, data in m.files.items()}

    @property
    def message(self):
        return self.messages[0]

    @property
    def refusal(self):
        """The private text, where there was no other answer."""
        assert [message.stored.is_ephemeral for message in self.messages] == [True]
        return self.private


class Message:
    """A message as it is now."""

    def __init__(self, server, stored):
        self.server, self.stored = server, stored

    @property
    def handle(self):
        return simcord.ResponseMessage(self.server.env, self.stored)

    @property
    def text(self):
        texts = [part["content"] for part in self._parts(_TEXT)]
        return "\n".join(filter(None, [self.stored.content, *texts]))

    @property
    def below(self):
        """On a seat: the hint, refusal or menu that is open between its buttons and its clock."""
        parts = self.stored.components
        first_row = next((at for at, part in enumerate(parts) if part["type"] == _ROW), len(parts))
        texts = [part["content"] for part in parts[first_row:] if part["type"] == _TEXT]
        return "\n".join(text for text in texts if not re.match("-# (⏳|⏱|🔒|.*<t:)", text))

    @property
    def rows(self):
        """The labels of all its buttons, whether or not they can be pressed."""
        return [[button["label"] for button in row["components"]] for row in self._parts(_ROW)]

    @property
    def component_count(self):
        return len(list(walk_components(self.stored.components)))

    @property
    def own_cards(self):
        """On a seat: the hole cards above its rule, in the engine's notation."""
        last = self.stored.components[0]["content"].splitlines()[-1]
        cards = re.findall(r"<:card_\w\w:\d+>|\w+[♠♥♦♣]\S?", last)
        return "" if last.startswith("#") else " ".join(read_cards(card)[0] for card in cards)

    @property
    def size(self):
        """In UTF-16 units, which simcord does not count."""
        return sum(len(part["content"].encode("utf-16-le")) // 2 for part in self._parts(_TEXT))

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [part["label"] for part in self._parts(_BUTTON) if not part.get("disabled")]

    @property
    def custom_ids(self):
        return [part["custom_id"] for part in self._parts(_BUTTON)]

    @property
    def cards(self):
        """Each hand that is drawn, in the engine's notation, with ?? for a card face down."""
        lines = re.findall(r"^#+ (.+)", self.text.partition("\n")[2], re.MULTILINE)
        lines = [line.partition(" Pot ")[0] for line in lines]  # a board shares its line
        return [
            " ".join("??" if re.search("🎴|back", c) else read_cards(c)[0] for c in line.split())
            for line in lines
        ]

    @property
    def pinged(self):
        return [
            *self.stored.ping_user_ids,
            *self.stored.ping_role_ids,
            *["everyone"] * self.stored.mention_everyone,
        ]

    @property
    def files(self):
        cdn = self.server.env.backend.cdn
        return {file["filename"]: cdn.get(file["url"]) for file in self.stored.attachments}

    def has(self, label):
        return bool(self._labelled(label))

    def offers(self, choice):
        """Whether the button with this name can be pressed, in whatever language."""
        buttons = (part for part in self._parts(_BUTTON) if not part.get("disabled"))
        return any(part["custom_id"].endswith(f":{choice}") for part in buttons)

    def id_of(self, label):
        """The custom id of the button whose label is `label`, but for an amount after it."""
        assert self.has(label), f"no {label} among {self.buttons}:\n{self.text}"
        return self._labelled(label)[0]["custom_id"]

    def delete(self):
        self.server.env.backend.delete_message(self.stored.channel_id, self.stored.id)

    def _labelled(self, label):
        pattern = rf"{re.escape(label)}( [\d,]+)?"
        return [part for part in self._parts(_BUTTON) if re.fullmatch(pattern, part["label"])]

    def _parts(self, kind):
        return [part for part in walk_components(self.stored.components) if part["type"] == kind]
