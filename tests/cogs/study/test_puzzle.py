"""/puzzle, as members play it."""

import re

from engine.coach.drills import library
from tests.support.study import move_for

DAY = 24 * 60 * 60


async def tried(person, *, right=True):
    message = await person.open("puzzle")
    spot = library.puzzle_of(int(message.custom_ids[0].split(":")[1]))
    await person.choose(move_for(spot, right=right), on=message)
    return message


async def test_everyone_gets_the_same_spot_privately_even_after_a_restart(server, alice, bob):
    first = await alice.open("puzzle")
    await server.restart()
    second = await bob.in_dm.open("puzzle")
    assert (first.text, first.custom_ids) == (second.text, second.custom_ids)
    await alice.click(first, first.custom_ids[0])
    assert (first.buttons, server.public) == (["Share"], [])


async def test_a_try_shows_the_answer_the_servers_choices_and_the_streak(server, alice, bob, carol):
    await tried(alice)
    await server.wait(DAY)
    await tried(bob)
    assert "A new streak can start tomorrow." in (await tried(carol, right=False)).text
    text = (await tried(alice)).text
    for part in (
        "✅",
        "3 answers given in this server:",
        "` 67% ",
        "` 33% ",
        "Streak: 2 days",
        "2 of 2",
    ):
        assert part in text


async def test_a_second_try_shows_the_first_wherever_it_is_made(server, alice):
    waiting = await alice.in_dm.open("puzzle")
    await tried(alice, right=False)
    for custom_id in waiting.custom_ids:
        await alice.in_dm.press_id(waiting, custom_id)
        assert "❌" in waiting.text
    assert "this server" not in waiting.text
    assert "Solved 0 of 1" in (await alice.open("puzzle")).text


async def test_yesterdays_button_brings_todays_puzzle_and_uses_no_try(server, alice):
    message = await alice.open("puzzle")
    await server.wait(DAY)
    await alice.click(message, message.custom_ids[0])
    assert "did not count" in message.text
    assert message.custom_ids == (await alice.open("puzzle")).custom_ids
    assert not message.has("Share")


async def test_sharing_posts_once_spoils_nothing_and_invites_others(server, bob):
    alice = server.member("@everyone **x**")
    message = await tried(alice)
    await server.at_once(*[(alice, message, message.id_of("Share"))] * 2)
    (shared,) = server.public
    assert "solved it.\n🔥 **Streak: 1 day**" in shared.text
    assert not re.search(r"[♠♥♦♣%]|Fold|Call|Check|Raise|Bet|All-in|\*\*x|@everyone", shared.text)
    before = shared.text
    assert "You get one try." in (await bob.press(shared, "Try today's puzzle")).private
    assert (shared.text, shared.pinged) == (before, [])


async def test_a_share_that_discord_refused_can_be_made_again(server, alice):
    message = await tried(alice, right=False)
    server.fail_next("POST", "/interactions/*", 404, 10062)
    await alice.press(message, "Share")
    assert server.public == []
    await alice.press(message, "Share")
    assert "Alice missed this one." in server.public[0].text


async def test_nothing_is_shared_outside_the_channels_for_games(server, alice, manager):
    message = await tried(alice)
    await manager.run("settings channels", add=server.new_channel())
    assert "channel" in (await alice.press(message, "Share")).refusal
    assert not (await alice.open("puzzle")).has("Share")
    assert server.public == []
