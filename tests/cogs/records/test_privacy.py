import json

from tests.support.poker_night import start
from tests.support.privacy_menu import delete, take_a_break

DAY = 24 * 60 * 60


async def download(member):
    answer = await member.press(await member.open("privacy"), "Download")
    return json.loads(answer.files["croupier-data.json"])


async def test_the_download_holds_a_members_own_data_and_nobody_elses(alice, bob):
    assert "30 days" in (await alice.run("privacy")).refusal
    await alice.run("daily")
    await bob.play(await alice.open("poker", opponent=bob), "Accept")
    data = await download(alice.in_dm)
    assert [(wallet["name"], wallet["balance"]) for wallet in data["wallets"]] == [("Alice", 1_500)]
    assert [played["game"] for played in data["history"]] == ["showdown"]
    assert "Bob" not in json.dumps(data)
    assert str(bob.id) not in json.dumps(data)


async def test_the_download_holds_no_seed_or_unseen_card_of_a_table_in_play(server, alice, bob):
    server.deal("KS KH AS AH")
    table = await start(alice, bob)
    await alice.act("Fold")
    await server.wait(5)
    assert "hand 2" in table.text
    text = json.dumps(await download(alice))
    assert '"AS"' in text
    assert [secret for secret in (*server.secrets, '"KS"', "Ks") if secret in text] == []


async def test_nothing_happens_without_a_confirmation(alice):
    await alice.run("daily")
    menu = await alice.open("privacy")
    for label in ("Delete", "Cancel", "Take a break", "1 year", "Cancel"):
        await alice.press(menu, label)
    assert menu.buttons == ["Download", "Take a break", "Delete"]
    assert await alice.balance() == 1_500
    assert (await download(alice))["excluded_until"] is None


async def test_deleting_removes_everything_and_is_no_way_to_fresh_chips(server, alice, bob):
    await alice.run("daily")
    server.deal("TS TH KS 8H")
    await alice.play(await alice.open("blackjack", bet="100"), "Stand")
    assert "Alice" in (await bob.open("leaderboard")).text
    await delete(alice)
    left = await download(alice)
    kept = [name for name, held in left.items() if held]
    assert kept == ["user_id", "deletion_remembered_until", "markers"]
    assert [marker["kind"] for marker in left["markers"]] == ["daily", "deleted wallet"]
    assert "Alice" not in (await bob.open("leaderboard")).text
    assert "had today's" in (await alice.run("daily")).refusal
    assert await alice.balance() == 0


async def test_deleting_while_seated_does_not_harm_the_others(server, alice, bob):
    server.deal("TS 9S TD 7H KH 8C")
    table = await alice.open("blackjack", bet="100", seats=2)
    await bob.fill(table, "Join", "200")
    await alice.play(table, "Start")
    await delete(alice)
    await server.wait(2)
    assert "Alice" not in table.text
    await bob.play(table, "Stand")
    assert await bob.balance() == 1_200


async def test_deleting_an_invitee_or_a_challenger_takes_their_name_off(server, alice, bob, carol):
    dave = server.member("Dave")
    tables = [await alice.open("poker", opponent=bob), await carol.open("poker", opponent=dave)]
    await delete(bob)
    await delete(carol)
    await server.wait(2)
    for table in tables:
        assert "A former player left" in table.text


async def test_a_break_bars_betting_outlasts_a_deletion_and_then_ends(server, alice, bob):
    own = await alice.open("poker", buyin="200")
    await take_a_break(alice)
    await server.wait(2)
    assert own.buttons == []
    assert await alice.balance() == 1_000
    assert "break" in (await alice.run("chips")).refusal
    table = await bob.open("poker", buyin="200")
    assert "break" in (await alice.press(table, "Join")).refusal
    assert (
        "practice" in (await alice.at(server.new_channel()).open("blackjack", rules="casino")).text
    )
    await delete(alice)
    await alice.run("daily")
    assert "break" in (await alice.run("blackjack", bet="10")).refusal
    await server.wait(7 * DAY)
    assert "bet 10" in (await alice.open("blackjack", bet="10")).text
