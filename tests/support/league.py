"""Start a league and play its evenings. The simulated year begins on a Thursday."""

from engine.store.schema import DAY
from tests.support.poker_night import on_turn

FRIDAY = 1_767_384_000  # 2 January 2026, 20:00 UTC
WEEK = 7 * DAY


async def wait_until(server, moment):
    await server.wait(max(0, moment - server.env.now().timestamp()))
    for _ in range(3):
        await server.wait(2)


async def start(manager, **options):
    return await manager.run("league start", **{"name": "Club", "when": "Friday 20:00"} | options)


async def lobby_for(server, evening):
    for _ in range(3):  # an earlier evening may have to be called off first
        await wait_until(server, evening - DAY)
    return next(m for m in reversed(server.public) if m.has("Join") and f"{evening}:F" in m.text)


async def play(server, evening, *members):
    """The members finish in their order, since all but the first leave."""
    lobby = await lobby_for(server, evening)
    for member in members:
        await member.press(lobby, "Join")
    await wait_until(server, evening)
    for member in members:
        await member.press(lobby, "My cards")
    await server.wait(61)
    winner, runner_up, *others = members
    for member in others:
        await member.act("Leave")
    for _ in range(6):  # in which any third player is blinded down, and the winner shows up
        if not (actor := on_turn([winner, runner_up])):
            await server.wait(5)
        else:
            await actor.act("Fold" if actor is winner else "Min")
    await winner.act("Sit out")
    await runner_up.act("Leave")
    while lobby.offers("cards"):
        await server.wait(31)
    return server.public[-1]
