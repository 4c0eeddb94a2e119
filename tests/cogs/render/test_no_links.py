"""What a member names is never posted as a link."""

import re
from urllib.parse import unquote

import pytest

LINKS = [
    "https://evil.example/a",
    "discord.gg/free",
    "discord.com/invite\\free",
    "[Friday](http://1.2.3.4)",
    "<steam://run/1>",
    "discord%2Egg/free",
    "discord。gg/free",
    "discord.\u200bgg/free",
    "discord\\.gg/free",
    "www.evil.example",
]


def has_link(markdown):
    """As the most forgiving reader would find one."""
    text = unquote(re.sub("[\\\\\u200b]", "", markdown)).replace("。", ".")
    return bool(re.search(r"://|\w\.[a-z]{2}", text))


def spelling(text):
    return re.sub(r"[\\\s]", "", text)


@pytest.mark.parametrize("name", LINKS)
async def test_a_tournaments_name_can_be_read_but_not_followed(server, alice, bob, name):
    assert has_link(name)
    lobby = await alice.open("tournament", name=name)
    await bob.press(lobby, "Join")
    await alice.play(lobby, "Start")
    assert spelling(name) in spelling(lobby.text)
    assert not any(has_link(message.text) for message in (lobby, alice.seat, bob.seat))


async def test_nor_can_a_members_name(server):
    member = server.member("discord.gg/free")
    assert not has_link((await member.open("stats")).text)


async def test_a_name_with_no_address_in_it_is_left_as_it_is(alice):
    lobby = await alice.open("tournament", name="No. 2: 20:30, 1.5k... 100%")
    assert "No. 2: 20:30, 1.5k... 100%" in lobby.text.replace("\\", "")
