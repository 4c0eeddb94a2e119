"""The host's privacy policy and contact."""

import pytest

from tests.support.simulated import simulated


@pytest.mark.parametrize("command", ["privacy", "help"])
@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("card_club@example.org", r"card\_club@example\.org"),
        ("Ask at https://example.org/a_b", "Ask at <https://example.org/a_b>"),
        ("**{0}**", r"\*\*{0}\*\*"),
    ],
)
async def test_they_are_shown_as_the_host_gave_them(tmp_path, command, contact, shown):
    given = {"privacy_policy_url": "https://example.org/our_policy", "host_contact": contact}
    async with simulated(tmp_path / "croupier.sqlite3", **given) as server:
        text = (await server.member("Alice").run(command)).private
    assert "Privacy policy: <https://example.org/our_policy>" in text
    assert f"Who runs this bot: {shown}" in text


@pytest.mark.parametrize("command", ["privacy", "help"])
async def test_nothing_stands_in_their_place(alice, command):
    text = (await alice.run(command)).private
    assert ("Privacy policy" in text, "Who runs" in text) == (False, False)
