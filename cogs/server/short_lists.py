"""A list that is cut short, so that its message stays within Discord's limit."""

from collections.abc import Sequence

from engine.text.messages import Text, all_of, joined, plural


def some_of(shown: Sequence[Text], total: int) -> Text:
    if total == len(shown):
        return all_of(shown)
    return plural(
        "{listed} and {count} more",
        "{listed} and {count} more",
        total - len(shown),
        listed=joined(", ", *shown),
    )
