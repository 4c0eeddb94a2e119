"""The simulated clock starts on Thursday 1 January 2026, at midnight UTC."""

NEW_YEAR, HOUR = 1_767_225_600, 3600


async def test_a_manager_types_a_city_and_the_server_keeps_its_time(manager, alice):
    await manager.run("settings change", seasons="monthly")
    saved = await manager.run("settings change", timezone="berlin")
    assert "Time zone: **Europe/Berlin**" in saved.private
    due = f"this server's midnight, <t:{NEW_YEAR + 23 * HOUR}:R>"
    assert due in (await alice.run("daily")).private
    lobby = await alice.open("tournament", starts="Friday 20:00")
    assert f"<t:{NEW_YEAR + (24 + 19) * HOUR}:" in lobby.text
    season = await manager.run("settings change", seasons="monthly")
    assert f"<t:{NEW_YEAR + (31 * 24 - 1) * HOUR}:" in season.private


async def test_zones_are_suggested_as_a_manager_types(manager):
    async def suggested(text):
        found = await manager.actor.autocomplete(
            manager.channel, "settings change", "timezone", text
        )
        return [choice["value"] for choice in found]

    assert await suggested("New York") == ["America/New_York"]
    assert len(await suggested("a")) == 25


async def test_an_unknown_zone_is_quoted_as_text_and_changes_nothing(manager):
    answer = await manager.run("settings change", timezone="**Narnia**", daily_chips=5)
    assert r'no time zone called "\*\*Narnia\*\*"' in answer.refusal
    shown = (await manager.run("settings show")).private
    assert ("Time zone: **UTC**" in shown, "Daily chips: **500**" in shown) == (True, True)
