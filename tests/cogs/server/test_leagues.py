"""Leagues, as a manager and the members use them. The simulated year begins on a Thursday."""

import csv
import io
import json
import re

import discord
import pytest

from engine.store.schema import DAY
from tests.cogs.play.seat.test_largest_seat import HOSTILE, assert_fits
from tests.support.league import FRIDAY, WEEK, lobby_for, play, start, wait_until


def rows(message):
    return re.findall(r"^`(\d+)\.` (.+?) \*\*(\d+)\*\* · (.+)", message.text, re.MULTILINE)


async def test_the_lobby_comes_a_day_ahead_with_nobody_entered(server, manager):
    answer = await start(manager, buyin="100", speed="turbo")
    assert f"Every Friday at 20:00 (UTC)\n-# Next: <t:{FRIDAY}:F>" in answer.message.text
    await wait_until(server, FRIDAY - DAY - 60)
    assert len(server.public) == 1
    lobby = await lobby_for(server, FRIDAY)
    assert "### Club\n-# Buy-in 100 · stack 2,000 · Turbo\n**0 have entered**" in lobby.text
    assert await manager.balance() == 1_000


async def test_results_add_up_and_come_with_the_standings(server, manager, alice, bob, carol):
    await start(manager, buyin="100")
    result = await play(server, FRIDAY, alice, bob, carol)
    assert "Alice wins the evening" in result.text
    assert [row[:3] for row in rows(result)] == [
        ("1", "Alice", "17"),
        ("2", "Bob", "12"),
        ("3", "Carol", "10"),
    ]
    await play(server, FRIDAY + WEEK, carol, bob)
    assert rows(await bob.open("league standings")) == [
        ("1", "Carol", "24", "2 · 1 · 0"),
        ("2", "Bob", "22", "2 · 0 · -200"),
        ("3", "Alice", "17", "1 · 1 · +200"),
    ]


async def test_deleting_removes_one_line_and_download_has_it(server, manager, alice, bob):
    await start(manager)
    await play(server, FRIDAY, alice, bob)
    menu = await alice.open("privacy")
    (data,) = (await alice.press(menu, "Download")).files.values()
    assert [row["points"] for row in json.loads(data)["league_players"]] == [14]
    await alice.choose("delete", "erase", on=menu)
    assert rows(await bob.open("league standings")) == [("1", "Bob", "10", "1 · 0 · 0")]


async def test_names_stay_text_on_the_screen_and_in_the_file(server, manager):
    members = server.member('=1+1, "é"'), server.member(HOSTILE)
    await start(manager, name="@everyone **x**")
    await play(server, FRIDAY, *members)
    page = await manager.open("league standings")
    assert "@every" not in page.text
    (file,) = (await manager.press(page, "Download CSV")).files.values()
    header, first, _ = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert header == ["rank", "name", "points", "events", "wins", "net"]
    assert first == ["1", '\'=1+1, "é"', "14", "1", "1", "0"]


async def test_an_evening_with_one_player_is_skipped_and_refunded(server, manager, alice):
    await start(manager, buyin="100")
    await alice.press(await lobby_for(server, FRIDAY), "Join")
    await wait_until(server, FRIDAY - 900)
    assert server.public[-1].pinged == [alice.id]
    await wait_until(server, FRIDAY)
    assert "Too few entered, so it was called off." in server.public[-1].text
    assert await alice.balance() == 1_000


async def test_evenings_that_the_bot_was_down_for_are_skipped(server, manager, alice, bob):
    await start(manager, buyin="100")
    lobby = await lobby_for(server, FRIDAY)
    for member in (alice, bob):
        await member.press(lobby, "Join")
    await server.restart(down_for=3 * WEEK - DAY)
    for _ in range(4):
        await server.wait(2)
    said = "\n".join(message.text for message in server.public[2:])
    assert said.count("I was offline at its start, so this week is skipped.") == 1
    assert said.count("I was offline, so 2 evenings were skipped") == 1
    assert await alice.balance() == 1_000
    assert (await lobby_for(server, FRIDAY + 3 * WEEK)).has("Join")


async def test_a_skip_refunds_an_open_lobby_or_passes_the_next_one_over(server, manager, alice):
    await start(manager, buyin="100")
    await alice.press(await lobby_for(server, FRIDAY), "Join")
    await manager.run("league skip")
    await server.restart()
    await server.redeliver()
    assert await alice.balance() == 1_000
    assert f"Next: <t:{FRIDAY + 2 * WEEK}:F>" in (await manager.run("league skip")).private
    await server.wait(2)
    await wait_until(server, FRIDAY + WEEK)
    this_week, next_week = sorted((m.text for m in server.public[2:]), key=lambda t: "Next" in t)
    assert "This week is skipped. Every buy-in is back" in this_week
    assert f"The evening of <t:{FRIDAY + WEEK}:F> is skipped." in next_week


async def test_a_new_time_moves_the_open_lobby_and_a_new_buy_in_waits(server, manager, alice):
    await start(manager, buyin="100")
    lobby = await lobby_for(server, FRIDAY)
    await alice.press(lobby, "Join")
    await manager.run("league change", when="friday 9pm", buyin="50", name="Late")
    await server.wait(2)
    await wait_until(server, FRIDAY - 3600)
    assert f"<t:{FRIDAY + 3600}:F>" in lobby.text
    assert "Buy-in 100" in lobby.text
    assert (server.public[-1].pinged, len(server.public)) == ([alice.id], 3)
    assert "Late\n-# Buy-in 50" in (await lobby_for(server, FRIDAY + WEEK + 3600)).text


def holders(server, role):
    members = server.env.backend.get_guild(server.guild.id).members.values()
    return [member.nick for member in members if role.id in member.role_ids]


async def end(server, manager):
    await manager.press(await manager.open("league end"), "End the league")
    for _ in range(6):
        await server.wait(3)
    return server.public[-1]


async def test_its_end_names_the_champion_and_passes_the_role_on(server, manager, alice, bob):
    role = server.guild.create_role("Champion", permissions=discord.Permissions.none())
    for week, (winner, loser) in enumerate([(alice, bob), (bob, alice)]):
        await start(manager, role=role)
        await play(server, FRIDAY + week * WEEK, winner, loser)
        name = "Bob" if week else "Alice"
        assert f"🥇 **{name} is the league's champion!**" in (await end(server, manager)).text
        assert holders(server, role) == [name]
    assert "has ended" in (await manager.run("league skip")).refusal
    assert "Bob is the league's champion" in (await alice.open("league standings")).text
    posts = len(server.public)
    await server.wait(2 * WEEK)
    assert len(server.public) == posts


async def test_a_champion_who_deletes_their_data_gives_up_the_role(server, manager, alice, bob):
    role = server.guild.create_role("Champion", permissions=discord.Permissions.none())
    await start(manager, role=role)
    await play(server, FRIDAY, alice, bob)
    await end(server, manager)
    assert holders(server, role) == ["Alice"]
    menu = await alice.open("privacy")
    for label in ("Delete", "Delete everything"):
        await alice.press(menu, label)
    assert holders(server, role) == []


def events(server):
    listed = server.env.backend.get_guild(server.guild.id).scheduled_events.values()
    return [
        (each.name, discord.utils.parse_time(each.scheduled_start_time).timestamp())
        for each in listed
    ]


async def test_the_servers_events_follow_the_lobby(server, manager):
    await start(manager, events=True)
    lobby = await lobby_for(server, FRIDAY)
    assert events(server) == [("Club", FRIDAY)]
    await manager.press(lobby, "Host")
    await manager.fill(manager.seat, "Move the start…", f"<t:{FRIDAY + 1800}>")
    await wait_until(server, FRIDAY - 3600)
    assert events(server) == [("Club", FRIDAY + 1800)]
    await end(server, manager)
    assert events(server) == []


async def test_a_missing_permission_is_named_and_the_league_goes_on(server, manager, alice, bob):
    role = server.guild.create_role("Champion", permissions=discord.Permissions.none())
    await server.limit_bot(manage_roles=False, create_events=False)
    answer = await start(manager, role=role, events=True)
    assert "**Manage Roles**" in answer.message.text
    assert "**Create Events**" in answer.message.text
    await play(server, FRIDAY, alice, bob)
    assert "**Manage Roles**" in (await end(server, manager)).text
    assert (events(server), holders(server, role)) == ([], [])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"when": "20:00"}, "no day of the week"),
        ({"buyin": "5"}, "10 to 1,000,000"),
        ({"buyin": "100", "computers": 2}, "always practice"),
        ({"name": " club "}, "already running"),
    ],
)
async def test_bad_terms_are_refused(manager, options, words):
    await start(manager)
    assert words in (await start(manager, **{"name": "Other"} | options)).refusal


async def test_only_managers_run_one_and_none_can_offer_more_than_they_have(server, manager, alice):
    assert "has no league" in (await alice.run("league standings")).refusal
    assert "Manage Server" in (await start(alice)).refusal
    admin = server.guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    assert "permissions that you lack" in (await start(manager, role=admin)).refusal
    await start(manager)
    for command in ("change", "skip", "end"):
        assert "Manage Server" in (await alice.run(f"league {command}")).refusal


async def test_with_several_one_is_picked_by_name_or_from_the_list(server, manager, alice):
    for name in ("Club", "Sunday Major"):
        await start(manager, name=name)
    assert "several leagues" in (await alice.run("league standings")).refusal
    (choice,) = await alice.actor.autocomplete(server.channel, "league standings", "league", "maj")
    for typed in (choice["value"], "sunday  major"):
        assert "Sunday Major" in (await alice.open("league standings", league=typed)).text


async def test_a_result_of_64_long_names_fits_with_its_standings(server, manager):
    members = [server.member("א" + "@" * 31) for _ in range(64)]
    await start(manager, buyin="10")
    lobby = await lobby_for(server, FRIDAY)
    for member in members:
        await member.press(lobby, "Join")
    await wait_until(server, FRIDAY)
    for member in members:
        await member.press(lobby, "My cards")
    await server.wait(61)
    for member in members:
        await member.act("Leave")
    await server.wait(15)
    assert len(rows(server.public[-1])) == 3
    for message in (server.public[-1], await manager.open("league standings")):
        assert_fits(message)


async def test_it_can_be_moved_to_another_channel(server, manager):
    await start(manager)
    other = server.new_channel()
    await manager.at(other).run("league change", here=True)
    await wait_until(server, FRIDAY - DAY)
    assert [message.has("Join") for message in server.public_in(other)] == [True]


async def test_a_barred_member_is_not_listed_until_the_bar_is_lifted(server, manager, alice, bob):
    await start(manager)
    await play(server, FRIDAY, alice, bob)
    await manager.run("moderate bar", member=alice)
    assert [row[:3] for row in rows(await bob.open("league standings"))] == [("1", "Bob", "10")]
    await manager.run("moderate unbar", member=alice)
    assert len(rows(await bob.open("league standings"))) == 2


async def next_evening(member):
    return int(re.search(r"Next: <t:(\d+)", (await member.open("league standings")).text)[1])


async def test_a_new_time_brings_back_no_week_that_was_played_or_skipped(
    server, manager, alice, bob
):
    await start(manager)
    await play(server, FRIDAY, alice, bob)
    await manager.run("league change", when="Friday 22:00")
    assert await next_evening(alice) == FRIDAY + WEEK + 7200
    await manager.run("league skip")
    await manager.run("league change", when="Saturday 20:00")
    assert await next_evening(alice) == FRIDAY + 2 * WEEK + DAY


async def test_a_time_that_has_passed_this_week_leaves_tonights_lobby_alone(server, manager):
    await start(manager)
    await lobby_for(server, FRIDAY)
    await wait_until(server, FRIDAY - 1800)
    await manager.run("league change", when="Friday 19:00")
    assert await next_evening(manager) == FRIDAY
    await manager.run("league skip")
    assert await next_evening(manager) == FRIDAY + WEEK - 3600


async def test_a_start_is_moved_in_the_leagues_zone_and_by_two_days_at_most(server, manager):
    await start(manager, when="Friday 21:00 Berlin")
    await manager.press(await lobby_for(server, FRIDAY), "Host")
    await manager.fill(manager.seat, "Move the start…", "2026-01-09 21:00")
    assert "up to two days" in manager.seat.below
    await manager.tap("Host")
    await manager.fill(manager.seat, "Move the start…", "Friday 21:30")
    assert await next_evening(manager) == FRIDAY + 1800


async def test_a_retyped_time_takes_the_zone_that_the_server_has_set_since(manager):
    await start(manager)
    await manager.run("settings change", timezone="berlin")
    await manager.run("league change", when="Friday 20:00")
    assert await next_evening(manager) == FRIDAY - 3600


async def test_an_evening_on_the_first_of_the_month_opens_in_the_new_season(server, manager):
    first = FRIDAY + 30 * DAY  # a Sunday
    await manager.run("settings change", seasons="monthly")
    await wait_until(server, first - 3 * DAY)
    await start(manager, when="Sunday 20:00", buyin="100")
    await wait_until(server, first - DAY)
    assert not any(message.has("Join") for message in server.public)
    for seconds in (4 * 3600, 10, 10):
        await wait_until(server, server.env.now().timestamp() + seconds)
    (lobby,) = (message for message in server.public if message.has("Join"))
    assert "called off" not in lobby.text


async def test_a_lobby_that_a_seasons_end_calls_off_is_opened_again(server, manager, alice):
    await manager.run("settings change", seasons="manual")
    await start(manager, buyin="100")
    first = await lobby_for(server, FRIDAY)
    await alice.press(first, "Join")
    await manager.press(await manager.open("settings end_season"), "End the season")
    for _ in range(8):
        await server.wait(6)
    assert (await lobby_for(server, FRIDAY)).stored is not first.stored
    assert await next_evening(alice) == FRIDAY


async def test_the_standings_have_join_even_if_the_lobby_is_deleted(server, manager, alice):
    await start(manager, buyin="100")
    (await lobby_for(server, FRIDAY)).delete()
    await alice.press(await alice.open("league standings"), "Join")
    assert "You are in." in alice.seat.text
    assert await alice.balance() == 900


async def test_without_chips_it_is_practice_and_in_a_closed_channel_it_says_so(server, manager):
    await start(manager, buyin="100")
    await manager.run("settings change", chips=False)
    assert "Practice" in (await lobby_for(server, FRIDAY)).text
    await manager.run("settings channels", add=server.new_channel())
    for moment in (FRIDAY, FRIDAY + 60, FRIDAY + WEEK - DAY):
        await wait_until(server, moment)
    assert "no longer lets games start here" in server.public[-1].text


async def test_neither_deleting_nor_leaving_gets_anyone_the_title(
    server, manager, alice, bob, carol
):
    await start(manager)
    await manager.run("moderate bar", member=alice)
    await alice.choose("delete", "erase", on=await alice.open("privacy"))
    await play(server, FRIDAY, alice, bob, carol)
    server.guild.remove_member(bob.actor)
    assert "Carol is the league's champion" in (await end(server, manager)).text


async def test_a_role_that_opens_a_channel_needs_manage_roles(server, manager):
    staff = server.guild.create_role("Staff", permissions=discord.Permissions.none())
    opens = {staff: discord.PermissionOverwrite(view_channel=True)}
    server.guild.create_text_channel("staff", overwrites=opens)
    await server.env.settle()
    assert "permissions that you lack" in (await start(manager, role=staff)).refusal


async def test_the_log_says_who_ran_the_league_and_no_moderator_lifts_their_own_bar(
    server, manager
):
    await start(manager)
    await manager.run("league skip")
    await end(server, manager)
    log = (await manager.run("moderate log")).private
    assert re.findall(r"\*\* (\w+) a league.*\n`league:` Club", log) == [
        "ended",
        "skipped",
        "started",
    ]
    await manager.run("moderate bar", member=manager)
    assert "Another moderator" in (await manager.run("moderate unbar", member=manager)).refusal
