"""A table at which one keyboard plays every person's part. It knows no particular game."""

import time
from collections.abc import Callable, Iterator
from typing import TextIO

from engine.games.common import JOIN, START
from engine.games.game import HOST, PUBLIC, Action, Answer, Context, Game, Options, Step
from engine.games.menus import Menu
from engine.games.results import Attachment, Result
from engine.games.rounds.seating import AGAIN
from engine.games.screen import Choice, Screen
from engine.store import clocks
from engine.tables import seeds
from engine.terminal.play.screen_text import Namer, screen_text, unmarked
from engine.terminal.play.typed_choice import ends_play, read_choice
from engine.text.errors import CommandError, Refused
from engine.text.languages import ENGLISH, english


class HotSeat:
    def __init__(
        self,
        rules: type[Game],
        options: Options,
        lines: Iterator[str],
        out: TextIO,
        on_result: Callable[[Game, Result, Namer], None] | None,
    ) -> None:
        self._seats = options.seats or 1
        # Where the options do not say who plays, people sit down by typing Join.
        self._takes_joiners = "seats" not in rules.accepts and options.computers is None
        self._lines, self._out, self._on_result = lines, out, on_result
        self._clocks: list[clocks.Clock] = []
        self._take(rules.start(options, seeds.new_seed(), _context()))

    def play(self) -> None:
        """Play until the table closes. Raises EOFError if the input ends first."""
        while True:
            self._fill_lobby()
            if self._game.closed:
                self._show(self._game.screen(PUBLIC, _context()))
                return
            # Everyone shares this terminal, so the actor's own screen needs no asking.
            self._show(self._game.screen(self._game.actor, _context()))
            if (wait := self._game.waits()[0]).for_suspense:
                self._take(self._game.timeout(wait, _context()))
                continue
            while not self._try_line():
                pass

    def _take(self, step: Step) -> None:
        self._game = step.game
        self._clocks = clocks.for_waits(self._clocks, step.game, 0, time.monotonic())
        for clock in self._clocks:
            clock.forgive(0, time.monotonic())
        if step.finished and self._on_result:
            results = step.game.results()
            first = min(result.player for result in results)
            for result in (result for result in results if result.player == first):
                self._on_result(step.game, result, self._name)

    def _raise_levels(self) -> None:
        """No turn is timed here, but a tournament's level is."""
        while due := [
            c for c in self._clocks if c.wait.keeps_time and c.deadline <= time.monotonic()
        ]:
            self._take(self._game.timeout(due[0].wait, _context()))

    def _fill_lobby(self) -> None:
        if self._seats == 1 or not self._game.seated or self._game.actor is not None:
            return
        for player in range(self._seats):
            if player not in self._game.seated:
                offered = {choice.name for choice in self._game.choices(player, _context())}
                way_in = AGAIN.name if AGAIN.name in offered else JOIN.name
                self._take(self._game.apply(Action(player, way_in), _context()))
        self._take(self._game.apply(Action(HOST, START.name), _context()))

    def _menu(self) -> dict[str, tuple[Choice, int]]:
        """By name, what may be typed now, and on whose behalf."""
        game, actor = self._game, self._game.actor
        people = [actor] if actor is not None else sorted(game.seated or game.players)
        if actor is None and self._takes_joiners:
            people.append(max(game.players) + 1)
        menu: dict[str, tuple[Choice, int]] = {}
        for player in people:
            for choice in game.choices(player, _context()):
                if not choice.discord_only and (choice.name != JOIN.name or self._takes_joiners):
                    menu.setdefault(choice.name, (choice, player))
        return menu

    def _try_line(self) -> bool:
        """Read a choice and carry it out. Whether that changed the table."""
        menu = self._menu()
        choices = [choice for choice, _ in menu.values()]
        try:
            labels = " ".join(f"[{english(choice.label)}]" for choice in choices)
            line = self._read(f"\n{labels}\n> ")
            if ends_play(line, choices):
                raise EOFError
            choice, text = read_choice(line, choices)
            if choice.prompt and not text:
                example = f" ({english(choice.prompt.example)})" if choice.prompt.example else ""
                text = self._read(f"{english(choice.prompt.label)}{example}: ")
            action = Action(menu[choice.name][1], choice.name, text)
            if choice.private:
                self._show(self._game.ask(action, _context()))
                return False
            self._raise_levels()
            step = self._game.apply(action, _context())
        except (Refused, CommandError) as refusal:
            print(unmarked(str(refusal), self._name), file=self._out)
            return False
        self._take(step)
        return True

    def _show(self, answer: Answer) -> None:
        if isinstance(answer, Screen):
            text = screen_text(answer, self._name)
        elif isinstance(answer, Attachment):
            text = answer.text
        else:
            assert not isinstance(answer, Menu)  # only online choices open one
            # Imported late: a game without hints should not wait for the coach to load.
            from engine.coach.advice import advise

            text = unmarked(advise(answer, ENGLISH), self._name)
        print(f"\n{text}", file=self._out)

    def _read(self, prompt: str) -> str:
        print(prompt, end="", file=self._out, flush=True)
        line = next(self._lines, None)
        if line is None:
            raise EOFError
        return line

    def _name(self, player: int) -> str:
        alone = self._seats == 1 and self._game.players == (HOST,)
        return "Player" if alone else f"Player {player + 1}"


def _context() -> Context:
    return Context(entropy=seeds.new_seed(), now=time.monotonic(), in_terminal=True)
