"""/train, as a member plays it."""

from functools import partial

import pytest

from engine.coach.drills import library
from engine.store import drills, member_rows
from tests.support.button_rows import wrapped_rows
from tests.support.privacy_menu import delete, take_a_break
from tests.support.study import move_for


async def dealt(person):
    return await person.server.bot.store.read(partial(drills.dealt, user_id=person.id))


async def answer(person, message, *, right=True):
    spot = library.find((await dealt(person)).spot)
    return await person.choose(move_for(spot, right=right), on=message)


async def answered(person):
    records = await person.server.bot.store.read(partial(drills.records, user_id=person.id))
    return records[drills.ALL].answered if records else 0


@pytest.mark.parametrize("kind", library.KINDS)
async def test_one_private_message_deals_spot_after_spot(server, alice, kind):
    message = await alice.open("train", kind=kind)
    for right in (False, True, True):
        assert "What is your move?" in message.text
        assert library.kind_of((await dealt(alice)).spot) == kind
        pressed = await answer(alice, message, right=right)
        assert (len(pressed.requests), "✅" in message.text) == (1, right)
        assert " costs " in message.text
        await alice.press(message, "Next")
    assert "🔥 2 in a row" in message.text
    assert (len(alice.private), server.public) == (1, [])
    assert await alice.balance() == 1000


async def test_the_record_gives_each_kind_and_chooses_the_next(server, alice):
    message = await alice.open("train", kind="push")
    await answer(alice, message)
    await alice.press(message, "Next")
    await answer(alice, message, right=False)
    await alice.press(message, "My record")
    assert "**Push or fold** · 1 of 2 right (50%)\n-# Streak 0, best 1" in message.text
    assert "**River**\n-# Not tried yet" in message.text
    await alice.press(message, "River")
    assert message.text.startswith("### River")


async def test_a_doubled_press_counts_once_and_skips_nothing(server, alice):
    message = await alice.open("train", kind="push")
    await server.at_once(*((alice, message, each) for each in message.custom_ids * 2))
    assert (await answered(alice), message.has("Next")) == (1, True)
    await server.at_once(*[(alice, message, message.id_of("Next"))] * 2)
    await answer(alice, message)
    assert await answered(alice) == 2


async def test_a_press_on_an_older_message_answers_nothing(alice):
    old, new = await alice.open("train"), await alice.open("train")
    await answer(alice, new)
    await alice.press(new, "Next")
    await alice.click(old, old.custom_ids[0])
    assert "did not count" in old.text
    assert (await answered(alice), old.custom_ids) == (1, new.custom_ids)


async def test_the_buttons_outlast_a_restart_in_a_dm(server, alice):
    alice = alice.in_dm
    message = await alice.open("train")
    await server.restart()
    await answer(alice, message)
    assert "✅" in message.text


async def test_it_stays_open_on_a_break_and_where_hints_are_off(alice, manager):
    await manager.run("settings change", hints=False)
    await take_a_break(alice)
    await answer(alice, message := await alice.open("train"))
    assert "✅" in message.text
    assert (await alice.open("puzzle")).buttons


async def test_a_button_from_before_a_deletion_counts_for_nothing(alice):
    message = await alice.open("train")
    await delete(alice)
    await alice.click(message, message.custom_ids[0])
    assert await answered(alice) == 0


@pytest.mark.parametrize("custom_id", ["train", "train:x:deal", "train:all:x:fold", "puzzle:x:y"])
async def test_an_unknown_button_is_explained(alice, custom_id):
    pressed = await alice.press_id(await alice.open("train"), custom_id)
    assert "don't know that button" in pressed.refusal


@pytest.mark.parametrize("locale", ["de", "es-ES", "fr", "pt-BR"])
async def test_no_row_of_buttons_wraps(server, alice, locale):
    server.speak(locale)
    await answer(alice, message := await alice.open("train"))
    await alice.choose("record", on=message)
    await alice.click(puzzle := await alice.open("puzzle"), puzzle.custom_ids[0])
    await alice.choose("share", on=puzzle)
    assert [row for request in server.requests for row in wrapped_rows(request.json)] == []


async def test_maintenance_forgets_old_spots_and_answers_but_not_the_record(server, alice):
    await answer(alice, await alice.open("train"))
    await alice.click(puzzle := await alice.open("puzzle"), puzzle.custom_ids[0])
    await server.restart(down_for=31 * 24 * 60 * 60)
    await server.wait(1)
    assert (await dealt(alice), await answered(alice)) == (None, 1)
    rows = await server.bot.store.read(partial(member_rows.by_table, user_id=alice.id))
    assert (len(rows["puzzle_answers"]), len(rows["puzzle_stats"])) == (0, 1)
