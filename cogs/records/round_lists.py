"""Numbered lists of past rounds, each with a button that opens it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from cogs.render.components import Button, Layout, unframed
from cogs.render.markdown import LONGEST_TEXT, CardText, heading, length, small
from cogs.render.rendered import Component, Rendered
from engine.cards.card import card_text
from engine.games.common import practice_title
from engine.games.poker.table.view import HandView, signed
from engine.games.poker.tournament.view import Finish
from engine.games.registry import GAMES
from engine.games.results import Outcome, Result
from engine.games.screen import who
from engine.store.history import HistoryRow
from engine.tables.biggest_pots import ROUNDS_SEARCHED
from engine.text.languages import Language, english
from engine.text.messages import Number, Text, Verbatim, bold, joined, markup, msg, msg_for

_BUTTONS_A_ROW = 4
_OUTCOMES: dict[Outcome, Text] = {
    "win": bold(msg_for("a round", "won")),
    "lose": msg_for("a round", "lost"),
    "push": msg_for("a round", "tied"),
}

Link = Callable[[int], str]  # from a round's id, the custom id that opens it


class AboveEarlierRounds(Struct, frozen=True):
    """One round in full, and then as many earlier ones as the message has room for."""

    latest: Layout
    earlier: Sequence[HistoryRow]
    card: CardText
    link: Link
    last_button: Button

    def draw(self, language: Language) -> Rendered:
        above = self.latest.draw(language).components
        room = LONGEST_TEXT - _length(above)
        drafts: list[tuple[CardText, int]] = [(self.card, len(self.earlier))]
        drafts += [(card_text, count) for count in range(len(self.earlier), -1, -1)]
        for card, count in drafts:
            rounds = self.earlier[:count]
            lines = [
                joined(" · ", _line(number, row, card), _game(row, short=True))
                for number, row in enumerate(rounds, 1)
            ]
            text = language.render(joined("\n", bold(msg("Earlier")), *lines)) if lines else ""
            if length(text) <= room:
                break
        below = unframed(language, text, _buttons(rounds, self.link), [self.last_button])
        return Rendered([*above, *below.components])


class BiggestPots(Struct, frozen=True):
    games: Sequence[Sequence[HistoryRow]]
    searched_all: bool
    card: CardText
    link: Link
    last_button: Button

    def draw(self, language: Language) -> Rendered:
        lines: list[Text] = [heading(msg("Your biggest pots"))]
        listed: list[HistoryRow] = []
        for rounds in self.games:
            lines.append(bold(_game(rounds[0], short=False)))
            for row in rounds:
                listed.append(row)
                lines.append(joined(" · ", _line(len(listed), row, self.card), _pot(row)))
        if not listed:
            lines.append(msg("You have played for no pot yet."))
        if not self.searched_all:
            lines.append(small(msg("Among your last {rounds} rounds.", rounds=ROUNDS_SEARCHED)))
        text = language.render(joined("\n", *lines))
        return unframed(language, text, _buttons(listed, self.link), [self.last_button])


def _line(number: int, row: HistoryRow, card: CardText) -> Text:
    result = row.saved.result
    # Every game's rows name their player, those that format 1 saved too.
    mark = english(who(result.player))
    own = [each.cards for each in result.view.rows() if mark in english(each.label)]
    cards = " / ".join(" ".join(map(card, hand)) for hand in own)
    told = joined(" · ", Verbatim(cards) if cards else None, _result(result))
    return markup("`{}` {}", Number(number), told)


def _result(result: Result) -> Text:
    view = result.view
    if isinstance(view, HandView):  # within a tournament, the result itself has no net
        return signed(view.nets()[view.owners.index(result.player)])
    if isinstance(view, Finish):
        place = msg("place {place} of {players}", place=view.place, players=view.players)
        return joined(" · ", place, signed(result.net) if result.net else None)
    return _OUTCOMES[result.outcome] if result.net is None else signed(result.net)


def _game(row: HistoryRow, *, short: bool) -> Text:
    game = GAMES[row.saved.game]
    title = game.short_title if short else game.title
    has_chips = row.saved.result.net is not None or isinstance(row.saved.result.view, HandView)
    return practice_title(title) if has_chips and not row.saved.staked else title


def _pot(row: HistoryRow) -> Text | None:
    view = row.saved.result.view
    return msg("pot **{pot}**", pot=view.hand.pot) if isinstance(view, HandView) else None


def _buttons(rounds: Sequence[HistoryRow], link: Link) -> list[Button]:
    return [
        Button(Number(at + 1), link(row.id), line=at // _BUTTONS_A_ROW)
        for at, row in enumerate(rounds)
    ]


def _length(components: Sequence[Component]) -> int:
    return sum(
        length(each.get("content", "")) + _length(each.get("components", ())) for each in components
    )
