import discord
import pytest

from cogs.render.markdown import LONGEST_TEXT, length
from cogs.server.log_sheet import log_sheet
from engine.games.guild_settings import GuildSettings
from engine.store import ledger_pages
from engine.store.ledger_pages import Line
from engine.store.members import Member
from engine.store.moderation_log import PAGE_SIZE, Entry
from engine.store.paging import Page
from engine.store.wallets import Movement
from engine.text.languages import language_for
from tests.support.poker_night import start
from tests.support.privacy_menu import delete

WINNING = "TS TH KS 8H"


@pytest.fixture
def role(server):
    return server.guild.create_role("mods", permissions=discord.Permissions(moderate_members=True))


@pytest.fixture
def moderator(server, role):
    return server.admit(server.env.create_user("warden"), server.guild, "Mod", [role])


async def leave(server, person):
    """Returns what is then left to name in a command."""
    server.guild.remove_member(person.actor)
    await server.env.settle()
    return person.actor.user


async def win(server, person):
    server.deal(WINNING)
    await person.play(await person.open("blackjack", bet="100"), "Stand")


async def test_chips_fed_by_a_second_account_are_seen_taken_back_and_both_barred(
    server, alice, bob, moderator
):
    for member in (alice, bob):
        await member.run("daily")
    await start(bob, alice, buyin="1500")
    await bob.submit(await bob.ask("Raise…"), "1499")
    await alice.act("All-in")
    await bob.act("Fold")

    ledger = (await moderator.run("moderate ledger", member=alice)).refusal
    assert "**+1,499 at the table** · Poker hand" in ledger
    assert "With Bob **-1,499**" in ledger
    assert f"Bob `{bob.id}`" in ledger
    assert not set("♠♥♦♣") & set(ledger)
    too_soon = (await moderator.run("moderate take", member=alice, amount="1499")).refusal
    assert "2,999 chips at a table" in too_soon

    for member in (alice, bob):
        assert "is barred" in (await moderator.run("moderate bar", member=member)).refusal
    taken = (await moderator.run("moderate take", member=alice, amount="1499")).refusal
    assert taken == "Took 1,499 chips. Alice now has **1,500**."
    await server.wait(3)
    assert "closed" in server.public[0].text
    assert "barred you" in (await bob.run("blackjack", bet="10")).refusal
    assert "**-1,499** · Taken by a moderator" in (await alice.run("chips")).refusal
    board = await alice.run("leaderboard", by="week")
    assert "Nobody is ranked" in board.message.text
    assert "barred you" in board.private
    log = (await moderator.run("moderate log")).refusal
    for words in ("took 1,499 chips from **Alice**", "barred **Alice**", "barred **Bob**"):
        assert f"**warden** {words}" in log


async def test_either_permission_is_enough_and_each_command_and_button_checks(
    server, alice, manager, moderator
):
    for _ in range(9):
        await manager.run("settings grant", member=alice, amount="1")
    for command in ("ledger", "take", "bar", "unbar", "log"):
        options = {"member": alice} if command != "log" else {}
        options |= {"amount": "1"} if command == "take" else {}
        assert "Moderate Members" in (await alice.run(f"moderate {command}", **options)).refusal
    assert await alice.balance() == 1009
    for person in (manager, moderator):
        ledger = await person.open("moderate ledger", member=alice)
        log = await person.open("moderate log")
        for message, oldest in ((ledger, "Wallet opened"), (log, "granted")):
            await person.press(message, "Older")
            assert (oldest in message.text, message.buttons) == (True, ["Newer"])
    server.env.backend.get_member(server.guild.id, moderator.id).role_ids.clear()
    for message in (ledger, log):
        assert "Moderate Members" in (await moderator.press(message, "Newer")).refusal


async def test_every_tool_works_on_one_who_has_left(server, alice, manager):
    await win(server, alice)
    gone = await leave(server, alice)
    for command, options, words in (
        ("moderate ledger", {}, "Balance: **1,100**"),
        ("moderate take", {"amount": "50"}, "**1,050**"),
        ("moderate bar", {}, "is barred"),
        ("moderate unbar", {}, "no longer"),
        ("settings reset", {}, "**1,000**"),
    ):
        assert words in (await manager.run(command, member=gone, **options)).refusal


async def test_an_order_that_makes_no_sense_is_refused_and_not_logged(server, alice, bob, manager):
    await alice.run("daily")
    stranger = await leave(server, bob)
    for command, options, words in (
        ("moderate take", {"member": alice, "amount": "0"}, "too little"),
        ("moderate take", {"member": alice, "amount": "2k"}, "holds 1,500 chips"),
        ("moderate take", {"member": alice, "amount": "lots"}, "not a clear amount"),
        ("moderate unbar", {"member": alice}, "not barred"),
        ("moderate bar", {"member": server.member("Robot", bot=True)}, "Bots"),
        ("moderate ledger", {"member": stranger}, "no wallet"),
        ("settings reset", {"member": stranger}, "no wallet"),
    ):
        assert words in (await manager.run(command, **options)).refusal
    assert "Nothing has been logged" in (await manager.run("moderate log")).refusal


async def test_the_log_has_settings_and_seasons_and_keeps_names_as_text(server, manager):
    await manager.run("settings change", seasons="manual", min_bet=1500, hints=False)
    await manager.run("settings channels", add=server.channel)
    await manager.press(await manager.open("settings end_season"), "End the season")
    loud = server.member("**@everyone**")
    await manager.run("moderate bar", member=loud)
    log = await manager.open("moderate log")
    for words in (
        "`min_bet:` 1,500\n`hints:` off\n`seasons:` manual",
        f"`channels:` {server.channel.mention}",
        "ended season 1.",
        "barred **\\*\\*@\u200beveryone\\*\\***",
    ):
        assert words in log.text
    await delete(loud)
    assert "barred **A former player**" in (await manager.run("moderate log")).refusal
    assert "already barred" in (await manager.run("moderate bar", member=loud)).refusal


def test_the_longest_page_of_the_log_fits_in_a_message():
    settings = dict.fromkeys(GuildSettings.__struct_fields__, 1_000_000)
    del settings["zone_change"]  # which is never logged
    settings |= {"channels": [1 << 62] * 50, "timezone": "America/Argentina/ComodRivadavia"}
    by = Member(1, "_" * 32)
    page = Page([Entry(2e9, "settings", by, by, 0, settings)] * PAGE_SIZE, 1, 2)
    (frame, footer) = log_sheet(page).draw(language_for("de")).components
    texts = [part.get("content", "") for part in (*frame["components"], footer)]
    assert length("".join(texts)) <= LONGEST_TEXT


async def test_the_longest_page_of_a_ledger_fits_in_a_message(server, alice, manager, monkeypatch):
    def line(number):
        others = (Member((1 << 62) + 8 * number + seat, "_" * 32) for seat in range(7))
        return Line(Movement(2e9, 0, 7_000_000, "hand"), tuple((o, -1_000_000) for o in others))

    page = Page(list(map(line, range(ledger_pages.PAGE_SIZE))), 1, 2)
    monkeypatch.setattr(ledger_pages, "page", lambda *_: page)
    await alice.run("daily")
    ledger = await manager.open("moderate ledger", member=alice)
    assert ledger.text.count("and 2 more") == ledger_pages.PAGE_SIZE
    assert ledger.size <= LONGEST_TEXT


async def test_the_log_is_purged_as_the_bot_runs(server, alice, manager):
    await manager.run("moderate bar", member=alice)
    await server.wait(366 * 24 * 60 * 60)
    assert "Nothing has been logged" in (await manager.run("moderate log")).refusal
    assert "barred you" in (await alice.run("daily")).refusal


async def test_a_new_account_is_told_why_and_when_and_may_practise(alice, manager):
    saved = (await manager.run("settings change", min_account_days=30)).refusal
    assert "Least account age for chips: **30 days**" in saved
    due = int(discord.utils.snowflake_time(alice.id).timestamp()) + 30 * 24 * 60 * 60
    for command, options in (("daily", {}), ("chips", {}), ("blackjack", {"bet": "10"})):
        refusal = (await alice.run(command, **options)).refusal
        assert "at least 30 days old" in refusal
        assert f"<t:{due}:F>" in refusal
    assert "practice" in (await alice.open("blackjack", rules="casino")).text
