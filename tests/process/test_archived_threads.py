"""An archived thread refuses every edit, so a table there is posted anew."""

import pytest

from tests.process.running_bot import cards_on, choices, press, turn
from tests.support.loopback import Callback, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def thread(shared_bot):
    return shared_bot.discord.guild().channel().thread()


async def replacement(running, old):
    """Waits until one other message has the table's buttons, and the database knows it."""

    def live():
        return [message for message in old.channel.messages.values() if message.buttons]

    await until(lambda: "has moved" in old.text and len(live()) == 1)
    (new,) = live()
    await until(lambda: running.saved(new).message_id == new.id)
    assert list(old.channel.messages.values()) == [old, new]
    return new


def refused(running, since):
    return [request for request in running.discord.requests()[since:] if request.error]


@pytest.mark.parametrize("route", ["token", "channel"])
async def test_a_timeout_is_posted_anew(running, thread, route):
    if route == "token":
        thread.app_permissions = 0
    ann, old = await running.classroom(thread)
    await running.knows_shown(old)
    if route == "channel":
        running.discord.expire_tokens()
    thread.archived = True
    running.discord.skip(601)
    new = await replacement(running, old)
    assert ("again" in choices(new), running.rounds(ann)) == (True, 1)


async def test_a_press_is_answered_with_a_new_message(running, thread):
    ann, old = await running.classroom(thread)
    before, thread.archived = turn(old), True
    answer = await press(ann, old, "shuffle")
    new = await replacement(running, old)
    assert (answer.callback, answer.message, turn(new)) == (Callback.MESSAGE, new, before + 1)
    await press(ann, new, "shuffle")
    assert turn(new) == before + 2


async def test_a_deferred_press_is_followed_by_a_new_message(running, thread):
    thread.app_permissions = 0
    ann, old = await running.classroom(thread)
    before, thread.archived = turn(old), True
    with running.locked():
        answer = press(ann, old, "shuffle")
        await until(lambda: answer.callback)
    new = await replacement(running, old)
    assert (answer.callback, turn(new)) == (Callback.DEFER, before + 1)


def seats_of(running, member):
    """Every private message that the member has been sent, oldest first."""
    theirs = [
        exchange
        for exchange in running.discord.rest.exchanges.values()
        if exchange.payload.get("member", {}).get("user", {}).get("id") == str(member.id)
    ]
    sent = {message for each in theirs for message in (each.original, *each.followups) if message}
    return sorted((message for message in sent if message.ephemeral), key=lambda m: m.id)


async def test_seats_are_posted_anew_and_stay_private(running, thread):
    ann, bob, old = await running.holdem(thread)
    hands = {member: cards_on(running.seats[member]) for member in (ann, bob)}
    await running.offers(ann, "call")
    thread.archived = True
    earlier = dict(running.seats)
    await press(ann, running.seats[ann], "call")
    new = await replacement(running, old)
    await until(lambda: seats_of(running, bob)[-1] is not earlier[bob])
    for member in (ann, bob):
        running.seats[member] = seats_of(running, member)[-1]
        assert cards_on(running.seats[member]) == hands[member]
    assert cards_on(new) == set()
    await running.play(bob, "check")
    await running.all_show(new, ann, bob)


async def test_a_post_that_fails_for_a_moment_is_tried_again(running, thread):
    _, old = await running.classroom(thread)
    await running.knows_shown(old)
    running.discord.expire_tokens()
    fault = running.discord.fail("post", 503, channel=thread)
    thread.archived = True
    running.discord.skip(601)
    await until(lambda: fault.hits)
    await until(lambda: running.discord.skip(1) or not thread.archived)
    assert "again" in choices(await replacement(running, old))


async def test_a_locked_thread_is_left_alone_and_its_table_returns_when_it_is_unlocked(
    running, thread
):
    ann, old = await running.classroom(thread)
    await running.knows_shown(old)
    thread.archived = thread.locked = True
    since = len(running.discord.requests())
    running.discord.skip(601)
    await until(lambda: running.rounds(ann))
    for _ in range(8):
        await running.idles(31)
    posts = [r.route for r in refused(running, since) if r.error == 160005]
    edits = [r for r in refused(running, since) if r.error == 50083]
    assert (posts, len(edits)) == (["followup", "post"], 3)

    thread.locked = False
    await until(lambda: running.discord.skip(5) or not thread.archived)
    assert "again" in choices(await replacement(running, old))


async def test_a_table_in_a_thread_that_stays_locked_closes_and_pays(running, thread):
    ann, bob, _ = await running.holdem(thread)
    thread.archived = thread.locked = True
    await running.runs_out(ann, bob)
    assert running.balance(ann) + running.balance(bob) == 2000


async def test_a_panel_that_cannot_be_updated_says_why(running, thread):
    ann = running.discord.member("ann")
    panel = (await ann.slash(thread, "privacy")).message
    thread.archived = True
    delete = next(label for label in panel.buttons if label.startswith("Delete"))
    assert "This thread is archived" in (await ann.click(panel, delete)).text
