"""Whatever the names, the cards and the state, a message is safe, fits, and is valid."""

import random
import re
from itertools import cycle

import pytest

from tests.support.schema import validate

HOSTILE = "@everyone <@&1> [a](http://b.c) *_~`|\n# <t:1> {0}"
# The names that grow most: by escapes, by UTF-16, and by the marks around right-to-left text.
WORST_NAMES = ["*" * 32, "🂡" * 32, "א" + "@" * 31]
with_faces = pytest.mark.parametrize("card_emoji", [True])


def shown(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u200b", "").replace("\u200a", "")


@pytest.mark.parametrize(
    "name", ["@everyone <@&1> <t:1> {0}", "[a](https://b.c) discord.gg/a", "> # **a** _b_ `c` \\"]
)
async def test_a_nickname_stays_text_everywhere(server, bob, manager, name):
    member = server.member(name)
    server.deal("TS TD 9H 8C")
    table = await member.open("blackjack", bet="10", seats=2)
    await bob.fill(table, "Join", "10")
    await member.play(table, "Start")
    messages = [table, (await bob.press(table, "Hit")).message]
    await member.play(table, "Leave")
    await bob.play(table, "Leave")
    messages += [await member.open(command) for command in ("stats", "leaderboard", "history")]
    messages.append(await manager.open("settings grant", member=member, amount="1"))
    invitation = await member.open("poker", opponent=bob)
    for message in (*messages, invitation):
        assert name in shown(message.text)
        for markup in ("@everyone", "<@&1>", "<t:1>", "](", "https:", "discord.gg", "**a**", "`c`"):
            assert markup not in message.text
    assert [message.pinged for message in messages] == [[]] * len(messages)
    assert invitation.pinged == [bob.id]


async def test_typed_text_stays_text(alice):
    table = await alice.open("poker")
    await alice.fill(table, "Cut", HOSTILE)
    await alice.play(table, "Play again")
    answers = [await alice.run("verify")]
    for word in HOSTILE.split():
        answers.append(await alice.run("compare", black=word, white="2C 3H 4S 8C AH"))
    assert "@everyone" in shown(answers[0].refusal)
    for answer in answers:
        assert not re.search(r"@everyone|<@&1>|\]\(|http:|<t:1>|\n# ", answer.refusal)


@with_faces
async def test_card_faces_are_used_wherever_cards_show_and_compare_reads_them(server, alice):
    table = await alice.open("poker")
    black, white = re.findall(r"^## (.+)", table.text, re.MULTILINE)
    assert re.fullmatch(r"(<:card_\w\w:\d+> ?){5}", black)
    assert (await alice.open("compare", black=black, white=white)).cards == table.cards
    holdem = await alice.open("poker", computers=1)
    assert "<:card_back:" in holdem.text
    await alice.act("Call")
    assert "<:card_" in await alice.tap("Hint")
    for message in (holdem, await alice.open("history")):
        assert "<:card_" in message.text
        assert not re.search("[♠♥♦♣]", message.text)


@with_faces
@pytest.mark.parametrize("name", WORST_NAMES[1:], ids=["wide", "escaped"])
async def test_five_seats_of_four_long_hands_fit_as_text(server, manager, name):
    host, *others = members = [server.member(name) for _ in range(5)]
    seat = "22" + "3A456" * 4
    ranks = "22222T22222T" + seat * 5
    suits = {rank: cycle("SHDC") for rank in ranks}
    server.deal(" ".join(rank + next(suits[rank]) for rank in ranks))
    for member in members:
        await manager.run("settings grant", member=member, amount="1m")
    table = await host.open("blackjack", bet="250k", seats=5)
    for member in others:
        await member.fill(table, "Join", "250k")
    await host.play(table, "Start")
    assert "<:card_" in table.text
    for member in members:
        await member.play(table, *["Split"] * 3, *["Hit"] * 16)
    for member in members:
        await member.fill(table, "Cut", "x")
    for message in (table, await host.open("history")):
        hands = re.findall(r"^(?:#+ )?((?:\w+[♠♥♦♣]\S? ?)+)", message.text, re.MULTILINE)
        assert sorted(len(hand.split()) for hand in hands) == [2] + [6] * 20
        assert "<:card_" not in message.text
        assert message.size <= 4000
    assert table.text.count("wins 1,000,000") == 5
    assert "Best moves" in (await host.press(table, "Review")).refusal


@with_faces
@pytest.mark.parametrize("name", WORST_NAMES, ids=["markup", "wide", "escaped"])
async def test_eight_holdem_seats_that_split_a_pot_fit(server, manager, name):
    host, *others = members = [server.member(name) for _ in range(8)]
    server.deal(" ".join(rank + suit for rank in "2345" for suit in "SHDC") + " TS JS QS KS AS")
    for member in members:
        await manager.run("settings grant", member=member, amount="1m")
    table = await host.open("poker", buyin="1m")
    for member in others:
        await member.press(table, "Join")
    await host.play(table, "Start")
    for member in members[3:] + members[:3]:
        await member.act("All-in")
    await server.run_out()
    for member in members:
        await member.submit(await member.ask("Cut"), "x")
    for message in (table, host.seat, await host.open("history")):
        assert len(set(re.findall(r"<:card_\w\w:|\w[♠♥♦♣]", message.text))) == 21
        assert "split the pot of 8,000,000" in message.text
        assert message.size <= 4000


async def test_the_command_sync_is_valid_under_discords_schema(server):
    (sync,) = [request for request in server.requests if request.method == "PUT"]
    validate(sync.method, sync.path, sync.json)
    assert len(sync.json) == 17
    assert not server.bot.intents.members
    assert not server.bot.intents.message_content
    assert not server.bot.intents.presences


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("blackjack", {}),
        ("blackjack", {"rules": "classroom", "seats": 2, "deck": "shuffled"}),
        ("blackjack", {"bet": "50", "seats": 3}),
        ("poker", {"buyin": "200"}),
        ("poker", {"computers": 7}),
    ],
    ids=["simple", "classroom", "casino", "holdem", "computers"],
)
async def test_any_button_in_any_state_gets_a_valid_answer(
    server, alice, bob, carol, command, options
):
    chance, screens = random.Random(1), set()
    members = [alice, bob, carol] if {"seats", "buyin"} & set(options) else [alice]
    table = await alice.open(command, **options)
    for _ in range(80):
        member = chance.choice(members)
        if not table.buttons:
            table = await alice.open(command, **options)
        elif chance.random() < 0.05:
            await server.wait(62)
        else:
            message = member.seat if member.seats and chance.random() < 0.9 else table
            answer = await member.press(message, chance.choice(message.buttons))
            if answer.result.modal:
                await member.submit(answer, chance.choice(["50", "all", "?"]))
        screens.add(table.text)
    assert len(screens) > 10
