"""Act as members do in the simulator, and keep what the bot sent after each step."""

import re

from tests.support.poker_night import with_choice
from tests.support.simulated import Person
from tests.support.transcript import transcript


class Recorder:
    def __init__(self, server):
        self.server, self._channel = server, server.channel
        self.seen = []  # what was done, and the requests that the bot then sent

    async def run(self, person, command, **options):
        shown = {k: "(member)" if isinstance(v, Person) else v for k, v in options.items()}
        typed = " ".join(f"{k}:{v}" for k, v in shown.items() if isinstance(v, str | int))
        place = person if person.channel is None else person.at(self._channel)
        answer = await self._note(f"/{command} {typed}", lambda: place.run(command, **options))
        return answer.message

    async def press(self, person, message, *names):
        """Names are the last part of a custom id, so that no label needs to be known."""
        for name in names:
            name, _, text = name.partition("=")
            found = [each for each in message.custom_ids if each.endswith(f":{name}")]
            assert found, f"no {name} after:\n{transcript(self.seen[-4:])}"
            answer = await self._note(
                f"[{name}]", lambda i=found[0]: person.click(message, custom_id=i)
            )
            if text:
                await self._note(f"types {text}", lambda a=answer, t=text: person.submit(a, t))

    async def tap(self, person, *names):
        """Press on a member's seat. A name may leave off the numbers that end it."""
        seat = (person.at(self._channel) if person.channel else person).seat
        for step in names:
            name, equals, text = step.partition("=")
            pattern = rf"[+]?{re.escape(name)}(-[\d.]+)?"
            choices = [each.rpartition(":")[2] for each in seat.custom_ids]
            found = next((choice for choice in choices if re.fullmatch(pattern, choice)), name)
            await self.press(person, seat, found + equals + text)

    async def tap_unseen(self, person, *names):
        """Press what the seat has disabled, as a client that lags may."""
        seat = person.at(self._channel).seat
        for name in names:
            await self.press_id(person, seat, with_choice(seat.custom_ids[0], name))

    async def press_id(self, person, message, custom_id):
        """Press a button that the message does not have, or has no longer."""
        name = custom_id.rpartition(":")[2]
        await self._note(f"[{name}, not on show]", lambda: person.press_id(message, custom_id))

    async def wait(self, seconds):
        await self._note(f"{seconds} seconds pass", lambda: self.server.wait(seconds))

    async def run_out(self):
        await self._note("the board is dealt", self.server.run_out)

    async def _note(self, action, act):
        # Each step has seeds of its own, so that one more or fewer does not change every deal.
        self.server.reseed(f"step {len(self.seen)}")
        start = len(self.server.requests)
        answer = await act()
        self.seen.append((action.strip(), self.server.requests[start:]))
        return answer
