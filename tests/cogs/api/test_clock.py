from email.utils import formatdate
from types import SimpleNamespace

import pytest

from cogs.api import clock

NOON = 1_800_014_400


@pytest.fixture
def machine(monkeypatch):
    """Its monotonic clock, just after a first response that was dated noon."""
    machine = SimpleNamespace(seconds=500.0)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: machine.seconds))
    monkeypatch.setattr(clock, "_offset", None)
    monkeypatch.setattr(clock, "_doubted", None)
    monkeypatch.setattr(clock, "_jumped_at", 0)
    clock.note_date(formatdate(NOON, usegmt=True), sent=499.5)
    return machine


def test_a_slow_response_or_a_replayed_interaction_does_not_put_it_back(machine):
    machine.seconds += 10
    clock.note_date(formatdate(NOON + 1, usegmt=True), sent=500)
    clock.note_past(NOON - 60)
    assert (clock.now(), clock.jumped_at()) == (NOON + 10, 0)


def test_a_monotonic_clock_that_gains_is_corrected(machine):
    machine.seconds += 3604
    clock.note_date(formatdate(NOON + 3600, usegmt=True), sent=machine.seconds)
    assert clock.now() == NOON + 3601


def test_a_suspended_machine_catches_up_and_notes_the_gap(machine):
    clock.note_past(NOON + 900)
    assert clock.now() == clock.jumped_at() == NOON + 900


@pytest.mark.parametrize("error", [-86_400, 86_400])
def test_a_date_that_is_far_out_needs_a_second_in_a_row(machine, error):
    times = []
    for date in (NOON + error, NOON, NOON + error, NOON + error):
        clock.note_date(formatdate(date, usegmt=True), sent=500)
        times.append(clock.now() - NOON)
    assert times == [0, 0, 0, pytest.approx(error, abs=1)]


@pytest.mark.parametrize("header", ["", "soon", "Sat, 99 Dec 2026 00:00:00 GMT"])
def test_a_response_without_a_date_changes_nothing(machine, header):
    clock.note_date(header, sent=500)
    assert clock.now() == NOON
