"""The steps through /privacy, as a member takes them."""


async def delete(member):
    menu = await member.open("privacy")
    await member.press(menu, "Delete")
    assert "deleted" in (await member.press(menu, "Delete everything")).refusal


async def take_a_break(member):
    menu = await member.open("privacy")
    for label in ("Take a break", "1 week", "Start a break of 1 week"):
        await member.press(menu, label)
    assert "has begun" in menu.text
