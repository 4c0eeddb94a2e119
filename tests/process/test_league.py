"""Four weeks of a league on the real process, across a change of the clocks, through kills."""

import math
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from discord import Permissions

from tests.process.running_bot import RunningBot, choices, press, seat_from
from tests.support.loopback import until
from tests.support.loopback.world import EVERYDAY

BERLIN, DAY = ZoneInfo("Europe/Berlin"), 24 * 60 * 60
MANAGER = EVERYDAY | Permissions(manage_guild=True).value
TERMS = {"name": "Club", "when": "Friday 20:00 Europe/Berlin", "buyin": "100"}
POINTS = {1: 17, 2: 12, 3: 10}  # of three people, by the rules


def four_fridays(now):
    """Two before the clocks next go forward, and two after."""
    last = datetime(datetime.fromtimestamp(now, UTC).year + 2, 3, 31, 20, tzinfo=BERLIN)
    sunday = last - timedelta(days=(last.weekday() + 1) % 7)
    return [(sunday + timedelta(days=days)).timestamp() for days in (-9, -2, 5, 12)]


class Club:
    def __init__(self, running, channel):
        self.running, self.discord, self.channel = running, running.discord, channel
        self.members = [self.discord.member(name) for name in ("Ann", "Bob", "Cat")]

    def posts(self, words):
        return [message for message in self.channel.messages.values() if words in message.text]

    async def comes_back_at(self, moment):
        self.running.bot.kill()
        self.discord.skip(max(0, moment - self.discord.clock.now()))
        await self.running.bot.restart()

    async def posted_through_a_kill(self, words, cause):
        """The post arrives, and the bot dies before it has heard so."""
        before = len(self.posts(words))
        lost_answer = self.discord.fail("post", 503, times=math.inf, applied=True)
        await cause
        await until(lambda: self.discord.skip(1) or len(self.posts(words)) > before, timeout=60)
        self.running.bot.kill()
        lost_answer.release()
        await self.running.bot.restart()
        return self.posts(words)[-1]

    async def evening(self, start):
        """Returns each name's place."""
        lobby = await self.posted_through_a_kill("0 have entered", self.comes_back_at(start - DAY))
        assert f"<t:{start:.0f}:F>" in lobby.text
        await until(lambda: self.discord.skip(5) or self.running.saved(lobby).message_id)
        assert self.posts("0 have entered") == [lobby]
        for member in self.members:
            await member.click(lobby, "Join")
        await self.comes_back_at(start + 5)
        await until(lambda: "Seats are drawn" in lobby.text, timeout=30)
        result = await self.posted_through_a_kill("League standings", self._play(lobby))
        await until(
            lambda: self.discord.skip(5) or not self.running.sql("SELECT 1 FROM live_tables")
        )
        ranks = re.findall(r"^\*\*(?:#(\d)|(🥇)|(🥈)|🥉) (\w+)\*\*", result.text, re.MULTILINE)
        return {
            name: int(n or (1 if gold else 2 if silver else 3)) for n, gold, silver, name in ranks
        }

    async def _play(self, lobby):
        """All-in every hand, with a kill before the river of the first."""
        seats, was_killed = {}, False

        def can_move():
            return any("fold" in choices(seat) for seat in seats.values())

        while "cards" in choices(lobby):
            for member in (member for member in self.members if member not in seats):
                seats[member] = await seat_from(press(member, lobby, "cards"))
            if "🔥" in lobby.text and not was_killed:
                seats, was_killed = {}, True
                await self.running.bot.restart()
            elif can_move():
                member = next(m for m, seat in seats.items() if "fold" in choices(seat))
                move = "allin" if "allin" in choices(seats[member]) else "call"
                await member.click(
                    seats[member], custom_id=choices(seats[member])[move].replace(move, f"!{move}")
                )
            else:
                shown = lobby.text
                await until(
                    lambda was=shown: self.discord.skip(0.2) or lobby.text != was or can_move(),
                    timeout=60,
                )


async def test_four_weeks_post_and_pay_everything_once(discord, tmp_path, each_database):
    evenings = four_fridays(discord.clock.now())
    assert [datetime.fromtimestamp(each, UTC).hour for each in evenings] == [19, 19, 18, 18]
    discord.skip(evenings[0] - 3 * DAY - discord.clock.now())
    running = RunningBot(discord, await discord.launch(tmp_path, each_database))
    club = Club(running, discord.guild().channel())
    manager = discord.member("Manager", permissions=MANAGER)
    await manager.slash(club.channel, "league start", **TERMS)

    points, wins = Counter(), Counter()
    for start in evenings:
        places = await club.evening(start)
        points.update({name: POINTS[place] for name, place in places.items()})
        wins.update(name for name, place in places.items() if place == 1)
    question = (await manager.slash(club.channel, "league end")).message
    await club.posted_through_a_kill(
        "The league has ended", manager.click(question, "End the league")
    )
    await until(
        lambda: discord.skip(60) or running.sql("SELECT 1 FROM leagues WHERE due_at IS NULL")
    )

    nets = {member.name: 300 * wins[member.name] - 400 for member in club.members}
    assert sorted(running.sql("SELECT name, points, events, wins, net FROM league_players")) == [
        (name, points[name], 4, wins[name], nets[name]) for name in sorted(nets)
    ]
    assert {member.name: running.balance(member) - 1_000 for member in club.members} == nets
    counts = [
        len(club.posts(words)) for words in ("wins the evening", "League standings", "has ended")
    ]
    assert counts == [8, 4, 1]  # each evening's lobby and its result, and the league's end
    assert not any("join" in choices(message) for message in club.channel.messages.values())
    await running.check(club.channel)


async def test_it_is_refused_where_the_bot_could_not_post(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    channel = discord.guild().private_channel()
    answer = await discord.member("Manager", permissions=MANAGER).slash(
        channel, "league start", **TERMS
    )
    assert "**View Channel** and **Send Messages**" in answer.message.text
    assert running.sql("SELECT id FROM leagues") == []
