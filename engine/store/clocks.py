"""The clock of each thing that a game waits for. Every game's waits are timed here."""

from math import inf

from msgspec import Struct

from engine.games.game import Game, Wait

REMINDER_SECONDS = 20

_CLOSED = Wait(10 * 60)  # for how long a closed table is kept, if its end cannot be shown


class Clock(Struct, omit_defaults=True):
    """Saved with its table, and changed in place."""

    wait: Wait
    turn: int  # of the wait's player
    started: float
    version: int  # the table's first that shows this wait
    ran_at: float = 0  # for a wait that keeps its time: the last time that is known to count
    reminded: bool = False
    paused: bool = False  # until `version` reaches a message
    restarts: int = 0  # because its player's seat had not shown it

    @property
    def deadline(self) -> float:
        return inf if self.wait.held else self.wait.at or self.started + self.wait.seconds

    @property
    def due_at(self) -> float:
        """When the reminder is due, if one is still to come, and otherwise the deadline."""
        if self.paused:
            return self.started  # in the past, so that it is woken as soon as it is shown
        if self.wait.remind and not self.reminded:  # a short turn leaves half of itself to act in
            return self.started + min(REMINDER_SECONDS, self.wait.seconds / 2)
        return self.deadline

    def restart(self, now: float) -> None:
        self.started, self.reminded = now, False

    def forgive(self, online_since: float, now: float) -> bool:
        """Time in which nobody could move counts against nobody. True if the deadline moved."""
        before, wait = self.deadline, self.wait
        if wait.keeps_time and not wait.held:
            self.started += max(0, online_since - self.ran_at)
            self.ran_at = max(now, self.ran_at)
        elif not wait.keeps_time and self.started < online_since:
            # A restart loses every seat, and its player is told so only now.
            self.restart(now if wait.on_seats else online_since)
        return self.deadline != before


def for_waits(
    clocks: list[Clock], game: Game, version: int, now: float, *, keeps_turn: bool = False
) -> list[Clock]:
    """A clock for each of the game's waits. With `keeps_turn`, a player's clock runs on."""
    by_key, followed = {clock.wait.key: clock for clock in clocks}, []
    for wait in game.waits() or (_CLOSED,):
        clock, turn = by_key.get(wait.key), game.turn_of(wait.on)
        if clock and wait.keeps_time:
            _resume(clock, wait, now)
        elif not clock or not (
            (clock.wait, clock.turn) == (wait, turn) or (keeps_turn and clock.wait.on == wait.on)
        ):
            clock = Clock(wait, turn, now, version, ran_at=now if wait.keeps_time else 0)
        clock.wait, clock.turn = wait, turn
        followed.append(clock)
    return followed


def after_timeout(clocks: list[Clock], timed_out: Clock) -> list[Clock]:
    """Without the clock that ran out, so that the same wait, if it comes again, starts afresh."""
    return [clock for clock in clocks if clock is not timed_out or clock.wait.keeps_time]


def _resume(clock: Clock, wait: Wait, now: float) -> None:
    if wait.serial != clock.wait.serial:  # the next begins where this ended, however late that ran
        clock.started += clock.wait.seconds
    if clock.wait.held and not wait.held:
        clock.started, clock.ran_at = clock.started + now - clock.ran_at, now
