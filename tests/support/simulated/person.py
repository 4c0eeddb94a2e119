"""A member of the simulated server: their commands and presses, and what comes of each."""

import re

from tests.support.simulated.message import Message

_MENUS = {"More", "Host", "Remove…", "Results"}
_SECONDS_A_CLICK = 0.125  # any faster is spam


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

    async def choose(self, *choices, on=None):
        """Press by the choices' names, in whatever language, and confirm. Without `on`, a seat."""
        message = on or self.seat
        for choice in choices:
            named = (i for i in message.custom_ids if re.search(rf":\+?{choice}$", i))
            answer = await self.click(message, next(named))
            if confirm := next((i for i in message.custom_ids if ":+!" in i), None):
                answer = await self.click(message, confirm)
        return answer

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
