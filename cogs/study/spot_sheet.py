"""A spot's message, before and after its answer."""

from collections.abc import Callable, Sequence

from cogs.render.components import Button, Layout
from cogs.render.markdown import CardText, small
from cogs.render.screen_layout import ScreenLayout
from engine.coach.drills.feedback import verdict, why
from engine.coach.drills.screens import choices, spot_screen
from engine.coach.drills.spot import Spot
from engine.games.screen import Tone
from engine.structs import replace
from engine.text.messages import Text, bold, joined, msg

_YOUR_MOVE = bold(msg("What is your move?"))


def asked(
    spot: Spot, title: Text, card: CardText, custom_id: Callable[[str], str], *notes: Text | None
) -> Layout:
    screen = spot_screen(spot, title)
    status = joined("\n", screen.status, _YOUR_MOVE, *map(small, filter(None, notes)))
    buttons = [Button(each.label, custom_id(each.name), line=each.line) for each in choices(spot)]
    return ScreenLayout(replace(screen, status=status, tone=Tone.PLAYING), {}, card, buttons)


def answered(
    spot: Spot,
    move: str,
    title: Text,
    card: CardText,
    buttons: Sequence[Button],
    *more: Text | None,
) -> Layout:
    screen = spot_screen(spot, title)
    # An upgrade can change the day's puzzle under an answer.
    result = verdict(spot, move) if move in spot.costs else None
    status = joined("\n\n", screen.status, result, why(spot), *more)
    tone = Tone.WIN if move == spot.answer else Tone.LOSE
    # The earlier streets make way, so that the answer fits a phone.
    return ScreenLayout(replace(screen, story=(), status=status, tone=tone), {}, card, buttons)
