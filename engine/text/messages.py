"""What is to be said, before it is put into a language.

`make messages` extracts the literals in every call of `msg`, `msg_for` and `plural`, so these take
no f-string. A message is a whole sentence or label, and may hold `**bold**`. What changes from one
use to the next is an argument, which a translation is free to move.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct


class Message(Struct, frozen=True):
    template: str
    arguments: Mapping[str, "Argument"]
    context: str | None = None
    plural: str | None = None  # the template to use when the argument `count` is not 1

    def fill(self, **arguments: "Argument") -> "Message":
        """For a message that was declared before its arguments were known."""
        return Message(self.template, arguments, self.context, self.plural)


class Number(Struct, frozen=True):
    value: float
    spec: str = ","  # as `format` takes it


class Verbatim(Struct, frozen=True):
    """The same in every language: a name, cards, a link, or English that a release saved."""

    text: str


class Markup(Struct, frozen=True):
    pattern: str
    parts: tuple["Text", ...]


class Joined(Struct, frozen=True):
    separator: str
    parts: tuple["Text", ...]


Text: TypeAlias = Message | Number | Verbatim | Markup | Joined
# An int is written as a Number, and a str as it is.
Argument: TypeAlias = Text | int | str


def msg(template: str, /, **arguments: Argument) -> Message:
    return Message(template, arguments)


def msg_for(context: str, template: str, /, **arguments: Argument) -> Message:
    """For a word such as Call or Turn, which cannot be translated without knowing its use."""
    return Message(template, arguments, context)


def plural(one: str, many: str, count: int, /, **arguments: Argument) -> Message:
    arguments["count"] = count
    return Message(one, arguments, None, many)


def typed(text: str) -> Verbatim:
    """Something that is typed alike in every language, such as an option's name or a card."""
    return Verbatim(text)


def markup(pattern: str, *parts: Text) -> Markup:
    """`parts` in the `{}` of a pattern that has no words, only signs and formatting."""
    return Markup(pattern, parts)


def bold(text: Text) -> Markup:
    return Markup("**{}**", (text,))


def joined(separator: str, *parts: Text | None) -> Joined:
    """Sentences, lines or notes that each stand alone. None is left out."""
    return Joined(separator, tuple(filter(None, parts)))


def all_of(items: Iterable[Text]) -> Text:
    return _listed(msg("{others} and {last}"), items)


def one_of(items: Iterable[Text]) -> Text:
    return _listed(msg("{others} or {last}"), items)


def _listed(ending: Message, items: Iterable[Text]) -> Text:
    *others, last = items
    return ending.fill(others=joined(", ", *others), last=last) if others else last
