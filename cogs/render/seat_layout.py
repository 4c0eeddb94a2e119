"""Lay out a Screen that has seats, in as few lines as it can be played from on a phone.

It has no frame, which would take an eighth of each line and make rows of buttons wrap.
"""

from collections.abc import Sequence

from cogs.render.components import Button, unframed
from cogs.render.markdown import plain
from cogs.render.names import fill_names
from cogs.render.namesakes import SHORT_NAME
from cogs.render.rendered import Rendered
from cogs.render.screen_layout import ScreenLayout, footer
from engine.games.screen import Row
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim


class SeatLayout(ScreenLayout, frozen=True):
    # These come below the buttons, so that the buttons stay where they are.
    answer: Text | None = None  # a hint or a refusal, with any names already put in
    menu_text: Sequence[Text] = ()
    menu: Sequence[Button] = ()

    def draw(self, language: Language) -> Rendered:
        say, screen = language.render, self.screen

        def named(text: str, *, escaped: bool = True) -> str:
            return fill_names(text, self.members, language, SHORT_NAME, escaped=escaped)

        lines = [f"-# {say(screen.title)}" if screen.rows else f"### {say(screen.title)}"]
        given = f"### {plain(screen.given_name)}\n" if screen.given_name else ""
        if given and not screen.rows:
            lines.clear()
        lines += [f"-# {say(screen.rule)}"] if screen.rule else []
        for row in screen.rows:
            if row.own:
                lines.append(f"{self._cards(row)} {say(row.note or '')}".strip())
            else:
                lines.append(f"### {self._cards(row)} {say(row.label)}".replace("  ", " "))
                lines += [f"-# {say(row.note)}"] if row.note else []
        seats = [self._seat(row, language) for row in screen.seats]
        notes = [f"-# {say(row.label)} {self._cards(row)}".rstrip() for row in screen.notes]
        menu = [b._replace(label=Verbatim(named(say(b.label), escaped=False))) for b in self.menu]
        below = [say(self.answer)] if self.answer else []
        return unframed(
            language,
            given + named("\n".join(lines)),  # a typed name could look like a player's placeholder
            named("\n".join([*seats, say(screen.status or ""), *notes])),
            self.buttons,
            "\n".join([*below, *(named(say(text)) for text in self.menu_text)]),
            menu,
            footer(screen, self.deadline, language),
        )

    def _cards(self, row: Row) -> str:
        return " ".join(map(self.card, row.cards))

    def _seat(self, row: Row, language: Language) -> str:
        name = f"**{language.render(row.label)}**"
        parts = (
            "👉" * row.active,
            f"__{name}__" if row.own else name,
            self._cards(row),
            language.render(row.note or ""),
        )
        return " ".join(filter(None, parts))
