"""A computer's slow turn is worked out with no transaction open."""

import threading

import pytest

from engine.games.poker.computers import levels
from engine.tables import computer_turns


@pytest.fixture
def solved_on(monkeypatch):
    threads, analyse = [], levels.analyse

    def noted(*arguments):
        threads.append(threading.current_thread().name.split("_")[0])
        return analyse(*arguments)

    monkeypatch.setattr(levels, "analyse", noted)
    return threads


async def call_down(server, alice):
    server.deal("5h 4h Ah Ad Ks Qd 9c 8c 2s")
    await alice.run("poker", computers=1, level="hard")
    while labels := [label for label in alice.seat.buttons if label.startswith(("Check", "Call"))]:
        await alice.act(labels[0])
    assert "wins" in alice.seat.text


async def test_hard_solves_a_river_on_a_thread_of_its_own(server, alice, solved_on):
    await call_down(server, alice)
    assert set(solved_on) == {"computers"}
    assert "1 of 1" in (await alice.run("history")).private


async def test_with_too_many_waiting_it_plays_without_the_solver(
    server, alice, solved_on, monkeypatch
):
    monkeypatch.setattr(computer_turns, "_MOST_WAITING", 0)
    await call_down(server, alice)
    assert solved_on == []


async def test_a_clock_that_deals_to_short_computers_does_the_same(server, alice, solved_on):
    table = await alice.open("tournament", computers=5, speed="turbo")
    await alice.press(table, "Start")
    for _ in range(60):
        if solved_on:
            break
        if "Sit in" in alice.seat.buttons:
            await alice.act("Sit in")
        await server.wait(40)
    assert set(solved_on) == {"computers"}
