"""Add a chart to a message that is already posted, so that the text never waits or is lost."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

import discord

from cogs.api.request_errors import UNDELIVERED, cause
from cogs.delivery.routes import Route
from cogs.render.charts import draw_png, key_text, with_chart
from cogs.render.names import fill_names
from cogs.render.namesakes import SHORT_NAME
from cogs.render.rendered import Rendered
from engine.games.screen import Chart
from engine.store.members import Member
from engine.text.languages import Language

log = logging.getLogger(__name__)


async def add_chart(
    route: Route,
    message_id: int | None,
    message: Rendered,
    chart: Chart,
    language: Language,
    members: Mapping[int, Member] = {},
) -> None:
    """A token must be one `for_followup`."""
    try:
        png = await draw_png(chart, language)
    except Exception:
        log.exception("Could not draw a chart. Its message stands without it.")
        return
    alt_text = fill_names(language.render(chart.alt_text), members, language, escaped=False)
    key = fill_names(language.render(key_text(chart)), members, language, SHORT_NAME)
    try:
        try:
            await route.show(message_id, with_chart(message, png, alt_text, key))
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            # The message is full, or Discord will not take a picture in an edit, as is reported.
            await route.show(None, with_chart(Rendered(), png, alt_text, key))
    except UNDELIVERED as error:
        log.info("Could not send a chart: %s", cause(error))
