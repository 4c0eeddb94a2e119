"""Screens and choices with their messages in English, for tests to read as plain strings."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.text.languages import english
from engine.text.messages import Text


def rendered(value, render=english):
    """A copy of `value` with a string in place of every Text."""
    if isinstance(value, Text):
        return render(value)
    if isinstance(value, Struct):
        return replace(value, **{k: rendered(v, render) for k, v in asdict(value).items()})
    if type(value) in (tuple, list):
        return type(value)(rendered(item, render) for item in value)
    return value
