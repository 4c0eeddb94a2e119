"""What the clocks do about a member who does not answer."""

from engine.games.blackjack.moves import NO_INSURANCE
from engine.games.common import SOLO_SECONDS
from tests.process.running_bot import RunningBot, choices, press, seat_from
from tests.support.loopback import until


async def test_a_no_show_is_refunded_though_the_bot_was_killed(discord, tmp_path, each_database):
    running = RunningBot(discord, await discord.launch(tmp_path, each_database))
    ann, bob, cat = members = [discord.member(name) for name in ("ann", "bob", "cat")]
    opening = ann.slash(discord.guild().channel(), "tournament", buyin="100")
    seats = {ann: await seat_from(opening)}
    lobby = opening.message
    for member in (bob, cat):
        seats[member] = await seat_from(press(member, lobby, "join"))
    await press(ann, lobby, "start")
    await until(lambda: all("Level 1" in seat.text for seat in seats.values()))
    for member, labels in ((bob, "More Leave Confirm"), (ann, "More Host Pause")):
        for label in labels.split():
            await member.click(seats[member], label)
    await running.bot.restart()

    await running.runs_out(*members)
    assert sorted(map(running.balance, (ann, bob))) == [900, 1_100]
    assert running.balance(cat) == 1_000
    assert running.sql(f"SELECT count(*) FROM stats WHERE user_id = {cat.id}") == [(0,)]
    await until(lambda: "No-shows, refunded: cat" in lobby.text)
    await running.check()


async def test_an_unanswered_insurance_leaves_the_hand_to_play(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    while True:
        ann = discord.member("ann")
        table = (await ann.slash(discord.guild().channel(), "blackjack", bet="100")).message
        if "insure" in choices(table) and _plays_on(running.saved(table).game.round):
            break
    await running.knows_shown(table)
    discord.skip(SOLO_SECONDS + 1)
    await until(lambda: "insure" not in choices(table))
    assert ("hit" in choices(table), running.stake(ann)) == (True, 100)


def _plays_on(dealt):
    """Whether neither the player nor the dealer has a natural."""
    return dealt.play(NO_INSURANCE.name).actor is not None
