"""Whether a row of buttons wraps at 360 px, by the font and spacing that scripts/phone.py draws."""

from functools import cache
from importlib.resources import files

from PIL import ImageFont

FRAMED, UNFRAMED = 235, 272  # the pixels that a row has
_PADDING, _GAP, _EMOJI = 24, 8, 26
_ROW, _CONTAINER = 1, 17


@cache
def _font():
    path = files("simcord.preview") / "static/fonts/noto-sans-latin-v2.015.ttf"
    font = ImageFont.truetype(str(path), 140)  # ten times the size, for tenths of a pixel
    font.set_variation_by_axes([500, 100])
    return font


@cache
def excess(labels, room, emoji=0):
    """By how many pixels a row is too wide, or 0."""
    buttons = sum(_font().getlength(label) / 10 + _PADDING for label in labels)
    return max(0, round(buttons + _GAP * (len(labels) - 1) + _EMOJI * emoji - room, 1))


def wrapped_rows(body, room=UNFRAMED):
    """The labels of each row in a request's body that wraps, with its excess."""
    if isinstance(body, list):
        for item in body:
            yield from wrapped_rows(item, room)
    elif isinstance(body, dict):
        parts = body.get("components") or []
        if body.get("type") == _ROW and all("label" in part for part in parts):
            labels = tuple(part["label"] for part in parts)
            if over := excess(labels, room, sum("emoji" in part for part in parts)):
                yield labels, over
        else:
            inner = FRAMED if body.get("type") == _CONTAINER else room
            yield from wrapped_rows([body.get("data"), *parts], inner)
