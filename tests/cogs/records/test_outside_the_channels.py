"""Outside the channels for games, nothing is left for the others to see."""

import asyncio

import pytest

COMMANDS = [
    ("leaderboard", {}, "Leaderboard"),
    ("stats", {}, "Record of Alice"),
    ("compare", {"black": "2H 3D 5S 9C KD", "white": "2C 3H 4S 8C AH"}, "White wins"),
]


@pytest.fixture
async def outside(server, alice, manager):
    await manager.run("settings channels", add=server.channel)
    return alice.at(server.new_channel())


@pytest.mark.parametrize(("command", "options", "words"), COMMANDS)
async def test_an_answer_is_private_there_and_public_in_a_listed_channel_or_its_thread(
    server, alice, outside, command, options, words
):
    assert words in (await outside.run(command, **options)).refusal
    for channel in (server.channel, server.new_thread()):
        await alice.at(channel).run(command, **options)
        assert words in server.public_in(channel)[-1].text


@pytest.mark.parametrize(("command", "options", "words"), [*COMMANDS, ("daily", {}, "+500")])
async def test_it_is_private_even_if_the_settings_come_late(
    server, outside, command, options, words
):
    with server.slowed():
        assert (await outside.run(command, **options)).deferred
    assert [words in message.text for message in outside.private] == [True]
    assert server.public_in(outside.channel) == []


async def test_a_slow_answer_is_deferred_in_private(server, outside, monkeypatch):
    read, reads = server.bot.store.read, []

    async def second_is_late(job):
        reads.append(job)
        if len(reads) == 2:
            server.env.backend.advance_clock(2)
            await asyncio.sleep(0.06)
        return await read(job)

    monkeypatch.setattr(server.bot.store, "read", second_is_late)
    answer = await outside.run("stats")
    assert (answer.requests[0].json["type"], answer.requests[0].json["data"]["flags"]) == (5, 64)
    assert "Record of Alice" in answer.refusal
