"""The buttons that turn the pages of /moderate."""

from typing import Any

from cogs.interactions import custom_ids
from cogs.render.components import Button
from engine.store.paging import Page
from engine.text.messages import msg_for

ROUTE = "moderate"  # takes "log", or "ledger" and a user; then a direction, and the page's start


def page_buttons(page: Page[Any], *subject: object) -> list[Button]:
    if page.newer is None and page.older is None:
        return []
    turns = (
        ("newer", msg_for("button", "Newer"), page.newer),
        ("older", msg_for("button", "Older"), page.older),
    )
    return [
        Button(label, custom_ids.join(ROUTE, *subject, name, start or 0), disabled=start is None)
        for name, label, start in turns
    ]
