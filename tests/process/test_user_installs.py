"""A member's own install brings the bot to a group DM, or to a server that does not have it."""

import pytest
from discord import Permissions

from benchmarks.night import Night
from engine.store.schema import DAY
from tests.process.running_bot import RunningBot, cards_on, choices, press, seat_from, turn
from tests.support.loopback import until
from tests.support.loopback.world import EVERYDAY

CHANNEL_ROUTES = {"post", "get", "edit", "delete"}
NO_EXTERNAL_APPS = EVERYDAY & ~Permissions(use_external_apps=True).value
LINK = "integration_type=1&scope=applications.commands"


def forbidden_requests(discord, channel):
    """Those by the channel, and follow-ups past the fifth."""
    return [
        request
        for request in discord.requests()
        if (request.route in CHANNEL_ROUTES and str(channel.id) in request.path)
        or request.error == 40094
    ]


def posted(channel, words):
    return [message for message in channel.messages.values() if words in message.text]


def is_kept_for_a_press(running, message):
    table = running.saved(message)
    return table.game.closed and table.wake_at == table.moved_at + DAY


async def deal(running, channel, **traits):
    """Two members in a hand of Hold'em. Only the first has the app."""
    ann, bob = running.discord.member("ann", has_app=True), running.discord.member("bob", **traits)
    opening = ann.slash(channel, "poker", buyin="200")
    running.seats[ann] = await seat_from(opening)
    running.seats[bob] = await seat_from(press(bob, opening.message, "join"))
    await running.play(ann, "start")
    await running.all_show(opening.message, ann, bob)
    return ann, bob, opening.message


async def test_three_play_a_night_in_a_group_dm_through_a_kill_and_past_a_token(discord, tmp_path):
    running, group = RunningBot(discord, await discord.launch(tmp_path)), discord.group_dm()
    night = Night(running, group, think=(30, 40), players=3)
    host = night.members[0]
    host.has_app = True
    await night.play(3, kill_in_hand=2)
    assert night.before_kill == dict.fromkeys(night.members, 1)
    assert [figure for figure in night.figures() if not figure.met] == []
    for choice in ("more", "+host", "+end", "+!end"):
        await press(host, running.seats[host], choice)
    await until(lambda: discord.skip(5) or posted(group, "The night's result"))
    assert forbidden_requests(discord, group) == []
    assert running.sql("SELECT * FROM wallets") == []


async def test_a_turn_that_nobody_can_be_shown_pauses_and_the_table_still_closes(discord, tmp_path):
    running, group = RunningBot(discord, await discord.launch(tmp_path)), discord.group_dm()
    _, bob, table = await deal(running, group)
    await running.knows_shown(table)
    await running.bot.restart()
    await until(lambda: discord.skip(20) or running.saved(table).clock.paused)
    await until(lambda: discord.skip(300) or running.saved(table).game.closed)
    await until(lambda: discord.skip(300) or is_kept_for_a_press(running, table))
    assert running.sql("SELECT * FROM seats WHERE channel_id IS NOT NULL") == []
    await press(bob, table, "cards")
    await until(lambda: posted(group, "The night's result"))
    await until(lambda: discord.skip(5) or not running.saved(table))
    assert forbidden_requests(discord, group) == []


async def test_the_shard_of_a_server_without_the_bot_runs_its_clocks(
    discord, tmp_path, postgres_url
):
    discord.gateway.shards = 2
    env = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    await discord.launch(tmp_path, {**env, "SHARD_IDS": "0"})
    (tmp_path / "1").mkdir()
    running = RunningBot(discord, await discord.launch(tmp_path / "1", {**env, "SHARD_IDS": "1"}))
    _, _, table = await deal(running, discord.guild(1, has_bot=False).channel())
    before = turn(table)
    await until(lambda: discord.skip(10) or turn(table) > before)


async def test_a_host_who_has_not_turned_it_on_loses_nothing_else(discord, tmp_path):
    discord.rest.user_install = False
    running = RunningBot(discord, await discord.launch(tmp_path))
    assert {tuple(command["integration_types"]) for command in discord.commands.values()} == {(0,)}
    assert discord.commands["poker"]["contexts"] == [0, 1]
    await until(lambda: "tick User Install" in running.bot.log)
    menu = await discord.member("ann").slash(discord.guild().channel(), "help")
    assert LINK not in menu.text + running.bot.log
    await running.check()


@pytest.mark.asyncio(loop_scope="session")
class TestOneBot:
    async def test_the_log_and_help_give_the_link(self, running):
        discord = running.discord
        menu = await discord.member("ann").slash(discord.guild().channel(), "help")
        assert LINK in menu.text
        await until(lambda: LINK in running.bot.log)

    async def test_commands_that_need_a_server_are_not_offered(self, running):
        offered = {
            name: (command["integration_types"], command["contexts"])
            for name, command in running.discord.commands.items()
        }
        for name in ("daily", "chips", "leaderboard", "league", "settings", "moderate"):
            assert offered.pop(name) == ([0], [0])
        assert offered.pop("tournament") == ([0, 1], [0, 2])
        assert all(each == ([0, 1], [0, 1, 2]) for each in offered.values())

    async def test_reminders_leave_each_token_a_follow_up_for_the_result(self, running):
        discord, group = running.discord, running.discord.group_dm()
        ann = discord.member("ann", has_app=True)
        opening = ann.slash(group, "poker", buyin="200")
        running.seats[ann] = await seat_from(opening)
        guests = [discord.member(f"guest {number}") for number in range(7)]
        for guest in guests:
            await seat_from(last := press(guest, opening.message, "join"))
        await running.play(ann, "start")
        await until(lambda: discord.skip(4) or len(last.followups) >= 4)
        waiting = running.saved(opening.message).game.turn
        await until(lambda: discord.skip(4) or turn(opening.message) > waiting + 1)
        assert len(last.followups) == 4
        assert forbidden_requests(discord, group) == []

    async def test_a_tournament_that_outlives_every_token_still_closes(self, running):
        discord, group = running.discord, running.discord.group_dm()
        ann, bob = discord.member("ann", has_app=True), discord.member("bob")
        lobby = (await ann.slash(group, "tournament")).message
        await seat_from(press(bob, lobby, "join"))
        await press(ann, lobby, "start")
        await until(lambda: posted(group, "is starting"))
        await until(lambda: discord.skip(1000) or is_kept_for_a_press(running, lobby), timeout=60)
        assert running.saved(lobby).game.level == 1
        await until(lambda: discord.skip(DAY) or not running.saved(lobby))
        assert forbidden_requests(discord, group) == []

    async def test_a_friend_who_installed_nothing_downloads_their_rounds(self, running):
        ann, bob, table = await deal(running, running.discord.group_dm())
        await running.play(ann, "fold")
        menu = (await bob.click(table, "Your data")).message
        assert menu.ephemeral
        download = await bob.click(menu, "Download")
        await until(lambda: any(m and m.files for m in (download.original, *download.followups)))

    async def test_a_server_without_the_bot_gets_no_rows_even_once_it_adds_the_bot(self, running):
        discord, guild = running.discord, running.discord.guild(has_bot=False)
        ann, bob, table = await deal(running, channel := guild.channel())
        assert "practice" in table.text.lower()
        discord.add_bot(guild)
        await running.play(ann, "fold")
        await running.all_show(table, ann, bob)
        hands = await ann.click(table, custom_id=f"n:{running.saved(table).id}:0:hands")
        assert hands.message.files
        for name in ("live_tables", "wallets", "history", "poker_stats", "houses"):
            assert running.sql(f"SELECT 1 FROM {name} WHERE guild_id = {guild.id}") == []
        assert forbidden_requests(discord, channel) == []

    async def test_a_server_that_removes_the_bot_settles_its_hand_and_seats_nobody(self, running):
        discord, guild = running.discord, running.discord.guild()
        ann, bob, table = await running.holdem(guild.channel())
        discord.remove_bot(guild)
        await running.play(ann, "fold")
        assert running.stake(bob) > 200
        cat = discord.member("cat")
        assert "no new stakes" in (await seat_from(press(cat, table, "join"))).text
        assert running.sql(f"SELECT 1 FROM wallets WHERE user_id = {cat.id}") == []

    async def test_a_manager_of_a_server_without_the_bot_can_change_no_setting(self, running):
        discord = running.discord
        ann = discord.member("ann", permissions=Permissions.all().value)
        data = {"id": "1", "name": "settings", "type": 1, "options": [{"name": "show", "type": 1}]}
        answer = await ann.interact(2, discord.guild(has_bot=False).channel(), data)
        assert "server that has Croupier" in answer.text

    async def test_a_member_can_be_challenged_in_a_server_without_the_bot(self, running):
        ann, bob = running.discord.member("ann", has_app=True), running.discord.member("bob")
        channel = running.discord.guild(has_bot=False).channel()
        table = (await ann.slash(channel, "poker", opponent=bob)).message
        await press(bob, table, "accept")
        assert len(cards_on(table)) == 10

    async def test_one_whose_replies_are_forced_private_opens_no_lobby(self, running):
        ann = running.discord.member("ann", has_app=True, permissions=NO_EXTERNAL_APPS)
        channel = running.discord.guild(has_bot=False).channel()
        for command, options in (("poker", {"buyin": "200"}), ("blackjack", {"seats": 2})):
            assert "Use External Apps" in (await ann.slash(channel, command, **options)).text
        table = (await ann.slash(channel, "blackjack", rules="classroom")).message
        for _ in range(2):
            await press(ann, table, "stand")
        assert table.ephemeral
        assert "again" in choices(table)

    async def test_nor_can_they_take_the_table_or_its_reminders_from_the_others(self, running):
        discord, channel = running.discord, running.discord.guild(has_bot=False).channel()
        ann, bob, table = await deal(running, channel, has_app=True, permissions=NO_EXTERNAL_APPS)
        await until(lambda: discord.skip(2) or posted(channel, f"<@{ann.id}>"))
        again = bob.slash(channel, "poker")
        await again.followup()
        running.seats[bob] = await press(bob, again.message, "cards").followup()
        await running.play(ann, "call")
        await running.all_show(table, ann, bob)

    async def test_a_name_that_automod_blocks_stops_no_game(self, running):
        discord, guild = running.discord, running.discord.guild(has_bot=False)
        ann, bob = discord.member("ann", has_app=True), discord.member("rude")
        guild.blocked_word = "rude"
        opening = ann.slash(guild.channel(), "poker", buyin="200")
        running.seats[ann], table = await seat_from(opening), opening.message
        joining = await press(bob, table, "join")
        assert "AutoMod blocked" in joining.text
        running.seats[bob] = await joining.followup()
        await running.play(ann, "start")
        await running.play(ann, "call")
        guild.blocked_word = ""
        await running.play(bob, "check")
        await running.all_show(table, ann, bob)
