"""Lay out a Screen that has seats, in as few lines as it can be played from on a phone.

It has no frame, which would take an eighth of each line and make rows of buttons wrap.
"""

from collections.abc import Sequence

from cogs.render.components import Button, unframed
from cogs.render.markdown import LONGEST_TEXT, length, plain, with_faces
from cogs.render.names import fill_names
from cogs.render.namesakes import SHORT_NAME
from cogs.render.rendered import Rendered
from cogs.render.screen_layout import ScreenLayout, footer
from engine.cards.card import card_text
from engine.games.screen import Row, Screen
from engine.structs import replace
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim


class SeatLayout(ScreenLayout, frozen=True, kw_only=True):
    longest_name: int = SHORT_NAME
    # These come below the buttons, so that the buttons stay where they are.
    answer: Text | None = None  # a hint or a refusal, with any names already put in
    menu_text: Sequence[Text] = ()
    watched: Screen | None = None
    menu: Sequence[Button] = ()

    def draw(self, language: Language) -> Rendered:
        above, below = self._texts(language)
        small_print = footer(self.screen, self.deadline, language)
        if length("".join((*above, *below, small_print))) > LONGEST_TEXT:
            shorter = replace(self, card=card_text, longest_name=SHORT_NAME)
            above, below = shorter._texts(language)
        menu = [
            b._replace(
                label=Verbatim(self._named(language.render(b.label), language, escaped=False))
            )
            for b in self.menu
        ]
        return unframed(language, *above, self.buttons, *below, menu, small_print)

    def _texts(self, language: Language) -> tuple[list[str], list[str]]:
        """Those above the buttons, and those below."""
        lines = [language.render(self.answer)] if self.answer else []
        if self.menu_text:
            menu = with_faces("\n".join(map(language.render, self.menu_text)), self.card)
            lines.append(self._named(menu, language))
        watched = self._blocks(self.watched, language) if self.watched else []
        return self._blocks(self.screen, language), ["\n".join(lines), *watched]

    def _blocks(self, screen: Screen, language: Language) -> list[str]:
        """The cards, and then the seats. A hand that closed the table comes before both."""
        say = language.render
        lines = [f"-# {say(screen.title)}" if screen.rows else f"### {say(screen.title)}"]
        given = f"### {plain(screen.given_name)}" if screen.given_name else ""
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
        status = with_faces(say(screen.status or ""), self.card)
        notes = [f"-# {say(row.label)} {self._cards(row)}".rstrip() for row in screen.notes]
        banner = self._named(say(screen.banner or ""), language)
        # A typed name could look like a player's placeholder, so it is left out of this.
        top = [given, self._named("\n".join(lines), language)]
        rest = self._named(_lines(*seats, status, *notes), language)
        if screen.last_hand:
            return [_lines(banner, *self._blocks(screen.last_hand, language)), _lines(*top, rest)]
        return [_lines(banner, *top), rest]

    def _named(self, text: str, language: Language, *, escaped: bool = True) -> str:
        return fill_names(text, self.members, language, self.longest_name, escaped=escaped)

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


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
