import pytest

from tests.cogs.play.test_tournament import opened
from tests.support.button_rows import wrapped_rows
from tests.support.poker_night import BOARD, on_turn, start


@pytest.fixture
async def result(server, alice, bob):
    """Of one hand, in which Bob calls Alice's all-in with the worst cards."""
    server.deal(f"7S 2H AS AH {BOARD.replace('2C 7D', 'KC QD')}")
    await start(alice, bob, buyin="1000")
    await alice.act("Host", "End the night", "All-in")
    await bob.choose("call")
    await server.run_out()
    return server.public[-1]


async def test_it_is_private_outlasts_a_restart_and_opens_the_hand(server, result, bob):
    await server.wait(60 * 60)
    await server.restart()
    public = [message.text for message in server.public]
    answer = await bob.press(result, "Review my night")
    assert "⚠️ You: **Call**. Better: **Fold**. That cost about" in answer.refusal
    assert "A♠" not in answer.private
    assert (await bob.press(answer.message, "Hand 1")).message.has("Review")
    assert [message.text for message in server.public] == public


async def test_a_seat_has_it_and_stays_as_it_is(result, bob):
    seat, before = bob.seat, bob.seat.text
    assert "Hand 1, with" in (await bob.press(seat, "Review my night")).private
    assert seat.text == before


async def test_an_onlooker_has_nothing_to_review(result, carol):
    assert "not finished a hand" in (await carol.press(result, "Review my night")).refusal


async def test_it_is_refused_once_hints_are_off(result, bob, manager):
    await manager.run("settings change", hints=False)
    assert "turned off" in (await bob.press(result, "Review my night")).refusal


async def test_with_hints_off_a_result_has_no_such_button(server, heads_up, alice, manager):
    await manager.run("settings change", hints=False)
    await alice.act("Host", "End the night", "Fold")
    assert server.public[-1].buttons == heads_up.buttons == ["All my hands"]


async def test_a_tournament_is_reviewed_without_its_finish(server, alice, bob):
    lobby = await opened(alice, bob, buyin="100")
    await alice.press(lobby, "Start")
    for choice in ("allin", "call"):
        await on_turn([alice, bob]).choose(choice)
    await server.run_out()
    assert "1 hand · 1 decision" in (await bob.press(server.public[-1], "Review my night")).private


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR"])
async def test_the_results_buttons_fit_a_phone(server, alice, bob, locale):
    await start(alice, bob)
    server.speak(locale)
    await alice.choose("more", "host", "end", "fold")
    result = server.public[-1]
    assert (len(result.rows[0]), list(wrapped_rows(result.stored.components))) == (2, [])
